#include "session/past_cluster.h"

#include "core/hub_user.h"
#include "core/usage_metrics.h"
#include "ledger/charges.h"
#include "starts/sighting.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto byPod = "namespace, pod, uid";

/// A series that has ended lingers for five minutes, unless Prometheus saw it end. This drops it with the first scrape
/// that lacks it.
std::string current(std::string_view selector) {
    return fmt::format("({0} unless timestamp({0}) < on (job, instance) group_left () max by (job, instance) "
                       "(timestamp(kube_node_info)))",
                       selector);
}

std::string unfinished(std::string_view selector) {
    return fmt::format(R"(({} unless on ({}) kube_pod_status_phase{{phase=~"Succeeded|Failed"}} == 1))",
                       current(selector), byPod);
}

/// Prometheus renames a workload's labels where the exporter's own pod has the same.
std::string byGpuHolder(std::string_view series) {
    return fmt::format(R"x(label_replace(label_replace({}, "pod", "$1", "exported_pod", "(.+)"), )x"
                       R"x("namespace", "$1", "exported_namespace", "(.+)"))x",
                       series);
}

std::string pathIn(const Labels& labels) {
    return labelValue(labels, "namespace") + "/" + labelValue(labels, "pod");
}

std::string podKeyIn(const Labels& labels) {
    return pathIn(labels) + " " + labelValue(labels, "uid");
}

/// The real keys of labels and resources, by kube-state-metrics' spelling of them.
Labels spellingsIn(const ClusterModel& model) {
    Strings keys = allPoolLabels();
    for (const std::string_view key : {std::string_view(label::instanceType), resource::nvidiaGpu, resource::amdGpu}) {
        keys.emplace_back(key);
    }
    keys.insert(keys.end(), {hubUserKey, "dask.org/cluster-name", "gateway.dask.org/cluster",
                             "app.kubernetes.io/component", "beta.kubernetes.io/instance-type"});
    for (const Platform& platform : platforms()) {
        std::ranges::copy(platform.capacityTypeLabels, std::back_inserter(keys));
        std::ranges::copy(std::views::keys(platform.spotLabels), std::back_inserter(keys));
    }
    for (const auto& group : model.groups()) {
        std::ranges::copy(std::views::keys(group->selector), std::back_inserter(keys));
        for (const NodeShape& shape : group->shapes | std::views::take(1)) {
            std::ranges::copy(std::views::keys(shape.node.labels), std::back_inserter(keys));
            std::ranges::copy(std::views::keys(shape.node.allocatable), std::back_inserter(keys));
        }
    }
    Labels spellings;
    std::ranges::for_each(keys, [&](const std::string& key) { spellings.emplace(metricSpelling(key), key); });
    return spellings;
}

/// The real names of users by their escaped ones, from the objects that have both. A home outlives its servers.
Labels usersByLabel(const ClusterSnapshot& snapshot) {
    Labels users;
    const auto note = [&](const auto& object) {
        if (object->labels.contains(hubUserKey) && object->annotations.contains(hubUserKey)) {
            users.emplace(labelValue(object->labels, hubUserKey), hubUserOn(*object));
        }
    };
    std::ranges::for_each(snapshot.claims, note);
    std::ranges::for_each(snapshot.pods, note);
    return users;
}

class PastReader {
public:
    PastReader(Prometheus& prometheus, Interval range, const ClusterModel& model, const HubsSettings& hubs)
        : m_prometheus(prometheus),
          m_model(model),
          m_hubs(hubs),
          m_spellings(spellingsIn(model)),
          m_users(usersByLabel(model.snapshot())),
          m_steps(static_cast<std::size_t>(range.length() / PastCluster::step)),
          m_past{range, std::vector<bool>(m_steps)} {}

