#include "explain/samples.h"

#include "support/expect.h"

namespace headroom::test {
namespace {

class Samples {
public:
    explicit Samples(std::string odd) : m_odd(std::move(odd)) {
        m_pod.name = named("web-1");
        m_pod.ns = named("hub");
        m_pod.nodeName = m_node.name;
        m_pod.holder = {Holder::Type::Workload, "web", "Deployment"};
        m_pod.containers = {{"main"}};
        m_pod.requirements.nodeSelector = {{"size", named("large")}};
        m_pod.requirements.priority = -11;
        m_pod.priorityClass = "spare";
    }

    std::vector<Diagnosis> all() && {
        addAdmission();
        addStarts();
        addRules();
        addRoom();
        addGpus();
        addVolumes();
        addLimits();
        addFaults();
        return std::move(m_all);
    }

private:
    std::string named(const char* name) const { return name + m_odd; }

    Diagnosis& add(Evidence seen, Fix remedy = fix::Investigate()) {
        return m_all.emplace_back(
            Diagnosis{{.evidence = std::move(seen), .fix = std::move(remedy)}, std::make_shared<const Pod>(m_pod)});
    }

    /// The same, for a hub user with a second container.
    void addForHub(Evidence seen, Fix remedy = fix::Investigate()) {
        Pod pod = m_pod;
        pod.holder = {Holder::Type::HubUser, "ana"};
        pod.containers.push_back({"unpack", "", ContainerRole::Init});
        add(std::move(seen), std::move(remedy)).pod = std::make_shared<const Pod>(pod);
    }

    fix::EditPod selecting(const std::string& value) const { return {{.nodeSelector = {{"size", value + m_odd}}}}; }

    void addAdmission() {
        const fix::SetQuota raise{{Kind::Quota, m_pod.ns, named("team")}, amountsOf("{requests.cpu: 11}")};
        add(evidence::OverQuota{Owner{"ReplicaSet", "web-5d"}, {{"requests.cpu", "2"_q, "9"_q, "10"_q}}}, raise);
        add(evidence::QuotaNeedsRequests{{}, "hub/team", "limits.cpu"});
        add(evidence::BeingDeleted());
        add(evidence::Gated{{"kueue.x-k8s.io/admission"}});
        const ObjectRef range{Kind::LimitRange, m_pod.ns, "caps"};
        add(evidence::NotAdmitted{{"Job", named("train")}, m_pod.ns, "it is Friday"});
        add(evidence::NotAdmitted{{"Deployment", named("web")},
                                  m_pod.ns,
                                  "maximum memory usage per Container is 4Gi",
                                  knownError(KnownError::Step::Create, "maximum memory usage per Container is 4Gi"),
                                  range});
        add(evidence::OutsideLimitRange{range, "main", "memory", "8Gi"_q, "4Gi"_q});
        using Place = evidence::Queued::State;
        for (int state = 0; state <= static_cast<int>(Place::Admitted); ++state) {
            add(evidence::Queued{{Kind::QueuedWorkload, m_pod.ns, named("job-train")},
                                 Owner{"Job", "train"},
                                 "team",
                                 "gpus",
                                 static_cast<Place>(state),
                                 "capacity"});
        }
        add(evidence::SchedulerMissing{"default-scheduler", m_age});
        add(evidence::SchedulerMissing{"volcano", m_age});
        addForHub(evidence::SchedulerMissing{"hub-user-scheduler", m_age});
        add(evidence::Fits{{"a", "b"}});
        add(evidence::AwaitingScheduler{{"a"}});
        add(evidence::AwaitingScheduler{{"a", "b", "c", "d"}});
        add(evidence::RefusedThoughItFits{{"a"}, "0/1 nodes are available: 1 refused."});
        add(evidence::MayFit{m_node, Obstacle::unseen(Fault::DeviceUnjudged, "gpu", "distinctAttribute")});
        add(evidence::MayFit{m_fresh, {Rule::Taint}});
        add(evidence::NodesUnseen{
            {{Speaker::Scheduler, "Insufficient cpu", 1}}, "this account is forbidden to list nodes", true});
        add(evidence::NodesUnseen{{}, "nodes are still being read"});
        for (const Cause cause : {Cause::ScalingUp, Cause::GroupAtMax, Cause::ClusterLimit, Cause::CloudCapacity,
                                  Cause::Starting, Cause::Taint}) {
            add(evidence::OnlyEvents{
                cause, {}, cause == Cause::CloudCapacity ? "Node scale up failed: out of resources" : ""});
        }
        add(evidence::OnlyEvents{Cause::Unknown, {{Speaker::Scheduler, "Insufficient memory", 3}}});
    }

