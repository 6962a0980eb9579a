"""Starts the lab, and stops all that it started when it ends.

With a command, it runs that with KUBECONFIG set, and ends with it. Without one, it prints "ready", then obeys
"stop-api-server" and "start-api-server" on standard input, answering "ready" to each, until the input ends.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile

import seed
from control_plane import ControlPlane, die_with_parent
from stand_ins import StandIns


def run_command(plane, command):
    print(
        f"The lab is up. To change it from another terminal:\n  {plane.programs / 'kubectl'} --kubeconfig {plane.kubeconfig} get pods -A",
        flush=True,
    )
    # The lab's contexts and groups stay out of the user's own settings and data.
    private = {"XDG_CONFIG_HOME": str(plane.folder / "config"), "XDG_DATA_HOME": str(plane.folder / "data")}
    return subprocess.call(
        command, env={**os.environ, **private, "KUBECONFIG": str(plane.kubeconfig)}, preexec_fn=die_with_parent
    )


def obey_input(plane):
    print("ready", plane.programs, flush=True)
    for line in sys.stdin:
        {"stop-api-server": plane.stop_api_server, "start-api-server": plane.start_api_server}[line.strip()]()
        print("ready", flush=True)
    return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", help="where to keep its files; a temporary folder by default")
    parser.add_argument("--example", action="store_true", help="fill it with the example cluster")
    parser.add_argument("command", nargs="*")
    options = parser.parse_args()
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))

    with tempfile.TemporaryDirectory(prefix="headroom-lab-") as scratch, ControlPlane(
        options.folder or scratch
    ) as plane, StandIns(plane) as stand_ins:
        if options.example:
            seed.load(plane.api, seed.EXAMPLE, stand_ins.kubelet_port)
        return run_command(plane, options.command) if options.command else obey_input(plane)


if __name__ == "__main__":
    sys.exit(main())
