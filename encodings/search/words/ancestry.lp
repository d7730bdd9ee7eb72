% The word for ancestors (section 3).
% In:  a graph.
% Out: holds(ancestor(A, B)). A node is its own ancestor.

#program words.

holds(ancestor(Node, Node)) :- node(Node).
holds(ancestor(Parent, Node)) :- holds(ancestor(Child, Node)), directed(Parent, Child).