    void addStarts() {
        using Step = KnownError::Step;
        add(evidence::BoundToLostNode{true});
        add(evidence::ImagePullFails{"example.org/app:1", "ImagePullBackOff", "manifest unknown"});
        add(evidence::ImagePullFails{"example.org/app:1", "ErrImagePull", "",
                                     knownError(Step::Pull, "toomanyrequests")});
        add(evidence::CrashLooping{"setup", 3, 137, true});
        add(evidence::DiskHeldElsewhere{named("home"), named("b"), "hub/r", true});
        add(evidence::DiskHeldElsewhere{named("home"), named("b"), "", true, "the VM has failed"});
        add(evidence::DiskHeldElsewhere{named("home"), named("b")});
        add(evidence::CrashLooping{"setup", 3, 137});
        add(evidence::CannotStart{"main", "CreateContainerConfigError", "no key"});
        add(evidence::CannotStart{"", "FailedMount", "secret \"tls\" not found"});
        add(evidence::Starting{m_age, "", "image \"big:1\""});
        add(evidence::Starting{m_age * 5, "unpack", {}, true});
    }

    void addRules() {
        using NodeState = evidence::NodeUnavailable::State;
        const Requirement large{"size", Operator::In, {named("large")}};
        const Requirement disk{"disk", Operator::In, {named("ssd")}};
        const Taint taint{named("team"), named("geo"), Effect::NoExecute};
        const fix::EditPod tolerating{{.tolerations = {Toleration::of(taint)}}};
        add(evidence::SelectorUnmatched{{large}, m_group, {{large, "larger", true}}}, selecting("larger"));
        addForHub(evidence::SelectorUnmatched{{large}, m_pool, {{large, "small", true}}}, selecting("small"));
        add(evidence::SelectorUnmatched{{large, disk}, m_group, {{disk}}}, selecting("large"));
        add(evidence::PinnedToNode{"z"});
        add(evidence::PinnedToNode());
        add(evidence::Untolerated{m_node, {taint}}, tolerating);
        addForHub(evidence::Untolerated{m_fresh, {taint}, true}, tolerating);
        add(evidence::NodeUnavailable{m_node, NodeState::Cordoned}).context = named("prod");
        add(evidence::NodeUnavailable{m_node, NodeState::NotReady, {"node.kubernetes.io/unreachable"}});
        add(evidence::NodeUnavailable{m_node, NodeState::Leaving, {"ToBeDeletedByClusterAutoscaler"}});
        add(evidence::NodeUnavailable{m_node, NodeState::Tainted, {"node.kubernetes.io/disk-pressure"}});
        add(evidence::HostPortTaken{m_node, "8787/TCP", "hub/r"});
        add(evidence::AffinityUnmet{m_node, named(label::hostname), "app=db"});
        add(evidence::AntiAffinity{m_fresh, named(label::zone), "hub/r"});
        add(evidence::AntiAffinity{m_node, named(label::hostname), "hub/r", false});
        add(evidence::Skewed{m_node, named(label::zone), "us-east-1a", "2"_q, "1"_q});
        add(evidence::Skewed{m_node, named("rack")});
    }

