# Known cloud, kubelet, CNI, CSI and admission errors, each with its fix. The first entry of the right stage that
# matches wins. Any one item of `match` must occur in the message, ignoring case; a nested list must all occur.

# Launch: addresses. Quota, stock, addresses and permission all arrive wrapped as "out of resources" or
# "insufficient capacity", so the specific codes come first and the wrappers last.
- id: gce-ip-space
  stages: [launch]
  kind: addresses
  match: [IP_SPACE_EXHAUSTED, ip space of]
  where: the subnet's ranges
  fix: >-
    The subnet has no address range left for another node and its pods. Add a pod range to the cluster, or widen the
    primary range if that is the full one. A new pool with a lower --max-pods-per-node uses less of the pod range.

- id: aws-subnet-full
  stages: [launch]
  kind: addresses
  match: [InsufficientFreeAddressesInSubnet, not enough free addresses in subnet]
  where: the node group's subnets
  fix: >-
    The subnet has no free IP address for another machine. Add a larger subnet to the node group or to
    subnetSelectorTerms, from a secondary VPC CIDR if need be, or set WARM_IP_TARGET on aws-node so that nodes hold
    fewer spare addresses.

- id: azure-subnet-full
  stages: [launch]
  kind: addresses
  match: [SubnetIsFull, InsufficientSubnetSize]
  where: the node pool's subnet
  fix: >-
    The subnet cannot hold another node and the addresses reserved for its pods. Add a node pool in a larger subnet
    (--vnet-subnet-id) or with a lower --max-pods, or move the cluster to Azure CNI Overlay.

# Launch: quota.
- id: aws-spot-quota
  stages: [launch]
  kind: quota
  match: [MaxSpotInstanceCountExceeded, SpotQuotaExceeded, Max spot instance count exceeded]
  where: the account's Spot vCPU quota
  fix: >-
    The account has reached its Spot vCPU quota in this region. In Service Quotas, raise the family's entry, such as
    "All G and VT Spot Instance Requests", or let the pool use on-demand machines.

- id: aws-vcpu-quota
  stages: [launch]
  kind: quota
  match: [VcpuLimitExceeded, more vCPU capacity than your current vCPU limit]
  where: the account's EC2 vCPU quota
  fix: >-
    The account has reached its on-demand vCPU quota for this instance family in this region. In Service Quotas, raise
    the family's entry, such as "Running On-Demand G and VT instances"; GPU families often start at zero.

- id: gce-gpu-quota
  stages: [launch]
  kind: quota
  match: [GPUS_ALL_REGIONS, ["Quota '", "_GPUS'"], GPUS_PER_GPU_FAMILY]
  where: the project's GPU quota
  fix: >-
    The project has no GPU quota left. Under IAM & Admin, Quotas, raise both the regional quota for this GPU model and
    GPUS_ALL_REGIONS; Spot GPUs can have a PREEMPTIBLE quota of their own.

- id: gce-disk-quota
  stages: [launch, provision]
  kind: quota
  match: [SSD_TOTAL_GB, DISKS_TOTAL_GB]
  where: the project's disk quota
  fix: >-
    The project's disk quota in this region is used up; boot disks and volumes both count, and pd-balanced counts as
    SSD. Raise SSD_TOTAL_GB or DISKS_TOTAL_GB, whichever is named, under IAM & Admin, Quotas, or ask for smaller
    disks.

- id: gce-quota
  stages: [launch]
  kind: quota
  match: [QUOTA_EXCEEDED, ["Quota '", "' exceeded"]]
  where: the project's Compute Engine quota
  fix: >-
    A Compute Engine quota is used up. Raise the named one, such as CPUS or N2_CPUS, for the region under IAM & Admin,
    Quotas. If it is IN_USE_ADDRESSES, private nodes avoid it, as they have no external address.

- id: azure-vcpu-quota
  stages: [launch]
  kind: quota
  match:
    - exceeding approved
    - SubscriptionQuotaReached
    - LowPriorityQuota
    - [subscription level, vCPU quota]
    - vCPU quota limit for subscription
  where: the subscription's vCPU quota
  fix: >-
    The subscription has reached a vCPU quota in this region. Under Quotas, Compute, raise both the VM family's quota
    and Total Regional vCPUs, or the regional Spot vCPU quota for a Spot pool.

- id: cloud-api-throttled
  stages: [launch, provision]
  kind: quota
  match: [RequestLimitExceeded, rateLimitExceeded, Request limit exceeded]
  where: the rate of calls to the cloud's API
  fix: >-
    The cloud is throttling this account's API calls. Find the busiest caller in CloudTrail or Cloud Audit Logs and
    slow it down, scale up in smaller steps, or ask for a higher API request rate.

# Launch: permission.
- id: aws-spot-role
  stages: [launch]
  kind: permission
  match: [SpotSLRCreationFailed, ServiceLinkedRoleCreationNotPermitted]
  where: the account's Spot service-linked role
  fix: >-
    The account lacks the role that EC2 needs to launch Spot machines. Have an administrator run "aws iam
    create-service-linked-role --aws-service-name spot.amazonaws.com" once.

- id: aws-kms-key
  stages: [launch]
  kind: permission
  match: [InvalidKMSKey, Client error on launch]
  where: the KMS key's policy
  fix: >-
    EC2 stopped the machine at launch, usually because it cannot use the key that encrypts its disk. Check that the
    key is enabled, and allow AWSServiceRoleForAutoScaling or Karpenter's role to use it, including kms:CreateGrant.

