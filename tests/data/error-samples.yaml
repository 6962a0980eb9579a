# One realistic message for each entry in known_errors.yaml, with invented names and numbers.

gce-ip-space: >-
  IP_SPACE_EXHAUSTED, Instance 'gke-lab-user-7c1d-k2' creation failed: IP space of
  'projects/lab/regions/europe-west2/subnetworks/pods' is exhausted.
aws-subnet-full: >-
  InsufficientFreeAddressesInSubnet: There are not enough free IP addresses to launch an instance in this subnet
azure-subnet-full: >-
  OutOfResource, Code="SubnetIsFull" Message="Subnet aks with address prefix 10.8.0.0/24 does not have enough capacity
  for 31 IP addresses."
aws-spot-quota: >-
  SpotQuotaExceeded: A spot instance launch was requested but this would exceed your spot instance quota
aws-vcpu-quota: >-
  InsufficientCapacityError: creating instance, insufficient capacity, with fleet error(s), VcpuLimitExceeded: You
  have requested more vCPU capacity than your current vCPU limit of 8 allows
gce-gpu-quota: >-
  QUOTA_EXCEEDED, Instance 'gke-lab-gpu-7c1d-k2' creation failed: Quota 'NVIDIA_T4_GPUS' exceeded.  Limit: 4.0 in
  region europe-west2.
gce-disk-quota: >-
  QUOTA_EXCEEDED, Instance 'gke-lab-user-7c1d-k2' creation failed: Quota 'SSD_TOTAL_GB' exceeded.  Limit: 500.0 in
  region europe-west2.
gce-quota: >-
  QUOTA_EXCEEDED, Instance 'gke-lab-user-7c1d-k2' creation failed: Quota 'N2_CPUS' exceeded.  Limit: 24.0 in region
  europe-west2.
azure-vcpu-quota: >-
  OutOfResource, Code="OperationNotAllowed" Message="Operation could not be completed as it results in exceeding
  approved Total Regional Cores quota."
cloud-api-throttled: >-
  RequestLimitExceeded: Request limit exceeded
aws-spot-role: >-
  SpotSLRCreationFailed: User does not have sufficient permission to create the Spot ServiceLinkedRole to launch spot
  instances
aws-kms-key: >-
  Launching a new EC2 instance failed. Client.InvalidKMSKey.InvalidState: The KMS key provided is in an incorrect
  state
cloud-organisation-policy: >-
  Unauthorized: User is not authorized to perform this operation due to a service control policy
aws-launch-permission: >-
  CreateFleetAuthCheckFailed: Controller isn't authorized to call ec2:CreateFleet
gce-permission: >-
  PERMISSIONS_ERROR, Instance 'gke-lab-user-7c1d-k2' creation failed: Required 'compute.subnetworks.use' permission
  for 'projects/host/regions/europe-west2/subnetworks/lab'
azure-permission: >-
  Code="AuthorizationFailed" Message="The client '1f2e' with object id '1f2e' does not have authorization to perform
  action 'Microsoft.Compute/virtualMachineScaleSets/write'"
gce-reservation: >-
  RESERVATION_NOT_FOUND, Specified reservation gpu-block does not exist.
karpenter-network-selectors: >-
  SubnetsNotFound: SubnetSelector did not match any Subnets
aws-ami: >-
  AMINotFound: AMISelector did not match any AMIs
aws-instance-profile: >-
  InstanceProfileNameInvalid: Instance profile name used from EC2NodeClass status does not exist
machine-type-not-offered: >-
  SKUNotAvailable: the requested SKU is unavailable for instance type Standard_NC6s_v3 in zone uksouth-1 with capacity
  type on-demand
gce-stock: >-
  RESOURCE_POOL_EXHAUSTED, Instance 'gke-lab-gpu-7c1d-k2' creation failed: The zone
  'projects/lab/zones/europe-west2-a' does not have enough resources available to fulfill the request.
aws-stock: >-
  InsufficientCapacityError: creating instance, insufficient capacity, with fleet error(s),
  InsufficientInstanceCapacity: We currently do not have sufficient g5.4xlarge capacity in the Availability Zone you
  requested (eu-west-2a).
azure-stock: >-
  OutOfResource, Code="ZonalAllocationFailed" Message="Allocation failed. We do not have sufficient capacity for the
  requested VM size in this zone."
azure-node-bootstrap: >-
  VMExtensionProvisioningFailed, aks-user-20481133-vmss_4: VM has reported a failure when processing extension
  'vmssCSE'.
node-never-joined: >-
  RegistrationFailed: Failed to register node
launch-any-quota: >-
  FleetQuotaExceeded: A fleet launch was requested but this would exceed your fleet request quota
