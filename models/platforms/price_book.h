#pragma once

#include "platforms/catalogue.h"

#include <map>

namespace headroom {

inline constexpr double hoursPerMonth = 730;

/// US dollars for an hour of one node, by instance type.
struct Prices {
    std::map<std::string, double, std::less<>> onDemand;
    std::map<std::string, double, std::less<>> spot;

    bool operator==(const Prices&) const = default;
};

struct NodePrice {
    double usdPerHour = 0;
    bool isUpperBound = false;     ///< A spot node is counted at its on-demand price, which is the most that it costs.
    std::optional<Cloud> listedBy; ///< Absent for the user's own price.
};

/// All that a node's price depends on.
struct Machine {
    std::string type;
    bool isSpot = false;
    bool hasGpus = false;

    static Machine of(const Node& node);
    auto operator<=>(const Machine&) const = default;
};

/// The user's own prices first, then the catalogue's. A type with attached GPUs has no list price, as that would leave
/// out most of the bill.
class PriceBook {
public:
    explicit PriceBook(const Prices& own);

    std::optional<NodePrice> of(const Machine& machine) const;
    std::optional<NodePrice> of(const Node& node) const { return of(Machine::of(node)); }
    /// `isSpotGroup` counts where the shape's labels do not tell.
    std::optional<NodePrice> of(const NodeShape& shape, bool isSpotGroup = false) const;

private:
    Prices m_own; ///< By type in lower case.
};

} // namespace headroom
