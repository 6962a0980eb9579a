"""Work that goes through Dask's P2P shuffle, with the starts of its inputs counted."""

import time
from collections import Counter

import dask
import numpy as np


def start(number, ledger, seconds, free):
    """After the first `free` inputs, the rest wait for the gate to open."""
    with open(ledger, "a") as file:
        file.write(f"{number}\n")
    time.sleep(seconds)
    while len(ledger.read_text().split()) > free and not ledger.with_suffix(".gate").exists():
        time.sleep(0.05)


def block(number, *pace):
    start(number, *pace)
    return np.full((1, 600), float(number))


def frame(number, *pace):
    import pandas as pd

    start(number, *pace)
    return pd.DataFrame({"key": np.arange(600), "value": float(number)})


class Shuffle:
    def __init__(self, client, folder, kind, inputs, seconds=0.0, free=None):
        self._ledger = folder / f"shuffle-{time.monotonic_ns()}"
        self._ledger.touch()
        self._sum = 600 * sum(range(inputs))
        self._future = client.compute(getattr(self, kind)(inputs, (self._ledger, seconds, free or inputs * 9)))

    @staticmethod
    def array(inputs, pace):
        import dask.array as da

        rows = [da.from_delayed(dask.delayed(block)(each, *pace), (1, 600), float) for each in range(inputs)]
        # Larger chunks would be merged before they are sent.
        dask.config.set({"array.chunk-size": "5kB"})
        return da.concatenate(rows).rechunk((inputs, 10), method="p2p").sum()

    @staticmethod
    def dataframe(inputs, pace):
        import dask.dataframe as dd

        parts = [dask.delayed(frame)(each, *pace) for each in range(inputs)]
        table = dd.from_delayed(parts, meta={"key": "int64", "value": "float64"})
        # A plain sum would let the optimiser drop the shuffle.
        return table.shuffle("key", shuffle_method="p2p").map_partitions(lambda part: part)["value"].sum()

    def started(self):
        return len(self._ledger.read_text().split())

    def release(self):
        self._ledger.with_suffix(".gate").touch()

    def recomputed(self):
        """Checks the result, and returns how many starts were repeats."""
        self.release()
        assert self._future.result(timeout=120) == self._sum
        return sum(count - 1 for count in Counter(self._ledger.read_text().split()).values())
