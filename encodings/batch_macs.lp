% The MACS (section 4) of many nodes at once, for `truncata crosscheck`.
% In:  graphs with disjoint numbers, and asked(Node).
% Out: macs(Node, Member).
% Needs: asp/graph.lp asp/ancestors.lp asp/districts.lp asp/closure.lp asp/window.lp

stage(10, nodes).
stage(20, findings).

#show.

#program nodes.

scope(nodes, head(Node)) :- asked(Node).
root(head(Node), Node) :- asked(Node).

#program findings.

#show macs(Node, Member) : closure(head(Node), last, Member).
