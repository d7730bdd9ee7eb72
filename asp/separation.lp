% m-separation: d-separation in a graph with bidirected edges (section 3, Theorem 1).
% In:  source(Query, Node), given(Query, Node), drops(Query, Edge),
%      and cut(Query, Node) for a node whose incoming edges an intervention removes.
% Out: connected(Query, Node): an open path leads there from a source.
%      enters(Query, Node, head) if such a path ends in an arrowhead, and with tail if not.
%
% This follows walks, which may repeat nodes. A walk can go down to a conditioned descendant and
% come back, so a collider is open simply when it is given.

#defined cut/2.
#defined given/2.
#defined source/2.

leaves(Query, Node, (head; tail)) :- source(Query, Node).
leaves(Query, Node, tail) :- connected(Query, Node), not given(Query, Node).
leaves(Query, Node, head) :- enters(Query, Node, tail), not given(Query, Node).
leaves(Query, Node, head) :- enters(Query, Node, head), given(Query, Node).

enters(Query, Child, head) :-
    leaves(Query, Node, tail), directed(Node, Child),
    not cut(Query, Child), not drops(Query, directed(Node, Child)).
enters(Query, Parent, tail) :-
    leaves(Query, Node, head), directed(Parent, Node),
    not cut(Query, Node), not drops(Query, directed(Parent, Node)).
enters(Query, Other, head) :-
    leaves(Query, Node, head), sibling(Node, Other), not cut(Query, Node), not cut(Query, Other),
    not drops(Query, bidirected(Node, Other)), not drops(Query, bidirected(Other, Node)).

connected(Query, Node) :- enters(Query, Node, _).
