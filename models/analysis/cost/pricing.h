#pragma once

#include "analysis/analysis.h"
#include "platforms/price_book.h"

namespace headroom {

/// US dollars an hour, added up over nodes or pods of which some may have no price.
struct Cost {
    double usd = 0;
    std::int64_t priced = 0;
    std::int64_t unpriced = 0;
    bool isOverstated = false; ///< A spot node is counted at its on-demand price, which is the most that it costs.

    /// Absent where nothing of it has a price.
    std::optional<double> known() const { return unpriced > 0 && priced == 0 ? std::nullopt : std::optional(usd); }
    bool isPartial() const { return unpriced > 0 && priced > 0; }
    Cost& operator+=(const Cost& other);

    static Cost of(std::optional<double> amount) { return amount ? Cost{*amount, 1, 0} : Cost{0, 0, 1}; }
};

/// Where some nodes' prices come from.
struct PriceList {
    std::string cloud; ///< "aws", "gcp" or "azure". Empty for the user's own prices, which have no region or date.
    std::string region;
    std::string date;
    std::int64_t nodes = 0;
};

/// The price of each node, and each pod's share of it.
class Pricing {
public:
    explicit Pricing(const Analysis& analysis);

    Cost of(const Node& node) const;
    /// For a pod that has a node. DaemonSet and static pods are charged nothing.
    Cost of(const Pod& pod) const;

    const std::vector<PriceList>& lists() const { return m_lists; }
    /// What the prices are, and where they may be wrong, as sentences.
    Strings notes() const;

private:
    Cost priceOf(const Node& node, const PriceBook& book);
    void count(PriceList list);

    std::unordered_map<const Node*, Cost> m_nodes;
    std::unordered_map<const Pod*, Cost> m_pods;
    std::vector<PriceList> m_lists;
    std::int64_t m_spotNodes = 0;
    std::int64_t m_unpricedNodes = 0;
    Strings m_unpricedTypes;
    Strings m_otherRegions;
};

/// What such a pod pays for an hour: on its node or, if it has none, on the group that it would land on.
std::optional<NodePrice> podPrice(const Pod& pod, const Analysis& analysis);
/// The same for a worker of the cluster. Absent where it has none to go by.
std::optional<NodePrice> workerPrice(const DaskLayout& layout, const Analysis& analysis);

/// "$0.063", with as many digits as a small price needs.
std::string priceText(double usd, bool isUpperBound = false);
/// Reads a price such as "0.25" or "$0.25".
std::optional<double> parsePrice(std::string_view text);

} // namespace headroom
