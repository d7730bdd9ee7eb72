% If Theorem 4 accepts X -> Y, then the sets W and Z of its proof test that edge.
%
% They are also those of line 3 of Test-Edge (Figure 3). Z leaves out X and Y by itself.

assume(any_order; ancestors_only).

conditioned(Node) :- tested(directed(X, _)), macs(X, Node).
conditioned(Node) :- tested(directed(_, Y)), macs(Y, Node).
intervened(Parent) :- conditioned(Node), directed(Parent, Node), not conditioned(Parent).

premise :- tested(directed(X, Y)), identified(directed(X, Y)).
conclusion :- sets_test_edge.
