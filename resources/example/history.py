#!/usr/bin/env python3
"""Writes history.json: the invented week that leads up to cluster.json. Its starts are in their stored form."""

import json
import math
import random
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from charges import charges

Json = dict[str, Any]

NOW = 1772452800  # 2026-03-02 12:00 UTC, as in objects.py
MINUTE, HOUR, DAY = 60, 3600, 86400
BEGINNING = NOW - 7 * DAY
USERS = [f"{field}-{number:02}" for number in range(1, 13) for field in ("geo", "astro", "bio", "econ")]
# Those whom cluster.json shows with a server. They started it at most this long ago.
PRESENT, PRESENT_FOR = set(USERS[:35]), 3 * HOUR + 5 * MINUTE
# name, choices, group, memory, share of starts, share of those that are cold, seconds to boot and to pull
PROFILES = [
    ("Notebook", "7 GB", "user", "7516192768", 0.62, 0.14, 115, 55),
    ("Notebook", "15 GB", "user", "16106127360", 0.14, 0.25, 115, 55),
    ("One T4", "", "gpu-t4", "10737418240", 0.13, 0.45, 160, 95),
    ("A100 slice", "", "gpu-a100", "34359738368", 0.11, 0.0, 0, 0),
]
# id, requested, healthy
POOLS = [
    ("edge|nvidia.com/gpu|whole|L4 and A10G", 0, 0),
    ("gpu-a100|nvidia.com/gpu|whole|A100", 3, 4),
    ("gpu-a100|nvidia.com/mig-2g.10gb|mig|A100", 5, 12),
    ("gpu-l4|nvidia.com/gpu|whole|L4", 0, 0),
    ("gpu-shared|nvidia.com/gpu|shared|T4", 4, 6),
    ("gpu-t4|nvidia.com/gpu|whole|T4", 5, 7),
    ("heavy-weight|nvidia.com/gpu|whole|T4", 0, 0),
]
# id, age in minutes, steps as a minute with the desired and connected workers, bounds, running and waiting tasks
CLUSTERS: list[tuple[str, int, list[tuple[int, int, int]], dict[str, int], int, int]] = [
    ("dask/climate", 50, [(0, 14, 8), (5, 16, 12), (47, 20, 12)], {"min-workers": 14, "max-workers": 20}, 36, 1840),
    ("dask/seismic", 410, [(0, 2, 2)], {}, 0, 0),
    ("hub/7b8bb0d4b8f152a495567464451e7536", 25, [(0, 2, 2)], {"max-workers": 8}, 6, 31),
]
TIMEOUT = 300

chance = random.Random(7)


