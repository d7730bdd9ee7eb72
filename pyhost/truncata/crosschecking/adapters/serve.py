"""Speaks the protocol for one adapter. The peer's interpreter runs `serve.py ADAPTER`."""

from __future__ import annotations

import json
import os
import sys
from importlib import import_module, metadata
from types import ModuleType
from typing import Any

PROTOCOL = 1


def code_for(adapter: ModuleType, request: dict[str, Any]) -> str:
    write, _ = adapter.QUESTIONS[request["question"]]
    graph = request["graph"]
    edges = {kind: [tuple(pair) for pair in graph[kind]] for kind in ("directed", "bidirected")}
    query = {name: request[name] for name in request.keys() - {"id", "question", "graph"}}
    code: str = write({**graph, **edges}, **query)
    return code


def main(adapter: ModuleType) -> None:
    # Whatever the library prints goes to standard error, and cannot be taken for a reply.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    imported: dict[str, Any] = {"print": lambda *_: None}
    exec(adapter.IMPORTS, imported)
    greeting = {"protocol": PROTOCOL, "name": adapter.NAME, "questions": list(adapter.QUESTIONS)}
    print(json.dumps({**greeting, "version": _version(adapter)}), file=replies, flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        _, read = adapter.QUESTIONS[request["question"]]
        variables = dict(imported)
        try:
            exec(code_for(adapter, request), variables)
            reply = read(variables["result"])
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps({"id": request["id"], **reply}), file=replies, flush=True)


def _version(adapter: ModuleType) -> str | None:
    try:
        return metadata.version(adapter.DISTRIBUTION)
    except metadata.PackageNotFoundError:  # a checkout on PYTHONPATH
        return None


if __name__ == "__main__":
    main(import_module(sys.argv[1]))
