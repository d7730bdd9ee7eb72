% An edge is identified exactly when some sequence of truncations makes its ends separable.
%
% Corollary 1 of the paper and its converse, on the graph. The claim theorem7 checks the numbers.

assume(any_order; ancestors_only).

premise(only_if) :- tested(Edge), identified(Edge).
conclusion(only_if) :- truncations(_).

premise(if) :- truncations(_).
conclusion(if) :- tested(Edge), identified(Edge).
