# The cluster's default Pod Security level is baseline, and the namespace has no label of its own. The network operator needs the host's network and a hostPath.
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
  kind: Namespace
  metadata:
    name: lab
    creationTimestamp: '2026-03-02T11:45:00Z'
    labels:
      kubernetes.io/metadata.name: lab
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: subject
    template:
      metadata:
        labels:
          app: subject
      spec:
        containers:
        - name: main
          image: registry.example.org/tern/lab:8
        hostNetwork: true
        volumes:
        - name: cni-state
          hostPath:
            path: /var/lib/calico
  status:
    replicas: 0
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c010
    namespace: lab
  involvedObject:
    kind: ReplicaSet
    name: subject
    namespace: lab
  reason: FailedCreate
  message: 'Error creating: pods "subject-p9d3v" is forbidden: violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true), hostPath volumes (volume "cni-state")'
  type: Warning
  source:
    component: replicaset-controller
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