launch-any-permission: >-
  FailedToScaleUpGroup: failed to increase node group size: api error AuthFailure: AWS was not able to validate the
  provided access credentials
launch-any-stock: >-
  InsufficientCapacityError: creating instance, insufficient capacity, all requested instance types were unavailable
  during launch
launch-reason-hidden: >-
  placeholder-cannot-be-fulfilled, AWS cannot provision any more instances for this node group
storage-class-missing: >-
  ProvisioningFailed: storageclass.storage.k8s.io "fast" not found
aws-csi-credentials: >-
  ProvisioningFailed: failed to provision volume with StorageClass "gp3": rpc error: code = Internal desc = operation
  error EC2: CreateVolume, get identity: get credentials: failed to refresh cached credentials, no EC2 IMDS role found
ebs-permission: >-
  ProvisioningFailed: failed to provision volume with StorageClass "gp3": could not create volume in EC2:
  UnauthorizedOperation: You are not authorized to perform this operation.
efs-permission: >-
  ProvisioningFailed: failed to provision volume with StorageClass "efs": rpc error: code = Unauthenticated desc =
  Access Denied. Please ensure you have the right AWS permissions: Access denied
efs-access-points: >-
  ProvisioningFailed: failed to provision volume with StorageClass "efs": rpc error: code = Internal desc = Failed to
  locate a free GID for given file system: fs-0a1b2c.
volume-access-mode: >-
  ProvisioningFailed: failed to provision volume with StorageClass "gp3": rpc error: code = InvalidArgument desc =
  Volume capabilities MULTI_NODE_MULTI_WRITER not supported.
volume-topology: >-
  ProvisioningFailed: failed to provision volume with StorageClass "gp3": error generating accessibility requirements:
  no topology key found on CSINode ip-10-0-4-7
cloud-api-disabled: >-
  ProvisioningFailed: failed to provision volume with StorageClass "standard-rwx": googleapi: Error 403: Cloud
  Filestore API has not been used in project 4815162342 before or it is disabled.
provision-any-quota: >-
  ProvisioningFailed: failed to provision volume with StorageClass "gp3": could not create volume in EC2:
  VolumeLimitExceeded: You have exceeded your maximum gp3 storage limit of 50 TiB in this region.
provision-any-permission: >-
  ProvisioningFailed: failed to provision volume with StorageClass "shared": rpc error: code = PermissionDenied desc =
  caller may not create volumes
provisioner-absent: >-
  ExternalProvisioning: Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or
  manually by the system administrator.
image-name-invalid: >-
  InvalidImageName: Failed to apply default image tag "lab/Notebook:": couldn't parse image name "lab/Notebook:":
  invalid reference format
image-never-pull: >-
  ErrImageNeverPull: Container image "lab/notebook:dev" is not present with pull policy of Never
kubelet-pull-rate: >-
  ErrImagePull: pull QPS exceeded
registry-rate-limit: >-
  ErrImagePull: failed to pull and unpack image "docker.io/daskdev/dask:2025.1.0": 429 Too Many Requests - Server
  message: toomanyrequests: You have reached your pull rate limit.
image-disk-full: >-
  ErrImagePull: failed to pull and unpack image "quay.io/lab/torch:4": failed to extract layer sha256:9f2c: write
  /var/lib/containerd/tmpmounts/libtorch.so: no space left on device
image-architecture: >-
  ErrImagePull: rpc error: code = NotFound desc = failed to pull and unpack image "quay.io/lab/notebook:4": no match
  for platform in manifest: not found
registry-tls: >-
  ErrImagePull: failed to resolve reference "registry.lab.example/notebook:4": tls: failed to verify certificate:
  x509: certificate signed by unknown authority
registry-unreachable: >-
  ErrImagePull: failed to resolve reference "quay.io/lab/notebook:4": failed to do request: dial tcp 203.0.113.9:443:
  i/o timeout
ecr-unauthorised: >-
  ErrImagePull: failed to resolve reference "111122223333.dkr.ecr.eu-west-2.amazonaws.com/notebook:4": pulling from
  host failed with status code [manifests 4]: 403 Forbidden
gcr-unauthorised: >-
  ErrImagePull: failed to resolve reference "europe-docker.pkg.dev/lab/images/notebook:4": failed to authorize: failed
  to fetch oauth token: unexpected status: 403 Forbidden
nvidia-driver-image: >-
  ErrImagePull: rpc error: code = NotFound desc = nvcr.io/nvidia/driver:535.104.12-amzn2: not found
image-not-found: >-
  ErrImagePull: rpc error: code = NotFound desc = failed to resolve reference "quay.io/lab/notebook:44":
  quay.io/lab/notebook:44: not found