- id: cloud-organisation-policy
  stages: [launch, provision]
  kind: permission
  match:
    - service control policy
    - "Constraint constraints/"
    - VM_EXTERNAL_IP_ACCESS_POLICY_CONSTRAINT
    - RequestDisallowedByPolicy
  where: the organisation's policy
  fix: >-
    An AWS service control policy, Google organisation policy or Azure Policy forbids this, and no role can override
    it. Meet its rule (often tags, region, size or private nodes without external addresses), or ask its owner for an
    exemption.

- id: aws-launch-permission
  stages: [launch]
  kind: permission
  match: [UnauthorizedOperation, not authorized to perform, AuthCheckFailed, "authorized to call ec2:"]
  where: the autoscaler's IAM role
  fix: >-
    The autoscaler's IAM role may not launch machines. Karpenter needs ec2:CreateFleet, ec2:RunInstances,
    ec2:CreateLaunchTemplate and iam:PassRole; the Cluster Autoscaler needs autoscaling:SetDesiredCapacity. Check any
    permissions boundary too.

- id: gce-permission
  stages: [launch, provision]
  kind: permission
  match: [PERMISSIONS_ERROR, "Required 'compute."]
  where: the Google service agents' roles
  fix: >-
    A Google service account lacks a Compute Engine permission. Restore roles/container.serviceAgent to the GKE
    service agent and the Google APIs service agent's own role; on a Shared VPC, both need roles/compute.networkUser
    on the subnet.

- id: azure-permission
  stages: [launch, provision, start]
  kind: permission
  match: [AuthorizationFailed, does not have authorization to perform action]
  where: the cluster identity's role assignments
  fix: >-
    The cluster's identity lacks a role on the Azure resource named. Use "az role assignment create" to give it
    Network Contributor on a subnet, or Contributor on the resource group that holds the nodes or disks.

# Launch: configuration.
- id: gce-reservation
  stages: [launch]
  kind: config
  match:
    - INVALID_RESERVATION
    - RESERVATION_NOT_FOUND
    - RESERVATION_NOT_READY
    - RESERVATION_INCOMPATIBLE
    - RESERVATION_CAPACITY_EXCEEDED
    - AUTOMATIC_RESERVATIONS_
    - Specified reservation
  where: the node pool's reservation affinity
  fix: >-
    The pool depends on a reservation that is missing, full, not ready or for another machine shape. Compare it with
    the pool using "gcloud compute reservations describe", then enlarge it or add a pool with
    --reservation-affinity=any.

- id: karpenter-network-selectors
  stages: [launch]
  kind: config
  match:
    - SubnetsNotFound
    - SecurityGroupsNotFound
    - SubnetSelector did not match
    - SecurityGroupSelector did not match
    - SecurityGroupSubnetVPCMismatch
  where: the EC2NodeClass's subnet and security group selectors
  fix: >-
    The EC2NodeClass finds no subnets or security groups that it can use together. Make subnetSelectorTerms and
    securityGroupSelectorTerms match resources in the cluster's VPC, usually by tagging them with
    karpenter.sh/discovery.

- id: aws-ami
  stages: [launch]
  kind: config
  match: [AMINotFound, InvalidAMIID, AMISelector did not match, AMIAuthorizationFailure, UnsupportedAlias]
  where: the node's AMI
  fix: >-
    The machine image does not exist in this region or is not shared with the account. Set amiSelectorTerms, or the
    launch template's image, to an AMI or alias published for the cluster's Kubernetes version.

- id: aws-instance-profile
  stages: [launch]
  kind: config
  match: [InstanceProfileNameInvalid, InstanceProfileNotFound, Invalid IAM Instance Profile]
  where: the nodes' instance profile
  fix: >-
    The nodes' IAM instance profile does not exist. Create it with the node role in it, or point the EC2NodeClass's
    spec.role or spec.instanceProfile, or the launch template, at one that does.

- id: machine-type-not-offered
  stages: [launch]
  kind: config
  match: [SkuNotAvailable, requested SKU is unavailable, not supported in your requested Availability Zone]
  where: the pool's machine type or zones
  fix: >-
    This machine type is not offered to the account in that zone, or not as Spot. Choose another type or zone from "az
    vm list-skus --all" or "aws ec2 describe-instance-type-offerings"; Azure support can lift a subscription's
    restriction.

# Launch: stock.
- id: gce-stock
  stages: [launch, provision]
  kind: stock
  match: [RESOURCE_POOL_EXHAUSTED, does not have enough resources available, INSUFFICIENT_CAPACITY]
  where: the pool's zones or machine type
  fix: >-
    Google has none of this machine or disk type left in the zone just now. Add zones with --node-locations, use
    another type, or wait for stock. A reservation secures machines for a class or a deadline.

- id: aws-stock
  stages: [launch]
  kind: stock
  match:
    - InsufficientInstanceCapacity
    - UnfulfillableCapacity
    - [We currently do not have sufficient, capacity]
    - no Spot capacity available
  where: the pool's instance types or zones
  fix: >-
    AWS has none of this instance type left in the zone just now. Allow more instance types and zones, or on-demand as
    well as Spot, or wait for stock. An On-Demand Capacity Reservation secures machines ahead of need.

- id: azure-stock
  stages: [launch]
  kind: stock
  match:
    - AllocationFailed
    - AllocationFailure
    - OverconstrainedAllocationRequest
    - OverconstrainedZonalAllocationRequest
    - unable to allocate resources
  where: the pool's VM size or zones
  fix: >-
    Azure has no room for this VM size with the pool's constraints just now. Add a pool with another size or zone, or
    without a proximity placement group, or wait for stock.

