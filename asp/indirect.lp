% Edges that Theorem 3 rejects, yet another pair's constraint tests. This goes beyond the paper,
% whose dense inducing paths (section 4) it uses; docs/theory.md proves the shortcuts.
% In:  rejected(Edge), judged_in(Edge, Scope) and the closures and far sides of verdicts.lp.
% Out: separates(Trial, Edge, A, B): A < B are densely connected with Edge and not without it. Not
%      every such pair is listed, but one is whenever one exists. indirect(Edge), untestable(Edge).
%      pair(Trial, Edge, A, B) is the scope that judges the arrow A -> B, added in place of Edge.
%
% The search runs in two waves: first around the edge's own head, where most pairs are, and then,
% for the edges still open, around every other node whose closure holds that head.
% No two stages derive the same atom: on a guessed graph it could depend on its own negation.

#defined settled/2.
#defined unsettled/2.

% How many places apart two pairs count as close. It changes the work, and no verdict.
#const reach = 16.

stage(50, critical).
stage(Start, damage(Wave); Start + 1, suspects(Wave)) :- wave(Start, Wave).
stage(Start + 2, trial(Wave, favourite); Start + 3, trial(Wave, close)) :- wave(Start, Wave).
stage(Start + 4, trial(Wave, rest)) :- wave(Start, Wave), node(reach).
stage(Start + 5, losses(Wave)) :- wave(Start, Wave).
wave(60, own; 80, other).
stage(68, probes).
stage(70, neighbours).
stage(90, outcome).

#program critical.

% Removing a rejected edge changes no closure unless it changes T_y: it must be X's only arrow
% into T_y, or a bridge of T_y.
other_way(X, Y) :-
    rejected(directed(X, Y)), directed(X, Child), Child != Y,
    not not closure(head(Y), last, Child).
critical(directed(X, Y), Y) :- rejected(directed(X, Y)), not other_way(X, Y).
critical(Edge, Y) :-
    rejected(Edge), Edge = bidirected(X, Y), judged_in(Edge, Scope),
    not on_cycle(Edge), not far_side(Scope, last, Edge, X).

at_risk(own, Edge, Y) :- critical(Edge, Y).
whole(own, Y, head(Y)) :- critical(Edge, Y).

#program probes.

% The damage spreads only through a later sibling of a node that left T_y, ...
scope(probes, probe(Edge, Sibling)) :-
    gone(own, Edge, Y, Node), not settled(own, Edge), sibling(Node, Sibling), Sibling > Y.
root(probe(Edge, Sibling), Sibling) :- scope(probes, probe(Edge, Sibling)).
drops(probe(Edge, Sibling), Edge) :- scope(probes, probe(Edge, Sibling)).

#program neighbours.

% ... and only if Y is now a mere parent of that sibling's closure.
unsettled(Edge, Y) :-
    critical(Edge, Y), scope(probes, probe(Edge, Sibling)), directed(Y, Child),
    not not closure(probe(Edge, Sibling), last, Child), not closure(probe(Edge, Sibling), last, Y).

% An audit of a few edges has yet to find the closures that may hold their heads.
downstream(Child) :- unsettled(Edge, Y), directed(Y, Child), not every_edge.
downstream(Child) :- downstream(Node), directed(Node, Child).
scope(neighbours, late(B)) :- downstream(B), confounded(B), not scope(heads, head(B)).
root(late(B), B) :- scope(neighbours, late(B)).
whole(other, B, late(B)) :- scope(neighbours, late(B)).
whole(other, B, head(B)) :- scope(heads, head(B)).

#program damage(w).

holds_head(Edge, B) :-
    w = other, unsettled(Edge, Y), closure(Scope, last, Y), whole(w, B, Scope), B != Y.
bypassed(directed(X, Y), B) :-
    holds_head(directed(X, Y), B), directed(X, Child), Child != Y,
    whole(w, B, Scope), not not closure(Scope, last, Child).
at_risk(w, Edge, B) :- holds_head(Edge, B), not bypassed(Edge, B).

scope(damage(w), without(Edge, B)) :- at_risk(w, Edge, B).
root(without(Edge, B), B) :- at_risk(w, Edge, B).
drops(without(Edge, B), Edge) :- at_risk(w, Edge, B).
within(without(Edge, B), Scope) :- w = other, at_risk(w, Edge, B), whole(w, B, Scope).

#program suspects(w).

gone(w, Edge, B, Node) :-
    at_risk(w, Edge, B), whole(w, B, Scope), closure(Scope, last, Node),
    not closure(without(Edge, B), last, Node).

