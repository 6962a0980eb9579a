# Auto-provisioning made a GPU node with automatic driver installation off. The plugin's init container waits for a driver that nothing installs.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-reef-nap-g2-standard-4-gpu1-5d1c9e0a-x7kq
    creationTimestamp: '2026-03-02T11:35:00Z'
    labels:
      kubernetes.io/hostname: gke-reef-nap-g2-standard-4-gpu1-5d1c9e0a-x7kq
      kubernetes.io/os: linux
      node.kubernetes.io/instance-type: g2-standard-4
      topology.kubernetes.io/zone: europe-west1-b
      cloud.google.com/gke-nodepool: nap-g2-standard-4-gpu1
      cloud.google.com/gke-accelerator: nvidia-l4
  spec:
    taints:
    - key: nvidia.com/gpu
      value: present
      effect: NoSchedule
  status:
    capacity:
      cpu: 3920m
      memory: 13000Mi
      pods: '110'
    allocatable:
      cpu: 3920m
      memory: 13000Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-02T11:35:00Z'
      lastHeartbeatTime: '2026-03-02T12:00:00Z'
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: nvidia-gpu-device-plugin-small-cos
    namespace: kube-system
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    template:
      spec:
        containers:
        - name: main
          image: gke.gcr.io/nvidia-gpu-device-plugin:v1.0.30
        initContainers:
        - name: nvidia-driver-installer
          image: cos-nvidia-installer:fixed
        tolerations:
        - operator: Exists
  status:
    desiredNumberScheduled: 1
    numberReady: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: nvidia-gpu-device-plugin-small-cos-m6b2r
    namespace: kube-system
    creationTimestamp: '2026-03-02T11:35:00Z'
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: nvidia-gpu-device-plugin-small-cos
      controller: true
  spec:
    containers:
    - name: main
      image: gke.gcr.io/nvidia-gpu-device-plugin:v1.0.30
    nodeName: gke-reef-nap-g2-standard-4-gpu1-5d1c9e0a-x7kq
    initContainers:
    - name: nvidia-driver-installer
      image: cos-nvidia-installer:fixed
  status:
    phase: Pending
    initContainerStatuses:
    - name: nvidia-driver-installer
      ready: false
      restartCount: 0
      state:
        running:
          startedAt: '2026-03-02T11:36:00Z'
    containerStatuses:
    - name: main
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: PodInitializing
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
      nodeGroups:
      - name: https://www.googleapis.com/compute/v1/projects/reef/zones/europe-west1-b/instanceGroups/gke-reef-nap-g2-standard-4-gpu1-5d1c9e0a-grp
        health:
          status: Healthy
          nodeCounts:
            registered:
              total: 1
              ready: 1
          cloudProviderTarget: 1
          minSize: 0
          maxSize: 1000
        scaleUp:
          status: NoActivity
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:33:00Z'
  spec:
    containers:
    - name: main
      image: registry.example.org/lab/work:3
      resources:
        requests:
          cpu: '1'
          memory: 2Gi
          nvidia.com/gpu: '1'
        limits:
          nvidia.com/gpu: '1'
    nodeSelector:
      cloud.google.com/gke-accelerator: nvidia-l4
    tolerations:
    - key: nvidia.com/gpu
      operator: Exists
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu.'
      lastTransitionTime: '2026-03-02T11:33:00Z'
