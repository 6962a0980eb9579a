# The keys of Kubernetes' pods and workloads, by type, from the API server's OpenAPI document of 1.34 with the few that
# other versions have. A key alone takes any value, and ! marks one that is required. A `name` is a DNS label.
# Lab.Guards fails where the lab's server knows one more key.
AWSElasticBlockStoreVolumeSource: {fsType: string, partition: integer, readOnly: boolean, volumeID: string!}
Affinity: {nodeAffinity: NodeAffinity, podAffinity: PodAffinity, podAntiAffinity: PodAntiAffinity}
AppArmorProfile: {localhostProfile: string, type: string!}
AzureDiskVolumeSource:
  {cachingMode: string, diskName: string!, diskURI: string!, fsType: string, kind: string, readOnly: boolean}
AzureFileVolumeSource: {readOnly: boolean, secretName: string!, shareName: string!}
CSIVolumeSource:
  {driver: string!, fsType: string, nodePublishSecretRef: LocalObjectReference, readOnly: boolean,
   volumeAttributes: map of string}
Capabilities: {add: list of string, drop: list of string}
CephFSVolumeSource:
  {monitors: list of string!, path: string, readOnly: boolean, secretFile: string, secretRef: LocalObjectReference,
   user: string}
CinderVolumeSource: {fsType: string, readOnly: boolean, secretRef: LocalObjectReference, volumeID: string!}
ClusterTrustBundleProjection:
  {labelSelector: LabelSelector, name: string, optional: boolean, path: string!, signerName: string}
ConfigMapEnvSource: {name: string, optional: boolean}
ConfigMapKeySelector: {key: string!, name: string, optional: boolean}
ConfigMapProjection: {items: list of KeyToPath, name: string, optional: boolean}
ConfigMapVolumeSource: {defaultMode: integer, items: list of KeyToPath, name: string, optional: boolean}
Container:
  {args: list of string, command: list of string, env: list of EnvVar, envFrom: list of EnvFromSource, image: string,
   imagePullPolicy: Always|IfNotPresent|Never, lifecycle: Lifecycle, livenessProbe: Probe, name: name!,
   ports: list of ContainerPort, readinessProbe: Probe, resizePolicy: list of ContainerResizePolicy,
   resources: ResourceRequirements, restartPolicy: string, restartPolicyRules: list of ContainerRestartRule,
   securityContext: SecurityContext, startupProbe: Probe, stdin: boolean, stdinOnce: boolean,
   terminationMessagePath: string, terminationMessagePolicy: string, tty: boolean, volumeDevices: list of VolumeDevice,
   volumeMounts: list of VolumeMount, workingDir: string}
ContainerPort: {containerPort: integer!, hostIP: string, hostPort: integer, name: string, protocol: TCP|UDP|SCTP}
ContainerResizePolicy: {resourceName: string!, restartPolicy: string!}
ContainerRestartRule: {action: string!, exitCodes: ContainerRestartRuleOnExitCodes}
ContainerRestartRuleOnExitCodes: {operator: string!, values: list of integer}
CronJob: {apiVersion, kind, metadata: ObjectMeta, spec: CronJobSpec, status}
CronJobSpec:
  {concurrencyPolicy, failedJobsHistoryLimit, jobTemplate: JobTemplateSpec, schedule, startingDeadlineSeconds,
   successfulJobsHistoryLimit, suspend, timeZone}
DaemonSet: {apiVersion, kind, metadata: ObjectMeta, spec: DaemonSetSpec, status}
DaemonSetSpec:
  {minReadySeconds, revisionHistoryLimit, selector: LabelSelector, template: PodTemplateSpec,
   updateStrategy: DaemonSetUpdateStrategy}
DaemonSetUpdateStrategy: {rollingUpdate: RollingUpdateDaemonSet, type}
Deployment: {apiVersion, kind, metadata: ObjectMeta, spec: DeploymentSpec, status}
DeploymentSpec:
  {minReadySeconds, paused, progressDeadlineSeconds, replicas, revisionHistoryLimit, selector: LabelSelector,
   strategy: DeploymentStrategy, template: PodTemplateSpec}
DeploymentStrategy: {rollingUpdate: RollingUpdateDeployment, type}
DownwardAPIProjection: {items: list of DownwardAPIVolumeFile}
DownwardAPIVolumeFile:
  {fieldRef: ObjectFieldSelector, mode: integer, path: string!, resourceFieldRef: ResourceFieldSelector}
