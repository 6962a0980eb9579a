"""The example's invented two months of charges: who held how much of which group, and when."""

import random
from collections.abc import Callable, Iterator
from typing import Any

HOUR, DAY = 3600, 86400
# kind, namespace, name, user, profile, team
Who = tuple[str, str, str, str, str, str]
# nodes, GPUs, busy GPUs
Rate = tuple[float, float, float]

TYPES = {
    "core": "m5.xlarge",
    "user": "r5.xlarge",
    "large": "r5.4xlarge",
    "dask": "r5.2xlarge",
    "gpu-t4": "g4dn.12xlarge",
    "gpu-a100": "p4d.24xlarge",
    "gpu-l4": "g6.xlarge",
    "compute": "m5.4xlarge",
}
ROOM: Who = ("unrequested", "", "", "", "", "")
IDLE: Who = ("idle", "", "", "", "", "")

chance = random.Random(11)


def servers(users: list[str], count: int, profile: str, total: Rate) -> Iterator[tuple[Who, Rate]]:
    for user in chance.sample(users, count):
        part = chance.uniform(0.4, 1.6) / count
        yield (
            ("server", "hub", user, user, profile, user.split("-")[0]),
            (total[0] * part, total[1] * part, total[2] * part),
        )


def holders(users: list[str], busy: float) -> dict[str, list[tuple[Who, Rate]]]:
    """By group, at this level of work from 0 to 1."""
    training = busy * chance.uniform(0.3, 0.7)
    return {
        "core": [
            (("other", "hub", "", "", "", ""), (0.5, 0, 0)),
            (("other", "monitoring", "", "", "", ""), (0.6, 0, 0)),
            (ROOM, (0.9, 0, 0)),
        ],
        "user": [
            *servers(users, 10, "Notebook: 7 GB", (4 * busy, 0, 0)),
            *servers(users[::3], 3, "Notebook: 15 GB", (0.9 * busy, 0, 0)),
            (ROOM, (0.4 + busy, 0, 0)),
        ],
        "large": [*servers(users[:4], 1, "Whole large node", (0.7 * busy, 0, 0)), (ROOM, (0.3 * busy, 0, 0))],
        "dask": [(("dask", "dask", "climate", "geo-01", "", "geo"), (2.6 * busy, 0, 0)), (ROOM, (0.3 * busy, 0, 0))],
        "gpu-t4": [
            *servers(users[16:22], 2, "One T4", (0.8 * busy, 3.2 * busy, 0.9 * busy)),
            (("dask", "dask", "seismic", "astro-02", "", "astro"), (0.5 * busy, 2 * busy, 0.7 * busy)),
            (ROOM, (0.5 * busy, 0, 0)),
        ],
        "gpu-a100": [
            (("other", "research", "", "", "", "bio"), (training * 0.6, training * 4.8, training * 4.6)),
            *servers(users[20:25], 2, "A100 slice", (0.2 * busy, 1.6 * busy, 0.5 * busy)),
            (ROOM, (0.17 * busy, 0, 0)),
        ],
        "gpu-l4": [(IDLE, (0.8, 0, 0))],
        "compute": [(("other", "research", "", "", "", "geo"), (0.95 * busy, 0, 0)), (ROOM, (0.05 * busy, 0, 0))],
    }


def charges(now: int, users: list[str], busyness: Callable[[int], float]) -> dict[str, list[Any]]:
    """By the day, and by the hour for the last two. The recorder was off for most of one day."""
    midnight = now - now % DAY
    edges = [*range(midnight - 62 * DAY, midnight - DAY, DAY), *range(midnight - DAY, now + 1, HOUR)]
    payers: dict[tuple[Who, str], int] = {}
    stretches = []
    for start, end in zip(edges, edges[1:], strict=False):
        hours = range(start, end, HOUR)
        growth = 1 - (now - start) / (190 * DAY)
        busy = (0.12 + sum(map(busyness, hours)) / len(hours)) * growth * chance.uniform(0.85, 1.15)
        rates = [
            [payers.setdefault((who, group), len(payers)), *(round(each, 3) for each in rate)]
            for group, held in holders(users, busy).items()
            for who, rate in held
        ]
        stretches.append([start, end - 15 * HOUR * (start == midnight - 12 * DAY), rates])
    described = [[*who[:5], {"team": who[5]} if who[5] else {}, group, TYPES[group], False] for who, group in payers]
    return {"payers": described, "charges": stretches}