    void addRoom() {
        const Shortage cpu{"cpu", "3901m"_q, "3900m"_q};
        const Shortage memory{"memory", "15Gi"_q + "1"_q, "15Gi"_q};
        const Shortage gpu{"nvidia.com/gpu", "1"_q};
        const auto requesting = [](std::string_view amounts, const char* container = "main") {
            return fix::EditPod{{}, amountsOf(amounts), container};
        };
        add(evidence::TooLarge{m_fresh, {cpu}, "4"_q, "100m"_q}, requesting("{cpu: 3900m}"));
        add(evidence::TooLarge{m_node, {memory}, "15Gi"_q}, requesting("{memory: 15Gi}"));
        add(evidence::TooLarge{.node = m_fresh,
                               .shortages = {{"memory", "15Gi"_q, "14800Mi"_q}},
                               .isEstimate = true,
                               .isCertain = false,
                               .margin = unmeasuredMargin},
            requesting("{memory: 14060Mi}"));
        addForHub(evidence::TooLarge{m_node, {{"cpu", "8"_q, "4"_q}, {"memory", "20Gi"_q, "16Gi"_q}}},
                  requesting("{cpu: 4, memory: 16Gi}"));
        addForHub(evidence::TooLarge{m_node, {{"memory", "20Gi"_q, "16Gi"_q}}, "16Gi"_q},
                  requesting("{memory: 16Gi}", "unpack"));
        add(
            evidence::TooLarge{
                {"", m_pool, "m5.large", true}, {{"ephemeral-storage", "90Gi"_q, "17Gi"_q}}, "17Gi"_q, {}, true},
            fix::SetDiskSize{m_class, "/dev/xvda", 103});
        for (const fix::SetDiskSize& disk : {fix::SetDiskSize{m_class, "/dev/xvdb", 103},
                                             {m_class, "/dev/xvda", 103, false, 1},
                                             {m_class, "/dev/xvda", 103, false}}) {
            add(evidence::TooLarge{m_fresh, {{"ephemeral-storage", "90Gi"_q, "17Gi"_q}}, "17Gi"_q}, disk);
        }
        add(evidence::MissingDevice{m_node, gpu, false, GroupRef{"gpu"}}, selecting("gpu"));
        add(evidence::MissingDevice{{"", m_pool, "m5.large", true}, {named("example.org/fpga"), "1"_q}, true});
        const Shortage busy{"cpu", "3"_q, "2"_q};
        add(evidence::NodesFull{m_node, {busy}, true});
        add(evidence::NodesFull{m_node, {busy}, false, false, "this account is forbidden to list configmaps"});
        add(evidence::NodesFull{m_node, {busy}, true, false, "", m_pool, {{"size", "large"}}});
        add(evidence::Fragmented{m_node, {busy}, true, "3500m"_q});
        add(evidence::NodeOutOfSlots{m_node, 110, 110, true});
        add(evidence::DaemonsTakeSlots{m_fresh, 1, 1});
        add(evidence::PoolLimitsSlots{m_pool, 4, 4, m_class, {"spec", "kubelet", "maxPods"}, 4});
        add(evidence::Preempting{"a"});
        add(evidence::WouldPreempt{"a", true});
        add(evidence::WouldPreempt{"a"});
        add(evidence::NoNodes{m_group});
        add(evidence::NoNodes());
    }

