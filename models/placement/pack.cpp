#include "placement/pack.h"

#include <deque>
#include <numeric>

namespace headroom {
namespace {

// Far more than any kubelet runs.
constexpr std::int64_t mostPodsPerNode = 2000;

/// The most of these pods that a node's free resources allow, whatever the other rules say.
std::int64_t roomFor(const ClusterIndex& index, const Pod& pod, const NodeInfo& nodeInfo) {
    std::int64_t count = std::clamp<std::int64_t>(nodeInfo.free(resource::pods).units(), 0, mostPodsPerNode);
    for (const auto& [name, need] : pod.requirements.requests) {
        count = index.classServing(name, nodeInfo) ? count : std::min(count, nodeInfo.free(name).timesHolding(need));
    }
    return count;
}

bool isWithin(const Resources& spare, const Node& node) {
    return std::ranges::all_of(spare, [&](const auto& each) { return footprintOf(node, each.first) <= each.second; });
}

void spend(Resources& spare, const Node& node) {
    for (const auto& [name, amount] : footprintOf(node)) {
        if (spare.has(name)) {
            spare.set(name, spare[name] - amount);
        }
    }
}

/// Whether more pods in the cluster could lift all that keeps the pod off a node.
bool mayOpenUp(const Verdict& verdict) {
    return std::ranges::all_of(verdict.obstacles, [](const Obstacle& each) {
        return !each.certain || each.rule == Rule::Spread || each.rule == Rule::PodAffinity;
    });
}

bool dependsOnOthers(const Pod& pod) {
    return !pod.requirements.affinity.empty() || !pod.requirements.spread.empty();
}

/// Places the pods of one batch. They are alike, so a node that is closed to one is not tried for the next.
class BatchPacker {
public:
    BatchPacker(Simulation& simulation, const PodBatch& batch, GrowthLimits& limits)
        : m_simulation(simulation),
          m_batch(batch),
          m_limits(limits),
          m_existing(simulation.existingFor(*batch.pods[0])),
          m_next(batch.fitsNoNode && !dependsOnOthers(*batch.pods[0]) ? m_existing.size() : 0) {}

    /// Whether it placed any of those that had no node.
    bool run(std::vector<std::optional<NodeId>>& nodes) {
        const auto before = std::count(nodes.begin(), nodes.end(), std::nullopt);
        m_waiting = before;
        std::optional<Placement> placement;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const Pod& pod = *m_batch.pods[index];
            if (nodes[index]) {
                continue;
            }
            if (!placement || &placement->pod() != &pod || !pod.requirements.claims.empty()) {
                placement.emplace(m_simulation.placementOf(pod, *m_batch.pods[0]));
            }
            if (nodes[index] = place(*placement); nodes[index]) {
                --m_waiting;
            } else if (placement->general().admits()) {
                break;
            }
        }
        return m_waiting < before;
    }

private:
    struct Offer {
        const NodeInfo* fresh = nullptr;
        std::int64_t seats = 0;
    };

    std::optional<NodeId> place(const Placement& placement) {
        for (auto open = m_open.begin(); open != m_open.end();) {
            const NodeId id = *open;
            const Fit fit = tryNode(placement, id);
            if (fit == Fit::Yes) {
                return id;
            }
            open = fit == Fit::No ? m_open.erase(open) : std::next(open);
        }
        while (m_next < m_existing.size() + m_simulation.added().size() || grow(placement)) {
            const std::size_t next = m_next++;
            const NodeId id =
                next < m_existing.size() ? m_existing[next]->position : m_simulation.added()[next - m_existing.size()];
            const Fit fit = m_simulation.isClosed(id) ? Fit::No : tryNode(placement, id);
            if (fit != Fit::No) {
                m_open.push_front(id);
            }
            if (fit == Fit::Yes) {
                return id;
            }
            if (m_lastGrown == id) {
                break;
            }
        }
        return std::nullopt;
    }

    /// Yes where it placed the pod, and no where the node is closed to all of the batch.
    Fit tryNode(const Placement& placement, NodeId id) {
        const NodeInfo& nodeInfo = m_simulation.node(id);
        if (std::ranges::any_of(placement.pod().requirements.requests, [&](const auto& each) {
                return nodeInfo.free(each.first) < each.second &&
                       !m_simulation.index().classServing(each.first, nodeInfo);
            })) {
            return Fit::No;
        }
        const FreshVerdict verdict = m_simulation.filter(placement, id);
        if (verdict.admits()) {
            m_simulation.assume(placement, id, verdict.picked);
            return Fit::Yes;
        }
        return mayOpenUp(verdict) || !placement.general().admits() ? Fit::Unknown : Fit::No;
    }

    bool grow(const Placement& placement) {
        std::vector<NodeSource*> sources;
        for (NodeSource& source : m_limits.sources) {
            if (includes(m_batch.groups, source.group) && m_simulation.added().size() < mostNodes) {
                sources.push_back(&source);
            }
        }
        // The autoscaler keeps the zones of a group level.
        std::ranges::stable_sort(sources, {}, [this](const NodeSource* each) {
            return std::tuple(!each->isComing, std::ranges::find(m_batch.groups, each->group), each->added.size());
        });
        return std::ranges::any_of(sources, [&](NodeSource* each) { return growFrom(*each, placement); });
    }

