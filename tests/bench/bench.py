"""Measures Headroom beside curl, kubectl and k9s on the lab, and alone on a replaying server."""

import argparse
import json
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).resolve().parents[1] / "lab"))

import network
from control_plane import ControlPlane, wait_until
from far_link import ROUND_TRIP, FarLink
from hub_cluster import HubCluster, hubs
from large_cluster import NAMESPACES, LargeCluster
from programs import K9s, Running, Window, display, run_to_end
from replay import Replay

ON_THE_LAB = LargeCluster(nodes=1_000, pods=30_000, pending=600, shapes=40)
AT_THE_LIMIT = LargeCluster(nodes=5_000, pods=150_000, pending=5_000, shapes=200)
A_TENTH = LargeCluster(nodes=500, pods=15_000, pending=500, shapes=20)
ONE_OF_MANY = LargeCluster(nodes=50, pods=1_500, pending=30, shapes=8)
MANY = 30
PROTOBUF = ["--header", "Accept: application/vnd.kubernetes.protobuf"]
PAGE = 500
IDLE_SECONDS = 60
CHANGES_A_SECOND = 500
# 2,000 starts a day, each of which changes its pod about ten times.
SECONDS_BETWEEN_CHANGES = 4
LINEAR = 10
NEARLY_LINEAR = 12
FLAT = 1.1
NEAR_THE_FLOOR = 1.2


def show(name, value, unit, most=None):
    verdict = "" if most is None else f"  {'met' if value <= most else 'MISSED'}: at most {most:.4g}"
    print(f"{name:<58}{value:>9.{0 if value >= 100 else 2}f} {unit:<3}{verdict}", flush=True)
    return value


def pods_url(port):
    # The server would indent its JSON for curl, which doubles the size.
    return f"https://127.0.0.1:{port}/api/v1/pods?pretty=false"


def fill(plane, cluster):
    plane.stop_scheduler()
    for name in NAMESPACES[1:]:
        plane.api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
    plane.api.create(cluster.autoscaler_status())
    with ThreadPoolExecutor(6) as pool:
        for make, count in (
            (cluster.node, cluster.nodes),
            (cluster.pod, cluster.pods),
            (cluster.event, cluster.pending),
        ):
            list(pool.map(lambda number, make=make: plane.api.create(make(number)), range(count)))
        list(pool.map(plane.api.create, (item for items in cluster.more_objects().values() for item in items)))