    void addGpus() {
        const evidence::GpuRequest seen{"nvidia.com/gpu", {m_node.name, {"gpu"}, "g4dn.xlarge"}, true, true};
        const evidence::GpuRequest planned{"nvidia.com/gpu", {"", m_pool, "g5.xlarge", true}, true};
        const ObjectRef pluginPod{Kind::Pod, named("kube-system"), named("plugin-x")};
        const fix::AdmitPlugin letIn{{}, {Kind::DaemonSet, pluginPod.ns, named("nvidia-device-plugin")}};
        const Taint taint{named("dedicated"), named("nebari"), Effect::NoSchedule};
        add(evidence::GpuUnhealthy{m_node.name, seen.resource, "1"_q, "1"_q, {}, pluginPod});
        add(evidence::GpuOtherName{seen, {"nvidia.com/mig-1g.5gb"}, "nvidia.com/mig-1g.5gb"},
            fix::EditPod{{}, amountsOf("{nvidia.com/mig-1g.5gb: 1}")});
        add(evidence::GpuByDra{seen, "gpu.nvidia.com"});
        add(evidence::GpuNameUnknown{{"nvidia.com/gpu.shared", m_fresh}});
        add(evidence::NoGpuImage{planned, m_class});
        add(evidence::DriverNotConfigured{seen, "nebari-config.yaml", "its image has no GPU driver", "gpu: true"});
        add(evidence::DriverSuspected{seen, pluginPod});
        add(evidence::DriverSuspected{seen});
        add(evidence::PluginMissing{seen, true}, fix::InstallPlugin{{}, {Toleration::of(taint)}});
        add(evidence::PluginMissing{{"amd.com/gpu", {m_node.name}, false, true}}, fix::InstallPlugin());
        add(evidence::PluginUnseen{seen, "this account is forbidden to list daemonsets.apps"});
        add(evidence::PluginKeptOff{planned, {taint}}, letIn);
        add(evidence::PluginKeptOff{seen, {}, requirementsOf({{"accelerator", "nvidia"}})}, letIn);
        add(evidence::PluginKeptOff{seen,
                                    {taint},
                                    requirementsOf({{"nvidia.com/gpu.present", "true"}}),
                                    ObjectRef{Kind::DaemonSet, "nfd", "nfd-worker"}},
            letIn);
        add(evidence::PluginNotRunning{seen, pluginPod, "CrashLoopBackOff"});
        add(evidence::PluginNotRunning{seen});
        add(evidence::GpuPartFails{Cause::GpuDriverMissing, seen, pluginPod, "CrashLoopBackOff"});
        add(evidence::GpuPartFails{Cause::GpuPluginBlocked, seen, letIn.daemonSet, "violates PodSecurity"});
        add(evidence::GpuPartFails{Cause::GpuPluginBlocked, seen, {Kind::Deployment, pluginPod.ns, "gpu-operator"}});
        add(evidence::DeviceClaimUnusable{"gpu", Fault::DeviceClassMissing, "gpu.nvidia.com", {"mig.nvidia.com"}});
        add(evidence::DeviceClaimUnusable{"gpu", Fault::TemplateMissing});
        for (const Fault fault : {Fault::AllocatedElsewhere, Fault::NoDevices, Fault::TooFewDevices,
                                  Fault::DevicesUnlike, Fault::DevicesTaken}) {
            add(evidence::DevicesLacking{m_node,
                                         "gpu",
                                         fault,
                                         "gpu.nvidia.com",
                                         2,
                                         1,
                                         {},
                                         {"device.driver == 'gpu.nvidia.com'"},
                                         {"hub/other"}});
        }
        add(evidence::DevicesLacking{m_node, "gpu", Fault::NoDevices, "gpu.nvidia.com", 1, 0, pluginPod});
        add(evidence::PluginStarting{seen, Seconds(120)});
    }

    void addVolumes() {
        const std::string claim = named("home");
        const std::string reach = "topology.kubernetes.io/zone=b";
        add(evidence::ClaimUnusable{claim, Fault::ClaimMissing});
        add(evidence::ClaimUnusable{claim, Fault::ClaimDeleted, "", {}, true, true});
        add(evidence::ClaimUnusable{claim, Fault::NotProvisioned, "gp3 (ebs.csi.aws.com)", "UnauthorizedOperation",
                                    true});
        for (const Fault fault : {Fault::VolumeLost, Fault::VolumeMissing, Fault::VolumeNotBound, Fault::NoClass,
                                  Fault::ClassMissing, Fault::NoFreeVolume, Fault::NoUsableVolume}) {
            add(evidence::ClaimUnusable{claim, fault, "fast", {}, true});
        }
        add(evidence::ProvisionerAbsent{claim, "gp3", "ebs.csi.aws.com", true, {"ebs.csi.eks.amazonaws.com"}});
        add(evidence::ProvisionerAbsent{claim, "nfs", "example.org/nfs"});
        add(evidence::ProvisionerAbsent{claim,
                                        "gp3",
                                        "ebs.csi.aws.com",
                                        false,
                                        {},
                                        ObjectRef{Kind::Deployment, m_pod.ns, named("ebs-csi-controller")}});
        add(evidence::ClaimInUse{claim, "hub/r"});
        add(evidence::VolumeOutOfReach{m_fresh, claim, reach, {"a"}, true}, fix::AddZone{"user"});
        add(evidence::VolumeOutOfReach{m_node, claim, reach, {}, false, true});
        add(evidence::VolumeOutOfReach{m_node, claim, reach, {}, false, false, GroupRef{"west"}}, selecting("west"));
        add(evidence::AttachLimit{m_node, "ebs.csi.aws.com", 26, 25});
        add(evidence::AttachLimit{m_fresh, "ebs.csi.aws.com", 26, 25});
    }

