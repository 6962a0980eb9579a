# GKE's own quota has a stale count of 15k pods, though one runs. Deleting it, so that it is made again, mends this. (The report's pods came from KubeSpawner; here a ReplicaSet makes one.)
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-tern-user-7b3e41c9-k2vd
    creationTimestamp: '2026-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: gke-tern-user-7b3e41c9-k2vd
      kubernetes.io/os: linux
      cloud.google.com/gke-nodepool: user
      node.kubernetes.io/instance-type: n2-highmem-4
      topology.kubernetes.io/zone: us-central1-b
  spec: {}
  status:
    capacity:
      cpu: 3920m
      memory: 27900Mi
      pods: '110'
    allocatable:
      cpu: 3920m
      memory: 27900Mi
      pods: '110'
    conditions:
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-03-01T08:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: hub-5f7c-q8
    namespace: lab
  spec:
    containers:
    - name: main
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          cpu: 250m
          memory: 1Gi
    nodeName: gke-tern-user-7b3e41c9-k2vd
  status:
    phase: Running
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    name: gke-resource-quotas
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    hard:
      pods: 15k
      services: 5k
  status:
    hard:
      pods: 15k
      services: 5k
    used:
      pods: 15k
      services: '4'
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
          resources:
            requests:
              cpu: 100m
              memory: 512Mi
  status:
    replicas: 0
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c003
    namespace: lab
  involvedObject:
    kind: ReplicaSet
    name: subject
    namespace: lab
  reason: FailedCreate
  message: 'Error creating: pods "subject-h7w2p" is forbidden: exceeded quota: gke-resource-quotas, requested: pods=1, used: pods=15k, limited: pods=15k'
  type: Warning
  source:
    component: replicaset-controller
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
