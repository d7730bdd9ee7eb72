% Are two nodes m-separated (section 3)? The question of `truncata separated`.
% In:  a graph, source(query, A), target(B), given(query, Node).
% Out: separated, if they are.
% Needs: asp/graph.lp asp/separation.lp

separated :- target(B), not connected(query, B).

#show separated/0.
