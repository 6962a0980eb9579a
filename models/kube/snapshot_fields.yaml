# The fields that a snapshot keeps. A key alone keeps its whole value; a map keeps only the keys in it, and applies
# to each item of a list. The writer adds the allowed annotations and autoscaler settings itself.
parts:
  - &metadata
    {name, namespace, uid, labels, annotations: {}, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds,
     ownerReferences: {apiVersion, kind, name, uid, controller}}
  - &conditions {type, status, reason, message, lastTransitionTime}
  - &container {name, image, resources, restartPolicy, ports: {name, containerPort, hostPort, hostIP, protocol}}
  - &terminated {exitCode, reason, startedAt, finishedAt}
  - &containerStatus
    {name, restartCount, resources, allocatedResources, lastState: {terminated: *terminated},
     state: {running: {startedAt}, waiting: {reason, message}, terminated: *terminated}}
  - &podSpec
    containers: *container
    initContainers: *container
    volumes:
      {name, persistentVolumeClaim, hostPath: {}, emptyDir, awsElasticBlockStore: {}, gcePersistentDisk: {},
       azureDisk: {}, cinder: {}, iscsi: {}, rbd: {}, portworxVolume: {}, vsphereVolume: {},
       ephemeral: {volumeClaimTemplate: {spec: {storageClassName}}}}
    <<: {affinity, hostNetwork, nodeName, nodeSelector, overhead, preemptionPolicy, priority, priorityClassName,
         resourceClaims, resources, runtimeClassName, schedulerName, schedulingGates, tolerations,
         topologySpreadConstraints}
  - &workload
    metadata: *metadata
    spec: {replicas, selector, template: {metadata: *metadata, spec: *podSpec}}
    status: {availableReplicas, conditions: *conditions}
  - &kubelet {maxPods, podsPerCore, kubeReserved, systemReserved, evictionHard}
  - &nodeClass
    metadata: *metadata
    spec:
      {amiFamily, imageFamily, amiSelectorTerms: {alias}, kubelet: *kubelet, maxPods, osDiskSizeGB, instanceStorePolicy,
       ephemeralStorage: {size}, blockDeviceMappings: {deviceName, rootVolume, ebs: {volumeSize}}}
    status:
      {conditions: *conditions, subnets: {zone}, amis: {requirements},
       capacityReservations: {id, instanceType, reservationType, state}}
  - &machineGroup {metadata: *metadata, spec: {replicas}}
  - &deviceChoice {name, deviceClassName, selectors, allocationMode, count, capacity, adminAccess}
  - &deviceRequests {requests: {<<: *deviceChoice, exactly: *deviceChoice, firstAvailable: *deviceChoice}, constraints}
  - &device {name, attributes, capacity, consumesCounters, allowMultipleAllocations, taints, bindingConditions}
  - &subject {apiVersion, kind, name, namespace, uid, fieldPath}

