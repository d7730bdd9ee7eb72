% The C-component (district) of a scope's roots, in one round. Line 2 of Find-MACS (Figure 3).
% In:  open(Scope, Round), root(Scope, Node), drops(Scope, Edge), ancestor(Scope, Round, Node),
%      and whole_graph(Scope) for a C-component that need not stay among the ancestors.
% Out: member(Scope, Round, Node), and beside(Scope, Round, Node) for the members' siblings.

#defined whole_graph/1.

#program round(r).

member(Scope, r, Node) :- open(Scope, r), root(Scope, Node).
member(Scope, r, Node) :- beside(Scope, r, Node), ancestor(Scope, r, Node).
member(Scope, r, Node) :- whole_graph(Scope), beside(Scope, r, Node).

beside(Scope, r, Other) :-
    member(Scope, r, Node), bidirected(Node, Other), not drops(Scope, bidirected(Node, Other)).
beside(Scope, r, Other) :-
    member(Scope, r, Node), bidirected(Other, Node), not drops(Scope, bidirected(Other, Node)).
