"""A conditioning set with nothing to spare.

Among the ancestors, q is a product with one factor for each family. Two nodes are separated when
every chain of overlapping families between them passes through a conditioned node.
"""

from collections.abc import Iterator, Set

from truncata.derivation.ancestry import Ancestry


def separable(ancestry: Ancestry, a: int, b: int) -> bool:
    """Whether some set separates `a` from the highest node `b`."""
    return a not in ancestry.family(b)


def minimal_separator(ancestry: Ancestry, a: int, b: int) -> set[int]:
    """The nodes of b's family that lead to `a`. Truncated nodes block for free and are left out."""
    blanket = ancestry.family(b) - ancestry.truncated - {b}
    if not blanket:
        return blanket
    walls = (blanket | ancestry.truncated | {b}) - {a}
    from_a = spread(ancestry, a, walls)
    reached = {a}

    def leads_to_a(candidate: int) -> bool:
        # Searching from both ends in turn costs only as much as the smaller side.
        for node in spread(ancestry, candidate, walls):
            if node in reached and (node == candidate or node not in walls):
                return True
            if (fresh := next(from_a, None)) is None:
                return candidate in reached
            reached.add(fresh)
        return False

    return {candidate for candidate in blanket if candidate in reached or leads_to_a(candidate)}


def spread(ancestry: Ancestry, start: int, walls: Set[int]) -> Iterator[int]:
    """The nodes that chains of families reach from `start`, up to and including `walls`."""
    seen = {start}
    queue = [start]
    yield start
    for node in queue:
        for member in (node, *ancestry.children(node)):
            if fresh := ancestry.family(member) - seen:
                seen |= fresh
                queue += fresh - walls
                yield from fresh
