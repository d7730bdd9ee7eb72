% If X -> Y is not identified, then neither X <-> Y nor Y -> X is identified in its place,
% provided that the pair carries no other edge.
%
% Theorem 5 of the paper, read from the replacement back to the arrow.

assume(any_order; ancestors_only).

double :- tested(directed(X, Y); bidirected(X, Y)), directed(X, Y), bidirected(X, Y).

premise(Arrow) :- tested(Edge), identified(Edge), replacement(Arrow), not double.
conclusion(Arrow) :- identified_instead(Arrow).
