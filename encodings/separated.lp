% Are two nodes m-separated (section 3)? The question of `truncata separated`.
% In:  a graph, start(Node), goal(Node), and observed(Node) for the conditioning set.
% Out: separated, if they are.
% Needs: asp/graph.lp asp/separation.lp

#defined observed/1.

source(query, Node) :- start(Node).
given(query, Node) :- observed(Node).
separated :- goal(Node), not connected(query, Node).

#show separated/0.