# Launch: the machine starts but never joins.
- id: azure-node-bootstrap
  stages: [launch]
  kind: join
  match: [VMExtensionProvisioning, VMExtensionError]
  where: the node subnet's outbound access and DNS
  fix: >-
    The VM started but its set-up extension failed, usually for want of outbound access or DNS. Let the subnet reach
    the API server and mcr.microsoft.com on port 443 through its firewall and network security group, and check custom
    DNS servers.

- id: node-never-joined
  stages: [launch]
  kind: join
  match: [Node not registered with cluster, RegistrationFailed, Failed to register node, Scale-up timed out]
  where: the node's credentials and route to the API server
  fix: >-
    No node has registered for the machine that was asked for. If the machine exists, read its boot and kubelet logs
    and check that it can reach the API server. On EKS, the node role needs an EC2_LINUX access entry or an aws-auth
    mapping.

# Launch: generic.
- id: launch-any-quota
  stages: [launch]
  kind: quota
  match: [" quota", QuotaExceeded, LimitExceeded]
  where: the cloud account's quota
  fix: >-
    A quota on the cloud account stops the machine from being created. Request an increase for this region in Service
    Quotas (AWS) or Quotas (Google Cloud, Azure), or scale down other pools that count against it.

- id: launch-any-permission
  stages: [launch]
  kind: permission
  match: [unauthorized, AccessDenied, AuthFailure, permission denied]
  where: the autoscaler's cloud identity
  fix: >-
    The cloud rejected the autoscaler's credentials. Check that its ServiceAccount is bound to the intended cloud
    identity, then find the refused call in the cloud's audit log and grant that action.

- id: launch-any-stock
  stages: [launch]
  kind: stock
  match: [insufficient capacity, InsufficientCapacity]
  where: the pool's machine types or zones
  fix: >-
    No machine of the allowed types could be had just now. Allow more machine types, zones or capacity types, or wait
    for stock. If it persists, look in the autoscaler's log for an earlier quota or subnet error.

- id: launch-reason-hidden
  stages: [launch]
  kind: config
  match:
    - placeholder-cannot-be-fulfilled
    - cannot provision any more instances
    - provisioning-state-failed
    - Azure failed to provision a node
    - OutOfResource
    - out of resources
  where: the node group in the cloud's console
  fix: >-
    The cloud gave no machine, and this code does not say whether quota, stock, addresses or permission was the
    reason. Read the real error with "aws autoscaling describe-scaling-activities", or in Azure's activity log or the
    GCE instance group's errors.

# Provision: warnings on a PersistentVolumeClaim.
- id: storage-class-missing
  stages: [provision]
  kind: config
  match: [["storageclass.storage.k8s.io", not found], no storage class is set]
  where: the claim's StorageClass
  fix: >-
    The claim names a StorageClass that does not exist, or names none and there is no default. Create the class, or
    mark one with storageclass.kubernetes.io/is-default-class. Changing a claim's class means recreating it, which
    loses any data on it.

- id: aws-csi-credentials
  stages: [provision, start]
  kind: permission
  match:
    - AssumeRoleWithWebIdentity
    - no EC2 IMDS role found
    - NoCredentialProviders
    - failed to refresh cached credentials
  where: the CSI controller's IAM role
  fix: >-
    The storage driver cannot get AWS credentials. Bind its ServiceAccount, such as ebs-csi-controller-sa, to a role
    with EKS Pod Identity or the eks.amazonaws.com/role-arn annotation, check the role's trust policy, and restart the
    controller.

- id: ebs-permission
  stages: [provision, start]
  kind: permission
  match: [UnauthorizedOperation, "not authorized to perform: ec2:"]
  where: the EBS CSI controller's IAM role
  fix: >-
    The EBS driver's role may not create or attach volumes. Attach AmazonEBSCSIDriverPolicy to the role of
    ebs-csi-controller-sa, and allow kms:CreateGrant on the key if volumes are encrypted with your own.

- id: efs-permission
  stages: [provision]
  kind: permission
  match: [Please ensure you have the right AWS permissions, "not authorized to perform: elasticfilesystem:"]
  where: the EFS CSI controller's IAM role
  fix: >-
    The EFS driver's role may not describe the file system or create access points. Attach AmazonEFSCSIDriverPolicy to
    the role of efs-csi-controller-sa.

- id: efs-access-points
  stages: [provision]
  kind: quota
  match: [AccessPointLimitExceeded, Failed to locate a free GID]
  where: the EFS file system's access points
  fix: >-
    Each claim takes an access point and a group ID, and the file system has run out of one of them. Widen
    gidRangeStart and gidRangeEnd, add a StorageClass on a second file system, or share one claim with a subPath for
    each user.

- id: volume-access-mode
  stages: [provision]
  kind: config
  match:
    - [Volume capabilities, not supported]
    - invalid AccessModes
    - multi writer with mount access type
    - mountVolume is not supported for access mode
  where: the claim's access mode
  fix: >-
    The driver cannot give this disk the access mode asked for, usually ReadWriteMany. Use ReadWriteOnce, or a
    StorageClass for shared files such as EFS, Filestore or Azure Files. Either needs a new claim; deleting a bound
    one can lose its data.