DownwardAPIVolumeSource: {defaultMode: integer, items: list of DownwardAPIVolumeFile}
EmptyDirVolumeSource: {medium: string, sizeLimit: quantity}
EnvFromSource: {configMapRef: ConfigMapEnvSource, prefix: string, secretRef: SecretEnvSource}
EnvVar: {name: string!, value: string, valueFrom: EnvVarSource}
EnvVarSource:
  {configMapKeyRef: ConfigMapKeySelector, fieldRef: ObjectFieldSelector, fileKeyRef: FileKeySelector,
   resourceFieldRef: ResourceFieldSelector, secretKeyRef: SecretKeySelector}
EphemeralContainer:
  {args: list of string, command: list of string, env: list of EnvVar, envFrom: list of EnvFromSource, image: string,
   imagePullPolicy: string, lifecycle: Lifecycle, livenessProbe: Probe, name: string!, ports: list of ContainerPort,
   readinessProbe: Probe, resizePolicy: list of ContainerResizePolicy, resources: ResourceRequirements,
   restartPolicy: string, restartPolicyRules: list of ContainerRestartRule, securityContext: SecurityContext,
   startupProbe: Probe, stdin: boolean, stdinOnce: boolean, targetContainerName: string, terminationMessagePath: string,
   terminationMessagePolicy: string, tty: boolean, volumeDevices: list of VolumeDevice,
   volumeMounts: list of VolumeMount, workingDir: string}
EphemeralVolumeSource: {volumeClaimTemplate: PersistentVolumeClaimTemplate}
ExecAction: {command: list of string}
FCVolumeSource: {fsType: string, lun: integer, readOnly: boolean, targetWWNs: list of string, wwids: list of string}
FileKeySelector: {key: string!, optional: boolean, path: string!, volumeName: string!}
FlexVolumeSource:
  {driver: string!, fsType: string, options: map of string, readOnly: boolean, secretRef: LocalObjectReference}
FlockerVolumeSource: {datasetName: string, datasetUUID: string}
GCEPersistentDiskVolumeSource: {fsType: string, partition: integer, pdName: string!, readOnly: boolean}
GRPCAction: {port: integer!, service: string}
GitRepoVolumeSource: {directory: string, repository: string!, revision: string}
GlusterfsVolumeSource: {endpoints: string!, path: string!, readOnly: boolean}
HTTPGetAction: {host: string, httpHeaders: list of HTTPHeader, path: string, port, scheme: string}
HTTPHeader: {name: string!, value: string}
HostAlias: {hostnames: list of string, ip: string!}
HostPathVolumeSource: {path: string!, type: string}
ISCSIVolumeSource:
  {chapAuthDiscovery: boolean, chapAuthSession: boolean, fsType: string, initiatorName: string, iqn: string!,
   iscsiInterface: string, lun: integer!, portals: list of string, readOnly: boolean, secretRef: LocalObjectReference,
   targetPortal: string!}
ImageVolumeSource: {pullPolicy: string, reference: string}
Job: {apiVersion, kind, metadata: ObjectMeta, spec: JobSpec, status}
JobSpec:
  {activeDeadlineSeconds, backoffLimit, backoffLimitPerIndex, completionMode, completions, managedBy, manualSelector,
   maxFailedIndexes, parallelism, podFailurePolicy: PodFailurePolicy, podReplacementPolicy, selector: LabelSelector,
   successPolicy: SuccessPolicy, suspend, template: PodTemplateSpec, ttlSecondsAfterFinished}
JobTemplateSpec: {metadata: ObjectMeta, spec: JobSpec}
KeyToPath: {key: string!, mode: integer, path: string!}
LabelSelector: {matchExpressions: list of LabelSelectorRequirement, matchLabels: labels}
LabelSelectorRequirement: {key: string!, operator: In|NotIn|Exists|DoesNotExist!, values: list of string}
Lifecycle: {postStart: LifecycleHandler, preStop: LifecycleHandler, stopSignal: string}
LifecycleHandler: {exec: ExecAction, httpGet: HTTPGetAction, sleep: SleepAction, tcpSocket: TCPSocketAction}
LocalObjectReference: {name: string}
NFSVolumeSource: {path: string!, readOnly: boolean, server: string!}
NodeAffinity:
  {preferredDuringSchedulingIgnoredDuringExecution: list of PreferredSchedulingTerm,
   requiredDuringSchedulingIgnoredDuringExecution: NodeSelector}