    void addLimits() {
        add(evidence::NodesComing{m_group, 1, 5});
        add(evidence::ClaimStarting{m_pool, "k-x1", Seconds(40)});
        add(evidence::ScaleUpReported{m_pool, "Pod should schedule on: nodeclaim/k-x1"});
        add(evidence::ScaleUpReported{{}, "pod triggered scale-up: [{user 1->2 (max: 5)}]"});
        add(evidence::CanGrow{m_fresh, true});
        add(evidence::CanGrow{m_fresh});
        add(evidence::MayProvision{Cause::ScalingUp, "GKE Autopilot"});
        add(evidence::MayProvision{Cause::Unknown, "GKE Autopilot"});
        add(evidence::MayProvision{Cause::Unknown, "GKE Autopilot", m_age});

        const auto facts = std::make_shared<const NodeGroup>(
            NodeGroup{.name = named("user"), .provider = Provider::Eks, .units = {{"eks-user"}}});
        const auto declared = std::make_shared<const NodeGroup>(
            NodeGroup{.name = named("user"), .provider = Provider::Gke, .declaredIn = "main.tf"});
        const fix::SetBounds bounds{"user", 4};
        add(evidence::AtMaxSize{m_group, 2, true, true, {}, 1, {3, 2, 2}, facts}, bounds);
        add(evidence::AtMaxSize{m_group, 1, true, false, {}, 0, {8, 3, 2}, facts, {{"--nodes", "0:1:eks-user"}}},
            bounds);
        add(evidence::AtMaxSize{m_group, 3, false, true, {}, 0, {5, std::nullopt}, facts}, bounds);
        add(evidence::AtMaxSize{m_group, 3, true, true, {"a"}, 0, {}, declared}, bounds);
        add(evidence::AtPoolLimit{m_pool, "cpu", "62"_q, "64"_q, "m5.xlarge", "4"_q},
            fix::SetLimits{"k", amountsOf("{cpu: 66}")});
        add(evidence::AtPoolLimit{m_pool, "cpu", "4"_q, "4"_q, "m5.xlarge", "4"_q, false, {2, 2, 1}},
            fix::SetLimits{"k", amountsOf("{cpu: 12}")});
        add(evidence::AtClusterLimit{m_group, m_autoscaler, "--cores-total", named("0:6"), "cpu", "4"_q});
        add(evidence::AtClusterLimit{m_group, m_autoscaler, "--max-nodes-total", "3", "nodes", "3"_q, false});
        add(evidence::AtClusterLimit{.group = m_group, .message = "max cluster cpu, memory limit reached"});
        add(evidence::LowPriority{m_group, -10});
        add(evidence::TooFewTypes{m_pool, label::instanceType, 5, 2});
    }

