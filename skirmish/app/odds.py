"""The odds of the game or scenario in hand, from a process of their own so that they hold nothing up."""

import json
import subprocess
import sys
from contextlib import suppress
from queue import Queue
from threading import Lock, Thread
from typing import Any

from skirmish import engine
from skirmish.app.scripts import digest

Json = dict[str, Any]
MOST_KEPT = 200
# -P keeps a file in the user's folder from standing in for a module.
_COMMAND = sys.executable, "-P", "-m", "skirmish.app.reckoner"
# Ctrl-C is for the app, which then stops the process itself.
_APART: Json = {"creationflags": 0x200} if sys.platform == "win32" else {"start_new_session": True}


class Odds:
    def __init__(self) -> None:
        self._found: dict[str, Json] = {}
        self._wanted = ""
        self._lock, self._requests = Lock(), Queue[Json | None]()
        self._process: subprocess.Popen[str] | None = None
        self._awaits_engine = engine.BEING_COMPILED and not engine.COMPILED
        """Once that is ready, a new process will use it."""

    def start(self) -> None:
        """Ahead of the first request, since it takes a while to get going."""
        with self._lock:
            if self._awaits_engine and engine.built() == "compiled":
                self._awaits_engine = False
                self.stop()
            if self._process is None or self._process.poll() is not None:
                self._requests.put(None)
                self._wanted, self._requests = "", Queue()
                pipe = subprocess.PIPE
                self._process = subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, text=True, **_APART)
                Thread(target=self._send, args=(self._process, self._requests), daemon=True).start()
                Thread(target=self._receive, args=(self._process,), daemon=True).start()

    def stop(self) -> None:
        self._requests.put(None)
        if self._process:
            self._process.kill()
            self._process.wait()

    def of(self, request: Json, about: str, may_wait: bool = False) -> Json | None:
        """The best so far, if any. Requests that are `about` the same are one.

        Work on any other is dropped, unless this one `may_wait`.
        """
        self.start()
        key = digest(f"{request['folder']}\n{request['seed']}\n{about}")
        with self._lock:
            found = self._found.get(key)
            if not may_wait and key != self._wanted and (found is None or found.get("sharpening")):
                self._wanted = key
                self._requests.put(request | {"key": key})
            return found

    def found(self, key: str) -> Json:
        """An answer that a page was sent, by its key. Empty if it has been forgotten."""
        with self._lock:
            return self._found.get(key, {})

    def drop(self) -> None:
        """Stop work on the last request."""
        with self._lock:
            self._wanted = ""
            self._requests.put({})

    @staticmethod
    def _send(process: "subprocess.Popen[str]", requests: "Queue[Json | None]") -> None:
        assert process.stdin
        with suppress(OSError), process.stdin:
            while (request := requests.get()) is not None:
                print(json.dumps(request), file=process.stdin, flush=True)

    def _receive(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        with process.stdout:
            for odds in (json.loads(line) for line in process.stdout if line.endswith("\n")):
                with self._lock:
                    before = self._found.pop(odds["key"], odds)
                    sharper = odds.get("runs", 0) >= before.get("runs", 0) or not odds.get("sharpening")
                    self._found[odds["key"]] = odds if sharper else before
                    if len(self._found) > MOST_KEPT:
                        del self._found[next(iter(self._found))]