- id: volume-topology
  stages: [provision]
  kind: config
  match: [error generating accessibility requirements, no topology key found]
  where: the StorageClass's topology and the CSI node plugin
  fix: >-
    The provisioner cannot find a zone for the volume. Check that the driver's node DaemonSet runs on the chosen node
    and tolerates its taints, and that the StorageClass's allowedTopologies includes that node's zone.

- id: cloud-api-disabled
  stages: [provision]
  kind: config
  match: [SERVICE_DISABLED, has not been used in project]
  where: the project's enabled APIs
  fix: >-
    The Google API that this driver calls is switched off in the project. Turn it on with "gcloud services enable";
    for Filestore the service is file.googleapis.com.

- id: provision-any-quota
  stages: [provision]
  kind: quota
  match: [" quota", QuotaExceeded, QUOTA_EXCEEDED, VolumeLimitExceeded]
  where: the cloud account's storage quota
  fix: >-
    The account has reached its quota for this kind of storage in the region. Request an increase in Service Quotas
    (AWS) or Quotas (Google Cloud, Azure). Deleting unused volumes also frees quota, but destroys their data.

- id: provision-any-permission
  stages: [provision]
  kind: permission
  match: [unauthorized, AccessDenied, PermissionDenied, "code = Unauthenticated"]
  where: the CSI controller's credentials
  fix: >-
    The storage service rejected the driver's credentials. Check the cloud identity bound to the CSI controller's
    ServiceAccount, or the Secret in the StorageClass's csi.storage.k8s.io/provisioner-secret-name, and let it create
    volumes.

- id: provisioner-absent
  stages: [provision]
  kind: config
  match: [waiting for a volume to be created]
  where: the StorageClass's CSI driver
  fix: >-
    The claim has been handed to a provisioner that has not answered. Check that the StorageClass's CSI driver is
    installed and its controller is running; on EKS, EBS volumes need the aws-ebs-csi-driver add-on.

# Pull. Network errors come before credentials, since a token request that times out also "fails to authorize".
- id: image-name-invalid
  stages: [pull]
  kind: image
  match: [InvalidImageName, invalid reference format, "couldn't parse image"]
  where: the image's name
  fix: >-
    The image reference is malformed. Write it as registry/repository:tag, with a lower-case repository and no scheme
    or spaces, and look for a Helm value that came out empty.

- id: image-never-pull
  stages: [pull]
  kind: image
  match: [ErrImageNeverPull, pull policy of Never]
  where: the container's imagePullPolicy
  fix: >-
    The image is not on the node and the pod forbids pulling it. Set imagePullPolicy to IfNotPresent, or load the
    image onto every node that the pod can use.

- id: kubelet-pull-rate
  stages: [pull]
  kind: config
  match: [pull QPS exceeded]
  where: the kubelet's registryPullQPS
  fix: >-
    The kubelet is limiting its own pulls because many pods started at once. Raise registryPullQPS and registryBurst
    in its configuration, or pre-pull the image and use imagePullPolicy IfNotPresent.

- id: registry-rate-limit
  stages: [pull]
  kind: quota
  match: [toomanyrequests, "429 Too Many Requests", pull rate limit]
  where: the registry's pull allowance
  fix: >-
    The registry is limiting pulls, and nodes behind one NAT address share the anonymous allowance. Sign in with
    imagePullSecrets, or serve the image from your own registry or a pull-through cache.

- id: image-disk-full
  stages: [pull]
  kind: image
  match: [no space left on device]
  where: the node's boot disk
  fix: >-
    The node's disk filled up while the image was being unpacked. Give the pool a larger boot disk
    (blockDeviceMappings in Karpenter, --disk-size on GKE, --node-osdisk-size on AKS), or use a smaller image.

- id: image-architecture
  stages: [pull, start]
  kind: image
  match: [no match for platform in manifest, no matching manifest for, exec format error]
  where: the image's architecture
  fix: >-
    The image was not built for this node's processor. Build it with "docker buildx build --platform
    linux/amd64,linux/arm64", or select matching nodes with the kubernetes.io/arch label.

- id: registry-tls
  stages: [pull]
  kind: network
  match: ["x509: certificate", server gave HTTP response to HTTPS client, "tls: failed to verify certificate"]
  where: the node's trust in the registry's certificate
  fix: >-
    The node cannot make a trusted TLS connection to the registry. Give the registry a valid certificate for its name,
    or add its CA, or your proxy's, to the registry's hosts.toml under /etc/containerd/certs.d on each node.

- id: registry-unreachable
  stages: [pull]
  kind: network
  match:
    - no such host
    - server misbehaving
    - "i/o timeout"
    - TLS handshake timeout
    - connection refused
    - network is unreachable
    - no route to host
    - connection reset by peer
  where: the node's DNS and route to the registry
  fix: >-
    The node cannot resolve or reach the registry. Check the host name and the node's own DNS, and allow outbound port
    443. Private nodes need a NAT gateway, a proxy or a private endpoint; ECR needs the ecr.api, ecr.dkr and S3
    endpoints.

- id: ecr-unauthorised
  stages: [pull]
  kind: permission
  match:
    - [".dkr.ecr.", "403 Forbidden"]
    - [".dkr.ecr.", "401 Unauthorized"]
    - [".dkr.ecr.", no basic auth credentials]
    - [".dkr.ecr.", not authorized to perform]
  where: the node's IAM role
  fix: >-
    ECR refused the node. Attach AmazonEC2ContainerRegistryPullOnly to the node's IAM role; if the repository is in
    another account, its policy must also allow that role ecr:BatchGetImage and ecr:GetDownloadUrlForLayer.

