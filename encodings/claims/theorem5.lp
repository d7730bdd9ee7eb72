% If X -> Y is not identified, then neither X <-> Y nor Y -> X is identified in its place,
% provided that the pair carries no other edge.
%
% Theorem 5 of the paper, read from the replacement back to the arrow. The proviso needs no rule:
% an identified edge is alone on its pair, and so is the arrow that takes its place.

assume(any_order; ancestors_only).

premise(Arrow) :- tested(Edge), identified(Edge), replacement(Arrow).
conclusion(Arrow) :- identified_instead(Arrow).
