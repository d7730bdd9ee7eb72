% Theorem 3 identifies X <-> Y exactly when the closure of {X, Y} without that edge is two
% C-components, and neither end has a child in the other's.
%
% The paper gives no criterion. identified/1 is this one, and sets_test_edge is Theorem 3.

assume(any_order; ancestors_only).

% Take any sets W and Z.
{ intervened(Node); conditioned(Node) } :- node(Node).

% If they test the edge, the criterion accepts it.
premise(only_if) :- tested(bidirected(_, _)), sets_test_edge.
conclusion(only_if) :- tested(Edge), identified(Edge).

% If the criterion accepts the edge, the closure as Z and its parents as W test it.
premise(if) :- tested(bidirected(X, Y)), identified(bidirected(X, Y)), not other_sets.
conclusion(if) :- sets_test_edge.

chosen(End) :- tested(bidirected(End, _)).
w(Parent) :- closure(Node), directed(Parent, Node), not closure(Parent).

other_sets :- w(Node), not intervened(Node).
other_sets :- intervened(Node), not w(Node).
other_sets :- closure(Node), not conditioned(Node).
other_sets :- conditioned(Node), not closure(Node).