- id: gcr-unauthorised
  stages: [pull]
  kind: permission
  match:
    - ["docker.pkg.dev", "403 Forbidden"]
    - ["docker.pkg.dev", "401 Unauthorized"]
    - ["gcr.io/", "403 Forbidden"]
    - ["gcr.io/", "401 Unauthorized"]
  where: the node's Google service account
  fix: >-
    Google's registry refused the node. Check the image's path, grant roles/artifactregistry.reader on the repository
    to the node pool's service account, and make sure the pool has the devstorage.read_only or cloud-platform access
    scope.

- id: nvidia-driver-image
  stages: [pull]
  kind: image
  match: [["nvidia/driver:", not found], ["nvidia/driver:", manifest unknown]]
  where: the GPU Operator's driver settings
  fix: >-
    NVIDIA publishes no driver image for this driver version on the node's operating system. Use a node image with the
    driver built in and set driver.enabled=false in the GPU Operator, or choose a driver.version and system that it
    supports.

# Pull: not found comes before ACR, because AKS adds an anonymous 401 to the error for a missing tag.
- id: image-not-found
  stages: [pull]
  kind: image
  match: ["code = NotFound", ": not found", manifest unknown, name unknown, [manifest for, not found]]
  where: the image's name or tag
  fix: >-
    The registry has no image with this name and tag. Check the spelling against the registry's list of tags, and that
    the build pushed it and no clean-up rule has removed it.

- id: acr-unauthorised
  stages: [pull]
  kind: permission
  match: [[".azurecr.io", unauthorized], [".azurecr.io", "403 Forbidden"]]
  where: the kubelet identity's AcrPull role
  fix: >-
    Azure Container Registry refused the node. Run "az aks update --attach-acr" to give the kubelet identity AcrPull,
    and check that the registry's firewall admits the cluster.

# Pull: generic.
- id: pull-any-unauthorised
  stages: [pull]
  kind: permission
  match:
    - pull access denied
    - unauthorized
    - "403 Forbidden"
    - no basic auth credentials
    - insufficient_scope
    - authentication required
  where: the pod's imagePullSecrets
  fix: >-
    The repository is private or does not exist; registries often answer both alike. Check the name, then put valid
    credentials in a docker-registry Secret in the pod's namespace and list it in imagePullSecrets.

- id: pull-any-timeout
  stages: [pull]
  kind: network
  match: [context deadline exceeded, context canceled]
  where: the image's size or the node's pull timeout
  fix: >-
    The pull was cut off before it finished. Check the node's bandwidth to the registry, and use a smaller image or a
    nearer registry, or raise containerd's image_pull_progress_timeout.

# Start: the pod's network.
- id: vpc-cni-addresses
  stages: [start]
  kind: addresses
  match: [failed to assign an IP address to container]
  where: the node's subnet
  fix: >-
    The VPC CNI has no IP address for the pod, usually because the node's subnet is full. Add a subnet for pods or
    lower WARM_IP_TARGET on aws-node. If the subnet has room, check that the node's maxPods fits its network
    interfaces.

- id: azure-cni-addresses
  stages: [start]
  kind: addresses
  match: [not enough IPs available, Failed to allocate address, No available address pools]
  where: the pod subnet
  fix: >-
    Azure CNI has no address left for the pod on this node. Add a node pool with a larger pod subnet, or move to Azure
    CNI Overlay. If the subnet has room, read the node's azure-cns log for addresses that were never released.

- id: host-local-addresses
  stages: [start]
  kind: addresses
  match: [no IP addresses available in range set]
  where: the node's pod range
  fix: >-
    Every address in this node's pod range is taken or has leaked. Keep maxPods below the size of its podCIDR. If it
    runs few pods, clear the entries for dead containers under /var/lib/cni/networks, or replace the node.

- id: cilium-addresses
  stages: [start]
  kind: addresses
  match: [unable to allocate IP via local cilium agent, postIpamFailure]
  where: Cilium's address pool
  fix: >-
    Cilium has no address for the pod on this node. Check "cilium-dbg status" there and keep maxPods within the node's
    range. Append a range to clusterPoolIPv4PodCIDRList without altering those in use, or add a subnet in ENI mode.

- id: calico-not-ready
  stages: [start]
  kind: network
  match: [error getting ClusterInformation, "/var/lib/calico/nodename"]
  where: the node's calico-node pod
  fix: >-
    Calico's plugin is not set up on this node, or cannot use the API server, often because its token has expired.
    Restart the node's calico-node pod, which rewrites the token, and read its log if it does not become ready.

- id: cni-agent-down
  stages: [start]
  kind: network
  match:
    - unable to connect to Cilium
    - [aws-cni, connection refused]
    - NetworkNotReady
    - network is not ready
    - cni plugin not initialized
    - NetworkPluginNotReady
    - "/run/flannel/subnet.env"
    - failed to find plugin
  where: the node's CNI pod
  fix: >-
    The node's network plugin is missing or not running. Read the log of its pod there (aws-node, cilium, calico-node,
    azure-cns or flannel), and check that its DaemonSet tolerates the node's taints. On EKS, aws-node needs
    AmazonEKS_CNI_Policy.