    Result<PastCluster> read() && {
        // A step counts only where its own first half saw a scrape.
        for (const TimeSeries& age : series("time() - max(timestamp(kube_node_info))")) {
            for (const auto& [time, seconds] : age.values) {
                m_past.isObserved[positionOf(time)] = seconds * 2 <= static_cast<double>(PastCluster::step.count());
            }
        }
        readNodes();
        readPods();
        readUse();
        return m_outcome.map([this] { return std::move(m_past); });
    }

private:
    std::size_t positionOf(Time time) const {
        return static_cast<std::size_t>((time - m_past.range.start) / PastCluster::step);
    }

    /// After a failure, it asks nothing more.
    template <class Ask>
    auto unlessFailed(const Ask& ask) {
        auto answer = m_outcome.and_then(ask);
        m_outcome = answer.map([](const auto&) {});
        return std::move(answer).value_or(typename decltype(answer)::value_type());
    }

    std::vector<TimeSeries> series(const std::string& expression) {
        const Seconds half = PastCluster::step / 2;
        return unlessFailed([&] {
            return m_prometheus.queryRange(expression, m_past.range.start + half, m_past.range.end - half,
                                           PastCluster::step);
        });
    }

    /// The highest value of each series in the whole range.
    Measurements peaks(std::string_view selector) {
        const Seconds length = m_past.range.length() + PastCluster::step;
        return unlessFailed([&] {
            return m_prometheus.query(fmt::format("max_over_time({}[{}s])", selector, length.count()),
                                      m_past.range.end);
        });
    }

    PastCluster::Values valuesOf(const TimeSeries& found) const {
        PastCluster::Values values(m_steps);
        std::ranges::for_each(found.values, [&](const auto& each) { values[positionOf(each.first)] = each.second; });
        return values;
    }

    std::string unspelled(std::string_view key) const {
        if (const std::string* known = findLabel(m_spellings, key)) {
            return *known;
        }
        // NVIDIA's MIG resources are too many to list.
        return key.starts_with("nvidia_com_") ? "nvidia.com/" + std::string(after(key, "nvidia_com_"))
                                              : std::string(key);
    }

    void takeLabels(Labels& into, const Labels& exported, std::string_view prefix) const {
        for (const auto& [key, value] : exported) {
            if (key.starts_with(prefix)) {
                into[unspelled(key.substr(prefix.size()))] = value;
            }
        }
    }

    void readNodes() {
        for (const TimeSeries& each : series("count by (node) " + current("kube_node_info"))) {
            const std::string name = labelValue(each.labels, "node");
            m_past.nodes[name] = {Node{{name}}, "", valuesOf(each), PastCluster::Values(m_steps)};
        }
        const auto withNode = [&](const Labels& labels, const auto& change) {
            if (const auto found = m_past.nodes.find(labelValue(labels, "node")); found != m_past.nodes.end()) {
                change(found->second);
            }
        };
        for (const Measurement& each : peaks("kube_node_labels")) {
            withNode(each.labels, [&](auto& past) { takeLabels(past.node.labels, each.labels, "label_"); });
        }
        for (const Measurement& each : peaks("kube_node_status_allocatable")) {
            withNode(each.labels, [&](auto& past) {
                past.node.allocatable.set(unspelled(labelValue(each.labels, "resource")), quantityOf(each.value));
                past.node.capacity = past.node.allocatable;
            });
        }
        for (const TimeSeries& each :
             series("count by (node) " + unfinished(R"(kube_pod_info{created_by_kind!~"DaemonSet|Node"})"))) {
            withNode(each.labels, [&](auto& past) { past.tenants = valuesOf(each); });
        }
        std::ranges::for_each(std::views::values(m_past.nodes), [this](auto& each) { assignGroup(each); });
    }

