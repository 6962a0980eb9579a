"""Made-up use of the example's nodes, pods and GPUs."""

from objects import GPU, GROUP, MIG, digest, items


def fraction(text, least, most):
    return least + (most - least) * int(digest(text, 4), 16) / 0xFFFF


def amount(quantity):
    """Cores, or mebibytes."""
    for suffix, factor in (("m", 0.001), ("Mi", 1), ("Gi", 1024), ("", 1)):
        if quantity.endswith(suffix):
            return float(quantity.removesuffix(suffix)) * factor


def gpu_sample(on, device, total, holder="", load=0, quiet_minutes=0):
    used = round(total * fraction(holder, 0.35, 0.9)) if holder or load else 0
    return {
        "node": on,
        "device": f"GPU-{digest(on, 8)}-{device}",
        "pod": holder,
        "load": round(load, 2),
        "memoryUsed": f"{used}Mi",
        "memoryTotal": f"{total}Mi",
        "quietSeconds": quiet_minutes * 60,
    }


def measured_use():
    """What a metrics API and DCGM exporters would say: batch work is busy, and notebooks mostly wait."""
    nodes, pods, gpus = {}, {}, []
    forgotten = {"hub/jupyter-bio-05": 95, "hub/jupyter-astro-06": 41}
    labels = {item["metadata"]["name"]: item["metadata"]["labels"] for item in items if item["kind"] == "Node"}
    for item in (item for item in items if item["kind"] == "Pod" and "nodeName" in item["spec"]):
        path, on = "{namespace}/{name}".format(**item["metadata"]), item["spec"]["nodeName"]
        requests = item["spec"]["containers"][0]["resources"]["requests"]
        quiet = 170 if "seismic" in path else forgotten.get(path, 0)
        is_busy = any(word in path for word in ("climate-default", "dask-worker", "research/"))
        cpu = 0.01 if quiet else fraction(path, *((0.75, 0.98) if is_busy else (0.03, 0.5)))
        memory = 0.03 if "seismic" in path else fraction(path + "memory", *((0.4, 0.8) if is_busy else (0.1, 0.6)))
        pods[path] = (cpu * amount(requests.get("cpu", "10m")), memory * amount(requests.get("memory", "60Mi")))
        nodes[on] = [a + b for a, b in zip(nodes.get(on, (0.06, 520)), pods[path])]
        size = {"gpu-t4": 15360, "gpu-a100": 9856 if MIG in requests else 40960}.get(labels[on].get(GROUP))
        for _ in range(int(requests.get(GPU, requests.get(MIG, 0))) if size else 0):
            load = 0 if quiet else fraction(path + str(len(gpus)), *((0.9, 0.99) if is_busy else (0.2, 0.8)))
            gpus.append(gpu_sample(on, len(gpus), size, path, load, quiet))
    for on, own in labels.items():
        spare = {"gpu-t4": [15360] * 4, "gpu-a100": [40960] + [9856] * 7}.get(own.get(GROUP), [])
        held = sum(each["node"] == on for each in gpus) if own.get(GROUP) == "gpu-t4" else 0
        for size in spare[held:]:
            gpus.append(gpu_sample(on, len(gpus), size))
        if own.get(GROUP) == "gpu-shared":
            gpus.append(gpu_sample(on, 0, 15360, load=0.58))

    def spelled(use):
        return {key: {"cpu": f"{cpu * 1000:.0f}m", "memory": f"{memory:.0f}Mi"} for key, (cpu, memory) in use.items()}

    return {"nodes": spelled(nodes), "pods": spelled(pods), "gpus": gpus, "gpuSource": "the DCGM exporter"}
