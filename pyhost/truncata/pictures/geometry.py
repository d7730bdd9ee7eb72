"""Boxes and Bézier curves. A point is a complex number, in pixels, with y growing downwards."""

from functools import lru_cache
from typing import NamedTuple

Point = complex
Curve = tuple[Point, ...]
"""Cubic Bézier segments end to end: a start, then two controls and an end for each."""

CORNER = 15.0
MOST_ADVANCES = 20
TOLERANCE = 0.7


class Box(NamedTuple):
    """A rectangle with round corners."""

    centre: Point
    width: float
    height: float

    @property
    def corner(self) -> Point:
        """From the centre to the bottom right."""
        return complex(self.width, self.height) / 2

    def distance(self, point: Point) -> float:
        """From the border: negative inside."""
        offset = point - self.centre
        x = abs(offset.real) - self.width / 2 + CORNER
        y = abs(offset.imag) - self.height / 2 + CORNER
        return (abs(complex(x, y)) if x > 0 and y > 0 else x if x > y else y) - CORNER


def arc(start: Point, end: Point, bend: float = 0) -> Curve:
    """A curve whose two controls stand `bend` pixels to the left of the straight line."""
    third = (end - start) / 3
    ahead = unit(third)
    left = -1j * ahead * bend
    # Spreading the controls makes a deep bend round, where it would be pointed.
    spread = ahead * min(abs(third) * 0.7, abs(bend) * 0.3)
    return start, start + third - spread + left, end - third + spread + left, end


def bounds(points: list[Point]) -> tuple[Point, Point]:
    """The top left corner, and the size."""
    xs, ys = [point.real for point in points] or [0], [point.imag for point in points] or [0]
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))


def unit(vector: Point) -> Point:
    return vector / abs(vector) if vector else 1


def point_at(curve: Curve, share: float) -> Point:
    """The point at a share of the way along, counting each segment alike."""
    index, t = _segment_at(curve, share)
    a, b, c, d = curve[index : index + 4]
    s = 1 - t
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)


def heading_at(curve: Curve, share: float) -> Point:
    return unit(point_at(curve, share + 0.01) - point_at(curve, share - 0.01))


def points_along(curve: Curve, step: float) -> list[Point]:
    """Points about `step` apart."""
    points = []
    for index in range(0, len(curve) - 1, 3):
        a, b, c, d = curve[index : index + 4]
        count = int((abs(b - a) + abs(c - b) + abs(d - c)) / step) + 2
        first, second, third = 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)
        points += [a + t * (first + t * (second + t * third)) for t in _shares(count)]
    return [*points, curve[-1]]


@lru_cache(maxsize=256)
def _shares(count: int) -> list[float]:
    return [index / count for index in range(count)]


def leaving(curve: Curve, box: Box, margin: float) -> Curve:
    """The curve from where it leaves the box in which it starts."""
    while len(curve) > 4 and box.distance(curve[3]) < margin:
        curve = curve[3:]
    a, b, c, d = curve[:4]
    left = margin - box.distance(a)
    for _ in range(MOST_ADVANCES):
        if left < TOLERANCE:
            break
        t = min(0.5, left / (3 * abs(b - a) or 1e-9))
        while True:
            ab, bc, cd = a + t * (b - a), b + t * (c - b), c + t * (d - c)
            abc, bcd = ab + t * (bc - ab), bc + t * (cd - bc)
            start = abc + t * (bcd - abc)
            # A curve that gathers speed, as dot's do, would leap far past the border.
            if (left := margin - box.distance(start)) > -TOLERANCE:
                break
            t *= 0.7
        a, b, c = start, bcd, cd
    return (a, b, c, *curve[3:])


def _segment_at(curve: Curve, share: float) -> tuple[int, float]:
    segments = len(curve) // 3
    segment = min(int(share * segments), segments - 1)
    return 3 * segment, share * segments - segment
