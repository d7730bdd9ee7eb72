% Which edges does Theorem 3 test? The question of `truncata audit --quick`.
% In:  a graph, and every_edge or audited(Edge).
% Out: dormant(Edge) and rejected(Edge). Any other edge is ordinary.
% Needs: asp/graph.lp asp/ancestors.lp asp/districts.lp asp/closure.lp asp/window.lp
%        asp/criterion.lp asp/verdicts.lp

#show.

#program verdicts.

#show dormant(Edge) : dormant(Edge).
#show rejected(Edge) : rejected(Edge).
