% The paper's verdicts on drawn edges: Theorem 3, decided by criterion.lp (section 4).
% In:  the graph; every_edge, or audited(Edge) for some edges only.
% Out: rejected(Edge) if Theorem 3 has no W and Z, dormant(Edge) if it has none with W empty.
%      Any other edge is ordinary. judged_in(Edge, Scope) names the closure that decided.

#defined audited/1.
#defined every_edge/0.

stage(10, heads).
stage(20, edges).
stage(30, conditioning).
stage(40, verdicts).

#program heads.

% A closure is more than its roots only if a root has a sibling that can be an ancestor.
has_child(Node) :- sibling(Node, Other), directed(Node, Child).
confounded(Y) :- bidirected(Other, Y), has_child(Other).

scope(heads, head(Y)) :- confounded(Y), every_edge.
scope(heads, head(Y)) :- confounded(Y), audited(directed(X, Y)).
scope(heads, head(Y)) :- confounded(Y), audited(bidirected(X, Y)).
root(head(Y), Y) :- scope(heads, head(Y)).

#program edges.

% An arrow into Y is in doubt only if Y has company after the first round.
has_company(Y) :- closure(head(Y), first, Other), Other != Y.
in_doubt(directed(X, Y)) :- has_company(Y), directed(X, Y).

% X <-> Y is in doubt only if X is an ancestor of Y, or the edge may lie on a bidirected cycle.
goes_on(X, Y) :- bidirected(X, Y), bidirected(Other, Y), Other != X, has_child(Other).
in_doubt(bidirected(X, Y)) :- has_company(Y), bidirected(X, Y), closure(head(Y), first, X).
in_doubt(bidirected(X, Y)) :- goes_on(X, Y), sibling(X, Other), Other < Y, has_child(Other).

examined(Edge) :- in_doubt(Edge), every_edge.
examined(Edge) :- in_doubt(Edge), audited(Edge).

% With X inside T_y, the closure of both ends is T_y again.
judged_in(directed(X, Y), head(Y)) :- examined(directed(X, Y)).
judged_in(bidirected(X, Y), head(Y)) :- examined(bidirected(X, Y)), closure(head(Y), last, X).
judged_in(bidirected(X, Y), ends(X, Y)) :-
    examined(bidirected(X, Y)), not closure(head(Y), last, X).

scope(edges, ends(X, Y)) :- judged_in(Edge, ends(X, Y)).
root(ends(X, Y), (X; Y)) :- scope(edges, ends(X, Y)).

tests(edges, Scope, last, Edge) :- judged_in(Edge, Scope).

#program conditioning.

rejected(Edge) :- judged_in(Edge, Scope), blocked(Scope, last, Edge).
tests(conditioning, Scope, first, Edge) :- judged_in(Edge, Scope), not rejected(Edge).

#program verdicts.

dormant(Edge) :- judged_in(Edge, Scope), blocked(Scope, first, Edge), not rejected(Edge).