    void addFaults() {
        const auto known = [](std::string_view error) { return knownError(KnownError::Step::Launch, error); };
        using Why = evidence::PoolNotReady::Reason;
        add(evidence::AutoscalerDown{m_pool, ObjectRef{Kind::Deployment, m_autoscaler.ns, named("karpenter")},
                                     "Deployment kube-system/karpenter has no available pod"});
        add(evidence::AutoscalerDown{m_group, ObjectRef{Kind::StatusMap, m_autoscaler.ns, "cluster-autoscaler-status"},
                                     "its status was last written 45 min ago"});
        add(evidence::CloudRefused{m_group, known("QUOTA_EXCEEDED"), "QUOTA_EXCEEDED, Quota CPUS"});
        add(evidence::CloudRefused{m_pool, known("InsufficientInstanceCapacity"), "InsufficientCapacityError: no m5",
                                   "k-x1"});
        add(evidence::CloudRefused{m_group});
        add(evidence::MachinesNotJoining{m_group, 1, 1});
        add(evidence::MachinesNotJoining{m_group, 2, 0, "timeout"});
        add(evidence::ClaimNotJoining{m_pool, m_class, named("k-x1"), m_age,
                                      Condition{"Registered", {}, "NodeNotFound"}});
        add(evidence::ClaimNotJoining{m_pool, m_class, named("k-x1"), m_age,
                                      Condition{"Initialized", {}, "ResourceNotRegistered"}});
        add(evidence::ClaimNotJoining{.group = m_pool, .nodeClass = m_class, .attempts = 3});
        add(evidence::ClaimNotJoining{m_pool, m_class, "", {}, Condition{"NodeRegistrationHealthy", false}});
        add(evidence::PoolNotReady{m_pool,
                                   m_class,
                                   Why::ClassCondition,
                                   true,
                                   {"SubnetsReady", false, "SubnetsNotFound", "No subnet matches."}});
        add(evidence::PoolNotReady{m_pool, m_class, Why::PoolCondition, false, {"ValidationSucceeded", false}});
        for (const Why why : {Why::Deleted, Why::ClassMissing, Why::NoImage, Why::NoTypes, Why::NoReservation}) {
            add(evidence::PoolNotReady{m_pool, m_class, why, why != Why::Deleted && why != Why::NoTypes});
        }
        add(evidence::AutoscalerDown{m_group, m_autoscaler, "it runs, but its status lists no node group", true});
        using Picture = evidence::TemplateDisagrees::Reason;
        const Labels& selector = m_pod.requirements.nodeSelector;
        for (const Provider provider : {Provider::Eksctl, Provider::Aks, Provider::Gke, Provider::ClusterApi}) {
            add(evidence::TemplateDisagrees{m_fresh,
                                            provider,
                                            Picture::Untagged,
                                            "",
                                            {"Insufficient nvidia.com/gpu"},
                                            selector,
                                            amountsOf("{nvidia.com/gpu: 1}")});
        }
        for (const auto& [reason, subject] : {std::pair(Picture::StartupTaint, "example.org/agent-not-ready"),
                                              {Picture::FirstType, "m5.large"},
                                              {Picture::OneZone, "us-east-1b"},
                                              {Picture::LeftOut, ""},
                                              {Picture::CopiedNode, ""}}) {
            add(evidence::TemplateDisagrees{m_fresh, Provider::Eks, reason, subject});
        }
        for (const Cause cause :
             {Cause::Selector, Cause::Taint, Cause::VolumeZone, Cause::TooLarge, Cause::AutoscalerTemplate}) {
            add(evidence::RefusedByAutoscaler{cause,
                                              {"x"},
                                              Provider::Eks,
                                              {{Speaker::ClusterAutoscaler, "no", 1}},
                                              amountsOf("{ephemeral-storage: 50Gi}")});
        }
        add(evidence::NoScaleUp{m_fresh, m_age});
        add(evidence::NoScaleUp{m_fresh, m_age, "pod didn't trigger scale-up: 1 max node group size reached"});
        add(evidence::NoScaleUp{m_fresh, m_age, {}, "eksctl.yaml"});
        add(evidence::UnknownGroups{{"x", "y"}, true});
        add(evidence::UnknownGroups{{"gpu"}, false, "pod didn't trigger scale-up: 1 Insufficient cpu"});
    }

    std::string m_odd;
    GroupRef m_group{named("user")};
    GroupRef m_pool{named("k"), named("k")};
    NodeRef m_node{named("a"), m_group, "m5.xlarge"};
    NodeRef m_fresh{named("a"), m_group, "m5.xlarge", true};
    Owner m_class{"EC2NodeClass", named("default")};
    ObjectRef m_autoscaler{Kind::Deployment, named("kube-system"), named("cluster-autoscaler")};
    Seconds m_age{360};
    Pod m_pod;
    std::vector<Diagnosis> m_all;
};

} // namespace

std::vector<Diagnosis> sampleDiagnoses(const std::string& odd) {
    return Samples(odd).all();
}

} // namespace headroom::test