acr-unauthorised: >-
  ErrImagePull: failed to resolve reference "labimages.azurecr.io/notebook:4": failed to authorize: failed to fetch
  anonymous token: unexpected status: 401 Unauthorized
pull-any-unauthorised: >-
  ErrImagePull: failed to resolve reference "docker.io/lab/private:4": pull access denied, repository does not exist
  or may require authorization
pull-any-timeout: >-
  ErrImagePull: rpc error: code = Canceled desc = failed to pull and unpack image "quay.io/lab/torch:4": context
  canceled
vpc-cni-addresses: >-
  FailedCreatePodSandBox: Failed to create pod sandbox: plugin type="aws-cni" name="aws-cni" failed (add): add cmd:
  failed to assign an IP address to container
azure-cni-addresses: >-
  FailedCreatePodSandBox: plugin type="azure-vnet" failed (add): IPAM Invoker Add failed with error: AllocateIPConfig
  failed: not enough IPs available for 5d1e, waiting on Azure CNS to allocate more
host-local-addresses: >-
  FailedCreatePodSandBox: plugin type="ptp" failed (add): failed to allocate for range 0: no IP addresses available in
  range set: 10.4.2.1-10.4.2.62
cilium-addresses: >-
  FailedCreatePodSandBox: plugin type="cilium-cni" failed (add): unable to allocate IP via local cilium agent: [POST
  /ipam][502] postIpamFailure "range is full"
calico-not-ready: >-
  FailedCreatePodSandBox: plugin type="calico" failed (add): error getting ClusterInformation: connection is
  unauthorized: Unauthorized
cni-agent-down: >-
  NetworkNotReady: network is not ready: container runtime network not ready: NetworkReady=false
  reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized
nvidia-runtime-missing: >-
  FailedCreatePodSandBox: Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox
  runtime: no runtime for "nvidia" is configured
runtime-handler-missing: >-
  FailedCreatePodSandBox: Failed to create pod sandbox: failed to get sandbox runtime: no runtime for "runsc" is
  configured
cuda-too-new: >-
  RunContainerError: OCI runtime create failed: nvidia-container-cli: requirement error: unsatisfied condition:
  cuda>=12.8, please update your driver to a newer version
nvidia-driver-broken: >-
  RunContainerError: OCI runtime create failed: nvidia-container-cli: initialization error: nvml error: driver/library
  version mismatch: unknown
dra-prepare: >-
  FailedPrepareDynamicResources: Failed to prepare dynamic resources: DRA driver gpu.nvidia.com is not registered
key-missing: >-
  CreateContainerConfigError: couldn't find key api-token in Secret lab/hub
secret-missing: >-
  FailedMount: MountVolume.SetUp failed for volume "tls" : secret "worker-tls" not found
configmap-missing: >-
  CreateContainerConfigError: configmap "dask-settings" not found
run-as-non-root: >-
  CreateContainerConfigError: container has runAsNonRoot and image has non-numeric user (jovyan), cannot verify user
  is non-root
command-missing: >-
  RunContainerError: OCI runtime create failed: unable to start container process: exec: "jupyterhub-singleuser":
  executable file not found in $PATH: unknown
disk-multi-attach: >-
  FailedAttachVolume: Multi-Attach error for volume "pvc-71c2" Volume is already exclusively attached to one node and
  can't be attached to another
azure-vm-failed: >-
  FailedAttachVolume: rpc error: code = Internal desc = Could not detach volume pvc-71c2 from node aks-user-4:
  Code="VMExtensionProvisioningError"
disk-attach-limit: >-
  FailedAttachVolume: AttachVolume.Attach failed for volume "pvc-71c2" : The maximum number of data disks allowed to
  be attached to a VM of this size is 8.
disk-type-mismatch: >-
  FailedAttachVolume: AttachVolume.Attach failed for volume "pvc-71c2" : googleapi: Error 400: pd-balanced disk type
  cannot be used by n4-standard-4 machine type., badRequest
csi-node-plugin: >-
  FailedMount: MountVolume.MountDevice failed for volume "pvc-71c2" : driver name efs.csi.aws.com not found in the
  list of registered CSI drivers
slow-fsgroup: >-
  VolumePermissionChangeInProgress: Setting volume ownership for 5d1e/volumes/kubernetes.io~csi/pvc-71c2/mount is
  taking longer than expected, consider using OnRootMismatch
mount-helper-missing: >-
  FailedMount: mount failed: exit status 32 Output: mount: /var/lib/kubelet/pods/5d1e: bad option; for several
  filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.
nfs-export: >-
  FailedMount: MountVolume.SetUp failed for volume "home" : mount failed: exit status 32 Output: mount.nfs: access
  denied by server while mounting 10.9.0.2:/homes
