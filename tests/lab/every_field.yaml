# A pod with each field that a snapshot keeps. The test patches in its status.
apiVersion: v1
kind: Pod
metadata:
  name: every-field
  namespace: hub
  labels: {app: full, track: a, empty: ""}
  annotations: {hub.jupyter.org/username: "Zoë \"z\"\t\\"}
  finalizers: [lab.invalid/keep]
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: full, uid: "1", controller: true}]
spec:
  hostNetwork: true
  nodeName: nowhere
  nodeSelector: {pool: a}
  schedulerName: other
  priorityClassName: below-zero
  runtimeClassName: boxed
  resources: {requests: {cpu: 3, memory: 3Gi}, limits: {memory: 4Gi}}
  resourceClaims: [{name: one, resourceClaimName: made}, {name: two, resourceClaimTemplateName: to-make}]
  tolerations: [{key: a, operator: Equal, value: b, effect: NoExecute, tolerationSeconds: 7}, {operator: Exists}]
  initContainers:
    - &container
      name: sidecar
      image: cluster-autoscaler
      command: [run, --max-nodes-total=9]
      args: [--nodes=1:3:a, ""]
      restartPolicy: Always
      ports: [{name: web, containerPort: 80, hostPort: 80, hostIP: 10.0.0.1, protocol: UDP}]
      resources: {requests: {cpu: 250m}, limits: {nvidia.com/gpu: 1}, claims: [{name: one, request: gpu}]}
  containers:
    - <<: *container
      name: karpenter
      env: [{name: RESERVED_ENIS, value: "1"}]
      ports: [{name: other, containerPort: 81, hostPort: 81, hostIP: 10.0.0.2}]
  volumes:
    - {name: a, persistentVolumeClaim: {claimName: home, readOnly: true}}
    - {name: b, hostPath: {path: /data}}
    - {name: c, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
    - {name: d, awsElasticBlockStore: {volumeID: v}}
    - {name: e, gcePersistentDisk: {pdName: v}}
    - {name: f, azureDisk: {diskName: v, diskURI: "https://disk.invalid"}}
    - {name: g, cinder: {volumeID: v}}
    - {name: h, iscsi: {targetPortal: disk.invalid, iqn: "iqn.2001-04.invalid.disk:a", lun: 0}}
    - {name: i, rbd: {monitors: [disk.invalid], image: v}}
    - {name: j, portworxVolume: {volumeID: v}}
    - {name: k, vsphereVolume: {volumePath: v}}
    - name: l
      ephemeral:
        volumeClaimTemplate:
          spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  topologySpreadConstraints:
    - maxSkew: 2
      minDomains: 3
      topologyKey: zone
      whenUnsatisfiable: DoNotSchedule
      nodeAffinityPolicy: Ignore
      nodeTaintsPolicy: Honor
      matchLabelKeys: [track]
      labelSelector: &peers {matchLabels: {app: full}, matchExpressions: [{key: tier, operator: NotIn, values: [x, ""]}]}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - &nodes
            matchExpressions: [{key: size, operator: Gt, values: ["4"]}]
            matchFields: [{key: metadata.name, operator: In, values: [nowhere]}]
          - {}
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 5, preference: *nodes}]
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - &term
          labelSelector: *peers
          namespaces: [hub]
          namespaceSelector: {}
          topologyKey: zone
          matchLabelKeys: [track]
          mismatchLabelKeys: [empty]
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 6, podAffinityTerm: *term}]
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack}]
status:
  phase: Running
  reason: Why
  message: Because
  podIP: 10.0.0.1
  conditions: [{type: Ready, status: "False", reason: Why, message: Because, lastTransitionTime: "2026-03-02T09:00:00Z"}]
  initContainerStatuses:
    - &status
      name: sidecar
      restartCount: 4
      allocatedResources: {cpu: 500m}
      resources: {requests: {cpu: 750m}}
      state: {waiting: {reason: CrashLoopBackOff, message: Backing off}}
      lastState:
        terminated: {exitCode: 137, reason: OOMKilled, startedAt: "2026-03-02T08:00:00Z", finishedAt: "2026-03-02T08:30:00Z"}
    - {name: done, state: {terminated: {exitCode: 3, reason: Error, startedAt: "2026-03-02T07:00:00Z", finishedAt: "2026-03-02T07:01:00Z"}}}
  containerStatuses:
    - {<<: *status, name: karpenter, state: {running: {startedAt: "2026-03-02T09:00:00Z"}}}
