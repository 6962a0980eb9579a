#!/usr/bin/env python3
"""Writes cluster.json: the invented research hub that Headroom opens when it finds no kubeconfig."""

import json
from pathlib import Path

from measurements import measured_use
from objects import items, schedulers
from scenario import add_everything


def main():
    add_everything()
    lines = ",\n".join(json.dumps(item, separators=(",", ":")) for item in items)
    header = json.dumps({"format": 1, "schedulers": schedulers, "use": measured_use()}, separators=(",", ":"))
    text = f'{{"apiVersion":"v1","kind":"List","headroom":{header},"items":[\n{lines}\n]}}\n'
    Path(__file__).with_name("cluster.json").write_text(text)


if __name__ == "__main__":
    main()
