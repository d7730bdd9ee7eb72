"""Time one test on a million rows, beside the time that polars takes to read the same CSV file.

    python benchmarks/million_rows.py [ROWS [PART OF A NAME]]

Times are CPU seconds over all threads. The quick ones are the least of up to seven runs.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from calibration.designs import FIRST
from measure import call, least_seconds

import truncata

CASES = [
    ("verma/binary", None),
    ("fig4_nested/3-level", None),
    ("ordinary/3-level", None),
    ("verma/gaussian", "linear"),
    ("verma/nonlinear", None),
    ("fig4_nested/nonlinear", None),
    ("ordinary/nonlinear", None),
]
# Run in a process of its own, which reports its own time and memory.
MEASURED = """
import resource, sys
from truncata.cli import main
main(sys.argv[1:], standalone_mode=False)
usage = resource.getrusage(resource.RUSAGE_SELF)
peak = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(f"{usage.ru_utime + usage.ru_stime:.1f} s, {int(peak) / 1024:.0f} MB")
"""


def seconds(function, *arguments):
    (fastest,) = least_seconds(call(function, *arguments))
    return f"{fastest:.3f} s"


def measure(design, method, rows, path):
    sample = design.simulator(rows, with_edge=False)(np.random.default_rng(0))
    frame = pl.DataFrame({name: column.values for name, column in sample.columns.items()})
    frame.write_csv(path, float_precision=6)
    graph, edge = design.diagram.text, design.diagram.edge
    quick = method or frame.dtypes[0].is_integer()
    on_frame, on_file = (
        seconds(truncata.test_edges, graph, data, edge, method) if quick else ""
        for data in (frame, path)
    )
    options = ["--edge", edge, *(["--method", method] if method else [])]
    command = [sys.executable, "-c", MEASURED, "test", "-", path, *options]
    run = subprocess.run(command, input=graph, capture_output=True, text=True, check=True)
    assert "statistic:" in run.stdout, run.stdout
    name = f"{design.name}, {method or ('score' if quick else 'spline')}"
    return name, seconds(pl.read_csv, path), on_frame, on_file, run.stdout.splitlines()[-1]


def main(rows=1_000_000, pattern=""):
    designs = {design.name: design for design in FIRST}
    print("| design and test | `read_csv` | test on a frame | reading and test | whole command |")
    print("| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for name, method in CASES:
            if pattern in name:
                cells = measure(designs[name], method, int(rows), Path(folder) / "data.csv")
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
