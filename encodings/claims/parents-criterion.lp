% X -> Y is identified exactly when P(Y | do(pa(Y))) is.
%
% A tempting shortcut, and false.

outcome(Y) :- tested(directed(_, Y)).
intervened(Parent) :- outcome(Y), directed(Parent, Y).
empty(conditioned).

premise(only_if) :- tested(directed(X, Y)), identified(directed(X, Y)).
conclusion(only_if) :- effect_identified.

premise(if) :- tested(directed(_, _)), effect_identified.
conclusion(if) :- tested(Edge), identified(Edge).