# Start: GPUs and runtimes.
- id: nvidia-runtime-missing
  stages: [start]
  kind: config
  match: ['no runtime for "nvidia', [unresolvable CDI devices, nvidia]]
  where: the node's NVIDIA container toolkit
  fix: >-
    The node's container runtime is not set up for NVIDIA GPUs. With the GPU Operator, get the node's driver pod and
    then its toolkit pod running. Otherwise install the NVIDIA Container Toolkit, run "nvidia-ctk runtime configure"
    and restart the runtime.

- id: runtime-handler-missing
  stages: [start]
  kind: config
  match: [[no runtime for, is configured]]
  where: the RuntimeClass's handler
  fix: >-
    The pod's RuntimeClass names a handler that this node does not have. Add the handler to containerd's
    configuration, or set scheduling.nodeSelector on the RuntimeClass to the nodes that have it.

- id: cuda-too-new
  stages: [start]
  kind: image
  match: ["unsatisfied condition: cuda"]
  where: the image's CUDA version or the node's driver
  fix: >-
    The image needs a newer CUDA than the node's driver supports. Use an image built for the version that nvidia-smi
    shows on the node, or upgrade the driver (gpu-driver-version=latest on GKE, driver.version in the GPU Operator).

- id: nvidia-driver-broken
  stages: [start]
  kind: config
  match:
    - nvml error
    - "driver/library version mismatch"
    - Failed to initialize NVML
    - "nvidia-container-cli: initialization error"
  where: the node's NVIDIA driver
  fix: >-
    The NVIDIA driver is not loaded, or no longer matches its libraries after an upgrade. Run nvidia-smi on the node
    and read the driver pod's log. For a mismatch, drain and reboot the node, which stops its pods, and turn off
    automatic driver upgrades.

- id: dra-prepare
  stages: [start]
  kind: config
  match: [FailedPrepareDynamicResources, Failed to prepare dynamic resources]
  where: the node's DRA driver
  fix: >-
    The node could not prepare the devices in the pod's ResourceClaim. Check that the DRA driver's kubelet plugin runs
    on that node, and read its log for a faulty device or a claim setting that it rejects.

# Start: Secrets, ConfigMaps and the container itself.
- id: key-missing
  stages: [start]
  kind: config
  match: ["couldn't find key", references non-existent secret key, references non-existent config key]
  where: the key in the Secret or ConfigMap
  fix: >-
    The Secret or ConfigMap exists but lacks the key that the pod asks for. Add the key, correct its name in the pod's
    secretKeyRef, configMapKeyRef or items, or mark the reference as optional.

- id: secret-missing
  stages: [start]
  kind: config
  match: [['secret "', '" not found']]
  where: the pod's Secret
  fix: >-
    The pod refers to a Secret that is not in its namespace. Create it there, or correct the name in the pod. If
    cert-manager or External Secrets should make it, check the status of the Certificate or ExternalSecret.

- id: configmap-missing
  stages: [start]
  kind: config
  match: [['configmap "', '" not found']]
  where: the pod's ConfigMap
  fix: >-
    The pod refers to a ConfigMap that is not in its namespace. Create it there, correct the name in the pod, or mark
    the reference as optional.

- id: run-as-non-root
  stages: [start]
  kind: config
  match: [container has runAsNonRoot, runAsUser breaks non-root policy]
  where: the pod's runAsUser
  fix: >-
    The pod must not run as root, but its user is root or a name that the kubelet cannot check. Set
    securityContext.runAsUser to a number other than 0, such as 1000 for Jupyter images, or give the image a numeric
    USER.

- id: command-missing
  stages: [start]
  kind: image
  match:
    - executable file not found
    - no command specified
    - ['exec: "', no such file or directory]
    - ['exec: "', permission denied]
  where: the container's command
  fix: >-
    The container's command is not in the image or cannot be run. Correct command, or install the program on the
    image's PATH and make it executable. A JupyterHub user image needs jupyterhub-singleuser.

# Start: attaching disks.
- id: disk-multi-attach
  stages: [start]
  kind: attach
  match: [Multi-Attach error, VolumeInUse, RESOURCE_IN_USE_BY_ANOTHER_RESOURCE, is already being used by]
  where: the disk's attachment to another node
  fix: >-
    The disk is still attached to another node. Stop the pod that uses it there, or read its VolumeAttachment for a
    detach error. Force a detach only once that node is shut down, since it can lose unwritten data or corrupt the
    disk.

- id: azure-vm-failed
  stages: [start]
  kind: attach
  match: [VMExtensionProvisioningError]
  where: the Azure VM that holds the disk
  fix: >-
    The VM is in a failed state because of an extension, which blocks disk changes. Repair or remove that extension,
    then run "az vmss update-instances" on the VM. Forcing the disk off a running VM can lose data.

- id: disk-attach-limit
  stages: [start]
  kind: attach
  match: [AttachmentLimitExceeded, Attachment limit exceeded, maximum number of data disks]
  where: the node's limit on attached disks
  fix: >-
    The machine cannot take another disk. Use a size that allows more, or keep homes on shared storage. On EBS, set
    the driver's --reserved-volume-attachments so that the scheduler counts the free slots correctly.

- id: disk-type-mismatch
  stages: [start, launch]
  kind: config
  match: [disk type cannot be used by]
  where: the disk type or machine type
  fix: >-
    This machine series cannot use this type of disk; N4 and C4, for example, take only Hyperdisk. Use a series that
    supports it, or change the disk type; an existing volume can be copied to the new type through a snapshot.

