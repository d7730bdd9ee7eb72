% Theorem 3 word for word, which is the specification that criterion.lp must meet.
% In:  tested(Edge), and available(Node) for the nodes that W and Z may hold.
% Out: one answer set for each W and Z, as intervened/1 and conditioned/1;
%      fit if they test the edge.
% Uses separation.lp and identification.lp.

#defined available/1.

ends(X, Y) :- tested(directed(X, Y)).
ends(X, Y) :- tested(bidirected(X, Y)).
outcome(X; Y) :- ends(X, Y).

% "There exist variable sets W, Z" ...
{ intervened(Node) } :- available(Node).
{ conditioned(Node) } :- available(Node), not outcome(Node), not intervened(Node).

% ... such that the intervention leaves the edge in place, ...
unfit :- ends(X, Y), intervened(Y).
unfit :- tested(bidirected(X, Y)), intervened(X).

% ... X and Y are separated by Z once the edge and the arrows into W are gone, ...
source(theorem3, X) :- ends(X, Y).
drops(theorem3, Edge) :- tested(Edge).
cut(theorem3, Node) :- intervened(Node).
given(theorem3, Node) :- conditioned(Node).
given(theorem3, Node) :- intervened(Node), not outcome(Node).
unfit :- ends(X, Y), connected(theorem3, Y).

#program hedges.

% ... and P_w(x, y | z) is identified in the graph that has the edge.
fit :- identified, not unfit.
