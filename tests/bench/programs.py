"""The programs that are measured, and how."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import termios
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from control_plane import die_with_parent, wait_until


def start(command, environment, **streams):
    return subprocess.Popen(list(map(str, command)), env=environment, preexec_fn=die_with_parent, **streams)


def run_to_end(command, environment, output=os.devnull, exit_code=0):
    """Its seconds, and its peak memory in MB."""
    # A child's own count would start from this process's memory, so GNU time stands between them.
    with open(output, "wb") as file:
        timed = start(["/usr/bin/time", "-f", "%e %M", *command], environment, stdout=file, stderr=subprocess.PIPE)
        said = timed.communicate()[1].decode()
    if timed.returncode != exit_code:
        raise RuntimeError(f"{command[0]} failed:\n{said}")
    seconds, kibibytes = said.split()[-2:]
    return float(seconds), int(kibibytes) * 1024 / 1e6


class Running:
    """A program that stays open until the block ends."""

    def __init__(self, command, environment, **streams):
        self._started = time.monotonic()
        self.process = start(command, environment, **streams)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def age(self):
        return time.monotonic() - self._started

    def megabytes(self, measure="VmHWM"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{measure}:\s+(\d+)", status)[1]) * 1024 / 1e6

    def idle_percent(self, seconds):
        def used():
            fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

        time.sleep(10)
        before = used()
        time.sleep(seconds)
        return (used() - before) / seconds * 100


class Window(Running):
    """Headroom's window, in window_probe.cpp."""

    def __init__(self, probe, environment):
        super().__init__([probe], environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def ask(self, order):
        print(order, file=self.process.stdin)
        return float(self.process.stdout.readline())


class K9s(Running):
    """Its view of all pods, on a terminal of 200 by 50."""

    def __init__(self, program, environment):
        settings = Path(environment["HOME"]) / "k9s"
        settings.mkdir(exist_ok=True)
        (settings / "config.yaml").write_text("k9s:\n  skipLatestRevCheck: true\n")
        self._terminal, screen = pty.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
        super().__init__(
            ["setsid", "--ctty", program, "--all-namespaces", "--command=pods", "--readonly", "--splashless"],
            {**environment, "TERM": "xterm-256color", "K9S_CONFIG_DIR": str(settings)},
            **dict.fromkeys(("stdin", "stdout", "stderr"), screen),
        )
        os.close(screen)
        self._drawn = b""
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with open(self._terminal, "rb", buffering=0) as terminal:
            try:
                while text := terminal.read(65536):
                    self._drawn += text
            except OSError:
                pass

    def wait_for(self, pods):
        """The seconds to its first rows, which it draws once it has every pod."""
        wait_until(lambda: b"Running" in self._drawn or b"Pending" in self._drawn, "k9s to show pods", 120)
        seconds = self.age()
        # It draws only the cells that change, so its count comes in one piece only after a resize.
        fcntl.ioctl(self._terminal, termios.TIOCSWINSZ, struct.pack("4H", 50, 240, 0, 0))
        wait_until(lambda: f"{pods:,}".encode() in self._drawn, "k9s to count every pod", 90)
        return seconds


@contextmanager
def display():
    with Running(["Xvfb", "-displayfd", 1, "-screen", 0, "1440x900x24"], os.environ, stdout=subprocess.PIPE) as server:
        yield ":" + server.process.stdout.readline().decode().strip()
        server.process.terminate()
        server.process.wait()