    bool growFrom(NodeSource& source, const Placement& placement) {
        const Labels pinned = source.zone.empty() ? Labels() : Labels{{label::zone, source.zone}};
        std::vector<Offer> offers = offersOf(source, placement, pinned);
        std::erase_if(offers, [&](const Offer& each) {
            return !isWithin(source.spare, *each.fresh->node) ||
                   (source.isCapped && !source.isComing && !isWithin(m_limits.spare, *each.fresh->node));
        });
        if (source.sizesToFit) {
            std::ranges::stable_sort(offers, std::greater(),
                                     [this](const Offer& each) { return std::min(each.seats, m_waiting); });
        }
        for (const Offer& offer : offers) {
            if (const FreshVerdict verdict = placement.judgeFresh(*offer.fresh, pinned); verdict.admits()) {
                m_lastGrown = source.added.emplace_back(m_simulation.addNode(*offer.fresh, verdict.picked));
                charge(source, *offer.fresh->node);
                return true;
            }
        }
        return false;
    }

    void charge(const NodeSource& source, const Node& node) {
        for (NodeSource& each : m_limits.sources) {
            if (&each == &source || (source.sharesSpare && each.sharesSpare && each.group == source.group)) {
                spend(each.spare, node);
            }
        }
        if (source.isCapped) {
            spend(m_limits.spare, node);
        }
    }

    /// The templates that suit the batch. A pool has a thousand, so they are judged once.
    const std::vector<Offer>& offersOf(const NodeSource& source, const Placement& placement, const Labels& pinned) {
        const auto [known, isNew] = m_offers.try_emplace(&source);
        std::vector<Offer>& offers = known->second;
        for (const NodeInfo* fresh : isNew ? source.templates : std::vector<const NodeInfo*>()) {
            const std::int64_t seats = roomFor(m_simulation.index(), placement.pod(), *fresh);
            if (seats > 0 && fresh->shape->boots && mayOpenUp(placement.judgeFresh(*fresh, pinned))) {
                offers.push_back({fresh, seats});
            }
        }
        if (isNew && source.sizesToFit && !offers.empty()) {
            // A larger node is no use to pods that must keep apart.
            const NodeInfo& largest = *std::ranges::max(offers, {}, &Offer::seats).fresh;
            const std::int64_t most = podsPerNode(m_simulation.index(), placement.pod(), largest);
            std::ranges::for_each(offers, [&](Offer& each) { each.seats = std::min(each.seats, most); });
        }
        return offers;
    }

    Simulation& m_simulation;
    const PodBatch& m_batch;
    GrowthLimits& m_limits;
    const std::vector<const NodeInfo*>& m_existing;
    std::size_t m_next;        ///< How many nodes have been looked at.
    std::deque<NodeId> m_open; ///< Those of them that may take another pod.
    std::optional<NodeId> m_lastGrown;
    std::int64_t m_waiting = 0;
    std::map<const NodeSource*, std::vector<Offer>> m_offers;
};

} // namespace

Resources footprintOf(const Node& node) {
    Resources footprint = node.capacity;
    footprint.set(resource::nodes, Quantity::fromUnits(1));
    return footprint;
}

Quantity footprintOf(const Node& node, std::string_view name) {
    return name == resource::nodes ? Quantity::fromUnits(1) : node.capacity[name];
}

Packing pack(Simulation& simulation, const std::vector<PodBatch>& batches, GrowthLimits& limits) {
    Packing packing;
    std::ranges::transform(batches, std::back_inserter(packing),
                           [](const PodBatch& each) { return Packing::value_type(each.pods.size()); });
    std::vector<std::size_t> turns(batches.size());
    std::iota(turns.begin(), turns.end(), 0);
    std::erase_if(turns, [&](std::size_t turn) { return batches[turn].pods.empty(); });
    std::ranges::stable_sort(turns, std::greater(),
                             [&](std::size_t turn) { return batches[turn].pods[0]->requirements.priority; });

    for (bool hasPlaced = true; hasPlaced;) {
        hasPlaced = false;
        for (const std::size_t turn : turns) {
            hasPlaced = BatchPacker(simulation, batches[turn], limits).run(packing[turn]) || hasPlaced;
        }
        // A pod that seeks others, or spreads among them, gets another try once they are placed.
        std::erase_if(turns, [&](std::size_t turn) {
            return !dependsOnOthers(*batches[turn].pods[0]) || !includes(packing[turn], std::nullopt);
        });
    }
    return packing;
}

std::int64_t podsPerNode(const ClusterIndex& index, const Pod& pod, const NodeInfo& nodeInfo) {
    Simulation simulation(index, nodeInfo);
    GrowthLimits none;
    const std::vector copies(roomFor(index, pod, simulation.node(simulation.added()[0])), &pod);
    return std::ranges::count(pack(simulation, {{copies}}, none)[0], std::optional(simulation.added()[0]));
}

} // namespace headroom
