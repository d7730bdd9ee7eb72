% The words for the graph itself (section 3).
% In:  a graph.
% Out: holds(Atom) for node/1, directed/2, bidirected/2, adjacent/2 and edge/1;
%      written(Edge, Term) for the ways in which a claim may write an edge.

% A claim cannot know which end is the lower one, so a bidirected edge answers to both spellings.
written(Edge, Edge) :- possible(Edge).
written(bidirected(A, B), bidirected(B, A)) :- possible(bidirected(A, B)).

#program words.

holds(node(Node)) :- node(Node).
holds(directed(A, B)) :- directed(A, B).
holds(bidirected(A, B)) :- sibling(A, B).
holds(adjacent(A, B); adjacent(B, A)) :- edge(directed(A, B); bidirected(A, B)).
holds(edge(Term)) :- edge(Edge), written(Edge, Term).
