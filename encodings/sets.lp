% Which W and Z test an edge by Theorem 3? The question of `truncata sets`.
% In:  a graph, tested(Edge), available(Node), and optionally wanted(Node): W or Z must then hold
%      at least one wanted node.
% Out: one answer set for each pair, as intervened(Node) and conditioned(Node).
% Needs: asp/graph.lp asp/ancestors.lp asp/districts.lp asp/closure.lp asp/separation.lp
%        asp/components.lp asp/identification.lp asp/separating_sets.lp

#defined wanted/1.

wants :- wanted(Node).
obliges :- wanted(Node), intervened(Node).
obliges :- wanted(Node), conditioned(Node).
:- wants, not obliges.

#show intervened/1.
#show conditioned/1.

#program hedges.

:- not fit.