    /// What was not exported is taken from the same node, or from its group, as they are now.
    void assignGroup(PastCluster::PastNode& past) const {
        Labels& labels = past.node.labels;
        const GroupInfo* group = m_model.groupOf(past.node.name);
        if (const Node* present = findRecord(m_model.snapshot().nodes, past.node.name)) {
            labels.insert(present->labels.begin(), present->labels.end());
        }
        const auto selecting = std::ranges::find_if(m_model.groups(), [&](const auto& each) {
            return !each->selector.empty() && matchesAll(requirementsOf(each->selector), labels);
        });
        group = selecting == m_model.groups().end() ? group : selecting->get();
        if (group && group->instanceTypes.size() == 1) {
            labels.emplace(label::instanceType, group->instanceTypes[0]);
        }
        past.group = group ? group->name : "";
        for (const std::string& key : past.group.empty() ? allPoolLabels() : Strings()) {
            past.group = past.group.empty() ? labelValue(labels, key) : past.group;
        }
        past.group = past.group.empty() ? "(group unknown)" : past.group;
    }

    static Quantity quantityOf(double value) {
        constexpr double largest = 1e15;
        return Quantity::fromMilli(std::llround(std::clamp(value, 0.0, largest) * 1000));
    }

    void readPods() {
        // One name may stand for several pods in turn, and only some versions export a UID.
        std::map<std::pair<std::string, std::string>, std::pair<Labels, std::vector<Resources>>> requests;
        for (const TimeSeries& each :
             series(fmt::format("sum by ({0}, node, resource) (max by ({0}, node, resource, container) {1})", byPod,
                                unfinished(R"(kube_pod_container_resource_requests{node!=""})")))) {
            auto& [labels, steps] = requests[{podKeyIn(each.labels), labelValue(each.labels, "node")}];
            labels = each.labels;
            steps.resize(m_steps);
            const std::string name = unspelled(labelValue(each.labels, "resource"));
            std::ranges::for_each(
                each.values, [&](const auto& one) { steps[positionOf(one.first)].set(name, quantityOf(one.second)); });
        }
        std::map<std::string, PastCluster::PastPod> known = describePods();
        std::ranges::for_each(requests, [&](const auto& each) { known.try_emplace(each.first.first); });
        std::map<std::string_view, int> namesakes;
        std::ranges::for_each(known, [&](const auto& each) { ++namesakes[before(each.first, " ")]; });
        for (const auto& [key, found] : requests) {
            const auto& [labels, steps] = found;
            for (const Resources& amounts : std::set(steps.begin(), steps.end())) {
                if (amounts.empty()) {
                    continue;
                }
                PastCluster::PastPod& past = m_past.pods.emplace_back(known[key.first]);
                std::ranges::transform(steps, std::back_inserter(past.exists),
                                       [&](const Resources& each) { return each == amounts; });
                past.sharesName = namesakes[before(key.first, " ")] > 1;
                identify(past.pod, labels, amounts);
                matchProfiles(past);
            }
        }
    }

    std::map<std::string, PastCluster::PastPod> describePods() {
        std::map<std::string, PastCluster::PastPod> known;
        for (const Measurement& each : peaks("kube_pod_labels")) {
            takeLabels(known[podKeyIn(each.labels)].pod.labels, each.labels, "label_");
        }
        for (const Measurement& each : peaks(R"(kube_pod_annotations{annotation_hub_jupyter_org_username!=""})")) {
            takeLabels(known[podKeyIn(each.labels)].pod.annotations, each.labels, "annotation_");
        }
        for (const Measurement& each : peaks(R"(kube_pod_info{created_by_kind=~"DaemonSet|Node"})")) {
            known[podKeyIn(each.labels)].pod.controller = Owner{labelValue(each.labels, "created_by_kind")};
        }
        for (const Measurement& each :
             peaks(R"(kube_pod_container_status_last_terminated_reason{reason="OOMKilled"})")) {
            known[podKeyIn(each.labels)].wasKilled |= each.value > 0;
        }
        for (const Measurement& each :
             peaks(R"(kube_pod_container_resource_limits{container="notebook",resource="memory"})")) {
            known[podKeyIn(each.labels)].memoryLimit = quantityOf(each.value).units();
        }
        return known;
    }

