"""What makes a result display in Jupyter. The work is done in `truncata.pictures.cells`.

That module stands above the result types, so it is loaded by name, when a notebook asks.
"""

from importlib import import_module
from typing import Any

_CELLS = "truncata.pictures.cells"


class Displayable:
    __slots__ = ()

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        bundle: dict[str, str] = import_module(_CELLS).bundle(self)
        return bundle


class Tabular(Displayable):
    __slots__ = ()

    def to_frame(self) -> Any:
        """A pandas data frame with a row for each edge, or for each pair."""
        return import_module(_CELLS).frame(self)