# Start: mounting.
- id: csi-node-plugin
  stages: [start]
  kind: mount
  match: [not found in the list of registered CSI drivers, [CSINode, does not contain driver]]
  where: the CSI driver's node DaemonSet
  fix: >-
    The volume's CSI driver is not running on this node. Install it, or let its node DaemonSet tolerate the node's
    taints and match its labels, and read that pod's log if it keeps restarting.

- id: slow-fsgroup
  stages: [start]
  kind: mount
  match: [VolumePermissionChangeInProgress, Setting volume ownership for]
  where: the pod's fsGroupChangePolicy
  fix: >-
    The kubelet is changing the group of every file on the volume, which is slow when there are many. Set
    securityContext.fsGroupChangePolicy to OnRootMismatch so that later starts skip it.

- id: mount-helper-missing
  stages: [start]
  kind: mount
  match: ["you might need a /sbin/mount."]
  where: the node's NFS or SMB client
  fix: >-
    The node lacks the program that mounts this kind of share. Install nfs-common or nfs-utils for NFS, or cifs-utils
    for SMB, in the node's image.

- id: nfs-export
  stages: [start]
  kind: mount
  match: [access denied by server while mounting, "reason given by server: No such file"]
  where: the NFS export
  fix: >-
    The NFS server does not export this path to this node. Check that the volume's path exists and that the export
    admits the nodes' addresses. On EFS, check the access point and that the policy allows
    elasticfilesystem:ClientMount.

- id: nfs-unreachable
  stages: [start]
  kind: network
  match:
    - ["mount.nfs", timed out]
    - ["mount.nfs", Connection refused]
    - ["mount.nfs", No route to host]
    - ["mount.nfs", Failed to resolve server]
    - 'Failed to resolve "fs-'
  where: the route from the node to the NFS server
  fix: >-
    The node cannot resolve or reach the NFS server. Check that it is up and allow TCP port 2049 from the nodes. EFS
    needs a mount target in the node's zone; an in-cluster server usually needs its Service's address rather than its
    name.

- id: smb-refused
  stages: [start]
  kind: permission
  match: ["mount error(13)"]
  where: the file share's key and firewall
  fix: >-
    The SMB share refused the node. For Azure Files, update azurestorageaccountkey in the volume's Secret if the key
    was rotated, and allow key access and the node's subnet on the storage account.

- id: filesystem-damaged
  stages: [start]
  kind: mount
  match: ["wrong fs type, bad option, bad superblock", "'fsck' found errors", UNEXPECTED INCONSISTENCY]
  where: the disk's file system
  fix: >-
    The disk's file system is damaged, or does not match the volume's fsType or mountOptions. Check those settings
    first. Take a snapshot before running fsck or xfs_repair, since a repair can lose files and formatting loses them
    all.

- id: host-path-missing
  stages: [start]
  kind: mount
  match: [hostPath type check failed]
  where: the pod's hostPath
  fix: >-
    The hostPath is absent from this node or is not of the stated type. Create it there, select the nodes that have
    it, or use type DirectoryOrCreate if an empty directory will do.

# Start: generic.
- id: start-any-attach
  stages: [start]
  kind: attach
  match: ["AttachVolume.Attach failed"]
  where: the volume's CSI controller
  fix: >-
    The disk could not be attached to the node. Read the error on its VolumeAttachment and in the CSI controller's
    log, and check that the disk still exists and is in the node's zone.

- id: start-any-mount
  stages: [start]
  kind: mount
  match: [["MountVolume.", failed for volume], Unable to attach or mount volumes]
  where: the volume's driver on the node
  fix: >-
    The node could not mount one of the pod's volumes. Read the log of the CSI driver's pod on that node, or the
    kubelet's, and check that the storage is reachable from it; NFS uses port 2049 and SMB port 445.

- id: start-any-network
  stages: [start]
  kind: network
  match: [failed to setup network for sandbox, failed to create pod network sandbox]
  where: the node's CNI plugin
  fix: >-
    The node's network plugin could not connect the pod. Read the log of the CNI pod on that node and restart it; if
    no other node is affected, cordon this one so that new pods go elsewhere.

# Create: webhooks and policies come first, since their messages may quote anything.
- id: gke-autopilot-resources
  stages: [create]
  kind: admission
  match: [autogke-pod-limit-constraints, autogke-gpu-limitation]
  where: the pod's resources and GPU selector
  fix: >-
    The pod's resources are outside what GKE Autopilot allows. Bring its requests within the stated bounds or choose a
    larger compute class. A GPU pod must request nvidia.com/gpu and select a model with
    cloud.google.com/gke-accelerator.

- id: gke-warden
  stages: [create]
  kind: admission
  match: [GKE Warden rejected]
  where: the pod's privileges
  fix: >-
    GKE forbids something in the pod, on Autopilot usually a privileged container, an added capability, a hostPath or
    host networking. Remove it or use a Standard cluster. For JupyterHub, look at
    singleuser.cloudMetadata.blockWithIptables.

- id: webhook-unreachable
  stages: [create]
  kind: admission
  match: [failed calling webhook]
  where: the admission webhook's Service
  fix: >-
    The API server cannot call an admission webhook, so it refuses the pod. Get the webhook's pods ready, check its
    caBundle, and open its port to the control plane. If its product was uninstalled, remove the leftover webhook
    configuration.