class Bench:
    def __init__(self, options, folder, screen):
        self.options = options
        self.folder = folder
        self.kubeconfig = folder / "kubeconfig"
        self.environment = {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "KUBECONFIG": str(self.kubeconfig),
            "DISPLAY": screen,
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
        }

    def window(self):
        return Window(self.options.programs / "window_probe", self.environment)

    def typical(self, command, output=os.devnull):
        runs = [run_to_end(command, self.environment, output) for _ in range(self.options.runs)]
        return map(median, zip(*runs))

    def diagnose(self, cluster, *source):
        answer = self.folder / "pending.json"
        figures = self.typical([self.options.programs / "headroomctl", "pending", "-o", "json", *source], answer)
        causes = [pod["cause"] for pod in json.loads(answer.read_text())["pods"]]
        if len(causes) != cluster.pending or "unknown" in causes or None in causes:
            raise RuntimeError("Not every pending pod was diagnosed.")
        return figures

    def curl(self):
        curl = ["curl", "--fail", "--silent", "--show-error", "--cacert", self.folder / "ca.crt"]
        return [*curl, "--cert", self.folder / "client.crt", "--key", self.folder / "client.key", "--http1.1"]

    def download(self, plane):
        """The seconds that the list takes as protobuf, which is the floor."""
        curl, pods = self.curl(), pods_url(plane.port)
        size = self.folder / "size"
        times = []
        for name, flags in (
            ("JSON", []),
            ("JSON, gzip", ["--compressed"]),
            ("protobuf", PROTOBUF),
            ("protobuf, gzip", [*PROTOBUF, "--compressed"]),
        ):
            whole = [f"{pods}&resourceVersion=0", "--output", os.devnull, "--write-out", "%{size_download}"]
            seconds, _ = self.typical([*curl, *flags, *whole], size)
            times.append(show(f"curl: {name} ({int(size.read_text()) / 1e6:.0f} MB)", seconds, "s"))
        for name, flags in (("JSON", []), ("protobuf", PROTOBUF)):
            runs = [self.download_pages([*curl, *flags], pods) for _ in range(self.options.runs)]
            show(f"curl: {name}, in pages of {PAGE}", median(runs), "s")
        return times[2]

    def download_pages(self, curl, url):
        page, token, start = self.folder / "page", "", time.monotonic()
        for _ in range(ON_THE_LAB.pods // PAGE):
            if token is None:
                raise RuntimeError("The server sent fewer pages than it has pods for.")
            run_to_end([*curl, f"{url}&limit={PAGE}&continue={token}"], self.environment, page)
            with page.open("rb") as file:
                # In both encodings the token comes before the pods, as base64 of a JSON object.
                found = re.search(rb"eyJ[\w-]+", file.read(1000))
            token = found and found[0].decode()
        return time.monotonic() - start

    def beside_peers(self, plane):
        bare = self.download(plane)
        # Before the peers, so that it meets the server in the state that curl did.
        own_time, own_memory = self.diagnose(ON_THE_LAB)
        show("headroomctl: loaded and diagnosed", own_time, "s")
        show("headroomctl: peak memory", own_memory, "MB")
        show("  over the download as protobuf", own_time / bare, "x", NEAR_THE_FLOOR)
        first, loaded, stall = map(median, zip(*(self.open_window() for _ in range(self.options.runs))))
        show("window: first screen", first, "s")
        show("window: loaded and diagnosed", loaded, "s")
        show("  over the download as protobuf", loaded / bare, "x", NEAR_THE_FLOOR)
        show("window: longest stall while loading", stall, "ms", 50)
        self.from_afar(plane)
        with self.window() as window:
            self.load(window, ON_THE_LAB)
            window.ask("stop-timing")
            show("window: CPU while idle", window.idle_percent(IDLE_SECONDS), "%", 2)
            window_memory = show("window: peak memory", window.megabytes(), "MB")

        kubectl = plane.programs / "kubectl"
        seconds, kubectl_memory = run_to_end([kubectl, "get", "pods", "-A"], self.environment)
        show("kubectl, in pages of 500: loaded", seconds, "s")
        show("kubectl: peak memory", kubectl_memory, "MB")
        with K9s(self.options.k9s, self.environment) as k9s:
            k9s_time = show("k9s: loaded", k9s.wait_for(ON_THE_LAB.pods), "s")
            show("k9s: CPU while idle", k9s.idle_percent(IDLE_SECONDS), "%")
            k9s_memory = show("k9s: peak memory", k9s.megabytes(), "MB")
        show("headroomctl's memory over kubectl's", own_memory / kubectl_memory, "x", 0.1)
        show("the window's first screen over k9s's time", first / k9s_time, "x", 0.15)
        show("the window's memory over k9s's", window_memory / k9s_memory, "x", 0.1)

    def open_window(self):
        """The seconds to its first screen and to all of it, and its longest stall."""
        with self.window() as window:
            window.ask("first-screen")
            first = window.age()
            self.load(window, ON_THE_LAB)
            return first, window.age(), window.ask("stop-timing")

    def through(self, link):
        """The flags that send headroomctl through the link."""
        config = json.loads(self.kubeconfig.read_text())
        config["clusters"][0]["cluster"]["server"] = f"https://127.0.0.1:{link.port}"
        (self.folder / "far").write_text(json.dumps(config))
        return "--kubeconfig", self.folder / "far"

    def from_afar(self, plane):
        with FarLink(plane.port) as link:
            pods = f"{pods_url(link.port)}&resourceVersion=0"
            bare, _ = self.typical([*self.curl(), *PROTOBUF, "--compressed", pods])
            show("from afar, curl: protobuf, gzip", bare, "s")
            seconds, _ = self.diagnose(ON_THE_LAB, *self.through(link))
            show("from afar, headroomctl pending", seconds, "s")
            show("  over that download", seconds / bare, "x", NEAR_THE_FLOOR)

    def far(self):
        hub = HubCluster(nodes=50, pending=12)
        with ControlPlane(self.folder) as plane, FarLink(plane.port) as link:
            priority = {"metadata": {"name": "hub-default-priority"}, "value": 0}
            plane.api.create({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", **priority})
            fill(plane, hub)
            seconds, _ = self.diagnose(hub, *self.through(link))
            show("from afar, pending on a hub of 50 nodes: round trips", seconds / ROUND_TRIP, "", 8)

    def many(self):
        with ControlPlane(self.folder) as plane:
            fill(plane, ONE_OF_MANY)
            config = json.loads(self.kubeconfig.read_text())
            config["contexts"] = [{**config["contexts"][0], "name": f"c{number}"} for number in range(MANY)]
            self.kubeconfig.write_text(json.dumps({**config, "current-context": "c0"}))
            lists = [f"{pods_url(plane.port)}&resourceVersion=0"] * MANY
            bare, _ = self.typical([*self.curl(), *PROTOBUF, "--parallel", "--parallel-immediate", *lists])
            show(f"{MANY} clusters, curl: all their pods as protobuf", bare, "s")
            check = [self.options.programs / "headroomctl", "check", "--all-contexts", "-o", "json"]
            answer = self.folder / "check.json"
            seconds = median(run_to_end(check, self.environment, answer, 1)[0] for _ in range(self.options.runs))
            if [each["state"] for each in json.loads(answer.read_text())["contexts"]] != ["attention"] * MANY:
                raise RuntimeError("Not every cluster was checked.")
            show(f"{MANY} clusters, headroomctl check", seconds, "s")
            show("  over that download", seconds / bare, "x", 2)
            with self.window() as window:
                if window.ask("watch-all") != MANY:
                    raise RuntimeError("Not every cluster is watched.")
                window.ask("stop-timing")
                show(f"{MANY} clusters watched: CPU", window.idle_percent(IDLE_SECONDS), "%", 5)
                show(f"{MANY} clusters watched: peak memory", window.megabytes(), "MB", 400)

    def peers(self):
        print("Filling the lab with 1,000 nodes and 30,000 pods takes some minutes.", flush=True)
        with ControlPlane(self.folder) as plane:
            fill(plane, ON_THE_LAB)
            self.beside_peers(plane)

    @staticmethod
    def load(window, cluster):
        if window.ask("loaded") != cluster.pending:
            raise RuntimeError("The window did not show every pending pod.")

    def replay(self, cluster):
        server = Replay(cluster)
        named = [{"name": name, "context": {"cluster": "replay"}} for name in ("one", "other")]
        address = {"name": "replay", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}
        self.kubeconfig.write_text(json.dumps({"current-context": "one", "contexts": named, "clusters": [address]}))
        return server

    def size(self):
        tenth, limit = self.at_size(A_TENTH), self.at_size(AT_THE_LIMIT)
        for name, small in tenth.items():
            show(f"ten times the size, {name}", limit[name] / small, "x", LINEAR)

    def at_size(self, cluster):
        """Returns what should grow in proportion."""
        figures = {}
        is_limit = cluster == AT_THE_LIMIT
        megabytes = 1000 if is_limit else None
        prefix = f"{cluster.pods:,} pods"

        def note(name, value, unit, most=None):
            figures[name] = show(f"{prefix}, {name}", value, unit, most)

        with self.replay(cluster) as server:
            seconds, memory = self.diagnose(cluster)
            note("headroomctl: loaded and diagnosed", seconds, "s")
            note("headroomctl: peak memory", memory, "MB", megabytes)
            with self.window() as window:
                self.load(window, cluster)
                note("window: loaded and diagnosed", window.age(), "s")
                note("window: peak memory", window.megabytes(), "MB", megabytes)
                if is_limit:
                    self.stalls(window, server)
                for name, order in (("analysing again", "analyse"), ("the same, with costs", "analyse-and-price")):
                    show(f"{prefix}: {name}", median(window.ask(order) for _ in range(5)), "s", 1 if is_limit else None)
        return figures

    def stalls(self, window, server):
        def relist(step):
            before = server.pod_lists
            server.expire(step)
            wait_until(lambda: server.pod_lists > before, "a new list")
            self.load(window, server.cluster)
            time.sleep(3)

        def switch():
            window.ask("switch")
            self.load(window, server.cluster)

        def tour_under_churn():
            with ThreadPoolExecutor() as pool:
                start = time.monotonic()
                churn = pool.submit(server.churn, 20 * CHANGES_A_SECOND, CHANGES_A_SECOND)
                churn.add_done_callback(
                    lambda _: show("  20 seconds' worth of changes took", time.monotonic() - start, "s", 21)
                )
                while not churn.done():
                    window.ask("tour")

        show("  longest stall: load", window.ask("stop-timing"), "ms", 50)
        window.ask("open-profiles")
        for name, work in (
            ("opening, sorting and filtering each page", lambda: window.ask("tour")),
            (f"the same under {CHANGES_A_SECOND} changes a second", tour_under_churn),
            ("relist, with a tenth of the pods changed", lambda: relist(10)),
            ("context switch", switch),
            ("relist, with every pod changed", lambda: relist(1)),
        ):
            window.ask("start-timing")
            work()
            show(f"  longest stall: {name}", window.ask("stop-timing"), "ms", 50)
            show("    peak memory so far", window.megabytes(), "MB", 1000)

    def hub(self):
        small, large = hubs()
        dumps = {each.nodes: each.write_dump(self.folder) for each in (small, large)}

        def pending(cluster):
            seconds, _ = self.diagnose(cluster, "--from", dumps[cluster.nodes])
            return show(f"hub of {cluster.nodes:,} nodes: headroomctl pending", seconds, "s")

        def report(cluster, form):
            command = [self.options.programs / "headroomctl", "report", "--from", dumps[cluster.nodes]]
            seconds, _ = self.typical([*command, "--output", self.folder / f"report.{form}"])
            return show(f"hub of {cluster.nodes:,} nodes: report as {form.upper()}", seconds, "s")

        first, second = pending(small), pending(large)
        show("ten times the hub, headroomctl pending", second / first, "x", NEARLY_LINEAR)
        with self.replay(large):
            # The probe only counts pods, so this checks that they can be diagnosed from what the server sends.
            self.diagnose(large)
            with self.window() as window:
                self.load(window, large)
                seconds = median(window.ask("analyse") for _ in range(5))
        show(f"hub of {large.nodes:,} nodes: analysing again", seconds, "s", 0.3)
        html, pdf = report(small, "html"), report(small, "pdf")
        show("PDF over HTML", pdf / html, "x", 20)
        show("ten times the hub, report as PDF", report(large, "pdf") / pdf, "x", NEARLY_LINEAR)

    def probe(self, *arguments):
        run_to_end([self.options.programs / "model_probe", *arguments], self.environment, self.folder / "figures")
        return map(float, (self.folder / "figures").read_text().split())

    def starts(self):
        hub = HubCluster(nodes=200, pending=12)
        record = [self.options.programs / "headroomctl", "record"]
        with self.replay(hub) as server, Running(record, self.environment) as recorder, ThreadPoolExecutor() as pool:
            pool.submit(server.trickle, IDLE_SECONDS + 10, SECONDS_BETWEEN_CHANGES)
            show("recorder on a hub of 200 nodes: CPU", recorder.idle_percent(IDLE_SECONDS), "%", 1)
            show("recorder on a hub of 200 nodes: peak memory", recorder.megabytes(), "MB", 80)
        megabytes, seconds = self.probe("month", hub.write_dump(self.folder), self.folder / "month.sqlite")
        show("a month of 2,000 starts a day, on disk", megabytes, "MB", 100)
        show("one user's timeline from it", seconds * 1000, "ms", 100)

    def costs(self):
        dump = HubCluster(nodes=200, pending=0).write_dump(self.folder)
        megabytes, seconds = self.probe("costs", dump, self.folder / "costs.sqlite")
        show("two months of charges to 2,000 users, on disk", megabytes, "MB")
        show("adding up one month, and the one before", seconds, "s", 0.5)

    def rehearsal(self):
        dump = HubCluster(nodes=1_000, pending=0).write_dump(self.folder)
        figures = self.probe("rehearsal", dump)
        for basis in ("as it is", "emptied"):
            seconds, seated = next(figures), next(figures)
            show(f"1,000 users on 1,000 nodes, {basis} ({seated:.0f} seated)", seconds, "s", 0.2)

    def churn(self):
        with self.replay(ON_THE_LAB) as server, self.window() as window:
            self.load(window, ON_THE_LAB)
            window.ask("stop-timing")
            show("window: CPU while idle, with metrics", window.idle_percent(IDLE_SECONDS), "%", 2)
            readings = []
            for minutes in range(10, 61, 10):
                server.churn(600 * CHANGES_A_SECOND)
                name = f"window: memory after {minutes} minutes' worth of churn"
                readings.append(show(name, window.megabytes("VmRSS"), "MB"))
            show(
                "window: the second half hour's memory over the first's",
                sum(readings[3:]) / sum(readings[:3]),
                "x",
                FLAT,
            )
            if server.pod_lists != 1:
                raise RuntimeError("The window listed again instead of following the changes.")


def main():
    parts = ("peers", "far", "many", "size", "hub", "starts", "costs", "rehearsal", "churn")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help="the folder of headroomctl and window_probe")
    parser.add_argument("--k9s", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=3, help="of each command, for their median")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    network.enter()
    with display() as screen:
        for part in [options.only] if options.only else parts:
            with tempfile.TemporaryDirectory(prefix="headroom-bench-") as folder:
                getattr(Bench(options, Path(folder), screen), part)()


if __name__ == "__main__":
    main()
