#include "analysis/cost/pricing.h"

#include "analysis/cost/pod_shares.h"
#include "diagnosis/what_if.h"
#include "platforms/pod_share.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr double highestPrice = 100'000;

/// As in NOTICE.md.
PriceList listOf(Cloud cloud) {
    switch (cloud) {
    case Cloud::Aws: return {"aws", "us-east-1", "2026-07-20"};
    case Cloud::Gcp: return {"gcp", "us-central1", "2026-07-30"};
    case Cloud::Azure: break;
    }
    return {"azure", "eastus", "2026-06-18"};
}

} // namespace

Cost& Cost::operator+=(const Cost& other) {
    usd += other.usd;
    priced += other.priced;
    unpriced += other.unpriced;
    isOverstated = isOverstated || other.isOverstated;
    return *this;
}

Pricing::Pricing(const Analysis& analysis) {
    const PriceBook& book = analysis.model.prices();
    const PodShares shares(analysis);
    m_pods.reserve(analysis.snapshot().pods.size());
    for (const NodeInfo& nodeInfo : analysis.model.index().nodeInfos()) {
        const Cost price = priceOf(*nodeInfo.node, book);
        if (!price.known()) {
            ++m_unpricedNodes;
            const std::string type = nodeInfo.node->instanceType();
            appendUnique(m_unpricedTypes, type.empty() ? "no instance type" : type);
            continue;
        }
        m_nodes[nodeInfo.node] = price;
        double taken = 0;
        for (const Pod* pod : nodeInfo.pods) {
            taken += (m_pods[pod] = price).usd = shares.of(*pod, nodeInfo).node;
        }
        for (const Pod* pod : nodeInfo.pods) {
            m_pods[pod].usd *= price.usd / std::max(taken, 1.0);
        }
    }
}

Cost Pricing::priceOf(const Node& node, const PriceBook& book) {
    const auto price = book.of(node);
    if (!price) {
        return Cost::of(std::nullopt);
    }
    const PriceList list = price->listedBy ? listOf(*price->listedBy) : PriceList();
    count(list);
    if (const std::string region = labelValue(node.labels, label::region);
        price->listedBy && !region.empty() && region != list.region) {
        appendUnique(m_otherRegions, region);
    }
    m_spotNodes += price->isUpperBound ? 1 : 0;
    return {.usd = price->usdPerHour, .priced = 1, .isOverstated = price->isUpperBound};
}

void Pricing::count(PriceList list) {
    const auto known = std::ranges::find(m_lists, list.cloud, &PriceList::cloud);
    ++(known == m_lists.end() ? m_lists.emplace_back(std::move(list)) : *known).nodes;
}

Cost Pricing::of(const Node& node) const {
    const auto found = m_nodes.find(&node);
    return found == m_nodes.end() ? Cost::of(std::nullopt) : found->second;
}

Cost Pricing::of(const Pod& pod) const {
    const auto found = m_pods.find(&pod);
    return found == m_pods.end() ? Cost::of(std::nullopt) : found->second;
}

Strings Pricing::notes() const {
    static const Labels titles{{"aws", "AWS"}, {"gcp", "Google Cloud"}, {"azure", "Azure"}};
    Strings notes;
    for (const PriceList& list : m_lists) {
        const std::string nodes = counted(list.nodes, "node");
        notes.push_back(list.cloud.empty() ? fmt::format("{} at your own prices.", nodes)
                                           : fmt::format("{} at {} on-demand list prices for {}, of {}.", nodes,
                                                         titles.at(list.cloud), list.region, list.date));
    }
    if (m_spotNodes > 0) {
        notes.push_back(fmt::format(
            "That overstates {}, so each figure that includes one is an upper bound until you give a spot price.",
            counted(m_spotNodes, "spot node")));
    }
    if (!m_otherRegions.empty()) {
        notes.push_back(fmt::format("This cluster runs in {}, where prices may differ.", listed(m_otherRegions)));
    }
    if (m_unpricedNodes > 0) {
        notes.push_back(
            fmt::format("No price is known for {} ({}).", counted(m_unpricedNodes, "node"), listed(m_unpricedTypes)));
    }
    return notes;
}

std::optional<NodePrice> podPrice(const Pod& pod, const Analysis& analysis) {
    const auto times = [](std::optional<NodePrice> price, double share) {
        return price ? std::optional(NodePrice{price->usdPerHour * share, price->isUpperBound, price->listedBy})
                     : price;
    };
    if (const NodeInfo* host = analysis.model.index().nodeInfo(pod.nodeName)) {
        return times(analysis.model.prices().of(*host->node),
                     podShare(pod.requirements.requests, *host->node, host->system));
    }
    const Diagnosis diagnosis = whatIf(analysis.model, pod, 1, false);
    const GroupVerdict* verdict = diagnosis.meantGroup();
    return verdict && verdict->perNode > 0 ? times(verdict->price, verdict->share) : std::nullopt;
}

std::optional<NodePrice> workerPrice(const DaskLayout& layout, const Analysis& analysis) {
    for (const WorkerUnit& unit : layout.units) {
        const Pod* pod = unit.pod() || !unit.deployment ? unit.pod() : &unit.deployment->pod;
        if (pod && (layout.gateway || unit.workerGroup == layout.defaultGroup())) {
            return podPrice(*pod, analysis);
        }
    }
    return std::nullopt;
}

std::string priceText(double usd, bool isUpperBound) {
    return fmt::format("{}${:.{}f}", isUpperBound ? "≤ " : "", usd, usd < 0.1 ? 3 : 2);
}

std::optional<double> parsePrice(std::string_view text) {
    text = trimmed(text);
    const auto price = parseDecimal(text.starts_with('$') ? text.substr(1) : text);
    return price && *price >= 0 && *price <= highestPrice ? price : std::nullopt;
}

} // namespace headroom
