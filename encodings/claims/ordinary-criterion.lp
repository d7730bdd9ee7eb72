% Theorem 3 holds with W empty exactly when the edge's criterion holds after one round of the closure.
%
% This tells ordinary edges from dormant ones. separable/1 is that criterion.

assume(any_order; ancestors_only).

% Take any set Z.
empty(intervened).
{ conditioned(Node) } :- node(Node).

% If it tests the edge, the criterion accepts it.
premise(only_if) :- sets_test_edge.
conclusion(only_if) :- tested(Edge), separable(Edge).

% If the criterion accepts the edge, the ancestors of its ends test it.
premise(if) :- tested(Edge), separable(Edge), not other_set.
conclusion(if) :- sets_test_edge.

z(Node) :- tested(directed(_, End); bidirected(_, End)), ancestor(Node, End).

other_set :- z(Node), not conditioned(Node).
other_set :- conditioned(Node), not z(Node).