NodeSelector: {nodeSelectorTerms: list of NodeSelectorTerm!}
NodeSelectorRequirement: {key: string!, operator: In|NotIn|Exists|DoesNotExist|Gt|Lt!, values: list of string}
NodeSelectorTerm: {matchExpressions: list of NodeSelectorRequirement, matchFields: list of NodeSelectorRequirement}
ObjectFieldSelector: {apiVersion: string, fieldPath: string!}
ObjectMeta:
  {annotations: map of string, clusterName, creationTimestamp, deletionGracePeriodSeconds: integer, deletionTimestamp,
   finalizers: list of string, generateName: string, generation: integer, labels: labels, managedFields, name: string,
   namespace: string, ownerReferences: list of OwnerReference, resourceVersion: string, selfLink: string, uid: string}
OwnerReference:
  {apiVersion: string!, blockOwnerDeletion: boolean, controller: boolean, kind: string!, name: string!, uid: string!}
PersistentVolumeClaim: {apiVersion, kind, metadata: ObjectMeta, spec: PersistentVolumeClaimSpec, status}
PersistentVolumeClaimSpec:
  {accessModes: list of string, dataSource: TypedLocalObjectReference, dataSourceRef: TypedObjectReference,
   resources: VolumeResourceRequirements, selector: LabelSelector, storageClassName: string,
   volumeAttributesClassName: string, volumeMode: string, volumeName: string}
PersistentVolumeClaimTemplate: {metadata: ObjectMeta, spec: PersistentVolumeClaimSpec!}
PersistentVolumeClaimVolumeSource: {claimName: string!, readOnly: boolean}
PhotonPersistentDiskVolumeSource: {fsType: string, pdID: string!}
Pod: {apiVersion, kind, metadata: ObjectMeta, spec: PodSpec, status}
PodAffinity:
  {preferredDuringSchedulingIgnoredDuringExecution: list of WeightedPodAffinityTerm,
   requiredDuringSchedulingIgnoredDuringExecution: list of PodAffinityTerm}
PodAffinityTerm:
  {labelSelector: LabelSelector, matchLabelKeys: list of string, mismatchLabelKeys: list of string,
   namespaceSelector: LabelSelector, namespaces: list of string, topologyKey: string!}
PodAntiAffinity:
  {preferredDuringSchedulingIgnoredDuringExecution: list of WeightedPodAffinityTerm,
   requiredDuringSchedulingIgnoredDuringExecution: list of PodAffinityTerm}
PodCertificateProjection:
  {certificateChainPath: string, credentialBundlePath: string, keyPath: string, keyType: string!,
   maxExpirationSeconds: integer, signerName: string!, userAnnotations}
PodDNSConfig: {nameservers: list of string, options: list of PodDNSConfigOption, searches: list of string}
PodDNSConfigOption: {name: string, value: string}
PodFailurePolicy: {rules: list of PodFailurePolicyRule}
PodFailurePolicyOnExitCodesRequirement: {containerName, operator, values}
PodFailurePolicyOnPodConditionsPattern: {status, type}
PodFailurePolicyRule:
  {action, onExitCodes: PodFailurePolicyOnExitCodesRequirement,
   onPodConditions: list of PodFailurePolicyOnPodConditionsPattern}
PodOS: {name: string!}
PodReadinessGate: {conditionType: string!}
PodResourceClaim: {name: string!, resourceClaimName: string, resourceClaimTemplateName: string}
PodSchedulingGate: {name: string!}
PodSecurityContext:
  {appArmorProfile: AppArmorProfile, fsGroup: integer, fsGroupChangePolicy: Always|OnRootMismatch, runAsGroup: integer,
   runAsNonRoot: boolean, runAsUser: integer, seLinuxChangePolicy: string, seLinuxOptions: SELinuxOptions,
   seccompProfile: SeccompProfile, supplementalGroups: list of integer, supplementalGroupsPolicy: string,
   sysctls: list of Sysctl, windowsOptions: WindowsSecurityContextOptions}
