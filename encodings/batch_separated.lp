% Many questions of m-separation (section 3) at once, for `truncata crosscheck`.
% In:  graphs with disjoint numbers, and source(Query, Node), goal(Query, Node), given(Query, Node).
% Out: separated(Query).
% Needs: asp/graph.lp asp/separation.lp

separated(Query) :- goal(Query, Node), not connected(Query, Node).

#show separated/1.
