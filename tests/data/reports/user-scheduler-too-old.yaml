# The chart's user-scheduler runs and looks ready, but its binary is too old for the upgraded API server, so it places nothing and writes no event. (Versions are moved forward.)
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
    nodeInfo:
      kubeletVersion: v1.31.4
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: user-scheduler
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: user-scheduler
    template:
      metadata:
        labels:
          app: user-scheduler
      spec:
        containers:
        - name: kube-scheduler
          image: registry.k8s.io/kube-scheduler:v1.20.15
          resources:
            requests:
              cpu: 50m
              memory: 128Mi
  status:
    replicas: 1
    readyReplicas: 1
    availableReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: user-scheduler-7d5b-m2
    namespace: lab
    labels:
      app: user-scheduler
  spec:
    containers:
    - name: kube-scheduler
      image: registry.k8s.io/kube-scheduler:v1.20.15
      resources:
        requests:
          cpu: 50m
          memory: 128Mi
    nodeName: rack-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:52:00Z'
    labels:
      component: singleuser-server
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 500m
          memory: 1Gi
    schedulerName: tern-user-scheduler
  status:
    phase: Pending
