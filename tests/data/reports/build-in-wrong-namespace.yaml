# The build pod was made in the default namespace. The push secret that it mounts exists only in the namespace of the hub.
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
      memory: 125Gi
      pods: '110'
    allocatable:
      cpu: '32'
      memory: 125Gi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: binder-84c6-z9
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 250m
          memory: 512Mi
    nodeName: rack-1
    volumes:
    - name: push
      secret:
        secretName: registry-push
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: default
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    containers:
    - name: builder
      image: registry.example.org/tern/lab:8
    volumes:
    - name: push
      secret:
        secretName: registry-push
    nodeName: rack-1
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
      image: registry.example.org/tern/lab:8
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ContainerCreating
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c004
    namespace: default
  involvedObject:
    kind: Pod
    name: subject
    namespace: default
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "push" : secret "registry-push" not found'
  type: Warning
  source:
    component: kubelet
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
