% The notions of sections 3 and 4, for every node. The question of `truncata structure`.
% In:  a graph.
% Out: ancestor_of(Node, Ancestor), macs(Node, Member), component(Top, Member).
% Needs: asp/graph.lp asp/ancestors.lp asp/districts.lp asp/closure.lp asp/components.lp

stage(10, nodes).
stage(20, findings).

inside(graph, Node) :- node(Node).

#show.

#program nodes.

scope(nodes, head(Node)) :- node(Node).
root(head(Node), Node) :- node(Node).

#program findings.

#defined ancestor/3.

#show ancestor_of(Node, Ancestor) : ancestor(head(Node), 0, Ancestor).
#show macs(Node, Member) : closure(head(Node), last, Member).
#show component(Top, Member) : component(graph, Top, Member).
