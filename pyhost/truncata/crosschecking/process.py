"""A program that answers each line with one line, and that may die or hang at any moment."""

import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from truncata.crosschecking.replies import Fault, hang

MOST_LINE_BYTES = 10_000_000
LAST_LINES, MOST_LOG_LINE_BYTES = 6, 300
GRACE_SECONDS = 1.0


class Process:
    """Threads do the reading and writing, so that no wait for the program is without limit."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, a wrapper script can be killed with all that it started.
        self._child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True
        )
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._log: deque[bytes] = deque(maxlen=LAST_LINES)
        self._logger = Thread(target=self._keep_log, daemon=True)
        self._talker = Thread(target=self._converse, daemon=True)
        self._logger.start()
        self._talker.start()

    def exchange(self, request: bytes, seconds: float) -> bytes:
        """The next line that the program writes. Raises Fault if there is none."""
        self._requests.put(request)
        try:
            line = self._replies.get(timeout=seconds)
        except Empty:
            raise hang(seconds) from None
        if not line:
            raise self._crash()
        return line

    def stop(self, gently: bool = False) -> None:
        """`gently` lets the program end by itself, as it should at the end of its input."""
        self._requests.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(GRACE_SECONDS if gently else 0)
        finally:
            if sys.platform == "win32":
                self._child.kill()
            else:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._child.pid, signal.SIGKILL)
            self._child.wait()
            self._talker.join(GRACE_SECONDS)

    def _crash(self) -> Fault:
        try:
            status = self._child.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            kind = "closes its output"
        else:
            kind = f"exits with status {status}" if status >= 0 else f"dies of signal {-status}"
        self._logger.join(GRACE_SECONDS)
        return Fault("crash", kind, b"".join(self._log.copy()).decode(errors="replace").strip())

    def _converse(self) -> None:
        requests, replies = self._child.stdin, self._child.stdout
        assert requests and replies
        with replies, suppress(OSError), requests:
            while (request := self._requests.get()) is not None:
                with suppress(OSError):  # a dead program shows in the empty reply
                    requests.write(request)
                    requests.flush()
                self._replies.put(replies.readline(MOST_LINE_BYTES))

    def _keep_log(self) -> None:
        assert self._child.stderr
        with self._child.stderr as log:
            while line := log.readline(MOST_LOG_LINE_BYTES):
                self._log.append(line)
