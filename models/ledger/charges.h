#pragma once

#include "ledger/coverage.h"
#include "platforms/price_book.h"
#include <unordered_map>

namespace headroom {

/// Whom a part of one kind of node is charged to.
struct Payer {
    enum class Kind {
        Server,
        Dask,
        Placeholder,
        Other,
        Unseen,      ///< The rest of a node whose pods cannot all be seen.
        Idle,        ///< A node with only DaemonSet and static pods.
        Unrequested, ///< The rest of any other node.
    };

    Kind kind = Kind::Other;
    std::string ns;
    std::string name; ///< Of the hub user or the Dask cluster.
    std::string user; ///< Whom it is erased with.
    std::string profile;
    Labels labels;
    std::string group;
    Machine machine;

    /// With no profile, group or machine yet.
    static Payer of(const Pod& pod);
    bool isOfPods() const { return kind < Kind::Unseen; }
    /// The same, with nothing that names its user.
    Payer forgotten() const;
    auto operator<=>(const Payer&) const = default;
};

// These names are stored: never rename one.
inline constexpr auto payerKinds =
    enumNames<Payer::Kind>("server", "dask", "placeholder", "other", "unseen", "idle", "unrequested");
inline constexpr auto forgottenName = "(forgotten)";

/// Whether the label differs for each pod or revision of one workload. Such a label is not stored.
bool labelsOnePod(std::string_view key);
/// The value of this label, also where it is spelled as kube-state-metrics does. Null for none.
const std::string* findPodLabel(const Labels& labels, std::string_view key);
/// As kube-state-metrics spells a resource, or a label's key.
std::string metricSpelling(std::string_view key);

/// Hours of nodes and of physical GPUs. As a rate, how many of each are taken.
struct Hours {
    double node = 0;
    double gpu = 0;         ///< Held by pods.
    double measuredGpu = 0; ///< The part of those whose load is known.
    double busyGpu = 0;

    Hours& operator+=(const Hours& other);
    Hours operator*(double factor) const {
        return {node * factor, gpu * factor, measuredGpu * factor, busyGpu * factor};
    }
};

/// Divides nodes among their payers, one stretch of time after another.
class ChargeLog {
public:
    struct Tenant {
        std::size_t payer = 0;
        Hours rate;
    };

    /// The position under which it keeps this payer.
    std::size_t enter(const Payer& payer);
    void begin(Interval stretch);
    void charge(std::size_t payer, const Hours& rate);
    /// Charges one node for the last stretch. `rest` gets what the tenants leave. Those that ask for more than the node
    /// are scaled down.
    void addNode(const std::vector<Tenant>& tenants, std::size_t rest);
    void extendTo(Time end) { m_log.stretches.back().end = std::max(end, m_log.stretches.back().end); }

    const Observations<Payer, Hours>& observations() const { return m_log; }

private:
    Observations<Payer, Hours> m_log;
    std::unordered_multimap<std::size_t, std::size_t> m_positions; ///< By hash, which spares a copy of each payer.
    std::unordered_map<std::size_t, std::size_t> m_charged;        ///< Where the last stretch has each payer.
};

} // namespace headroom
