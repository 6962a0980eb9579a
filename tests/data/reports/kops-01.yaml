# DNS replicas crowded the autoscaler off the small control-plane node. It is itself Pending, so no worker node is added.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: cp-1
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: cp-1
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: t3.medium
      node-role.kubernetes.io/control-plane: ''
      kops.k8s.io/instancegroup: cp
  spec:
    taints:
    - key: node-role.kubernetes.io/control-plane
      effect: NoSchedule
  status:
    capacity:
      cpu: '2'
      memory: 3750Mi
      pods: '110'
    allocatable:
      cpu: '2'
      memory: 3750Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: kube-dns-5b7f-n2c8x
    namespace: kube-system
    creationTimestamp: '2026-03-02T11:19:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: 1950m
    nodeName: cp-1
  status:
    phase: Running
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
  status:
    replicas: 1
    unavailableReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: cluster-autoscaler-6c9d-p4j7z
    namespace: kube-system
    creationTimestamp: '2026-03-02T11:20:00Z'
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: cluster-autoscaler-6c9d
      controller: true
  spec:
    containers:
    - name: main
      image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.32.1
      resources:
        requests:
          cpu: 100m
    tolerations:
    - key: node-role.kubernetes.io/control-plane
      operator: Exists
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient cpu.'
      lastTransitionTime: '2026-03-02T11:20:00Z'
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: cluster-autoscaler-status
    namespace: kube-system
    annotations:
      cluster-autoscaler.kubernetes.io/last-updated: 2026-03-02 11:19:00.120000000 +0000 UTC
  data:
    status: |
      time: 2026-03-02 11:19:00.120000000 +0000 UTC
      autoscalerStatus: Running
      clusterWide:
        health:
          status: Healthy
      nodeGroups:
      - name: dask.reef.k8s.local
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 0
              ready: 0
          cloudProviderTarget: 0
          minSize: 0
          maxSize: 20
        scaleUp:
          status: NoActivity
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
      message: '0/1 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }.'
      lastTransitionTime: '2026-03-02T11:48:00Z'
