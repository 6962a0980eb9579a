"""Three control planes in one kubeconfig: `calm`, `stuck`, and `frozen`, which is calm until a test freezes it.

As a script, it takes a folder and the orders `freeze` and `thaw`, as lab.py does.
"""

import json
import signal
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

from control_plane import ControlPlane

TAINT = {"key": "dedicated", "value": "user", "effect": "NoSchedule"}


def stuck_pod(name, user=None):
    """It does not tolerate the taint of the only node."""
    metadata = {"name": name, "namespace": "hub"}
    if user:
        metadata |= {"labels": {"component": "singleuser-server"}, "annotations": {"hub.jupyter.org/username": user}}
    spec = {"containers": [{"name": "notebook", "image": "lab"}]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


def fill(api, is_stuck):
    room = {"cpu": "4", "memory": "16Gi", "pods": "110"}
    labels = {"eks.amazonaws.com/nodegroup": "user", "node.kubernetes.io/instance-type": "m5.xlarge"}
    status = {"capacity": room, "allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]}
    metadata = {"name": "n", "labels": labels}
    api.create(
        {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "spec": {"taints": [TAINT]}, "status": status}
    )
    server = stuck_pod("jupyter-ana", "ana")
    server["spec"]["nodeName"] = "n"
    api.create({**server, "status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}})
    # With no kubelet, this one stays on its way: it is pending, and needs no attention.
    starting = stuck_pod("starting")
    starting["spec"]["tolerations"] = [TAINT]
    api.create(starting)
    if is_stuck:
        api.create(stuck_pod("stuck"))


@contextmanager
def three_clusters(folder):
    config = {"current-context": "calm", "clusters": [], "users": [], "contexts": []}
    with ExitStack() as stack:
        planes = {}
        for name in ("calm", "stuck", "frozen"):
            (folder / name).mkdir()
            plane = planes[name] = stack.enter_context(ControlPlane(folder / name))
            fill(plane.api, name == "stuck")
            cluster = {"server": f"https://127.0.0.1:{plane.port}", "certificate-authority": f"{name}/ca.crt"}
            config["clusters"].append({"name": name, "cluster": cluster})
            config["users"].append({"name": name, "user": {"tokenFile": f"{name}/admin.token"}})
            config["contexts"].append({"name": name, "context": {"cluster": name, "user": name}})
        (folder / "kubeconfig").write_text(json.dumps(config))
        yield planes


def main():
    with three_clusters(Path(sys.argv[-1])) as planes:
        print("ready", planes["calm"].programs, flush=True)
        for line in sys.stdin:
            planes["frozen"].signal_api_server({"freeze": signal.SIGSTOP, "thaw": signal.SIGCONT}[line.strip()])
            print("ready", "done", flush=True)


if __name__ == "__main__":
    main()
