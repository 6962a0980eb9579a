#include "diagnosis/cohorts.h"

#include "core/overloaded.h"
#include "core/parallel.h"
#include "diagnosis/diagnoser.h"
#include "diagnosis/growth_limits.h"
#include "platforms/platform.h"

#include <thread>

namespace headroom {
namespace {

using Seat = Cohort::Seat;

constexpr std::size_t verdictsWorthAThread = 50'000;
constexpr std::size_t mostThreads = 4;

bool fitsNow(const Cohort& cohort) {
    // The scheduler already keeps room for a nominated pod.
    return holdsAny<evidence::Fits, evidence::AwaitingScheduler, evidence::RefusedThoughItFits>(
               cohort.diagnosis.evidence) &&
           cohort.pods[0]->nominatedNode.empty();
}

bool isAtALimit(const Diagnosis& diagnosis) {
    return holdsAny<evidence::AtMaxSize, evidence::AtPoolLimit>(diagnosis.evidence);
}

/// The groups that may grow for the pod. There are none where it is not known what a node of one of them holds.
Strings growingGroups(const Diagnosis& diagnosis) {
    Strings groups;
    for (const GroupVerdict& group : diagnosis.groups) {
        if (group.checks.contains(Check::Growth) && group.checks.at(Check::Growth) != Fit::No) {
            if (group.perNode.value_or(0) == 0) {
                return {};
            }
            groups.insert(group.name == diagnosis.meantFor ? groups.begin() : groups.end(), group.name);
        }
    }
    const bool awaitsGrowth = diagnosis.cause() == Cause::ScalingUp || diagnosis.cause() == Cause::Unknown;
    return awaitsGrowth && includes(groups, diagnosis.meantFor) && diagnosis.fitsNodes.empty() ? groups : Strings();
}

class CohortPacker {
public:
    CohortPacker(const ClusterModel& model, std::vector<Cohort> cohorts, const ContextOf& contextOf)
        : m_model(model),
          m_contextOf(contextOf),
          m_cohorts(std::move(cohorts)),
          m_simulation(model.index()),
          m_limits(model, GroupLimits::Scope::SpareAndComing),
          m_unlimited(model, GroupLimits::Scope::Unlimited) {}

    Cohorts run() {
        diagnoseFrom(0, nullptr);
        seatOnExistingNodes();
        preempt();
        seat(Seat::NewNode, m_limits, [](const Cohort& each) {
            const Strings groups = growingGroups(each.diagnosis);
            return groups.empty() ? std::nullopt : std::optional(groups);
        });
        std::map<NodeId, AddedNode> newNodes;
        for (const NodeSource& source : m_limits.sources) {
            std::ranges::for_each(source.added,
                                  [&](NodeId id) { newNodes[id] = {source.group, *m_simulation.node(id).shape}; });
        }
        // What users need is counted without the placeholders, which would give way to them.
        countPastLimits(false);
        countPastLimits(true);
        return {std::move(m_cohorts), std::move(newNodes)};
    }

private:
    /// The groups that may grow for a cohort. Absent where it takes no part.
    using GroupsFor = std::function<std::optional<Strings>(const Cohort&)>;

    void diagnoseFrom(std::size_t first, const PodsAhead* ahead) {
        const std::size_t count = m_cohorts.size() - first;
        const std::size_t worthwhile = count * m_model.index().nodeInfos().size() / verdictsWorthAThread;
        shareOut(count, std::min<std::size_t>({worthwhile, std::thread::hardware_concurrency(), mostThreads}),
                 [&](Turns& turns) {
                     Diagnoser diagnoser(m_model);
                     while (const auto turn = turns.take()) {
                         Cohort& cohort = m_cohorts[first + *turn];
                         PodContext context = m_contextOf(cohort);
                         context.ahead = ahead;
                         cohort.diagnosis = diagnoser.diagnose(*cohort.pods[0], context);
                         if (ahead && context.exists && checkOf(cohort.diagnosis.cause()) != Check::Growth) {
                             cohort.diagnosis.gaps.emplace_back(gap::AfterOthers());
                         }
                     }
                 });
    }

    void seat(Seat kind, GrowthLimits& limits, const GroupsFor& groupsFor) {
        std::vector<PodBatch> batches;
        std::vector<Cohort*> owners;
        for (Cohort& cohort : m_cohorts) {
            if (const auto groups = cohort.seat == Seat::Uncounted ? groupsFor(cohort) : std::nullopt) {
                batches.push_back({cohort.pods, *groups, kind != Seat::ExistingNode});
                owners.push_back(&cohort);
            }
        }
        const Packing packing = pack(m_simulation, batches, limits);
        std::vector<Cohort> leftOver;
        for (std::size_t index = 0; index < owners.size(); ++index) {
            Cohort& cohort = *owners[index];
            Cohort rest{{}, cohort.origin};
            cohort.seat = kind;
            cohort.pods.clear();
            for (std::size_t pod = 0; pod < packing[index].size(); ++pod) {
                (packing[index][pod] ? cohort : rest).pods.push_back(batches[index].pods[pod]);
                if (const auto node = packing[index][pod]) {
                    cohort.nodes.push_back(*node);
                }
                cohort.onExisting +=
                    packing[index][pod] && packing[index][pod] < m_model.index().nodeInfos().size() ? 1 : 0;
            }
            if (!rest.pods.empty()) {
                leftOver.push_back(std::move(rest));
            }
        }
        std::erase_if(m_cohorts, [](const Cohort& each) { return each.pods.empty(); });
        const std::size_t first = m_cohorts.size();
        std::ranges::move(leftOver, std::back_inserter(m_cohorts));
        const PodsAhead ahead{m_simulation, m_limits, kind != Seat::ExistingNode};
        diagnoseFrom(first, &ahead);
    }