nfs-unreachable: >-
  FailedMount: MountVolume.SetUp failed for volume "home" : mount failed: exit status 32 Output: mount.nfs: Connection
  timed out
smb-refused: >-
  FailedMount: MountVolume.MountDevice failed for volume "shared" : mount failed: exit status 32 Output: mount
  error(13): Permission denied
filesystem-damaged: >-
  FailedMount: MountVolume.MountDevice failed for volume "pvc-71c2" : mount: wrong fs type, bad option, bad superblock
  on /dev/nvme1n1, missing codepage or helper program
host-path-missing: >-
  FailedMount: MountVolume.SetUp failed for volume "scratch" : hostPath type check failed: /mnt/scratch is not a
  directory
start-any-attach: >-
  FailedAttachVolume: AttachVolume.Attach failed for volume "pvc-71c2" : timed out waiting for external-attacher of
  ebs.csi.aws.com CSI driver to attach volume vol-0a1b
start-any-mount: >-
  FailedMount: Unable to attach or mount volumes: unmounted volumes=[home], unattached volumes=[home]: timed out
  waiting for the condition
start-any-network: >-
  FailedCreatePodSandBox: failed to setup network for sandbox "8be1": plugin type="bridge" failed (add): failed to set
  bridge addr
gke-autopilot-resources: >-
  Error creating: admission webhook "warden-validating.common-webhooks.networking.gke.io" denied the request: GKE
  Warden rejected the request because it violates one or more constraints. Violations details: {"[denied by
  autogke-pod-limit-constraints]":["Total cpu requested is higher than the Autopilot maximum of '30'."]}
gke-warden: >-
  Error creating: admission webhook "warden-validating.common-webhooks.networking.gke.io" denied the request: GKE
  Warden rejected the request because it violates one or more constraints. Violations details: {"[denied by
  autogke-disallow-privilege]":["container block-cloud-metadata is privileged; not allowed in Autopilot"]}
webhook-unreachable: >-
  Error creating: Internal error occurred: failed calling webhook "mutate.policy.example": no endpoints available for
  service "policy-svc"
webhook-denied: >-
  Error creating: admission webhook "validation.gatekeeper.sh" denied the request: [team-label] you must provide
  labels: {"team"}
admission-policy: >-
  Error creating: pods "worker-x2k" is forbidden: ValidatingAdmissionPolicy 'pinned-tags' with binding 'pinned-tags'
  denied request: images must be pinned
pod-security: >-
  Error creating: pods "worker-x2k" is forbidden: violates PodSecurity "restricted:latest": allowPrivilegeEscalation
  != false
openshift-scc: >-
  Error creating: pods "worker-x2k" is forbidden: unable to validate against any security context constraint:
  [provider restricted-v2: runAsUser: Invalid value: 1000]
limit-range-bounds: >-
  Error creating: pods "worker-x2k" is forbidden: maximum memory usage per Container is 4Gi, but limit is 8Gi
limit-range-ratio: >-
  Error creating: pods "worker-x2k" is forbidden: memory max limit to request ratio per Container is 2, but provided
  ratio is 8.000000
quota-scopes: >-
  Error creating: insufficient quota to match these scopes: [{PriorityClass In [system-node-critical
  system-cluster-critical]}]
quota-needs-resources: >-
  Error creating: pods "worker-x2k" is forbidden: failed quota: compute: must specify limits.memory for: worker
service-account-missing: >-
  Error creating: pods "worker-x2k" is forbidden: error looking up service account lab/dask: serviceaccount "dask" not
  found
priority-class-missing: >-
  Error creating: pods "worker-x2k" is forbidden: no PriorityClass with name batch-low was found
runtime-class-missing: >-
  Error creating: pods "worker-x2k" is forbidden: pod rejected: RuntimeClass "nvidia" not found
gpu-request-not-limit: >-
  Error creating: Pod "worker-x2k" is invalid: spec.containers[0].resources.limits: Required value: Limit must be set
  for non overcommitable resources
request-above-limit: >-
  Error creating: Pod "worker-x2k" is invalid: spec.containers[0].resources.requests: Invalid value: "8Gi": must be
  less than or equal to memory limit of 2Gi
namespace-terminating: >-
  Error creating: pods "worker-x2k" is forbidden: unable to create new content in namespace lab because it is being
  terminated
create-any-rbac: >-
  pods is forbidden: User "system:serviceaccount:lab:dask-operator" cannot create resource "pods" in API group "" in
  the namespace "lab"
create-any-invalid: >-
  Error creating: Pod "worker-x2k" is invalid: spec.containers[0].volumeMounts[0].name: Not found: "home"
