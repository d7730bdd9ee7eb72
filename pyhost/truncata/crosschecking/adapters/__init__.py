"""Adapters for Python libraries. They run in the peer's interpreter, and import nothing of ours.

An adapter writes the code that a user of its library would write, and `serve` runs it. So the
snippet in a report is exactly what gave the answer. Each adapter has:

- NAME; DISTRIBUTION, whose version is reported; and INSTALL, the arguments for pip;
- IMPORTS, the code that comes first;
- QUESTIONS: for each question, a function from a request's fields to code that sets `result`,
  and a function from that result to the answer's fields.
"""

ADAPTERS = {
    "y0": "for_y0",
    "causaleffect": "for_causaleffect",
    "pgmpy": "for_pgmpy",
    "pywhy-graphs": "for_pywhy_graphs",
    "ananke": "for_ananke",
}
