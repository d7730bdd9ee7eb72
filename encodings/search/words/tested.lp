% The edge e under test (section 4): any one edge of the graph.
% In:  a graph, and the edge that this part of a search has settled on, if any, as focus(Edge).
% Out: tested(Edge), tested_pair(Lower, Higher), and holds(tested(Edge)).

#defined focus/1.

focused :- focus(Edge).
tested(Edge) :- focus(Edge).
drawn(Edge) :- focus(Edge).
{ tested(Edge) : edge(Edge) } = 1 :- not focused.

tested_pair(X, Y) :- tested(directed(X, Y); bidirected(X, Y)).

#program words.

holds(tested(Edge)) :- tested(Edge).