PodSpec:
  {activeDeadlineSeconds: integer, affinity: Affinity, automountServiceAccountToken: boolean,
   containers: list of Container!, dnsConfig: PodDNSConfig,
   dnsPolicy: ClusterFirst|ClusterFirstWithHostNet|Default|None, enableServiceLinks: boolean,
   ephemeralContainers: list of EphemeralContainer, hostAliases: list of HostAlias, hostIPC: boolean,
   hostNetwork: boolean, hostPID: boolean, hostUsers: boolean, hostname: string, hostnameOverride: string,
   imagePullSecrets: list of LocalObjectReference, initContainers: list of Container, nodeName: string,
   nodeSelector: labels, os: PodOS, overhead: map of quantity, preemptionPolicy: string, priority: integer,
   priorityClassName: string, readinessGates: list of PodReadinessGate, resourceClaims: list of PodResourceClaim,
   resources: ResourceRequirements, restartPolicy: Always|OnFailure|Never, runtimeClassName: string,
   schedulerName: string, schedulingGates: list of PodSchedulingGate, schedulingGroup,
   securityContext: PodSecurityContext, serviceAccount: string, serviceAccountName: string, setHostnameAsFQDN: boolean,
   shareProcessNamespace: boolean, subdomain: string, terminationGracePeriodSeconds: integer,
   tolerations: list of Toleration, topologySpreadConstraints: list of TopologySpreadConstraint,
   volumes: list of Volume, workloadRef}
PodTemplate: {apiVersion, kind, metadata: ObjectMeta, template: PodTemplateSpec}
PodTemplateSpec: {metadata: ObjectMeta, spec: PodSpec}
PortworxVolumeSource: {fsType: string, readOnly: boolean, volumeID: string!}
PreferredSchedulingTerm: {preference: NodeSelectorTerm!, weight: integer!}
Probe:
  {exec: ExecAction, failureThreshold: integer, grpc: GRPCAction, httpGet: HTTPGetAction, initialDelaySeconds: integer,
   periodSeconds: integer, successThreshold: integer, tcpSocket: TCPSocketAction,
   terminationGracePeriodSeconds: integer, timeoutSeconds: integer}
ProjectedVolumeSource: {defaultMode: integer, sources: list of VolumeProjection}
QuobyteVolumeSource:
  {group: string, readOnly: boolean, registry: string!, tenant: string, user: string, volume: string!}
RBDVolumeSource:
  {fsType: string, image: string!, keyring: string, monitors: list of string!, pool: string, readOnly: boolean,
   secretRef: LocalObjectReference, user: string}
ReplicaSet: {apiVersion, kind, metadata: ObjectMeta, spec: ReplicaSetSpec, status}
ReplicaSetSpec: {minReadySeconds, replicas, selector: LabelSelector, template: PodTemplateSpec}
ReplicationController: {apiVersion, kind, metadata: ObjectMeta, spec: ReplicationControllerSpec, status}
ReplicationControllerSpec: {minReadySeconds, replicas, selector, template: PodTemplateSpec}
ResourceClaim: {name: string!, request: string}
ResourceFieldSelector: {containerName: string, divisor: quantity, resource: string!}
ResourceRequirements: {claims: list of ResourceClaim, limits: map of quantity, requests: map of quantity}
RollingUpdateDaemonSet: {maxSurge, maxUnavailable}
RollingUpdateDeployment: {maxSurge, maxUnavailable}
RollingUpdateStatefulSetStrategy: {maxUnavailable, partition}
SELinuxOptions: {level: string, role: string, type: string, user: string}
ScaleIOVolumeSource:
  {fsType: string, gateway: string!, protectionDomain: string, readOnly: boolean, secretRef: LocalObjectReference!,
   sslEnabled: boolean, storageMode: string, storagePool: string, system: string!, volumeName: string}
SeccompProfile: {localhostProfile: string, type: string!}
SecretEnvSource: {name: string, optional: boolean}
SecretKeySelector: {key: string!, name: string, optional: boolean}
SecretProjection: {items: list of KeyToPath, name: string, optional: boolean}
SecretVolumeSource: {defaultMode: integer, items: list of KeyToPath, optional: boolean, secretName: string}
SecurityContext:
  {allowPrivilegeEscalation: boolean, appArmorProfile: AppArmorProfile, capabilities: Capabilities, privileged: boolean,
   procMount: string, readOnlyRootFilesystem: boolean, runAsGroup: integer, runAsNonRoot: boolean, runAsUser: integer,
   seLinuxOptions: SELinuxOptions, seccompProfile: SeccompProfile, windowsOptions: WindowsSecurityContextOptions}
