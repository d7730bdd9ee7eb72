% Is P(outcome | do(intervened), conditioned) identified? The question of `truncata identify`,
% and the premise of Theorem 3.
% In:  a graph, outcome(Node), intervened(Node), conditioned(Node).
% Out: identified, or for each hedge inner(Top, Node) and outer(Top, Node); exchanged(Node);
%      as_seen if rule 2 of the do-calculus makes the query a plain conditional probability.
% Needs: asp/graph.lp asp/ancestors.lp asp/districts.lp asp/closure.lp asp/window.lp
%        asp/separation.lp asp/components.lp asp/identification.lp

source(plain, Node) :- outcome(Node).
given(plain, Node) :- intervened(Node).
given(plain, Node) :- conditioned(Node).
confounded :- intervened(Node), enters(plain, Node, head).

#show.
#show as_seen : not confounded.

#program hedges.

#show identified : identified.
#show exchanged(Node) : exchanged(Node).
#show inner(Top, Node) : hedged(Top), root(factor(Top), Node).
#show outer(Top, Node) : hedged(Top), closure(factor(Top), last, Node).
