"""A small client for the lab's API server."""

import http.client
import json
import ssl
import threading

CLUSTER_WIDE = {
    "CSIDriver",
    "CSINode",
    "ClusterRole",
    "ClusterRoleBinding",
    "CustomResourceDefinition",
    "DeviceClass",
    "EC2NodeClass",
    "Namespace",
    "Node",
    "NodeClaim",
    "NodePool",
    "PersistentVolume",
    "PriorityClass",
    "ResourceSlice",
    "RuntimeClass",
    "StorageClass",
    "VolumeAttachment",
}


class ApiError(Exception):
    def __init__(self, status, body):
        super().__init__(f"{status}: {body}")
        self.status = status


def collection_of(item):
    version, kind = item["apiVersion"], item["kind"]
    root = f"/apis/{version}" if "/" in version else f"/api/{version}"
    scope = "" if kind in CLUSTER_WIDE else f"/namespaces/{item['metadata'].get('namespace', 'default')}"
    return f"{root}{scope}/{kind.lower()}{'es' if kind.endswith('s') else 's'}"


def path_of(item):
    return f"{collection_of(item)}/{item['metadata']['name']}"


class Api:
    def __init__(self, port, authority, token):
        self._port = port
        self._tls = ssl.create_default_context(cafile=authority)
        self._token = token
        self._local = threading.local()

    def request(self, method, path, body=None, missing_ok=False):
        content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": content_type}
        if getattr(self._local, "connection", None) is None:
            self._local.connection = http.client.HTTPSConnection("127.0.0.1", self._port, context=self._tls, timeout=60)
        try:
            self._local.connection.request(method, path, None if body is None else json.dumps(body), headers)
            reply = self._local.connection.getresponse()
            text = reply.read().decode()
        except (OSError, http.client.HTTPException) as error:
            self._local.connection.close()
            self._local.connection = None
            raise ApiError(0, error) from error
        if reply.status >= 300 and not (missing_ok and reply.status == 404):
            raise ApiError(reply.status, text)
        return json.loads(text) if text.startswith("{") else text

    def get(self, path):
        return self.request("GET", path)

    def create(self, item):
        """Creates the object with its status, which the API server keeps at creation only for nodes."""
        self.request("POST", collection_of(item), item)
        if item.get("status") and item["kind"] != "Node":
            # A kind with no status subresource has kept it already.
            self.request("PATCH", path_of(item) + "/status", {"status": item["status"]}, missing_ok=True)

    def delete(self, item):
        self.request("DELETE", path_of(item) + "?gracePeriodSeconds=0")