- id: webhook-denied
  stages: [create]
  kind: admission
  match: [[admission webhook, denied the request]]
  where: the policy behind the admission webhook
  fix: >-
    An admission webhook rejected the pod. Read the rule it names ("kubectl get clusterpolicy" for Kyverno, "kubectl
    get constraints" for Gatekeeper), then change the pod template to meet it or ask its owner to exempt the
    namespace.

- id: admission-policy
  stages: [create]
  kind: admission
  match: [ValidatingAdmissionPolicy]
  where: the ValidatingAdmissionPolicy
  fix: >-
    A ValidatingAdmissionPolicy rejected the pod. Read its expressions with "kubectl get validatingadmissionpolicy -o
    yaml", then change the pod template to meet them or have the namespace left out of the binding's matchResources.

- id: pod-security
  stages: [create]
  kind: admission
  match: [violates PodSecurity]
  where: the pod's securityContext or the namespace's Pod Security level
  fix: >-
    The pod breaks the namespace's Pod Security level. Remove privileges and host access; "restricted" also needs
    runAsNonRoot, no privilege escalation, all capabilities dropped and a seccompProfile. Or have
    pod-security.kubernetes.io/enforce relaxed.

- id: openshift-scc
  stages: [create]
  kind: admission
  match: [unable to validate against any security context constraint]
  where: the pod's securityContext or its SecurityContextConstraints
  fix: >-
    No SecurityContextConstraints open to the pod's ServiceAccount allow it. Remove the fixed runAsUser and fsGroup so
    that OpenShift assigns them, or grant one such as nonroot-v2 with "oc adm policy add-scc-to-user".

# Create: LimitRange and quota rules. An ordinary "exceeded quota" matches nothing here, on purpose.
- id: limit-range-bounds
  stages: [create]
  kind: admission
  match: [usage per Container is, usage per Pod is]
  where: the namespace's LimitRange
  fix: >-
    The pod's resources fall outside the namespace's LimitRange. Set its requests and limits between the minimum and
    maximum that "kubectl describe limitrange" shows, or change the LimitRange's min or max.

- id: limit-range-ratio
  stages: [create]
  kind: admission
  match: [max limit to request ratio per]
  where: the namespace's LimitRange
  fix: >-
    The pod's limit is further above its request than the namespace's LimitRange allows. Raise the request, lower the
    limit, or raise maxLimitRequestRatio in the LimitRange.

- id: quota-scopes
  stages: [create]
  kind: quota
  match: [insufficient quota to match these scopes]
  where: the pod's priorityClassName
  fix: >-
    This priority class may be used only in namespaces with a ResourceQuota for it. Add one whose scopeSelector names
    the PriorityClass, as the GPU Operator needs on GKE, or use another priorityClassName.

- id: quota-needs-resources
  stages: [create]
  kind: admission
  match: [[failed quota, must specify]]
  where: the containers' requests and limits
  fix: >-
    The namespace's ResourceQuota requires every container, including init containers and sidecars, to state these
    resources. Set them in the pod template, or add a LimitRange with default and defaultRequest.

# Create: things the pod refers to, and its own spec.
- id: service-account-missing
  stages: [create]
  kind: config
  match: [error looking up service account, ['serviceaccount "', '" not found']]
  where: the pod's ServiceAccount
  fix: >-
    The pod's ServiceAccount is not in its namespace. Create it there with "kubectl create serviceaccount", or correct
    serviceAccountName in the pod template.

- id: priority-class-missing
  stages: [create]
  kind: config
  match: [no PriorityClass with name]
  where: the pod's PriorityClass
  fix: >-
    The pod names a PriorityClass that does not exist. Create it, or set priorityClassName to one that "kubectl get
    priorityclass" lists. JupyterHub's chart creates its own when scheduling.podPriority.enabled is true.

- id: runtime-class-missing
  stages: [create]
  kind: config
  match: [['RuntimeClass "', not found]]
  where: the pod's RuntimeClass
  fix: >-
    The pod names a RuntimeClass that does not exist. Create it (the GPU Operator makes "nvidia"), or remove
    runtimeClassName where the nodes' default runtime already serves, as on GKE's GPU nodes.

- id: gpu-request-not-limit
  stages: [create]
  kind: config
  match: [Limit must be set for non overcommitable resources, ["resources.requests", must be equal to]]
  where: the container's GPU request and limit
  fix: >-
    GPUs and other extended resources cannot be overcommitted. Put the whole number under resources.limits, and either
    leave out the request or make it the same.

- id: request-above-limit
  stages: [create]
  kind: config
  match: [["resources.requests", must be less than or equal to]]
  where: the container's request and limit
  fix: >-
    A container requests more than its limit. Lower the request or raise the limit. If the template sets no limit, it
    came from the default in the namespace's LimitRange, so set one explicitly.

- id: namespace-terminating
  stages: [create]
  kind: config
  match: [because it is being terminated]
  where: the namespace
  fix: >-
    The namespace is being deleted, which cannot be undone, and takes no new pods. Use another namespace, or recreate
    it once it has gone; its status.conditions say what holds it up. Its claims go with it, and their data may too.

# Create: generic.
- id: create-any-rbac
  stages: [create]
  kind: permission
  match: [cannot create resource]
  where: the creator's Role
  fix: >-
    The account that creates the workload lacks RBAC permission. Bind its ServiceAccount to a Role with the create
    verb on that resource in this namespace, and confirm with "kubectl auth can-i --as".

- id: create-any-invalid
  stages: [create]
  kind: config
  match: ['" is invalid:']
  where: the pod template
  fix: >-
    The API server rejects a field of the pod, often a name or label that is too long or a volumeMount with no volume.
    Edit the field at the path given in the owner's pod template, and test the pod with "kubectl apply
    --dry-run=server".