def busyness(time: int) -> float:
    """From 0 at night and at weekends to 1 at noon."""
    hour, weekday = time % DAY / HOUR, (time // DAY + 3) % 7
    return max(0.0, math.sin((hour - 6) / 14 * math.pi)) * (0.3 if weekday >= 5 else 1.0)


def server(user: str, began: int, profile: tuple[Any, ...], is_cold: bool) -> Json:
    name, choices, group, memory, _, _, boot, pull = profile
    placed = began + (round(boot * chance.uniform(0.8, 1.2)) if is_cold else 1)
    attached = placed + chance.randint(4, 12)
    initialised = attached + chance.randint(1, 3)
    pulled = initialised + (round(pull * chance.uniform(0.7, 1.1)) if is_cold else 0)
    ready = pulled + chance.randint(2, 4)
    stop = min(ready + round(chance.uniform(0.7, 4) * HOUR), NOW - PRESENT_FOR if user in PRESENT else NOW - MINUTE)
    return {
        "id": f"{user}-{began}",
        "ns": "hub",
        "pod": f"jupyter-{user}",
        "user": user,
        "profiles": [name],
        "choices": choices,
        "requests": {"memory": memory},
        "group": group,
        "node": f"ip-10-0-{chance.randint(1, 3)}-{chance.randint(2, 240)}",
        "began": began,
        "reached": {
            "placed": placed,
            "attached": attached,
            "initialised": initialised,
            "pulled": pulled,
            "ready": ready,
        },
        "hasClaims": True,
        "hasInit": True,
        "hasRun": True,
        "isCold": is_cold,
        "timeout": TIMEOUT,
        "seen": stop,
        "ending": "Watched",
        "ended": stop,
        "stops": [{"sign": "Deleted", "time": stop, "endsPod": True}],
    }


def timed_out(start: Json, evidence: Json, outlook: str, fix: Json) -> Json:
    end = start["began"] + TIMEOUT
    diagnosis = {"evidence": evidence, "outlook": outlook, "fix": fix, "time": end}
    unplaced = {"node": "", "reached": {}, "hasRun": False, "stops": [], "seen": end, "ended": end}
    return {**start, **unplaced, "isCold": True if outlook == "Waiting" else None, "diagnosis": diagnosis}


def late_node(user: str, began: int) -> Json:
    coming = {"NodesComing": {"group": {"name": "gpu-t4"}, "nodes": 1, "max": 4}}
    return timed_out(server(user, began, PROFILES[2], True), coming, "Waiting", {"Wait": {}})


def full_group(user: str, began: int) -> Json:
    full = {"AtMaxSize": {"group": {"name": "user"}, "max": 6, "isMaxKnown": True, "facts": {"name": "user"}}}
    return timed_out(
        server(user, began, PROFILES[0], False), full, "Blocked", {"SetBounds": {"group": "user", "max": 7}}
    )


def ended(start: Json, after: int, **stop: object) -> Json:
    time = start["reached"]["ready"] + after
    return {**start, "seen": time, "ended": time, "stops": [{**stop, "time": time, "endsPod": True}]}


def killed(user: str, began: int) -> Json:
    start = server(user, began, PROFILES[0], False)
    return ended(start, 41 * MINUTE, sign="OomKilled", exitCode=137, memoryLimit=PROFILES[0][3])


def incidents() -> list[Json]:
    pressure = "The node was low on resource: memory. Container notebook was using 11Gi, request is 7Gi"
    class_time = NOW - 4 * DAY - 3 * HOUR
    return [
        late_node("bio-10", NOW - 14 * HOUR - 12 * MINUTE),
        late_node("bio-10", NOW - 14 * HOUR - 4 * MINUTE),
        late_node("geo-03", NOW - 5 * DAY - 2 * HOUR),
        late_node("astro-11", NOW - 3 * DAY + 3 * HOUR),
        *(full_group(user, class_time + 40 * number) for number, user in enumerate(USERS[3:24:4])),
        killed("econ-10", NOW - 3 * HOUR),
        killed("econ-10", NOW - 100 * MINUTE),
        killed("geo-02", NOW - 3 * DAY - HOUR),
        ended(server("geo-11", NOW - 19 * HOUR, PROFILES[3], False), 2 * HOUR, sign="Preempted"),
        ended(server("astro-04", NOW - 6 * DAY, PROFILES[0], False), HOUR, sign="NodePressure", message=pressure),
    ]


def running() -> list[Json]:
    """How the servers and workers of cluster.json started. They are joined with its pods by their ids."""
    found = []
    for item in json.loads(Path(__file__).with_name("cluster.json").read_text())["items"]:
        name, namespace, created = (item["metadata"].get(key, "") for key in ("name", "namespace", "creationTimestamp"))
        is_server = name.startswith("jupyter-")
        if item["kind"] == "Pod" and "nodeName" in item["spec"] and (is_server or "worker-" in name):
            began = round(datetime.fromisoformat(created).timestamp())
            start = server("", began, PROFILES[2], not is_server and chance.random() < 0.3)
            kept = {key: start[key] for key in ("began", "reached", "hasClaims", "hasInit", "hasRun", "isCold")}
            kept |= {"user": name.removeprefix("jupyter-")} if is_server else {"kind": "Worker"}
            found.append({"id": f"{namespace}/{name}@{created}", "ns": namespace, "pod": name, **kept})
    return found


def with_use(start: Json, luck: random.Random) -> Json:
    """Most notebooks use a fraction of their memory, and only those of 15 GB come near it."""
    if not start.get("profiles") or not start["hasRun"]:
        return start
    size = int(start["requests"]["memory"])
    share = min(luck.lognormvariate(-0.6 if start["choices"] == "15 GB" else -1.4, 0.35), 0.85)
    use = [round(size * share), round(luck.lognormvariate(-1.5, 0.7), 3)]
    gpu = [round(luck.betavariate(1, 3), 2), round(luck.uniform(1, 9) * 2**30)] if "gpu" in start["group"] else []
    return {**start, "use": use + gpu}


def starts() -> list[Json]:
    found = incidents()
    troubled = {each["user"]: each["began"] for each in found if each["began"] > NOW - DAY}
    for began in range(BEGINNING, NOW - 20 * MINUTE, 7 * MINUTE):
        user = chance.choice(USERS)
        profile = chance.choices(PROFILES, [each[4] for each in PROFILES])[0]
        start = server(user, began + chance.randint(0, 400), profile, chance.random() < profile[5])
        overlaps = any(
            each["user"] == user and each["began"] < start["ended"] and start["began"] < each["ended"] for each in found
        )
        is_over = start["ended"] > start["reached"]["ready"] + 10 * MINUTE
        if chance.random() < busyness(began) * 0.8 and is_over and not overlaps and began < troubled.get(user, NOW):
            found.append(start)
    luck = random.Random(3)
    return sorted([with_use(each, luck) for each in found] + running(), key=lambda each: each["began"])


def series(
    metric: str, subject: str, last: int, count_at: Callable[[int], int] | None = None, since: int = BEGINNING
) -> Json:
    """It ends at `last`, which is what cluster.json shows. Recent changes come more often."""
    changes: list[list[int]] = []
    time = since
    while count_at and time < NOW - 4 * MINUTE:
        count = count_at(time)
        if not changes or changes[-1][1] != count:
            changes.append([time, count])
        time += min(max((NOW - time) // 8, 3 * MINUTE), 45 * MINUTE)
    return {"metric": metric, "subject": subject, "changes": [*changes, [NOW - 4 * MINUTE if changes else since, last]]}


def daily(least: int, most: int) -> Callable[[int], int]:
    return lambda time: least + round((most - least) * min(1.0, busyness(time) * chance.uniform(0.6, 1.2)))


def counts() -> list[Json]:
    found = [
        series(
            "pending-pods",
            "",
            17,
            lambda time: round(chance.expovariate(0.3) * busyness(time)) + 3 * (time > NOW - HOUR),
        )
    ]
    groups = {
        "core": (2, 2, 2),
        "user": (0, 4, 10),
        "large": (0, 1, 4),
        "dask": (0, 3, 3),
        "gpu-t4": (0, 2, 4),
        "gpu-a100": (0, 1, 2),
        "gpu-shared": (0, 1, 3),
        "gpu-l4": (0, 1, 2),
        "heavy-weight": (0, 1, 5),
        "highmem": (0, 0, 2),
    }
    for group, (least, now, most) in groups.items():
        found.append(series("nodes", group, now, daily(least, min(most, max(now, round(now * 1.4))))))
        found += [series("min-nodes", group, least), series("max-nodes", group, most)]
    found += [series("nodes", "compute", 1, daily(0, 1)), series("nodes", "edge", 0)]
    for pool, requested, healthy in POOLS:
        found += [series("gpus-requested", pool, requested, daily(0, min(healthy, requested + 2)))]
        found += [series("gpus-healthy", pool, healthy)]
    for metric, now in (("replicas", 1), ("desired-replicas", 1), ("min-replicas", 1), ("max-replicas", 4)):
        steps = (
            (lambda time: 1 + round(2 * busyness(time + 5 * HOUR)))
            if metric in ("replicas", "desired-replicas")
            else None
        )
        found.append(series(metric, "research/regrid", now, steps))
    return found


def dask_counts() -> tuple[list[Json], list[Json]]:
    found, scalings = [], []
    for cluster, age, steps, bounds, running, waiting in CLUSTERS:
        since = NOW - age * MINUTE
        desired = [[since + minute * MINUTE, wanted] for minute, wanted, _ in steps]
        connected = [[since, 0], *([since + (minute + 2) * MINUTE, count] for minute, _, count in steps)]
        found += [
            {"metric": "desired-workers", "subject": cluster, "changes": desired},
            {"metric": "connected-workers", "subject": cluster, "changes": connected},
            series("running-tasks", cluster, running, daily(running // 2, running), since),
            series("waiting-tasks", cluster, waiting, daily(waiting // 3, waiting), since),
            *(series(metric, cluster, bound, since=since) for metric, bound in bounds.items()),
        ]
        for (_, old), (time, new) in zip(desired, desired[1:], strict=False):
            text = f"Scaled from {old} to {new} workers"
            scalings.append({"subject": cluster, "time": time, "count": new - old, "text": text})
    return found, scalings


def vitals(all_starts: list[Json]) -> list[Json]:
    """The cluster as a whole. Each follows the hour of the day, to where cluster.json has it."""
    failures = [each["ended"] for each in all_starts if not each["hasRun"]]

    def failed(time: int) -> int:
        return sum(0 <= time - each <= DAY for each in failures)

    return [
        series("users", "", 29, daily(3, 32)),
        series("failed-starts", "", failed(NOW), failed),
        series("cluster-gpus", "", 8, daily(2, 9)),
        series("cents-per-hour", "", 3654, daily(2400, 3800)),
    ]


def main() -> None:
    of_dask, scalings = dask_counts()
    lists = {"series": counts() + of_dask, "scalings": scalings, "starts": starts(), **charges(NOW, USERS, busyness)}
    lists["series"] += vitals(lists["starts"])
    lines = {key: ",\n".join(json.dumps(each, separators=(",", ":")) for each in items) for key, items in lists.items()}
    body = "".join(f',"{key}":[\n{text}\n]' for key, text in lines.items())
    Path(__file__).with_name("history.json").write_text(f'{{"until":{NOW}{body}}}\n')


if __name__ == "__main__":
    main()
