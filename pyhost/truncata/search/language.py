"""A claim's rules, checked so that no slip can make a false claim hold, and made ready to run.

A claim holds when the solver finds nothing. So whatever makes it find less is a danger: a rule that
never applies, or one that leaves some graphs without an answer set.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from truncata.errors import InputError, did_you_mean
from truncata.search.sorts import Sorts, check_arguments, signature
from truncata.search.vocabulary import INPUTS, KINDS, REDUCTIONS, REQUIRED_INPUTS, WORDS
from truncata.solver.rules import Pattern, Rule, read_rules, refuse

GOALS = ("premise", "conclusion", "example")


@dataclass(frozen=True)
class Program:
    goal: str
    text: str  # facts for words/, and the part `claim` that encodings/search/claim.lp describes
    words: frozenset[str]
    premise_lines: tuple[int, ...]
    reductions: tuple[str, ...]
    chosen_freely: frozenset[str]  # the predicates in the heads of choices
    kinds: tuple[str, ...]  # of the tested edges at which a premise can be met
    sorts: Sorts

    @property
    def tests_an_edge(self) -> bool:
        return "tested" in self.words


def compile_claim(text: str, goal: str) -> Program:
    """`goal` is "premise" for a claim, and "example" for a property."""
    everything = read_rules(text)
    assumptions = [r for r in everything if any(head.name == "assume" for head in r.heads)]
    rules = [rule for rule in everything if rule not in assumptions]
    _check_predicates(rules, goal)
    _check_variables(rules)
    _check_recursion(rules)
    sorts = check_arguments(rules)

    words = {atom.name for rule in rules for atom in rule.body} & WORDS.keys()
    if any(WORDS[word].of_tested for word in words):
        words.add("tested")
    premises = [rule for rule in rules if any(head.name == goal for head in rule.heads)]
    lines = [f"uses({word})." for word in sorted(words)]
    lines += [f"everywhere({module})." for module in _asked_everywhere(rules)]
    lines.append("#program claim.")
    for rule in rules:
        number = next((n for n, premise in enumerate(premises) if premise is rule), None)
        lines.append(rule.rewritten(partial(_wrapped, number)))
    return Program(
        goal,
        "\n".join(lines),
        frozenset(words),
        tuple(rule.line for rule in premises),
        tuple(sorted({_reduction(rule, words) for rule in assumptions})),
        frozenset(head.name for rule in rules if rule.is_choice for head in rule.heads),
        tuple(kind for kind in KINDS if any(_may_test(rule, kind) for rule in premises)),
        sorts,
    )


def _wrapped(premise: int | None, name: str, arguments: str, is_head: bool) -> str:
    if name not in GOALS:
        return f"holds({name}{arguments})"
    if name == "conclusion":
        return f"conclusion(case{arguments})"
    return f"stated({premise},case{arguments})" if is_head else f"premise(case{arguments})"


def _check_predicates(rules: Sequence[Rule], goal: str) -> None:
    """Each is ours or the claim's, never both, and is both defined and used."""
    wanted = ("premise", "conclusion") if goal == "premise" else (goal,)
    defined = {signature(head) for rule in rules for head in rule.heads}
    known = defined | {(name, len(word.sorts)) for name, word in WORDS.items()}
    used = {signature(atom) for rule in rules for atom in rule.body}
    inputs = {(name, 1) for word, _ in used if word in WORDS for name in WORDS[word].inputs}
    for rule in rules:
        for name, arity in map(signature, rule.heads):
            if name in WORDS:
                refuse(rule.line, f"{name} belongs to the vocabulary. Give yours another name.")
            if name in GOALS and name not in wanted:
                command = "verify" if goal == "example" else "examples"
                refuse(rule.line, f"a rule for {name} belongs in a file for `truncata {command}`.")
            if name in GOALS and rule.is_choice:
                refuse(rule.line, f"{name} cannot be chosen freely. Choose something else for it.")
            if name in INPUTS and arity != 1:
                refuse(rule.line, f"{name} takes 1 argument, a node.")
        for name, arity in map(signature, rule.body):
            if (name, arity) not in known:
                refuse(rule.line, _unknown(name, arity, known))
            for needed in WORDS[name].inputs if name in WORDS else ():
                if needed in REQUIRED_INPUTS and (needed, 1) not in defined:
                    refuse(rule.line, f"{name} needs a rule for {needed}(Node).")
            if name == "effect_identified" and ("sets_test_edge", 0) in used:
                refuse(rule.line, "a claim may use effect_identified or sets_test_edge, not both.")
    for rule in rules:
        for name, arity in map(signature, rule.heads):
            if name not in GOALS and (name, arity) not in used | inputs:
                hint = did_you_mean(name, {*wanted, *INPUTS, "assume", *dict(used)} - {name})
                refuse(rule.line, f"nothing uses {name}/{arity}.{hint}")
    for name in wanted:
        if name not in dict(defined):
            raise InputError(f"there is no rule for {name}.")


