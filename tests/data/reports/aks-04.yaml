# The cluster pulls with the wrong service principal, which has no right to the registry. The name and tag are right.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: aks-user-31415926-vmss000000
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: aks-user-31415926-vmss000000
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: Standard_D4s_v5
      topology.kubernetes.io/zone: eastus-1
      kubernetes.azure.com/agentpool: user
      kubernetes.azure.com/cluster: MC_reef_reef_eastus
  spec: {}
  status:
    capacity:
      cpu: 3860m
      memory: 12880Mi
      pods: '110'
    allocatable:
      cpu: 3860m
      memory: 12880Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    containers:
    - name: main
      image: reeflab.azurecr.io/notebook:2026.02
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
    nodeName: aks-user-31415926-vmss000000
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-03-02T11:48:00Z'
    containerStatuses:
    - name: main
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ImagePullBackOff
          message: Back-off pulling image "reeflab.azurecr.io/notebook:2026.02"
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f019
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Failed
  message: 'Failed to pull image "reeflab.azurecr.io/notebook:2026.02": rpc error: code = Unknown desc = Error response from daemon: Get https://reeflab.azurecr.io/v2/notebook/manifests/2026.02: unauthorized: authentication required'
  type: Warning
  source:
    component: kubelet
  count: 5
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T11:58:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f01a
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Failed
  message: 'Error: ImagePullBackOff'
  type: Warning
  source:
    component: kubelet
  count: 40
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
