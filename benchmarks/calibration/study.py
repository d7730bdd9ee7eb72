"""Run the calibration study, or what is left of it, and print its tables.

    cd benchmarks && python -m calibration.study [PATTERN]

Each design and size is saved to results.jsonl as it finishes. Delete a line to run it again.
"""

import json
import re
import sys
import time
from pathlib import Path

import numpy as np
from calibration import rivals
from calibration.designs import FIRST, SIZES, seed_of
from calibration.later import LATER
from calibration.tables import ALPHA, HIGHEST_LEVEL, markdown

from truncata.data.sample import Unsupported

RESULTS = Path(__file__).with_name("results.jsonl")
NULL_RUNS, RERUNS = 1_000, 10_000
POWER_RUNS = {"discrete": 400, "continuous": 100}
FINGERPRINT_RUNS = 3


def p_values(design, n, runs, purpose, tests):
    """A row of p-values for each test, NaN where it gave none. `purpose` names the seed."""
    simulate = design.simulator(n, with_edge=purpose == "power")
    hypothesis = design.diagram.hypothesis()
    found = np.full((len(tests), runs), np.nan)
    for run in range(runs):
        random = np.random.default_rng([seed_of(design.name, n, purpose), run])
        sample = simulate(random)
        for index, test in enumerate(tests):
            try:
                found[index, run] = test(hypothesis, sample, random)
            except Unsupported:
                continue
    return found


def level(null):
    """Among the runs that gave a p-value, so that refusing does not flatter a test."""
    answered = null[~np.isnan(null)]
    return round(float(np.mean(answered <= ALPHA)), 4) if answered.size else None


def measure(design, n):
    started = time.process_time()
    columns = design.simulator(n, False)(np.random.default_rng(0)).columns.values()
    kind = "discrete" if all(column.levels for column in columns) else "continuous"
    tests = rivals.FOR_DISCRETE if kind == "discrete" else rivals.FOR_CONTINUOUS
    nulls = p_values(design, n, NULL_RUNS, "null", tests)
    alternatives = p_values(design, n, POWER_RUNS[kind], "power", tests)
    record = {"design": design.name, "n": n, "kind": kind, "later": design in LATER}
    for test, null, alternative in zip(tests, nulls, alternatives, strict=True):
        # A test that rejects too often has power that it did not earn.
        fair_alpha = min(ALPHA, np.quantile(np.nan_to_num(null, nan=1), ALPHA))
        record[test.__name__] = {
            "level": level(null),
            "refused": int(np.isnan(null).sum()),
            "power": float(np.mean(alternative <= ALPHA)),
            "fair_power": float(np.mean(alternative <= fair_alpha)),
        }
    if (level(nulls[0]) or 0) > HIGHEST_LEVEL:
        record["rerun_level"] = level(p_values(design, n, RERUNS, "rerun", tests[:1])[0])
    record["first_p_values"] = np.nan_to_num(nulls[0, :FINGERPRINT_RUNS], nan=-1).round(5).tolist()
    return record | {"cpu_seconds": round(time.process_time() - started, 1)}


def saved():
    lines = RESULTS.read_text().splitlines() if RESULTS.exists() else []
    return {(record["design"], record["n"]): record for record in map(json.loads, lines)}


def main(pattern="."):
    for n in SIZES:
        for design in FIRST + LATER:
            if re.search(pattern, f"{design.name} {n}") and (design.name, n) not in saved():
                line = json.dumps(measure(design, n))
                with RESULTS.open("a") as file:
                    print(line, file=file)
                print(design.name, n, file=sys.stderr)
    print(markdown([design.name for design in FIRST + LATER], saved()))


if __name__ == "__main__":
    main(*sys.argv[1:])
