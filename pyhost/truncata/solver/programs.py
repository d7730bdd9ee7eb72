"""Where the .lp files are, and which of them an encoding needs."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds asp/ and encodings/ inside the package; a checkout holds them beside pyhost/.
LP_ROOT = _PACKAGE if (_PACKAGE / "asp").is_dir() else _PACKAGE.parent.parent


@cache
def encoding_files(name: str) -> tuple[Path, ...]:
    """The files that the header of encodings/NAME.lp lists under "Needs:", and then that file.

    They are loaded by absolute path, because #include would look in the working directory first.
    """
    encoding = LP_ROOT / "encodings" / f"{name}.lp"
    header = encoding.read_text(encoding="utf-8").partition("\n\n")[0]
    needed = re.findall(r"\S+\.lp", header.partition("% Needs:")[2])
    return (*[LP_ROOT / path for path in needed], encoding)


@cache
def part_text(file: Path, part: str) -> str:
    """The rules that a file puts under `#program PART.`"""
    blocks = file.read_text(encoding="utf-8").split("\n#program ")[1:]
    return "".join(block.partition("\n")[2] for block in blocks if block.startswith(f"{part}."))