    std::string userLabelled(const std::string& escaped) const {
        if (const std::string* known = findLabel(m_users, escaped)) {
            return *known;
        }
        // Without its hash, such a name could be another user's.
        return contains(escaped, "--") ? escaped : userInSlug(escaped);
    }

    void identify(Pod& pod, const Labels& labels, const Resources& requests) const {
        if (const std::string* escaped = findLabel(pod.labels, hubUserKey)) {
            pod.annotations.emplace(hubUserKey, userLabelled(*escaped));
        }
        pod.name = labelValue(labels, "pod");
        pod.ns = labelValue(labels, "namespace");
        pod.uid = labelValue(labels, "uid");
        pod.nodeName = labelValue(labels, "node");
        pod.requirements.requests = requests;
        pod.holder = holderOf(pod);
        if (pod.holder.type == Holder::Type::Pod && userPodNamed(pod.name) == UserPod::Server) {
            const std::string slug(after(pod.name, "jupyter-"));
            const std::string* known = findLabel(m_users, slug);
            pod.holder = {Holder::Type::HubUser, known ? *known : userInSlug(slug)};
        }
        pod.userPod = userPodOf(pod);
    }

    /// By its requests, and by as much of each profile's selector as the node's labels can judge.
    void matchProfiles(PastCluster::PastPod& past) const {
        const auto hub = past.pod.userPod == UserPod::Server ? m_hubs.find(past.pod.ns) : m_hubs.end();
        const auto node = m_past.nodes.find(past.pod.nodeName);
        if (hub == m_hubs.end() || !hub->second || node == m_past.nodes.end()) {
            return;
        }
        int matches = 0;
        for (const ProfilePod& each : hub->second->profiles) {
            const bool isSelected = std::ranges::all_of(each.pod.requirements.nodeSelector, [&](const auto& wanted) {
                const std::string* value = findLabel(node->second.node.labels, wanted.first);
                return !value || *value == wanted.second;
            });
            if (isSelected && each.pod.requirements.requests == past.pod.requirements.requests) {
                appendUnique(past.profiles, each.profile);
                past.choices = ++matches == 1 ? each.choices : "";
            }
        }
    }

    void readUse() {
        const auto take = [this](std::map<std::string, PastCluster::Values>& into, const std::string& expression) {
            std::ranges::for_each(series(expression),
                                  [&](const TimeSeries& each) { into[pathIn(each.labels)] = valuesOf(each); });
        };
        const std::string load =
            byGpuHolder(R"((DCGM_FI_DEV_GPU_UTIL{GPU_I_ID=""} / 100 or DCGM_FI_PROF_GR_ENGINE_ACTIVE{GPU_I_ID!=""}))");
        take(m_past.use.gpuLoad, fmt::format("avg by (namespace, pod) ({})", load));
        take(m_past.use.gpusBusy, fmt::format("avg by (namespace, pod) ({} >= bool {})", load, quietGpuLoad));
        take(m_past.use.gpuMemory,
             fmt::format("sum by (namespace, pod) (max by (namespace, pod, UUID, GPU_I_ID) ({})) * {}",
                         byGpuHolder("max_over_time(DCGM_FI_DEV_FB_USED[5m])"), mebibyte));
        for (const auto& [into, metric] :
             {std::pair(&m_past.use.memory, "max_over_time(container_memory_working_set_bytes"),
              {&m_past.use.cores, "rate(container_cpu_usage_seconds_total"}}) {
            take(*into, fmt::format(R"(max by (namespace, pod) ({}{{container="notebook"}}[5m])))", metric));
        }
    }

    Prometheus& m_prometheus;
    const ClusterModel& m_model;
    const HubsSettings& m_hubs;
    Labels m_spellings;
    Labels m_users;
    std::size_t m_steps;
    PastCluster m_past;
    Result<void> m_outcome;
};

} // namespace

Result<PastCluster> readPastCluster(Prometheus& prometheus, Interval range, const ClusterModel& model,
                                    const HubsSettings& hubs) {
    return PastReader(prometheus, range, model, hubs).read();
}

} // namespace headroom
