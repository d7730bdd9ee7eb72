% Whether P(outcome | do(intervened), conditioned) is identified: the premise of Theorem 3, by the
% complete criterion of Shpitser and Pearl (2006) that Truncate-IDC follows (Figure 3).
% In:  outcome(Node), intervened(Node), conditioned(Node); facts or guesses. An outcome may also be
%      intervened on: it then stays random, as in Definition 2.
% Out: identified; exchanged(Node) for a condition that rule 2 turns into an intervention;
%      hedged(Node) if the C-component that Node heads has a closure larger than itself. That
%      closure is closure(factor(Node), last, _), and the C-component root(factor(Node), _).
% Uses separation.lp, components.lp and closure.lp.

#defined conditioned/1.
#defined intervened/1.
#defined outcome/1.

stage(10, factors).
stage(20, hedges).

source(back_door, Node) :- outcome(Node).
cut(back_door, Node) :- intervened(Node).
given(back_door, Node) :- conditioned(Node).
given(back_door, Node) :- intervened(Node), not outcome(Node).

% Rule 2 of the do-calculus: seeing is as good as doing, unless a path comes in by the back door.
exchanged(Node) :- conditioned(Node), not enters(back_door, Node, head).

% What remains is a joint effect. It involves the ancestors that the interventions leave.
fixed(Node) :- intervened(Node).
fixed(Node) :- exchanged(Node).
involved(Node) :- outcome(Node), not fixed(Node).
involved(Node) :- conditioned(Node), not fixed(Node).
involved(Parent) :- involved(Child), directed(Parent, Child), not fixed(Parent).

% It is a product with one factor for each C-component, which is headed by its highest node.
inside(effect, Node) :- involved(Node).

#program factors.

scope(factors, factor(Top)) :- component(effect, Top, Top), bidirected(Lower, Top).
root(factor(Top), Node) :- scope(factors, factor(Top)), component(effect, Top, Node).

#program hedges.

% A factor is identified exactly when its C-component is its own closure.
hedged(Top) :- closure(factor(Top), last, Node), not root(factor(Top), Node).
unidentified :- hedged(Top).
identified :- not unidentified.
