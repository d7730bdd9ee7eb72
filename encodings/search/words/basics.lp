% The words for the graph itself (section 3).
% In:  a graph.
% Out: holds(Atom) for node/1, directed/2, bidirected/2, adjacent/2 and edge/1;
%      arc(Edge, One, Other) for the bidirected edge that a claim writes as bidirected(One, Other).

% A claim cannot know which end is the lower one, yet both spellings must be one value.
arc(bidirected(A, B), A, B; bidirected(A, B), B, A) :- node(A), node(B), A <= B.

#program words.

holds(node(Node)) :- node(Node).
holds(directed(A, B)) :- directed(A, B).
holds(bidirected(A, B)) :- sibling(A, B).
holds(adjacent(A, B); adjacent(B, A)) :- edge(directed(A, B); bidirected(A, B)).
holds(edge(Edge)) :- edge(Edge).