    void seatOnExistingNodes() {
        seat(Seat::ExistingNode, m_limits,
             [](const Cohort& each) { return fitsNow(each) ? std::optional(Strings()) : std::nullopt; });
    }

    void preempt() {
        const auto wouldPreempt = [](const Cohort& each) {
            return holdsAny<evidence::WouldPreempt>(each.diagnosis.evidence) ? std::optional(Strings()) : std::nullopt;
        };
        for (const Cohort& cohort : m_cohorts) {
            const Pod& pod = *cohort.pods[0];
            for (const NodeInfo* nodeInfo :
                 wouldPreempt(cohort) ? m_simulation.existingFor(pod) : std::vector<const NodeInfo*>()) {
                if (nodeInfo->lowestPriority < pod.requirements.priority) {
                    m_simulation.evict(nodeInfo->position, [&](const Pod& other) {
                        return other.requirements.priority < pod.requirements.priority;
                    });
                }
            }
        }
        seat(Seat::ExistingNode, m_limits, wouldPreempt);
    }

    void countPastLimits(bool ofPlaceholders) {
        const auto takesPart = [&](const Cohort& each) {
            return isAtALimit(each.diagnosis) &&
                   (each.pods[0]->holder.type == Holder::Type::Placeholder) == ofPlaceholders;
        };
        seat(Seat::PastALimit, m_unlimited, [&](const Cohort& each) {
            const bool isCountable = takesPart(each) && each.diagnosis.meantGroup()->perNode > 0;
            return isCountable ? std::optional(Strings{each.diagnosis.meantFor}) : std::nullopt;
        });
        std::map<std::string, evidence::Backlog> backlogs;
        for (const Cohort& cohort : m_cohorts) {
            if (isAtALimit(cohort.diagnosis) && (ofPlaceholders || takesPart(cohort))) {
                evidence::Backlog& backlog =
                    backlogs.try_emplace(cohort.diagnosis.meantFor, evidence::Backlog{0}).first->second;
                backlog.pods += std::ssize(cohort.pods);
                backlog.nodes = cohort.seat == Seat::PastALimit ? backlog.nodes : std::nullopt;
            }
        }
        for (Cohort& cohort : m_cohorts) {
            if (takesPart(cohort) && backlogs.at(cohort.diagnosis.meantFor).pods > 1) {
                setCounts(cohort.diagnosis, backlogs.at(cohort.diagnosis.meantFor));
            }
        }
    }

    void setCounts(Diagnosis& diagnosis, evidence::Backlog backlog) const {
        const GroupInfo& group = *m_model.group(diagnosis.meantFor);
        int nodes = 0;
        int mostInAZone = 0;
        for (const NodeSource& source : m_unlimited.sources) {
            const int added = source.group == group.name ? static_cast<int>(source.added.size()) : 0;
            nodes += added;
            mostInAZone = std::max(mostInAZone, source.zone.empty() ? 0 : added);
        }
        backlog.nodes = backlog.nodes ? std::optional<std::int64_t>(std::max(nodes, 1)) : std::nullopt;
        backlog.perNode = diagnosis.meantGroup()->perNode.value_or(0);
        if (auto* full = std::get_if<evidence::AtMaxSize>(&diagnosis.evidence)) {
            full->backlog = backlog;
            // A maximum that is not one total is shared out evenly among a group's zones.
            const bool isOneTotal = group.max && !hasBoundsPerZone(group);
            const auto zones = static_cast<int>(std::max<std::size_t>(group.units.size(), 1));
            const bool isUneven = mostInAZone > (nodes + zones - 1) / zones && !isOneTotal;
            const int more = isUneven ? mostInAZone * zones : nodes;
            std::get<fix::SetBounds>(diagnosis.fix).max += std::max(more, 1) - 1;
        } else if (nodes > 0) {
            std::get<evidence::AtPoolLimit>(diagnosis.evidence).backlog = backlog;
            const PodsAhead within{m_simulation, m_limits};
            const PodsAhead past{m_simulation, m_unlimited};
            Resources needed = poolUsage(group, &within);
            needed += poolUsage(group, &past);
            needed -= group.pool->used;
            std::get<fix::SetLimits>(diagnosis.fix).limits.raiseTo(limitsFor(*group.pool, needed));
        }
    }

    const ClusterModel& m_model;
    const ContextOf& m_contextOf;
    std::vector<Cohort> m_cohorts;
    Simulation m_simulation;
    GroupLimits m_limits;
    GroupLimits m_unlimited;
};

} // namespace

Cohorts diagnoseTogether(const ClusterModel& model, std::vector<Cohort> cohorts, const ContextOf& contextOf) {
    return cohorts.empty() ? Cohorts() : CohortPacker(model, std::move(cohorts), contextOf).run();
}

} // namespace headroom
