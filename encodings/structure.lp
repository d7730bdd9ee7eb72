% The notions of sections 3 and 4, for every node. The question of `truncata structure`.
% In:  a graph.
% Out: ancestor_of(Node, Ancestor), macs(Node, Member), component(Lowest, Member).
% Needs: asp/graph.lp asp/ancestors.lp asp/districts.lp asp/closure.lp

stage(10, nodes).
stage(20, findings).

#show.

#program nodes.

scope(nodes, head(Node)) :- node(Node).
root(head(Node), Node) :- node(Node).

% Only a node with no lower sibling can be the lowest of its C-component.
scope(nodes, around(Node)) :- node(Node), not bidirected(_, Node).
root(around(Node), Node) :- scope(nodes, around(Node)).
whole_graph(around(Node)) :- scope(nodes, around(Node)).

#program findings.

undercut(Node) :- closure(around(Node), first, Lower), Lower < Node.

#show ancestor_of(Node, Ancestor) : ancestor(head(Node), 0, Ancestor).
#show macs(Node, Member) : closure(head(Node), last, Member).
#show component(Node, Member) : closure(around(Node), first, Member), not undercut(Node).
