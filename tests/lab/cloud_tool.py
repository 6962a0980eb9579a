"""A stand-in for the aws tool: it writes a node group's new bounds straight into the autoscaler's status."""

import re
import sys
from pathlib import Path

from api import Api

STATUS = "/api/v1/namespaces/kube-system/configmaps/cluster-autoscaler-status"


def main(folder, port, *arguments):
    flags = dict(zip(arguments[2::2], arguments[3::2]))
    sizes = dict(each.split("=") for each in flags["--scaling-config"].split(","))
    api = Api(int(port), Path(folder) / "ca.crt", (Path(folder) / "admin.token").read_text())
    status = api.get(STATUS)["data"]["status"]
    for key in sizes.keys() & {"minSize", "maxSize"}:
        entry = rf"(eks-{re.escape(flags['--nodegroup-name'])}-[0-9a-f]{{8}}-.*?{key}\"?: )\d+"
        status = re.sub(entry, rf"\g<1>{sizes[key]}", status, count=1, flags=re.DOTALL)
    api.request("PATCH", STATUS, {"data": {"status": status}})


if __name__ == "__main__":
    main(*sys.argv[1:])
