"""A command in a pseudo-terminal, as a player's terminal would hold it. It needs Linux or macOS."""

import os
import pty
import select
import subprocess
import sys
import termios
import time
from pathlib import Path

import psutil

LEYBOUND = Path(sys.executable).with_name("leybound")


class Terminal:
    def __init__(self, command, size, home):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, size[::-1])
        env = os.environ | {"LEYBOUND_HOME": str(home), "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game has its bytecode
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def send(self, keys):
        os.write(self._ours, keys.encode())

    def chunks(self, seconds, quiet=None):
        """What is drawn and when, for so long, or until it has been `quiet` for so long after drawing."""
        end, patience = time.perf_counter() + seconds, seconds
        while (left := end - time.perf_counter()) > 0 and select.select(
            [self._ours], [], [], min(left, patience)
        )[0]:
            yield os.read(self._ours, 1 << 16), time.perf_counter()
            patience = quiet or seconds

    def wait_for(self, text):
        seen = b""
        for chunk, when in self.chunks(30):
            if text.encode() in (seen := seen[-200:] + chunk):
                return when
        raise TimeoutError(f"{text} never showed")

    def megabytes(self):
        """Resident in the game's own process, and in its workers."""
        process = psutil.Process(self.process.pid)
        return process.memory_info().rss / 1e6, sum(
            each.memory_info().rss for each in process.children()
        ) / 1e6
