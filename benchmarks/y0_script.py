"""Run by y0's own interpreter: one identification query a node, on the graph in standard input."""

import json
import sys
import time

from y0.algorithm.identify import identify_outcomes
from y0.dsl import Variable
from y0.graph import NxMixedGraph

drawn = json.load(sys.stdin)
start = time.process_time()
graph = NxMixedGraph.from_str_edges(
    nodes=drawn["nodes"], directed=drawn["directed"], undirected=drawn["bidirected"]
)
for node in map(Variable, drawn["nodes"]):
    if parents := set(graph.directed.predecessors(node)):
        identify_outcomes(graph, parents, {node})
print(time.process_time() - start)
