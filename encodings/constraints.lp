% What does each missing edge imply? The question of `truncata constraints`.
% A non-adjacent pair A < B is judged as the arrow A -> B would be, by Theorem 4.
% In:  a graph.
% Out: dormant(A, B), with closure(pair(A, B), Level, Node) to guide its witness, and dense(A, B)
%      for a pair that nothing separates. Any other non-adjacent pair is ordinary.
% Needs: asp/graph.lp asp/ancestors.lp asp/districts.lp asp/closure.lp asp/window.lp
%        asp/criterion.lp

stage(10, pairs).
stage(20, outcome).

#show.

#program pairs.

% Only a member or parent of B's C-component among the lower nodes can be hard to separate from B.
earlier(B, Node) :- bidirected(Node, B).
earlier(B, Other) :- earlier(B, Node), sibling(Node, Other), Other < B.
near(A, B) :- earlier(B, A).
near(A, B) :- earlier(B, Node), directed(A, Node).
in_doubt(A, B) :- near(A, B), not directed(A, B), not bidirected(A, B).

scope(pairs, pair(A, B)) :- in_doubt(A, B).
root(pair(A, B), B) :- in_doubt(A, B).
adds(pair(A, B), A) :- in_doubt(A, B).
tests(pairs, pair(A, B), (first; last), directed(A, B)) :- in_doubt(A, B).

#program outcome.

dense(A, B) :- blocked(pair(A, B), last, directed(A, B)).
dormant(A, B) :- blocked(pair(A, B), first, directed(A, B)), not dense(A, B).

#show dense(A, B) : dense(A, B).
#show dormant(A, B) : dormant(A, B).
#show closure(pair(A, B), Level, Node) : dormant(A, B), closure(pair(A, B), Level, Node).
