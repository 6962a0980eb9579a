# The CSI driver's DaemonSet does not tolerate the node's taint, so the driver is absent where the pod landed.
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
- apiVersion: v1
  kind: Node
  metadata:
    name: rack-2
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: rack-2
      kubernetes.io/os: linux
  spec:
    taints:
    - key: team
      value: imaging
      effect: NoSchedule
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
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata:
    name: k8s.csi.datadoghq.com
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    attachRequired: false
    volumeLifecycleModes:
    - Ephemeral
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata:
    name: rack-2
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    drivers: null
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: datadog-csi-node
    namespace: watch
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: gcr.io/datadoghq/csi-driver:1.0.0
          args:
          - --driver-name=k8s.csi.datadoghq.com
  status:
    desiredNumberScheduled: 1
    numberReady: 1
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
    nodeName: rack-2
    tolerations:
    - key: team
      operator: Exists
    volumes:
    - name: metrics
      csi:
        driver: k8s.csi.datadoghq.com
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
    name: subject.1898f023
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "metrics" : kubernetes.io/csi: mounter.SetUpAt failed to get CSI client: driver name k8s.csi.datadoghq.com not found in the list of registered CSI drivers'
  type: Warning
  source:
    component: kubelet
  count: 9
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