def _unknown(name: str, arity: int, known: set[tuple[str, int]]) -> str:
    if arities := sorted(count for other, count in known if other == name):
        return f"{name}/{arity} is not defined, but {name}/{arities[0]} is."
    hint = did_you_mean(name, dict(known))
    return f"{name}/{arity} is not in the vocabulary, and no rule defines it.{hint}"


def _check_variables(rules: Iterable[Rule]) -> None:
    for rule in rules:
        counts = Counter(_variables([*rule.heads, *rule.body, *rule.terms]))
        names = [name.partition("@")[0] for name in counts]
        for name, count in zip(names, counts.values(), strict=True):
            if count == 1 and not name.startswith("_"):
                hint = did_you_mean(name, set(names) - {name}) or " If any value will do, write _."
                refuse(rule.line, f"the variable {name} appears only once.{hint}")


def _check_recursion(rules: Sequence[Rule]) -> None:
    """With no recursion through `not`, every graph and choice has exactly one answer set."""
    needs: defaultdict[tuple[str, int], set[tuple[str, int]]] = defaultdict(set)
    for name, word in WORDS.items():
        needs[name, len(word.sorts)] = {(needed, 1) for needed in word.inputs}
    # Z leaves out the outcomes, so whatever speaks of Z depends on them.
    for name in "separated", "separated_without":
        needs[name, 2].add(("outcome", 1))
    for rule in rules:
        for head in rule.heads:
            needs[signature(head)].update(map(signature, rule.body))

    def leads_back(atom: Pattern, head: Pattern) -> bool:
        reached = [signature(atom)]
        for predicate in reached:
            reached += needs[predicate].difference(reached)
        return signature(head) in reached

    for rule in rules:
        for head in rule.heads:
            for atom in rule.body:
                if (atom in rule.consulted or atom.name in WORDS) and leads_back(atom, head):
                    refuse(
                        rule.line,
                        f"{head.name} depends on itself through {atom.name}, which could leave "
                        "graphs out of the search. Only plain recursion is allowed.",
                    )
            if recursive := [atom for atom in rule.required if leads_back(atom, head)]:
                _check_finite(rule, head, recursive)


def _check_finite(rule: Rule, head: Pattern, recursive: Sequence[Pattern]) -> None:
    """A recursive rule may pass values on, but builds new ones only from a finite supply."""
    finite = set(_variables(atom for atom in rule.required if atom not in recursive))
    passed_on = {argument for atom in recursive for argument in atom.arguments}
    for name in _variables(argument for argument in head.arguments if argument not in passed_on):
        if name not in finite:
            refuse(rule.line, f"this recursion may never end. Bound it with, say, node({name}).")


def _reduction(rule: Rule, words: set[str]) -> str:
    (head, *_) = rule.heads
    name = head.arguments[0].name if len(head.arguments) == 1 else ""
    if rule.body or rule.terms or rule.is_choice or name not in REDUCTIONS:
        options = " and ".join(f"assume({option})." for option in REDUCTIONS)
        refuse(rule.line, f"the only assumptions are the facts {options}")
    if "tested" not in words:
        refuse(rule.line, f"assume({name}) is for claims about the tested edge.")
    return name


def _may_test(rule: Rule, kind: str) -> bool:
    edges = [atom.arguments[0] for atom in rule.required if atom.name == "tested"]
    return all(edge.kind == "variable" or edge.name == kind for edge in edges)


def _asked_everywhere(rules: Iterable[Rule]) -> list[str]:
    """The modules that must cover the whole graph, and not only the tested edge and its ends."""
    modules = set()
    for rule in rules:
        edges = [atom.arguments[0] for atom in rule.required if atom.name == "tested"]
        at_hand = {part for edge in edges for part in edge.parts()}
        for atom in rule.body:
            if atom.name in WORDS and atom.arguments:
                subject = atom.arguments[0]
                anonymous = any(name.partition("@")[0] == "_" for name in subject.variables())
                if anonymous or subject not in at_hand:
                    modules.add(WORDS[atom.name].module)
    return sorted(modules)


def _variables(patterns: Iterable[Pattern]) -> list[str]:
    return [name for pattern in patterns for name in pattern.variables()]
