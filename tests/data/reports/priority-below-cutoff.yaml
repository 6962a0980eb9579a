# The node is full and its group can grow, but the pod's priority of -15 is under the autoscaler's cutoff of -10, so it is ignored without an event.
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
      eks.amazonaws.com/nodegroup: workers
      node.kubernetes.io/instance-type: m5.xlarge
      topology.kubernetes.io/zone: us-east-2a
  spec: {}
  status:
    capacity:
      cpu: 3920m
      memory: 14800Mi
      pods: '58'
    allocatable:
      cpu: 3920m
      memory: 14800Mi
      pods: '58'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: cluster-autoscaler-status
    namespace: kube-system
    annotations:
      cluster-autoscaler.kubernetes.io/last-updated: 2026-03-02 12:00:00.000000000 +0000 UTC
  data:
    status: |
      time: 2026-03-02 12:00:00.000000000 +0000 UTC
      autoscalerStatus: Running
      clusterWide:
        health:
          status: Healthy
      nodeGroups:
      - name: eks-workers-3ac91f52-6d0e-41b7-9a44-0c5e7d21b8f3
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 1
          maxSize: 8
        scaleUp:
          status: NoActivity
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: cluster-autoscaler
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: cluster-autoscaler
    template:
      metadata:
        labels:
          app: cluster-autoscaler
      spec:
        containers:
        - name: main
          image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.31.1
          command:
          - ./cluster-autoscaler
          - --cloud-provider=aws
          - --expendable-pods-priority-cutoff=-10
  status:
    replicas: 1
    readyReplicas: 1
    availableReplicas: 1
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    name: background
  value: -15
  preemptionPolicy: Never
- apiVersion: v1
  kind: Pod
  metadata:
    name: solver-0
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: '3'
          memory: 8Gi
    nodeName: ip-10-4-1-20
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: '2'
          memory: 4Gi
    priorityClassName: background
    priority: -15
    preemptionPolicy: Never
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient cpu. preemption: not eligible due to preemptionPolicy=Never.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
