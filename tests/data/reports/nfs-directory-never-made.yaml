# Nobody made the new hub's directory on the NFS server, so the bound home volume cannot be mounted.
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
  kind: PersistentVolumeClaim
  metadata:
    name: homes
    namespace: lab
  spec:
    accessModes:
    - ReadWriteMany
    resources:
      requests:
        storage: 10Gi
    storageClassName: ''
    volumeName: lab-homes
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: lab-homes
  spec:
    capacity:
      storage: 10Gi
    accessModes:
    - ReadWriteMany
    nfs:
      server: files-1
      path: /export/hubs/lab
    mountOptions:
    - soft
    - vers=4.2
  status:
    phase: Bound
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
          cpu: 100m
          memory: 1Gi
    volumes:
    - name: home
      persistentVolumeClaim:
        claimName: homes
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
    - name: main
      image: registry.example.org/tern/lab:8
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ContainerCreating
- apiVersion: v1
  kind: Event
  metadata:
    name: subject.18a2c00b
    namespace: lab
  involvedObject:
    kind: Pod
    name: subject
    namespace: lab
  reason: FailedMount
  message: |-
    MountVolume.SetUp failed for volume "lab-homes" : mount failed: exit status 1
    Mounting command: /home/kubernetes/containerized_mounter/mounter
    Mounting arguments: mount -t nfs -o soft,vers=4.2 files-1:/export/hubs/lab /var/lib/kubelet/pods/0b7e52c4-81aa-4c35-b6f0-39d2e7a41c55/volumes/kubernetes.io~nfs/lab-homes
    Output: Mount failed: mount failed: exit status 32
    Output: mount.nfs: mounting files-1:/export/hubs/lab failed, reason given by server: No such file or directory
  type: Warning
  source:
    component: kubelet
  count: 9
  firstTimestamp: '2026-03-02T11:47:00Z'
  lastTimestamp: '2026-03-02T12:00:00Z'
