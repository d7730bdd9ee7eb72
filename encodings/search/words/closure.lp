% The word for the closure of a set, which extends Find-MACS (Figure 3) to several roots.
% In:  a graph and chosen(Node).
% Out: holds(closure(Node)).
% Needs: asp/ancestors.lp asp/districts.lp asp/closure.lp encodings/search/words/chosen.lp

stage(120, chosen_set).

#program chosen_set.

scope(chosen_set, chosen).
root(chosen, Node) :- chosen(Node).

#program words.

holds(closure(Node)) :- closure(chosen, last, Node).
