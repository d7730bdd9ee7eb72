% A set of nodes that the claim names, for words that are about a set. It is not in the paper.
% In:  holds(chosen(Node)).
% Out: chosen(Node). The claim is grounded last, so the set is guessed first and then held to it.

{ chosen(Node) } :- node(Node).

#program claim.

:- chosen(Node), not holds(chosen(Node)).
:- holds(chosen(Node)), node(Node), not chosen(Node).
