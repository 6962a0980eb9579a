#include "groups/providers.h"

#include <QRegularExpression>

#include <array>

namespace headroom {
namespace {

// In order of precedence: eksctl also labels its managed groups, and Karpenter on AKS also sets an agent pool.
constexpr std::array<std::pair<Provider, std::string_view>, 8> poolLabels{{
    {Provider::Karpenter, label::nodePool},
    {Provider::Eks, "eks.amazonaws.com/nodegroup"},
    {Provider::Eksctl, "alpha.eksctl.io/nodegroup-name"},
    {Provider::Kops, "kops.k8s.io/instancegroup"},
    {Provider::Gke, "cloud.google.com/gke-nodepool"},
    {Provider::Aks, "kubernetes.azure.com/agentpool"},
    {Provider::Aks, "agentpool"},
    {Provider::DigitalOcean, "doks.digitalocean.com/node-pool"},
}};

std::string captured(const QRegularExpression& pattern, const std::string& text) {
    return pattern.match(QString::fromStdString(text)).captured(1).toStdString();
}

} // namespace

std::string gkeStem(const std::string& name) {
    static const QRegularExpression pattern(QStringLiteral("(?:^|/)(gk[e3]-[^/]+)-[0-9a-f]{8}-[a-z0-9]{3,4}$"));
    return captured(pattern, name);
}

std::string_view poolLabel(Provider provider) {
    const auto* entry = std::ranges::find(poolLabels, provider, &std::pair<Provider, std::string_view>::first);
    return entry == poolLabels.end() ? "" : entry->second;
}

Strings allPoolLabels() {
    Strings keys;
    for (const auto& [provider, key] : poolLabels) {
        keys.emplace_back(key);
    }
    return keys;
}

GroupNamer::GroupNamer(const ClusterSnapshot& snapshot, const std::vector<ScalingUnit>& units,
                       const GroupTemplates& known, std::string customLabel)
    : m_snapshot(snapshot), m_units(units), m_known(known), m_customLabel(std::move(customLabel)) {
    if (std::ranges::any_of(units, [](const ScalingUnit& unit) { return !gkeStem(unit.name).empty(); })) {
        learnGkeNames();
    }
}

void GroupNamer::learnGkeNames() {
    const std::string_view key = poolLabel(Provider::Gke);
    for (const auto& node : m_snapshot.nodes) {
        const std::string pool = labelValue(node->labels, key);
        if (const std::string stem = gkeStem(node->name); !pool.empty() && !stem.empty()) {
            m_gkePools[stem] = pool;
        }
    }
    for (const auto& [stem, pool] : m_gkePools) {
        for (std::size_t length = pool.size(); length > 0; --length) {
            if (stem.ends_with("-" + pool.substr(0, length))) {
                m_gkePrefixes.insert(stem.substr(0, stem.size() - length));
                break;
            }
        }
    }
    for (const GroupTemplate& known : m_known) {
        m_gkeCandidates.insert(known.name);
    }
    for (const auto& pod : m_snapshot.pods) {
        if (const std::string* pool = findLabel(pod->requirements.nodeSelector, key)) {
            m_gkeCandidates.insert(*pool);
        }
    }
}

GroupId GroupNamer::gkePool(const std::string& instanceGroup) const {
    const std::string stem = gkeStem(instanceGroup);
    if (const auto seen = m_gkePools.find(stem); seen != m_gkePools.end()) {
        return {Provider::Gke, seen->second};
    }
    const bool mayBeCut = stem.size() > longestWholeGkeStem;
    std::string tail;
    for (const std::string& prefix : m_gkePrefixes) {
        tail = stem.starts_with(prefix) ? stem.substr(prefix.size()) : tail;
    }
    if (!tail.empty() && !mayBeCut) {
        return {Provider::Gke, tail};
    }
    // The longest ending of the stem that is, or starts, a name that somebody uses.
    for (std::string_view ending = tail.empty() ? after(stem, "-") : tail; !ending.empty();
         ending = tail.empty() ? after(ending, "-") : "") {
        const auto named = [&](const std::string& name) {
            return mayBeCut ? name.starts_with(ending) : name == ending;
        };
        if (std::ranges::count_if(m_gkeCandidates, named) == 1) {
            return {Provider::Gke, *std::ranges::find_if(m_gkeCandidates, named)};
        }
    }
    return {Provider::Gke, tail.empty() ? std::string(after(stem, "-")) : tail, true};
}

std::string GroupNamer::machineGroupOf(const Node& node) const {
    std::string owner = labelValue(node.annotations, "cluster.x-k8s.io/owner-name");
    if (owner.empty() || labelValue(node.annotations, "cluster.x-k8s.io/owner-kind") != "MachineSet") {
        return owner;
    }
    const auto set = std::ranges::find(m_snapshot.machineSets, owner, &MachineGroup::name);
    if (set != m_snapshot.machineSets.end()) {
        return (*set)->controller.value_or(Owner{"", owner}).name;
    }
    // The objects live in a management cluster. A MachineDeployment names its sets with a suffix.
    const std::string deployment = owner.substr(0, owner.rfind('-'));
    const bool scaledAlone =
        std::ranges::any_of(m_units, [&](const ScalingUnit& unit) { return unit.name.ends_with("/" + owner); });
    return scaledAlone ? owner : deployment;
}

GroupId GroupNamer::of(const Node& node) const {
    for (const auto& [provider, key] : poolLabels) {
        if (const std::string* name = findLabel(node.labels, key); name && !name->empty()) {
            return {provider, *name};
        }
    }
    if (std::string name = machineGroupOf(node); !name.empty()) {
        return {Provider::ClusterApi, std::move(name)};
    }
    const std::string custom = labelValue(node.labels, m_customLabel);
    return custom.empty() ? GroupId{Provider::None, "ungrouped"} : GroupId{Provider::Custom, custom};
}

GroupId GroupNamer::of(const ScalingUnit& unit) const {
    static const std::array<std::pair<Provider, QRegularExpression>, 5> patterns{{
        {Provider::Eks, QRegularExpression(QStringLiteral("^eks-(.+)-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"))},
        {Provider::Eksctl, QRegularExpression(QStringLiteral("^eksctl-.+?-nodegroup-(.+)-NodeGroup-\\w+$"))},
        {Provider::Aks, QRegularExpression(QStringLiteral("^aks-([a-z0-9]+)-\\d+-vms+$"))},
        {Provider::ClusterApi, QRegularExpression(QStringLiteral("^Machine(?:Deployment|Set|Pool)/[^/]+/(.+)$"))},
        {Provider::Kops, QRegularExpression(QStringLiteral("^([a-z0-9-]+)(\\.[a-z0-9-]+){2,}$"))},
    }};
    for (const GroupTemplate& known : m_known) {
        if (includes(known.unitNames, unit.name)) {
            return {known.provider, known.name};
        }
    }
    if (!gkeStem(unit.name).empty()) {
        return gkePool(unit.name);
    }
    for (const auto& [provider, pattern] : patterns) {
        if (std::string name = captured(pattern, unit.name); !name.empty()) {
            return {provider, std::move(name)};
        }
    }
    return matchByNodes(unit);
}

GroupId GroupNamer::matchByNodes(const ScalingUnit& unit) const {
    const std::string tail = unit.name.substr(unit.name.rfind('/') + 1);
    std::optional<GroupId> named;
    for (const auto& node : m_snapshot.nodes) {
        GroupId id = of(*node);
        if (labelValue(node->labels, "doks.digitalocean.com/node-pool-id") == unit.name) {
            return id;
        }
        // Windows pools on AKS, kops on GCE and most hand-made scaling groups have the group's name in their own.
        const bool isInName = (id.provider == Provider::Aks && tail == "aks" + id.name) ||
                              ((id.provider == Provider::Kops || id.provider == Provider::Custom) &&
                               contains("-" + tail + "-", "-" + id.name + "-"));
        if (isInName && (!named || id.name.size() > named->name.size())) {
            named = std::move(id);
        }
    }
    return named.value_or(GroupId{Provider::Autoscaler, tail});
}

} // namespace headroom
