#pragma once

#include "analysis/analysis.h"
#include "formats/json.h"

namespace headroom::test {

Json yaml(std::string_view text);

/// Builds a dump, and reads it with the product's own reader. Its "now" is 2026-03-02T12:00:00Z.
/// Each `patch` is YAML that is merged over the object.
class Cluster {
public:
    Cluster& add(std::string_view object);
    /// An EKS node of a day's age: m5.xlarge in zone a, with 4 cpu, 16Gi and 110 pods.
    Cluster& node(const std::string& name, const std::string& group, std::string_view patch = "{}");
    /// A g4dn.xlarge whose capacity and allocatable also hold `devices`.
    Cluster& gpuNode(const std::string& name, const std::string& group, std::string_view devices,
                     std::string_view patch = "{}");
    Cluster& running(const std::string& name, const std::string& nodeName, std::string_view requests,
                     std::string_view patch = "{}");
    /// Pod hub/NAME, which the scheduler has refused for six minutes.
    Cluster& pending(const std::string& name, std::string_view requests, std::string_view patch = "{}");
    Cluster& daemonSet(const std::string& name, std::string_view requests, std::string_view specPatch = "{}");
    /// An entry of the Cluster Autoscaler's status, with `size` nodes asked for and ready.
    Cluster& scaled(const std::string& group, int size, int max, std::string_view patch = "{}");
    /// A ready NodePool of these instance types, with its EC2NodeClass.
    Cluster& pool(const std::string& name, std::string_view types, std::string_view poolPatch = "{}",
                  std::string_view classPatch = "{}");
    Cluster& event(const std::string& kind, const std::string& name, const std::string& reason,
                   const std::string& message, std::string_view patch = "{}");
    Cluster& claim(const std::string& name, const std::string& zone, std::string_view patch = "{}");
    Cluster& forbid(const std::string& resource);
    Cluster& status(std::string_view patch);

    std::string text() const;
    std::shared_ptr<const ClusterSnapshot> snapshot() const;
    Analysis analyse(GroupHints hints = {}) const { return {snapshot(), std::move(hints)}; }
    /// Of the most urgent problem.
    Diagnosis diagnose(GroupHints hints = {}) const;
    Diagnosis tryManifest(std::string_view manifest) const;

private:
    Cluster& addPatched(Json object, std::string_view patch);

    Json m_items = Json::array();
    Json m_status;
    Json m_sources = Json::object();
};

/// The name that EKS gives to a group's scaling group.
std::string unitName(const std::string& group);

} // namespace headroom::test
