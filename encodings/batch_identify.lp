% Many questions of identification (the premise of Theorem 3) at once, for `truncata crosscheck`.
% Each query has its own copy of its graph. No path joins two copies, so together they are one
% query, whose hedges are those of its parts.
% In:  the copies, with disjoint numbers, and outcome(Node), intervened(Node), conditioned(Node).
% Out: hedged(Node), for at least one node of each copy whose query is not identified.
% Needs: asp/graph.lp asp/ancestors.lp asp/districts.lp asp/closure.lp asp/window.lp
%        asp/separation.lp asp/components.lp asp/identification.lp

#show.

#program hedges.

#show hedged(Top) : hedged(Top).
