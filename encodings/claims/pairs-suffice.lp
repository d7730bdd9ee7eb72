% An edge is untestable exactly when the graph has the same nested Markov model without it.
%
% A conjecture of ours. Each parameter of the model belongs to one set of nodes, and removing an
% edge adds none; so the models are the same exactly when no set loses its parameter.
% An edge is untestable if it is not identified and no pair is lost; see the claim audit-indirect.

assume(any_order).

lost(A, B) :- densely_connected(A, B), not densely_connected_without(A, B).

% Take any set of nodes.
{ chosen(Node) } :- node(Node).
chosen_is_lost :- has_parameter, not has_parameter_without.

% If it loses its parameter, some pair is lost.
premise(set) :- tested(_), chosen_is_lost.
conclusion(set) :- lost(_, _).

% Conversely, a lost pair loses its parameter, and the ends of an identified edge are such a pair.
premise(pair) :- tested(_), lost(A, B), chosen(A), chosen(B), #count { Node : chosen(Node) } = 2.
conclusion(pair) :- chosen_is_lost.

premise(ends) :- tested(Edge), identified(Edge).
conclusion(ends) :- tested(directed(X, Y); bidirected(X, Y)), lost(X, Y).
