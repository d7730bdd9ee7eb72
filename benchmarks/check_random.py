"""Check truncata's own results on many seeded random graphs, rich in dormant and indirect edges.

For each graph: the full and the quick audit, the constraints, one explained edge (drawn or not,
every other time the shortest witness) and one identification query. Exits with 1 unless every
result is accepted.
"""

import argparse
import sys
import time
from collections import Counter
from random import Random

import truncata
from truncata.families import rich, sparse


def random_graph(seed):
    nodes = 5 + seed % 6
    if seed % 5:
        return rich(nodes, seed)
    random = Random(seed)
    return sparse(nodes, random.randint(nodes, 2 * nodes), random.randint(2, 2 * nodes), seed)


def results(graph, seed):
    random = Random(seed)
    yield truncata.audit(graph)
    yield truncata.audit(graph, quick=True)
    yield truncata.constraints(graph, verma_only=seed % 7 == 0)
    a, b = sorted(random.sample(graph.nodes, 2), key=graph.numbering.number.get)
    edge = f"{a} {random.choice(['->', '<->'])} {b}"
    yield truncata.explain(graph, edge, shortest=random.random() < 0.5)
    nodes = random.sample(graph.nodes, 5)
    outcome, do = nodes[: random.randint(1, 2)], nodes[2 : random.randint(3, 4)]
    given = [node for node in graph.nodes if node not in outcome + do and random.random() < 0.2]
    yield truncata.identify(graph, outcome, do, given)


def verdicts(document):
    if "identified" in document:
        return ["identified" if document["identified"] else "hedge"]
    return [item["verdict"] for item in document.get("edges", document.get("pairs"))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", type=int, default=10_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--exact", action="store_true", help="evaluate witnesses and formulas too")
    options = parser.parse_args()

    statuses, seen, evaluated, checking = Counter(), Counter(), 0, 0.0
    for seed in range(options.first_seed, options.first_seed + options.graphs):
        for result in results(random_graph(seed), seed):
            document = result.to_dict()
            started = time.process_time()
            report = truncata.check(document, exact=options.exact)
            checking += time.process_time() - started
            statuses[report.status] += 1
            evaluated += report.evaluated
            question = "quick audit" if document.get("quick") else report.result
            seen.update((question, verdict) for verdict in verdicts(document))
            for finding in report.problems + report.unchecked:
                print(f"seed {seed}, {question}: {finding}", flush=True)
        if seed % 500 == 499:
            print(f"up to seed {seed}: {dict(statuses)}", file=sys.stderr)

    for (question, verdict), count in sorted(seen.items()):
        print(f"{question:12} {verdict:15} {count:9,}")
    print(f"{options.graphs:,} graphs; results: {dict(statuses)}; evaluated exactly: {evaluated:,}")
    print(f"CPU seconds: {time.process_time():.0f} in all, {checking:.0f} checking")
    sys.exit(statuses.keys() != {"accepted"})


if __name__ == "__main__":
    main()
