"""Real etcd, kube-apiserver, kube-scheduler and kube-controller-manager on loopback."""

import ctypes
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from api import Api, ApiError

SKIPPED = 77
PR_SET_PDEATHSIG = 1


def find_programs():
    """The folder of the lab's programs. Without one, a test is skipped, or in CI fails."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    programs = Path(os.environ.get("HEADROOM_LAB_ENV") or cache / "headroom" / "lab-env") / "bin"
    if not (programs / "kube-apiserver").exists():
        print(
            "The lab is not installed. Install micromamba, mamba or conda (see mamba.readthedocs.io), "
            "then run `packaging/dev test` again.",
            file=sys.stderr,
        )
        sys.exit(1 if os.environ.get("CI") == "true" else SKIPPED)
    return programs


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def wait_until(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)
    return result


def die_with_parent():
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


class ControlPlane:
    """Its kubeconfig has the contexts lab (an administrator) and lab-hub-only (pods and events of namespace hub)."""

    def __init__(self, folder):
        self.programs = find_programs()
        self.folder = Path(folder)
        self.kubeconfig = self.folder / "kubeconfig"
        self.port, self._etcd_port, self._peer_port = free_ports(3)
        self._tokens = {name: secrets.token_hex(16) for name in ("admin", "hub-only")}
        self._processes = {}
        self._write_credentials()
        self.api = Api(self.port, self.folder / "ca.crt", self._tokens["admin"])

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for name in reversed(list(self._processes)):
            self._kill(name)

    def _start(self):
        client, peer = (f"http://127.0.0.1:{port}" for port in (self._etcd_port, self._peer_port))
        self._spawn(
            "etcd",
            "--data-dir=etcd",
            "--unsafe-no-fsync",
            f"--listen-client-urls={client}",
            f"--advertise-client-urls={client}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
        )
        self.start_api_server()
        self._spawn(
            "kube-scheduler",
            f"--kubeconfig={self.kubeconfig}",
            "--leader-elect=false",
            "--secure-port=0",
            "--kube-api-qps=1000",
            "--kube-api-burst=1000",
        )
        rbac = {"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": "hub-only", "namespace": "hub"}}
        self.api.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "hub"}})
        self.api.create(
            {
                **rbac,
                "kind": "Role",
                "rules": [{"apiGroups": [""], "resources": ["pods", "events"], "verbs": ["get", "list", "watch"]}],
            }
        )
        self.api.create(
            {
                **rbac,
                "kind": "RoleBinding",
                "subjects": [{"kind": "User", "name": "hub-only"}],
                "roleRef": {"kind": "Role", "name": "hub-only"},
            }
        )

    def start_api_server(self):
        self._spawn(
            "kube-apiserver",
            f"--etcd-servers=http://127.0.0.1:{self._etcd_port}",
            f"--secure-port={self.port}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--tls-cert-file=server.crt",
            "--tls-private-key-file=server.key",
            "--client-ca-file=ca.crt",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--service-cluster-ip-range=10.96.0.0/24",
            "--service-account-issuer=https://lab.invalid",
            "--service-account-key-file=accounts.key",
            "--service-account-signing-key-file=accounts.key",
            "--kubelet-preferred-address-types=InternalIP",
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection",
            "--enable-admission-plugins=ExtendedResourceToleration",
        )
        wait_until(self._is_ready, "the API server")

    def start_controllers(self):
        """Those that make and remove a Deployment's pods, and that keep Services and disruption budgets current."""
        self._spawn(
            "kube-controller-manager",
            f"--kubeconfig={self.kubeconfig}",
            "--leader-elect=false",
            "--secure-port=0",
            "--kube-api-qps=200",
            "--controllers=deployment,replicaset,garbagecollector,disruption,endpoint,endpointslice,job,cronjob,ttl-after-finished",
        )

    def stop_api_server(self):
        self._kill("kube-apiserver")

    def stop_scheduler(self):
        self._kill("kube-scheduler")

    def signal_api_server(self, number):
        self._processes["kube-apiserver"].send_signal(number)

    def _is_ready(self):
        for name, process in self._processes.items():
            if process.poll() is not None:
                raise RuntimeError(f"{name} stopped:\n{(self.folder / f'{name}.log').read_text()[-2000:]}")
        try:
            return self.api.get("/readyz") == "ok" and self.api.get("/api/v1/namespaces/default")
        except ApiError:
            return False

    def _spawn(self, name, *arguments):
        with open(self.folder / f"{name}.log", "a") as log:
            self._processes[name] = subprocess.Popen(
                [self.programs / name, *arguments],
                cwd=self.folder,
                env={},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=die_with_parent,
            )

    def _kill(self, name):
        process = self._processes.pop(name)
        process.kill()
        process.wait()

    def _openssl(self, *arguments):
        subprocess.run([self.programs / "openssl", *arguments], cwd=self.folder, check=True, capture_output=True)

    def _certify(self, name, subject, *extensions):
        signer = [] if name == "ca" else ["-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE"]
        self._openssl(
            "req",
            "-x509",
            "-newkey",
            "ec",
            "-pkeyopt",
            "ec_paramgen_curve:P-256",
            "-nodes",
            "-days",
            "30",
            "-subj",
            subject,
            "-keyout",
            f"{name}.key",
            "-out",
            f"{name}.crt",
            *signer,
            *(word for extension in extensions for word in ("-addext", extension)),
        )

    def _write_credentials(self):
        self._certify("ca", "/CN=lab", "keyUsage=keyCertSign")
        self._certify("server", "/CN=kube-apiserver", "subjectAltName=IP:127.0.0.1,DNS:lab.invalid")
        self._certify("client", "/CN=certified/O=system:masters")
        self._openssl("genrsa", "-out", "accounts.key", "2048")
        (self.folder / "admin.token").write_text(self._tokens["admin"])
        (self.folder / "tokens.csv").write_text(
            f"{self._tokens['admin']},admin,1,system:masters\n{self._tokens['hub-only']},hub-only,2\n"
        )
        self.kubeconfig.write_text(
            json.dumps(
                {
                    "apiVersion": "v1",
                    "kind": "Config",
                    "current-context": "lab",
                    "clusters": [
                        {
                            "name": "lab",
                            "cluster": {"server": f"https://127.0.0.1:{self.port}", "certificate-authority": "ca.crt"},
                        }
                    ],
                    "users": [{"name": name, "user": {"token": token}} for name, token in self._tokens.items()],
                    "contexts": [
                        {"name": "lab", "context": {"cluster": "lab", "user": "admin"}},
                        {"name": "lab-hub-only", "context": {"cluster": "lab", "user": "hub-only", "namespace": "hub"}},
                    ],
                },
                indent=2,
            )
        )
