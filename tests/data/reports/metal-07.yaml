# The API server refuses the token of Calico's CNI plugin on this node. calico-node looks healthy; restarting it mends this.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: rack-1
      kubernetes.io/os: linux
  spec: {}
  status:
    capacity:
      cpu: '32'
      memory: 128000Mi
      pods: '110'
    allocatable:
      cpu: '32'
      memory: 128000Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: calico-node
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: docker.io/calico/node:v3.28.0
  status:
    desiredNumberScheduled: 1
    numberReady: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: calico-node-w3f6d
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: calico-node
      controller: true
  spec:
    containers:
    - name: main
      image: docker.io/calico/node:v3.28.0
    nodeName: rack-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:48:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
    nodeName: rack-1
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
          reason: ContainerCreating
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f020
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedCreatePodSandBox
  message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "5c0e91ab77d2": plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized'
  type: Warning
  source:
    component: kubelet
  count: 1
  firstTimestamp: '2026-03-02T11:48:00Z'
  lastTimestamp: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f021
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: SandboxChanged
  message: Pod sandbox changed, it will be killed and re-created.
  type: Normal
  source:
    component: kubelet
  count: 52
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