% B may lose a node that left its closure, or a parent or sibling of one.
suspect(w, Edge, A, B) :- gone(w, Edge, B, A).
suspect(w, Edge, A, B) :- gone(w, Edge, B, Node), directed(A, Node).
suspect(w, Edge, A, B) :- gone(w, Edge, B, Node), sibling(A, Node), A != B.

% Or it may lose a node whose closure shrank as well, unless both closures still hold the head.
damaged(w, Edge, B) :- gone(w, Edge, B, Node).
detached(Edge, B) :-
    w = other, damaged(w, Edge, B), critical(Edge, Y), not closure(without(Edge, B), last, Y).
suspect(w, Edge, A, B) :- detached(Edge, B), damaged(w, Edge, A), A != B.

% A pair is plainly still connected if an edge leads from A into what is left of B's closure.
spared(w, Edge, A, B) :-
    suspect(w, Edge, A, B), directed(A, Node), not not closure(without(Edge, B), last, Node),
    Edge != directed(A, Node).
spared(w, Edge, A, B) :-
    suspect(w, Edge, A, B), sibling(A, Node), not not closure(without(Edge, B), last, Node),
    Edge != bidirected(A, Node), Edge != bidirected(Node, A).
spared(w, Edge, A, B) :- suspect(w, Edge, A, B), not not directed(B, A), Edge != directed(B, A).

accused(w, Edge, A, B) :- suspect(w, Edge, A, B), not spared(w, Edge, A, B), A < B.
accused(w, Edge, B, A) :- suspect(w, Edge, A, B), not spared(w, Edge, A, B), B < A.

% One pair is usually enough. Try first one that may need no truncation, near the edge.
entangled(w, Edge, A, B) :-
    accused(w, Edge, A, B), directed(A, Node), not not closure(without(Edge, B), first, Node).
entangled(w, Edge, A, B) :-
    accused(w, Edge, A, B), sibling(A, Node), not not closure(without(Edge, B), first, Node).
promise(w, Edge, (0, B, -A)) :- accused(w, Edge, A, B), not entangled(w, Edge, A, B).
promise(w, Edge, (1, B, -A)) :- accused(w, Edge, A, B), entangled(w, Edge, A, B).
has_accused(w, Edge) :- accused(w, Edge, A, B).
favourite(w, Edge, A, B) :-
    has_accused(w, Edge), (Cost, B, -A) = #min { Promise : promise(w, Edge, Promise) }.

#program trial(w, turn).

% If the favourite fails, try the pairs close to it, and only then the rest.
acquitted(w, Edge) :-
    turn = close, favourite(w, Edge, A, B),
    blocked(pair(trial(w, favourite), Edge, A, B), last, directed(A, B)).
nearby(w, Edge, A, B) :-
    turn = close, acquitted(w, Edge), favourite(w, Edge, C, D), accused(w, Edge, A, B),
    |A - C| <= reach, |B - D| <= reach.
convicted(w, Edge) :-
    turn = rest, nearby(w, Edge, A, B), not favourite(w, Edge, A, B),
    not blocked(pair(trial(w, close), Edge, A, B), last, directed(A, B)).

on_trial(w, turn, Edge, A, B) :- turn = favourite, favourite(w, Edge, A, B).
on_trial(w, turn, Edge, A, B) :-
    turn = close, nearby(w, Edge, A, B), not favourite(w, Edge, A, B).
on_trial(w, turn, Edge, A, B) :-
    turn = rest, acquitted(w, Edge), not convicted(w, Edge),
    accused(w, Edge, A, B), not nearby(w, Edge, A, B).

% A and B are densely connected exactly when Theorem 4 rejects an added arrow A -> B.
scope(trial(w, turn), pair(trial(w, turn), Edge, A, B)) :- on_trial(w, turn, Edge, A, B).
root(pair(trial(w, turn), Edge, A, B), B) :- on_trial(w, turn, Edge, A, B).
adds(pair(trial(w, turn), Edge, A, B), A) :- on_trial(w, turn, Edge, A, B).
drops(pair(trial(w, turn), Edge, A, B), Edge) :- on_trial(w, turn, Edge, A, B).
tests(trial(w, turn), pair(trial(w, turn), Edge, A, B), (first; last), directed(A, B)) :-
    on_trial(w, turn, Edge, A, B).

#program losses(w).

separates(trial(w, Turn), Edge, A, B) :-
    on_trial(w, Turn, Edge, A, B),
    not blocked(pair(trial(w, Turn), Edge, A, B), last, directed(A, B)).
settled(w, Edge) :- separates(trial(w, Turn), Edge, A, B).

#program outcome.

indirect(Edge) :- settled(Wave, Edge).
untestable(Edge) :- rejected(Edge), not indirect(Edge).
