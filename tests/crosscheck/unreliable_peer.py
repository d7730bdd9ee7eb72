"""A peer that takes each node for its own MACS, and breaks down on two bidirected edges.

Its one argument says how it breaks down.
"""

import json
import os
import signal
import subprocess
import sys
import time

how = sys.argv[1]
print(
    json.dumps({"protocol": 1, "name": "unreliable", "questions": ["macs", "verdict"]}), flush=True
)
for count, line in enumerate(sys.stdin):
    request = json.loads(line)
    reply = {"id": request["id"], "macs": [request.get("node")], "declined": "edge" in request}
    if how == "tire" and count == 40:
        sys.exit(1)
    if "node" in request and len(request["graph"]["bidirected"]) >= 2:
        match how:
            case "exit":
                print("out of cheese", file=sys.stderr)
                sys.exit(7)
            case "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            case "hang":
                time.sleep(60)
            case "hang-in-child":
                child = subprocess.Popen(["sleep", "60"])
                with open(sys.argv[2], "a") as pids:  # noqa: PTH123
                    print(child.pid, file=pids)
                child.wait()
            case "chatter":
                print("\x1b[2Jthinking")
            case "bytes":
                sys.stdout.buffer.write(b"\xff\xfe\x00\n")
            case "nan":
                reply["macs"] = float("nan")
            case "id":
                reply["id"] -= 1
            case "form":
                reply["macs"] = "A"
            case "error":
                reply["error"] = f"KeyError: {request['node']}"
            case "noisy":
                sys.stderr.write("x" * 100_000)
    print(json.dumps(reply), flush=True)
