% The shortcuts of `truncata audit` give every edge the verdict that the plain criteria give.
%
% ordinary/1 and dormant/1 come from verdicts.lp and window.lp; separable/1 and identified/1 from
% criterion.lp alone. The shortcuts depend on the numbering, so no reduction is assumed.

% These two rules do not mention the tested edge, so all edges are audited at once, as in `audit`.
audit(Edge, ordinary) :- ordinary(Edge).
audit(Edge, dormant) :- dormant(Edge).

criteria(Edge, ordinary) :- tested(Edge), separable(Edge).
criteria(Edge, dormant) :- tested(Edge), identified(Edge), not separable(Edge).

premise(Edge) :- tested(Edge).
conclusion(Edge) :- tested(Edge), not differ.

differ :- tested(Edge), audit(Edge, Verdict), not criteria(Edge, Verdict).
differ :- criteria(Edge, Verdict), not audit(Edge, Verdict).
