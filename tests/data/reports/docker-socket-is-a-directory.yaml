# A race left a directory where the node's Docker-in-Docker socket belongs, so builds there cannot mount it. Remove the directory and restart the dind pod.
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
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    name: dind
    namespace: lab
    creationTimestamp: '2026-03-01T08:00:00Z'
  spec:
    selector:
      matchLabels:
        app: dind
    template:
      metadata:
        labels:
          app: dind
      spec:
        containers:
        - name: main
          image: docker:27-dind
        volumes:
        - name: run
          hostPath:
            path: /var/run/dind
  status:
    desiredNumberScheduled: 1
    numberReady: 0
- apiVersion: v1
  kind: Pod
  metadata:
    name: subject
    namespace: lab
    creationTimestamp: '2026-03-02T11:46:00Z'
  spec:
    containers:
    - name: builder
      image: registry.example.org/tern/lab:8
      resources:
        requests:
          memory: 1Gi
    volumes:
    - name: docker-socket
      hostPath:
        path: /var/run/dind/docker.sock
        type: Socket
    nodeName: gke-tern-user-7b3e41c9-k2vd
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-03-02T11:46:00Z'
    - type: Ready
      status: 'False'
      reason: ContainersNotReady
      lastTransitionTime: '2026-03-02T11:46:00Z'
    containerStatuses:
    - name: builder
      image: registry.example.org/tern/lab:8
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ContainerCreating
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c005
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedMount
  message: 'MountVolume.SetUp failed for volume "docker-socket" : hostPath type check failed: /var/run/dind/docker.sock is not a socket file'
  type: Warning
  source:
    component: kubelet
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
