# The MachineDeployment is at zero and has no capacity annotations, so the autoscaler cannot picture its node and leaves the group out.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: reef-cp-x4k9
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: reef-cp-x4k9
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: 'true'
  spec: {}
  status:
    capacity:
      cpu: '4'
      memory: 15600Mi
      pods: '110'
    allocatable:
      cpu: '4'
      memory: 15600Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: filler
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: 3500m
    nodeName: reef-cp-x4k9
  status:
    phase: Running
- apiVersion: cluster.x-k8s.io/v1beta1
  kind: MachineDeployment
  metadata:
    name: reef-work
    namespace: fleet
    creationTimestamp: '2026-03-01T08:00:00Z'
    annotations:
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: '0'
      cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: '3'
  spec:
    clusterName: reef
    replicas: 0
    template:
      spec:
        infrastructureRef:
          apiVersion: rke-machine.cattle.io/v1
          kind: Amazonec2MachineTemplate
          name: reef-work
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: cluster-autoscaler
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.32.1
          command:
          - ./cluster-autoscaler
          - --cloud-provider=clusterapi
          - --node-group-auto-discovery=clusterapi:clusterName=reef
  status:
    availableReplicas: 1
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: cluster-autoscaler-status
    namespace: kube-system
    annotations:
      cluster-autoscaler.kubernetes.io/last-updated: 2026-03-02 12:00:00.120000000 +0000 UTC
  data:
    status: |
      time: 2026-03-02 12:00:00.120000000 +0000 UTC
      autoscalerStatus: Running
      clusterWide:
        health:
          status: Healthy
      nodeGroups: []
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
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient cpu.'
      lastTransitionTime: '2026-03-02T11:48:00Z'
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.1898f01c
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: NotTriggerScaleUp
  message: 'pod didn''t trigger scale-up: '
  type: Normal
  source:
    component: cluster-autoscaler
  count: 9
  firstTimestamp: '2026-03-02T11:49:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
