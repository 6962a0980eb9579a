# The nodes pull anonymously through one address and have used up Docker Hub's allowance. The name and tag are right, and a new node does not help.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-4-1-20
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: ip-10-4-1-20
      kubernetes.io/os: linux
      eks.amazonaws.com/nodegroup: user
      node.kubernetes.io/instance-type: m5.2xlarge
      topology.kubernetes.io/zone: us-east-2a
  spec: {}
  status:
    capacity:
      cpu: 7910m
      memory: 30000Mi
      pods: '58'
    allocatable:
      cpu: 7910m
      memory: 30000Mi
      pods: '58'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    containers:
    - name: builder
      image: docker.io/ternlab/builder:2026.02
      resources:
        requests:
          memory: 1Gi
    nodeName: ip-10-4-1-20
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-03-02T11:46:00Z'
    - type: Ready
      status: 'False'
      reason: ContainersNotReady
      lastTransitionTime: '2026-03-02T11:46:00Z'
    containerStatuses:
    - name: builder
      image: docker.io/ternlab/builder:2026.02
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ImagePullBackOff
          message: Back-off pulling image "docker.io/ternlab/builder:2026.02"
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c015
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: Failed
  message: 'Failed to pull image "docker.io/ternlab/builder:2026.02": rpc error: code = Unknown desc = Error response from daemon: toomanyrequests: You have reached your pull rate limit. You may increase the limit by authenticating and upgrading: https://www.docker.com/increase-rate-limit'
  type: Warning
  source:
    component: kubelet
  count: 4
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T11:50:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c016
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
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c017
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: BackOff
  message: Back-off pulling image "docker.io/ternlab/builder:2026.02"
  type: Normal
  source:
    component: kubelet
  count: 50
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
