% The word for Theorem 3, by the rules that `truncata sets` runs.
% In:  a graph, the tested edge, and the sets of query.lp.
% Out: holds(sets_test_edge) if those W and Z test that edge.
% Needs: asp/ancestors.lp asp/districts.lp asp/closure.lp asp/separation.lp asp/components.lp
%        asp/identification.lp asp/separating_sets.lp
%        encodings/search/words/tested.lp encodings/search/words/query.lp

#program words.

holds(sets_test_edge) :- fit.
