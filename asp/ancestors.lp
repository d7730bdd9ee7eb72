% Ancestors of a scope's roots, in one round. Line 1 of Find-MACS (Figure 3).
% In:  open(Scope, Round), root(Scope, Node), drops(Scope, Edge),
%      adds(Scope, Tail), an extra arrow from Tail into the root,
%      and where to look: floor(Scope, Round, Lowest) for all nodes from Lowest up,
%      or narrowed(Scope, Round) for the members of the round before.
% Out: ancestor(Scope, Round, Node). A node is its own ancestor, as in section 3.

#defined adds/2.
#defined narrowed/2.
#defined root/2.

#program round(r).

ancestor(Scope, r, Node) :- open(Scope, r), root(Scope, Node).
ancestor(Scope, r, Node) :- parent(Scope, r, Node), floor(Scope, r, Lowest), Node >= Lowest.
ancestor(Scope, r, Node) :- parent(Scope, r, Node), narrowed(Scope, r), member(Scope, r - 1, Node).

% A step of its own, so that a parent of many ancestors is looked at once.
parent(Scope, r, Tail) :- open(Scope, r), adds(Scope, Tail).
parent(Scope, r, Parent) :-
    ancestor(Scope, r, Child), directed(Parent, Child), not drops(Scope, directed(Parent, Child)).