kinds:
  Node:
    metadata: *metadata
    spec: {taints, unschedulable}
    status: {capacity, allocatable, conditions: *conditions, nodeInfo: {kubeletVersion}}
  Pod:
    metadata: *metadata
    spec: *podSpec
    status:
      {phase, reason, message, podIP, nominatedNodeName, conditions: *conditions, containerStatuses: *containerStatus,
       initContainerStatuses: *containerStatus}
  Event:
    {metadata: *metadata, involvedObject: *subject, regarding: *subject, reason, message, note, type, count, series,
     source: {component}, reportingController, reportingComponent, deprecatedCount, eventTime, firstTimestamp,
     lastTimestamp, deprecatedFirstTimestamp, deprecatedLastTimestamp}
  Namespace: {metadata: *metadata}
  DaemonSet: *workload
  Deployment: *workload
  ConfigMap: {metadata: *metadata, data: {status}}
  PersistentVolumeClaim:
    metadata: *metadata
    spec: {accessModes, resources, selector, storageClassName, volumeMode, volumeName}
    status: {phase}
  PersistentVolume:
    metadata: *metadata
    spec:
      {accessModes, capacity, claimRef: *subject, nodeAffinity, storageClassName, volumeMode,
       csi: {driver, volumeHandle}, awsElasticBlockStore: {volumeID}, gcePersistentDisk: {pdName}, azureDisk: {diskURI},
       cinder: {volumeID}}
    status: {phase}
  StorageClass: {metadata: *metadata, provisioner, volumeBindingMode, allowedTopologies}
  CSINode: {metadata: *metadata, spec: {drivers: {name, allocatable}}}
  CSIDriver: {metadata: *metadata, spec: {storageCapacity}}
  VolumeAttachment:
    {metadata: *metadata, spec: {nodeName, source: {persistentVolumeName}}, status: {detachError: {message}}}
  PodDisruptionBudget: {metadata: *metadata, spec: {selector}, status: {disruptionsAllowed}}
  ResourceQuota: {metadata: *metadata, spec: {hard, scopes, scopeSelector}, status: {hard, used}}
  LimitRange: {metadata: *metadata, spec: {limits}}
  PriorityClass: {metadata: *metadata, value, globalDefault, preemptionPolicy}
  RuntimeClass: {metadata: *metadata, overhead, scheduling}
  NodePool:
    metadata: *metadata
    spec:
      {limits, weight, replicas, disruption,
       template: {metadata: {labels}, spec: {requirements, taints, startupTaints, nodeClassRef, kubelet: *kubelet}}}
    status: {resources, conditions: *conditions}
  NodeClaim: {metadata: *metadata, spec: {requirements}, status: {nodeName, allocatable, conditions: *conditions}}
  NodeOverlay: {metadata: *metadata, spec: {requirements, capacity, weight}, status: {conditions: *conditions}}
  ComputeClass: {metadata: *metadata, spec: {nodePoolAutoCreation, autopilot: {enabled}}}
  EC2NodeClass: *nodeClass
  AKSNodeClass: *nodeClass
  NodeClass: *nodeClass
  MachineDeployment: *machineGroup
  MachineSet: *machineGroup
  MachinePool: *machineGroup
  ResourceSlice: {metadata: *metadata, spec: {driver, nodeName, pool, devices: {<<: *device, basic: *device}}}
  ResourceClaim:
    metadata: *metadata
    spec: {devices: *deviceRequests}
    status: {reservedFor, allocation: {nodeSelector, devices: {results: {driver, pool, device, adminAccess}}}}
  ResourceClaimTemplate: {metadata: *metadata, spec: {spec: {devices: *deviceRequests}}}
  DeviceClass: {metadata: *metadata, spec: {selectors, extendedResourceName}}
  Workload:
    metadata: *metadata
    spec: {queueName, active}
    status: {conditions: *conditions, admissionChecks: {name, state, message}}
  LocalQueue: {metadata: *metadata, spec: {clusterQueue}, status: {conditions: *conditions}}
  ClusterQueue: {metadata: *metadata, status: {conditions: *conditions}}
  HorizontalPodAutoscaler:
    metadata: *metadata
    spec: {scaleTargetRef, minReplicas, maxReplicas}
    status: {currentReplicas, desiredReplicas, conditions: *conditions}
  DaskCluster: # The operator's, and Gateway's.
    metadata: *metadata
    spec:
      {idleTimeout, scheduler: {service: {ports}, spec: {containers: {name, ports}}},
       username, replicas, active, options: {profile},
       config: {cluster_max_workers, worker_cores, worker_cores_limit, worker_memory, worker_memory_limit}}
    status: {phase}
  DaskWorkerGroup: {metadata: *metadata, spec: {cluster, worker: {replicas}}}
  DaskAutoscaler: {metadata: *metadata, spec: {cluster, minimum, maximum}}
  Job: {metadata: *metadata}
  CronJob: {metadata: *metadata}
