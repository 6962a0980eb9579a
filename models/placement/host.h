#pragma once

#include "core/cluster_snapshot.h"
#include "core/node_group.h"
#include "placement/verdict.h"

#include <unordered_map>

namespace headroom {

/// A node with its pods: one that exists, or a fresh one that a group could start.
struct Host {
    const Node* node = nullptr;
    std::vector<const Pod*> pods;
    std::vector<const Pod*> nominated; ///< Pending pods that preemption is making room for here.
    Resources requested;               ///< With one `pods` for each pod.
    Resources system;                  ///< The part of `requested` that DaemonSet and static pods take.
    const NodeShape* shape = nullptr;  ///< Set for a fresh node alone.
    const OpenLabels* open = nullptr;

    void add(const Pod& pod, bool isSystem);
    bool isFresh() const { return shape != nullptr; }
    Quantity free(std::string_view name) const { return node->allocatable[name] - requested[name]; }
    /// What it would have with nothing on it but system pods.
    Quantity room(std::string_view name) const { return node->allocatable[name] - system[name]; }
};

/// A host's labels, with the values that were picked for those that are open.
class Site {
public:
    explicit Site(const Host& host, const Labels* picked = nullptr) : m_host(host), m_picked(picked) {}

    const Host& host() const { return m_host; }
    const std::string* label(std::string_view key) const;
    bool isUnknown(std::string_view key) const;

    Fit matches(const Requirement& requirement) const;
    Fit matches(const Requirements& requirements) const;
    Fit matches(const NodeAffinity& affinity) const;
    /// The pod's node selector and required node affinity.
    Fit isSelectedBy(const Demands& demands) const;

private:
    const Requirements* openChoice(std::string_view key) const;

    const Host& m_host;
    const Labels* m_picked;
};

/// A snapshot's pods, sorted onto its nodes. The snapshot must outlive it.
class ClusterIndex {
public:
    explicit ClusterIndex(const ClusterSnapshot& snapshot);

    const ClusterSnapshot& snapshot() const { return *m_snapshot; }
    const std::vector<Host>& hosts() const { return m_hosts; }
    const Host* host(std::string_view nodeName) const;
    /// Placed pods that have a required anti-affinity.
    const std::vector<std::pair<const Pod*, const Host*>>& repellers() const { return m_repellers; }
    std::vector<const VolumeAttachment*> attachmentsOf(std::string_view nodeName) const;

private:
    const ClusterSnapshot* m_snapshot;
    std::vector<Host> m_hosts;
    std::unordered_map<std::string_view, std::size_t> m_byName;
    std::vector<std::pair<const Pod*, const Host*>> m_repellers;
    std::unordered_multimap<std::string_view, const VolumeAttachment*> m_attachments;
};

/// The values of an open label that are worth trying: those that it lists, else those of `wanted` that it accepts.
Strings valuesFor(const Requirements& choice, const Strings& wanted);

} // namespace headroom