ServiceAccountTokenProjection: {audience: string, expirationSeconds: integer, path: string!}
SleepAction: {seconds: integer}
StatefulSet: {apiVersion, kind, metadata: ObjectMeta, spec: StatefulSetSpec, status}
StatefulSetOrdinals: {start}
StatefulSetPersistentVolumeClaimRetentionPolicy: {whenDeleted, whenScaled}
StatefulSetSpec:
  {minReadySeconds, ordinals: StatefulSetOrdinals,
   persistentVolumeClaimRetentionPolicy: StatefulSetPersistentVolumeClaimRetentionPolicy, podManagementPolicy, replicas,
   revisionHistoryLimit, selector: LabelSelector, serviceName, template: PodTemplateSpec,
   updateStrategy: StatefulSetUpdateStrategy, volumeClaimTemplates: list of PersistentVolumeClaim}
StatefulSetUpdateStrategy: {rollingUpdate: RollingUpdateStatefulSetStrategy, type}
StorageOSVolumeSource:
  {fsType: string, readOnly: boolean, secretRef: LocalObjectReference, volumeName: string, volumeNamespace: string}
SuccessPolicy: {rules: list of SuccessPolicyRule}
SuccessPolicyRule: {succeededCount, succeededIndexes}
Sysctl: {name: string!, value: string}
TCPSocketAction: {host: string, port}
Toleration:
  {effect: NoSchedule|PreferNoSchedule|NoExecute, key: string, operator: Equal|Exists|Gt|Lt, tolerationSeconds: integer,
   value: string}
TopologySpreadConstraint:
  {labelSelector: LabelSelector, matchLabelKeys: list of string, maxSkew: integer!, minDomains: integer,
   nodeAffinityPolicy: string, nodeTaintsPolicy: string, topologyKey: string!,
   whenUnsatisfiable: DoNotSchedule|ScheduleAnyway!}
TypedLocalObjectReference: {apiGroup: string, kind: string!, name: string!}
TypedObjectReference: {apiGroup: string, kind: string!, name: string!, namespace: string}
Volume:
  {awsElasticBlockStore: AWSElasticBlockStoreVolumeSource, azureDisk: AzureDiskVolumeSource,
   azureFile: AzureFileVolumeSource, cephfs: CephFSVolumeSource, cinder: CinderVolumeSource,
   configMap: ConfigMapVolumeSource, csi: CSIVolumeSource, downwardAPI: DownwardAPIVolumeSource,
   emptyDir: EmptyDirVolumeSource, ephemeral: EphemeralVolumeSource, fc: FCVolumeSource, flexVolume: FlexVolumeSource,
   flocker: FlockerVolumeSource, gcePersistentDisk: GCEPersistentDiskVolumeSource, gitRepo: GitRepoVolumeSource,
   glusterfs: GlusterfsVolumeSource, hostPath: HostPathVolumeSource, image: ImageVolumeSource, iscsi: ISCSIVolumeSource,
   name: name!, nfs: NFSVolumeSource, persistentVolumeClaim: PersistentVolumeClaimVolumeSource,
   photonPersistentDisk: PhotonPersistentDiskVolumeSource, portworxVolume: PortworxVolumeSource,
   projected: ProjectedVolumeSource, quobyte: QuobyteVolumeSource, rbd: RBDVolumeSource, scaleIO: ScaleIOVolumeSource,
   secret: SecretVolumeSource, storageos: StorageOSVolumeSource, vsphereVolume: VsphereVirtualDiskVolumeSource}
VolumeDevice: {devicePath: string!, name: string!}
VolumeMount:
  {mountPath: string!, mountPropagation: string, name: string!, readOnly: boolean, recursiveReadOnly: string,
   subPath: string, subPathExpr: string}
VolumeProjection:
  {clusterTrustBundle: ClusterTrustBundleProjection, configMap: ConfigMapProjection, downwardAPI: DownwardAPIProjection,
   podCertificate: PodCertificateProjection, secret: SecretProjection,
   serviceAccountToken: ServiceAccountTokenProjection}
VolumeResourceRequirements: {limits: map of quantity, requests: map of quantity}
VsphereVirtualDiskVolumeSource:
  {fsType: string, storagePolicyID: string, storagePolicyName: string, volumePath: string!}
WeightedPodAffinityTerm: {podAffinityTerm: PodAffinityTerm!, weight: integer!}
WindowsSecurityContextOptions:
  {gmsaCredentialSpec: string, gmsaCredentialSpecName: string, hostProcess: boolean, runAsUserName: string}
# The Dask operator's scheduler, worker or job.
DaskPodTemplate: {metadata, replicas, service, spec: PodSpec}
