% The shortcuts of `truncata audit` call an edge indirect exactly when it is not identified and
% some pair is densely connected only with it.
%
% indirect/1 comes from indirect.lp, which tries few pairs; the definition here tries them all.
% The shortcuts depend on the numbering, so no reduction is assumed.

% This rule does not mention the tested edge, so all edges are audited at once, as in `audit`.
by_audit(Edge) :- indirect(Edge).

by_definition :-
    tested(Edge), not identified(Edge),
    densely_connected(A, B), not densely_connected_without(A, B).

premise(only_if) :- tested(Edge), by_audit(Edge).
conclusion(only_if) :- by_definition.

premise(if) :- tested(_), by_definition.
conclusion(if) :- tested(Edge), by_audit(Edge).
