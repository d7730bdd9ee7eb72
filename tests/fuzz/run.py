"""Fuzz the readers with atheris.

    pip install atheris
    PYTHONPATH=tests python tests/fuzz/run.py FOLDER -max_total_time=60

FOLDER keeps the inputs that reached new code. The other arguments go to libFuzzer.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["truncata"]):
    from fuzz.readers import check, seeds

    for seed in seeds():  # the readers are imported on first use
        check(seed)

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
for number, seed in enumerate(seeds()):
    (folder / f"seed{number}").write_bytes(seed)
atheris.Setup([*sys.argv, "-max_len=2000", "-timeout=20", f"-artifact_prefix={folder}-"], check)
atheris.Fuzz()
