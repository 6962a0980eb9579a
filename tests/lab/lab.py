"""Starts the lab, and stops all that it started when it ends.

With a command, it runs that with KUBECONFIG set, and ends with it. Without one, it prints "ready", then obeys the
lines of standard input, answering "ready" and any result to each, until the input ends.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import network
import seed
from control_plane import ControlPlane, die_with_parent, find_programs, wait_until

find_programs()

from dask_operator import scheduler_address
from gateway import token_of
from stand_ins import StandIns


def load_example(plane, stand_ins):
    seed.install_definitions(plane.api)
    plane.start_controllers()
    seed.load(plane.api, seed.EXAMPLE, stand_ins.kubelet.port, is_live=True)


@contextmanager
def example_client(plane):
    """Gives the example's Dask cluster work. It is a process, so that it can be ended before its scheduler is."""
    address = wait_until(lambda: scheduler_address(plane.api, "dask", "climate"), "a Dask scheduler")
    with open(plane.folder / "dask.log", "a") as log, subprocess.Popen(
        [sys.executable, "-B", "-c", f"import work; work.keep_busy({address!r})"],
        cwd=Path(__file__).parent,
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        start_new_session=True,
        preexec_fn=die_with_parent,
    ) as client:
        try:
            yield
        finally:
            client.kill()


def run_command(plane, stand_ins, command):
    entry = f"nsenter --target {os.getpid()} --user --net --preserve-credentials " if network.is_private() else ""
    print(
        "The lab is up. To change it from another terminal:\n"
        f"  {entry}{plane.programs / 'kubectl'} --kubeconfig {plane.kubeconfig} get pods -A\n"
        f"Its gateway is at {stand_ins.gateway.url}, and a user's token is {token_of('NAME')}.",
        flush=True,
    )
    # The lab's contexts and groups stay out of the user's own settings and data.
    private = {"XDG_CONFIG_HOME": str(plane.folder / "config"), "XDG_DATA_HOME": str(plane.folder / "data")}
    # A stand-in comes first on the PATH, so that no real cloud tool is run from the lab.
    path = f"{stand_ins.cloud_tools}:{os.environ.get('PATH', os.defpath)}"
    # Started without a terminal, the window would put the login shell's PATH before that.
    environment = {**os.environ, **private, "KUBECONFIG": str(plane.kubeconfig), "PATH": path, "SHELL": "/bin/true"}
    return subprocess.call(command, env=environment, preexec_fn=die_with_parent)


class Orders:
    """What a test can ask for. Each method is a line of input, with its arguments after it."""

    def __init__(self, plane, stand_ins):
        self._plane = plane
        self._kubelet = stand_ins.kubelet
        self._dask = None
        self.stop_api_server = plane.stop_api_server
        self.start_api_server = plane.start_api_server

    def freeze_api_server(self):
        self._plane.signal_api_server(signal.SIGSTOP)

    def thaw_api_server(self):
        self._plane.signal_api_server(signal.SIGCONT)

    def start_dask(self, name, workers):
        from dask_fixture import OperatorCluster, add_nodes

        if not self._dask:
            seed.install_definitions(self._plane.api)
            self._plane.start_controllers()
            add_nodes(self._plane.api, self._kubelet.port)
        else:
            self._dask.close()
        self._dask = OperatorCluster(self._plane, name, int(workers))
        self._dask.fill()

    def close(self):
        if self._dask:
            self._dask.close()

    def dask(self, method, *numbers):
        return getattr(self._dask, method)(*map(int, numbers))


def obey_input(plane, stand_ins):
    orders = Orders(plane, stand_ins)
    print("ready", plane.programs, flush=True)
    for line in sys.stdin:
        name, *arguments = line.split()
        print("ready", getattr(orders, name.replace("-", "_"))(*arguments), flush=True)
    orders.close()
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", help="where to keep its files; a temporary folder by default")
    parser.add_argument("--example", action="store_true", help="fill it with the example cluster")
    parser.add_argument("command", nargs="*")
    options = parser.parse_args()
    if options.command:
        network.enter()
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))

    with ExitStack() as stack:
        folder = options.folder or stack.enter_context(tempfile.TemporaryDirectory(prefix="headroom-lab-"))
        plane = stack.enter_context(ControlPlane(folder))
        stand_ins = stack.enter_context(StandIns(plane))
        if options.example:
            load_example(plane, stand_ins)
            stack.enter_context(example_client(plane))
        return run_command(plane, stand_ins, options.command) if options.command else obey_input(plane, stand_ins)


if __name__ == "__main__":
    sys.exit(main())
