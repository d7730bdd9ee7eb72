% The words for m-separation by Z once the arrows into W are gone (Definition 3).
% In:  a graph, the sets of query.lp, uses(Word), and the tested edge for separated_without.
% Out: holds(separated(A, B)) and holds(separated_without(A, B)), for distinct nodes outside Z.
% Needs: asp/separation.lp encodings/search/words/query.lp

#defined tested/1.

% Members of W block paths, as members of Z do, unless they are the ends of the path.
source(from(Word, A), A) :- uses(Word), Word = (separated; separated_without), node(A).
cut(from(Word, A), Node) :- source(from(Word, A), A), intervened(Node).
given(from(Word, A), Node) :- source(from(Word, A), A), intervened(Node), Node != A.
given(from(Word, A), Node) :- source(from(Word, A), A), conditioned(Node).
drops(from(separated_without, A), Edge) :- source(from(separated_without, A), A), tested(Edge).

#program words.

apart(Word, A, B) :-
    source(from(Word, A), A), node(B), A != B,
    not conditioned(A), not conditioned(B), not connected(from(Word, A), B).
holds(separated(A, B)) :- apart(separated, A, B).
holds(separated_without(A, B)) :- apart(separated_without, A, B).
