# A DaemonSet with a host port rolls with maxSurge, so the new pod waits for the port that the old one keeps until the new one is ready.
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
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: edge
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
    selector:
      matchLabels:
        app: edge
    template:
      metadata:
        labels:
          app: edge
      spec:
        containers:
        - name: main
          image: registry.example.org/tern/lab:8
          ports:
          - containerPort: 8080
            hostPort: 31820
  status:
    desiredNumberScheduled: 1
    numberReady: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: edge-r6k2m
    namespace: lab
    labels:
      app: edge
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: edge
      controller: true
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:7
      ports:
      - containerPort: 8080
        hostPort: 31820
    nodeName: rack-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
    labels:
      app: edge
    ownerReferences:
    - apiVersion: apps/v1
      kind: DaemonSet
      name: edge
      controller: true
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      ports:
      - containerPort: 8080
        hostPort: 31820
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - rack-1
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'False'
      reason: Unschedulable
      message: '0/1 nodes are available: 1 node(s) didn''t have free ports for the requested pod ports.'
      lastTransitionTime: '2026-03-02T11:46:00Z'
