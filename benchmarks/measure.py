"""CPU time and peak memory of a call or a command."""

import gc
import os
import subprocess
import time
from typing import NamedTuple

ENOUGH_SECONDS = 2
MOST_RUNS = 5


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def least(run):
    """The cheapest of a few runs; a slow one is not repeated."""
    costs = [run()]
    while len(costs) < MOST_RUNS and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
        costs.append(run())
    return min(costs)


def call(function, *arguments, **options):
    """CPU seconds of a call in this process."""

    def run():
        gc.collect()
        start = time.process_time()
        function(*arguments, **options)
        return Cost(time.process_time() - start, 0)

    return least(run).seconds


def command(*words, statuses=(0,)):
    """The cost of a whole process, start-up included.

    GNU time measures it, because a child of this process would inherit its peak memory.
    """

    def run():
        timed = ["/usr/bin/time", "--format=%U %S %M", *map(os.fspath, words)]
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        if done.returncode not in statuses:
            raise RuntimeError(done.stderr)
        user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
        return Cost(user + system, kilobytes / 1024)

    return least(run)


def table(heading, rows):
    """Print a Markdown table, each row as soon as it is measured."""
    print("| " + " | ".join(heading) + " |\n|" + "---|" * len(heading))
    for row in rows:
        cells = [f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row]
        print("| " + " | ".join(cells) + " |", flush=True)
    print()
