# Each node holds an old replica with required anti-affinity. maxUnavailable rounds to 0, so none leaves and the surge pod has nowhere to go. (Three nodes in the report; two here.)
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
  kind: Node
  metadata:
    name: rack-2
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: rack-2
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
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: portal
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    replicas: 2
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
    selector:
      matchLabels:
        app: portal
    template:
      metadata:
        labels:
          app: portal
      spec:
        containers:
        - name: main
          image: registry.example.org/tern/lab:8
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  app: portal
              topologyKey: kubernetes.io/hostname
  status:
    replicas: 3
    availableReplicas: 2
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: portal-6b7f-1
    namespace: lab
    labels:
      app: portal
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:7
    nodeName: rack-1
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - labelSelector:
            matchLabels:
              app: portal
          topologyKey: kubernetes.io/hostname
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: portal-6b7f-2
    namespace: lab
    labels:
      app: portal
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:7
    nodeName: rack-2
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - labelSelector:
            matchLabels:
              app: portal
          topologyKey: kubernetes.io/hostname
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
    labels:
      app: portal
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - labelSelector:
            matchLabels:
              app: portal
          topologyKey: kubernetes.io/hostname
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/2 nodes are available: 2 node(s) didn''t match pod anti-affinity rules.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
