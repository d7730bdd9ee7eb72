"""Which edges of a causal diagram with hidden variables can data test, and how?

>>> import truncata
>>> result = truncata.audit("X -> W -> Z -> Y; W <-> Y; X -> Y")
>>> [str(item.edge) for item in result if item.verdict == "dormant"]
['X -> Y']
"""

import lazy_loader

# The names are listed in __init__.pyi. A command pays only for the modules that it uses.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
