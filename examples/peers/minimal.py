"""A peer that answers m-separation with networkx. Put your own code in `separated`.

truncata crosscheck --command "python examples/peers/minimal.py"
"""

import json
import sys

import networkx as nx


def separated(graph, nodes, given):
    dag = nx.DiGraph(map(tuple, graph["directed"]))
    dag.add_nodes_from(graph["nodes"])
    for a, b in graph["bidirected"]:  # a hidden common cause for each
        dag.add_edges_from([((a, b), a), ((a, b), b)])
    return nx.is_d_separator(dag, nodes[0], nodes[1], set(given))


def send(message):
    print(json.dumps(message), flush=True)


send({"protocol": 1, "name": "networkx", "version": nx.__version__, "questions": ["separated"]})
for line in sys.stdin:
    request = json.loads(line)
    answer = separated(request["graph"], request["nodes"], request["given"])
    send({"id": request["id"], "separated": answer})
