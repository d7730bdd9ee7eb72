% Theorem 3 identifies X -> Y exactly when X is outside T_y and has no other arrow into it.
%
% Theorem 4 of the paper. identified/1 is that criterion, and sets_test_edge is Theorem 3.

assume(any_order; ancestors_only).

% Take any sets W and Z.
{ intervened(Node); conditioned(Node) } :- node(Node).

% If they test the edge, the criterion accepts it.
premise(only_if) :- tested(directed(_, _)), sets_test_edge.
conclusion(only_if) :- tested(Edge), identified(Edge).

% If the criterion accepts the edge, intervening on all nodes outside T_y tests it. That includes X,
% which stays random (Definition 2). The claim theorem4-sets shows that X can be left alone.
premise(if) :- tested(directed(X, Y)), identified(directed(X, Y)), not other_sets.
conclusion(if) :- sets_test_edge.

t(Node) :- tested(directed(_, Y)), macs(Y, Node).

other_sets :- t(Node), intervened(Node).
other_sets :- node(Node), not t(Node), not intervened(Node).
other_sets :- conditioned(_).
