% The word for an identified effect (Definition 1).
% In:  a graph, the sets of query.lp, and holds(outcome(Node)).
% Out: holds(effect_identified).
% Needs: asp/ancestors.lp asp/districts.lp asp/closure.lp asp/separation.lp asp/components.lp
%        asp/identification.lp encodings/search/words/query.lp

{ outcome(Node) } :- node(Node).

#program words.

holds(effect_identified) :- identified.

#program claim.

:- outcome(Node), not holds(outcome(Node)).
:- holds(outcome(Node)), node(Node), not outcome(Node).
