#include "planning/rehearsal.h"

#include "diagnosis/cohorts.h"
#include "diagnosis/findings/quota.h"
#include "diagnosis/what_if.h"
#include "placement/like_pods.h"
#include "planning/empty_cluster.h"
#include "planning/homes.h"

#include <deque>

namespace headroom {
namespace {

constexpr std::size_t mostAlternatives = 8;
// Karpenter closes a batch of pods after so long with no new one.
constexpr Seconds batchIdle{1};
constexpr double rounding = 1e-6;

enum class Admission { Judged, Waived };

/// Whose the pods of a cohort are.
struct Party {
    enum class Role { Waiting, Server, Scheduler, Worker };
    Role role = Role::Waiting;
    std::size_t profile = 0;
};

class Rehearser {
public:
    Rehearser(const ClusterModel& model, const RecentStarts& recent, const ClassPlan& plan, Admission admission)
        : m_model(model),
          m_snapshot(model.snapshot()),
          m_recent(recent),
          m_plan(plan),
          m_admission(admission),
          m_homes(Homes::of(plan, m_snapshot)),
          m_seats(plan.attendance.size()) {}

    Rehearsal run() {
        addWaiting();
        addClass();
        const Cohorts packed = diagnoseTogether(m_model, std::move(m_cohorts), [this](const Cohort& each) {
            return PodContext{.needsAdmission = m_parties[each.origin].role != Party::Role::Waiting};
        });
        m_result.firsts.resize(m_plan.attendance.size());
        std::ranges::for_each(packed.all, [&](const Cohort& each) { noteWaiting(each); });
        std::ranges::for_each(packed.all, [&](const Cohort& each) { seat(each, packed); });
        chooseLimit(packed);
        sumGrowth(packed);
        std::ranges::move(m_nodes | std::views::values, std::back_inserter(m_result.nodes));
        playWaits();
        return std::move(m_result);
    }

private:
    void addCohorts(const std::vector<const Pod*>& pods, Party party) {
        std::vector<const Pod*> distinct = pods;
        distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
        const std::vector<SchedulingKey> keys = schedulingKeys(m_model.index(), distinct);
        std::map<SchedulingKey, std::size_t> cohortOf;
        std::size_t place = 0;
        for (const Pod* pod : pods) {
            place += pod == distinct[place] ? 0 : 1;
            const auto [known, isNew] = cohortOf.try_emplace(keys[place], m_cohorts.size());
            if (isNew) {
                m_cohorts.push_back({{}, m_parties.size()});
                m_parties.push_back(party);
            }
            m_cohorts[known->second].pods.push_back(pod);
        }
    }

    /// Pods that are pending now are ahead of the class.
    void addWaiting() {
        std::vector<const Pod*> pods;
        for (const auto& pod : m_snapshot.pods) {
            if (pod->phase == Phase::Pending && pod->nodeName.empty() && !pod->deleting &&
                pod->holder.type != Holder::Type::Placeholder) {
                pods.push_back(pod.get());
            }
        }
        addCohorts(pods, {});
    }

    const Pod* keep(Pod pod) {
        pod.ns = m_plan.ns;
        pod.nodeName.clear();
        pod.created.reset();
        return &m_pods.emplace_back(admit(std::move(pod), m_snapshot));
    }

    /// Whether the hub and the quotas let one more such pod in.
    bool letIn(const Pod& pod, bool isServer) {
        if (m_admission == Admission::Waived) {
            return true;
        }
        Resources withIt = m_quotaTaken;
        if (!m_snapshot.quotas.empty()) {
            const Resources usage = quotaUsageOf(pod);
            withIt += usage;
            m_quotaWanted += usage;
        }
        if (isServer && isPastServerLimit(m_result.admitted + 1)) {
            return false;
        }
        if (quotaAgainst(m_snapshot, m_plan.ns, withIt)) {
            m_overQuota = m_overQuota ? m_overQuota : &pod;
            return false;
        }
        m_quotaTaken = std::move(withIt);
        return true;
    }

    bool isPastServerLimit(std::int64_t more) const {
        return m_plan.hub && m_plan.hub->activeServerLimit > 0 && m_running + more > m_plan.hub->activeServerLimit;
    }

    /// The profiles are mixed evenly, also where all come at once.
    void addServers() {
        struct User {
            double turn = 0;
            Arrival arrival;
            const Pod* pod = nullptr;
        };
        std::vector<User> all;
        auto claim = m_homes.claims.begin();
        for (std::size_t profile = 0; profile < m_plan.attendance.size(); ++profile) {
            const auto& [made, users] = m_plan.attendance[profile];
            const Pod* admitted = keep(made.pod);
            const Pod* newcomer = &m_pods.emplace_back(m_homes.given(*admitted));
            const int gaps = std::max(users - 1, 1);
            for (int user = 0; user < users; ++user) {
                const Pod* pod =
                    claim == m_homes.claims.end() ? newcomer : &m_pods.emplace_back(m_homes.given(*admitted, *claim++));
                m_result.newHomes += pod == newcomer ? std::ssize(pod->claimTemplates) : 0;
                all.push_back({static_cast<double>(user) / gaps, {profile, m_plan.arrival * user / gaps}, pod});
            }
            m_seats[profile].timeout = m_plan.hub ? m_plan.hub->timeoutOf(made) : HubSettings().timeoutOf(made);
        }
        m_result.users = std::ssize(all);
        std::ranges::stable_sort(all, {}, &User::turn);
        std::vector<std::vector<const Pod*>> pods(m_plan.attendance.size());
        for (const User& user : all) {
            if (letIn(*user.pod, true)) {
                ++m_result.admitted;
                pods[user.arrival.profile].push_back(user.pod);
                m_arrivals.push_back(user.arrival);
            }
        }
        for (std::size_t profile = 0; profile < pods.size(); ++profile) {
            addCohorts(pods[profile], {Party::Role::Server, profile});
        }
    }

    void addClass() {
        m_running = std::ranges::count_if(m_snapshot.pods, [this](const auto& pod) {
            return pod->userPod == UserPod::Server && pod->ns == m_plan.ns;
        });
        addServers();
        m_result.returning = std::ssize(m_homes.claims);
        m_result.timeout = std::ranges::min(m_seats, {}, &ProfileSeats::timeout).timeout;
        if (m_plan.worker && m_plan.workersEach > 0) {
            m_result.workers = m_result.users * m_plan.workersEach;
            if (m_plan.worker->scheduler) {
                addCopies(*m_plan.worker->scheduler, m_result.users, Party::Role::Scheduler);
            }
            addCopies(m_plan.worker->pod, m_result.workers, Party::Role::Worker);
        }
    }

    void addCopies(const Pod& made, std::int64_t count, Party::Role role) {
        const Pod* pod = keep(made);
        std::vector<const Pod*> pods;
        for (std::int64_t copy = 0; copy < count; ++copy) {
            if (letIn(*pod, false)) {
                pods.push_back(pod);
            }
        }
        addCohorts(pods, {role});
    }

    static bool isSeated(const Cohort& cohort) {
        return cohort.seat == Cohort::Seat::ExistingNode || cohort.seat == Cohort::Seat::NewNode;
    }

    void noteWaiting(const Cohort& cohort) {
        if (m_parties[cohort.origin].role == Party::Role::Waiting && isSeated(cohort)) {
            for (const NodeId id : cohort.nodes) {
                m_takenByWaiting[id] += cohort.pods.front()->requirements.requests;
            }
        }
    }

    const GroupTimes& timesOn(const std::string& group) {
        const auto [known, isNew] = m_times.try_emplace(group);
        if (GroupTimes& times = known->second; isNew) {
            const Container* main = mainContainer(m_pods.front());
            times = GroupTimes::recorded(m_recent, group, main ? main->image : "");
            times = {m_plan.boot ? m_plan.boot : times.boot, m_plan.pull ? m_plan.pull : times.pull, times.warm,
                     m_plan.boot ? 0 : times.nodesSeen};
        }
        return known->second;
    }

    /// By its requests alone, as this is only for the picture.
    std::int64_t seatsIn(const Resources& allocatable, const Resources& taken) const {
        std::int64_t seats = (allocatable[resource::pods] - taken[resource::pods]).units();
        for (const auto& [name, need] : m_pods.front().requirements.requests) {
            seats = need.isPositive() ? std::min(seats, (allocatable[name] - taken[name]).timesHolding(need)) : seats;
        }
        return std::max<std::int64_t>(seats, 0);
    }

    SeatedNode nodeAt(NodeId id, const Cohorts& packed) const {
        if (const auto added = packed.newNodes.find(id); added != packed.newNodes.end()) {
            const Node& node = added->second.shape.node;
            const auto& fresh = m_model.group(added->second.group)->fresh;
            Resources taken = fresh.empty() ? Resources() : fresh[0].system;
            const std::int64_t holds = seatsIn(node.allocatable, taken);
            const auto others = m_takenByWaiting.find(id);
            const bool isComing = others != m_takenByWaiting.end();
            taken += isComing ? others->second : Resources();
            return {.group = added->second.group,
                    .instanceType = node.instanceType(),
                    .isNew = true,
                    .isComing = isComing,
                    .others = holds - seatsIn(node.allocatable, taken),
                    .holds = holds};
        }
        const NodeInfo& nodeInfo = m_model.index().nodeInfos()[id];
        const Node& node = *nodeInfo.node;
        const GroupInfo* group = m_model.groupOf(node.name);
        const std::int64_t holds = seatsIn(node.allocatable, nodeInfo.system);
        return {.group = group ? group->name : "",
                .instanceType = node.instanceType(),
                .others = holds - seatsIn(node.allocatable, nodeInfo.requested),
                .holds = holds};
    }

    void seat(const Cohort& cohort, const Cohorts& packed) {
        const Party party = m_parties[cohort.origin];
        const bool isServer = party.role == Party::Role::Server;
        if (isServer &&
            (!m_result.firsts[party.profile].pod || (isSeated(cohort) && m_seats[party.profile].seats.empty()))) {
            m_result.firsts[party.profile] = cohort.diagnosis;
        }
        if (party.role == Party::Role::Waiting) {
            return;
        }
        m_result.isCertain = m_result.isCertain && (isSeated(cohort) ? cohort.diagnosis.outlook == Outlook::Waiting
                                                                     : cohort.diagnosis.outlook < Outlook::Unknown);
        for (const NodeId id : isSeated(cohort) ? cohort.nodes : std::vector<NodeId>()) {
            SeatedNode& node =
                (m_nodes.contains(id) ? m_nodes.find(id) : m_nodes.emplace(id, nodeAt(id, packed)).first)->second;
            ++(isServer ? node.servers : node.workers);
            m_result.workersSeated += party.role == Party::Role::Worker ? 1 : 0;
            const auto verdict = std::ranges::find(cohort.diagnosis.groups, node.group, &GroupVerdict::name);
            NodeId waitsFor = id;
            if (node.isNew && verdict != cohort.diagnosis.groups.end() && verdict->perNode > 0) {
                Trickle& trickle = m_trickles[node.group];
                if (trickles(node.group) && !node.isComing) {
                    // Any number that no real node has will do.
                    const auto small = std::pair(node.group, std::floor(trickle.nodes + rounding));
                    waitsFor = m_smallNodes.try_emplace(small, ~m_smallNodes.size()).first->second;
                }
                trickle.nodes += 1.0 / static_cast<double>(verdict->perNode.value_or(1));
                trickle.price = verdict->price;
            }
            if (isServer) {
                ++m_result.seated;
                m_result.seatsNow += node.isNew ? 0 : 1;
                m_seats[party.profile].seats.push_back(
                    {node.isNew ? std::optional(waitsFor) : std::nullopt, timesOn(node.group)});
            }
        }
    }

    /// Whether people come too far apart for a NodePool to take large nodes for them.
    bool trickles(const std::string& group) const {
        return m_model.group(group)->pool && m_plan.arrival > batchIdle * m_result.users;
    }

    /// Each stage gets only those whom the one before let through, so the last that turns some away is met first.
    void chooseLimit(const Cohorts& packed) {
        const Cohort* first = nullptr;
        const auto rank = [this](const Cohort& each) {
            return std::pair(m_parties[each.origin].role, each.diagnosis.outlook);
        };
        for (const Cohort& cohort : packed.all) {
            if (m_parties[cohort.origin].role != Party::Role::Waiting && !isSeated(cohort) &&
                (!first || rank(cohort) < rank(*first))) {
                first = &cohort;
            }
        }
        std::vector<ClassLimit> limits;
        const auto quota = m_quotaWanted.empty() ? std::nullopt : quotaAgainst(m_snapshot, m_plan.ns, m_quotaWanted);
        if (quota) {
            limits.emplace_back(Diagnosis{*quota,
                                          std::make_shared<const Pod>(m_overQuota ? *m_overQuota : m_pods.front()),
                                          m_snapshot.isDump ? "" : m_snapshot.context});
        }
        if (m_admission == Admission::Judged && isPastServerLimit(m_result.users)) {
            const bool isMet = isPastServerLimit(m_result.admitted + 1);
            limits.insert(isMet ? limits.begin() : limits.end(), ServerLimit{m_plan.hub->activeServerLimit, m_running});
        }
        // The room that is needed is that of the whole class.
        std::optional<ClassLimit> room =
            limits.empty() ? std::nullopt : Rehearser(m_model, m_recent, m_plan, Admission::Waived).run().limit;
        if (!room && first) {
            room = first->diagnosis;
        }
        if (room) {
            const bool isFirst =
                first && (m_parties[first->origin].role == Party::Role::Server || m_result.admitted == m_result.users);
            limits.insert(isFirst ? limits.begin() : limits.end(), std::move(*room));
        }
        if (!limits.empty()) {
            m_result.limit = limits[0];
            m_result.nextLimits.assign(limits.begin() + 1, limits.end());
        }
    }

    void sumGrowth(const Cohorts& packed) {
        std::map<std::string, Growth> byGroup;
        for (const auto& [id, added] : packed.newNodes) {
            if (!m_nodes.contains(id) || m_takenByWaiting.contains(id)) {
                continue;
            }
            Growth& growth =
                byGroup
                    .try_emplace(added.group,
                                 Growth{.group = added.group, .usdPerHour = 0, .times = timesOn(added.group)})
                    .first->second;
            const auto price = m_model.prices().of(added.shape, m_model.group(added.group)->spot.value_or(false));
            ++growth.count;
            appendUnique(growth.instanceTypes, added.shape.node.instanceType());
            growth.capacity += added.shape.node.capacity;
            growth.usdPerHour =
                price && growth.usdPerHour ? std::optional(*growth.usdPerHour + price->usdPerHour) : std::nullopt;
            growth.isPriceUpperBound = growth.isPriceUpperBound || (price && price->isUpperBound);
        }
        for (auto& [name, growth] : byGroup) {
            const Trickle& trickle = m_trickles[name];
            std::erase(growth.instanceTypes, "");
            growth.most = std::max(growth.count, m_model.group(name)->pool
                                                     ? static_cast<std::int64_t>(std::ceil(trickle.nodes - rounding))
                                                     : 0);
            growth.isTrickle = growth.most > growth.count && trickles(name);
            if (growth.isTrickle) {
                growth.usdPerHour = trickle.price
                                        ? std::optional(trickle.price->usdPerHour * static_cast<double>(growth.most))
                                        : std::nullopt;
            }
            m_result.growth.push_back(std::move(growth));
        }
    }

    void playWaits() {
        for (ProfileSeats& profile : m_seats) {
            std::ranges::stable_partition(profile.seats, [](const Seat& each) { return !each.newNode; });
        }
        std::ranges::stable_sort(m_arrivals, {}, &Arrival::time);
        if (m_result.seated > 0) {
            m_result.waits = playArrivals(m_arrivals, m_seats, m_plan.hub ? m_plan.hub->concurrentSpawnLimit : 0);
        }
    }

    /// What the class takes of a group's cheapest nodes.
    struct Trickle {
        double nodes = 0;
        std::optional<NodePrice> price;
    };

    const ClusterModel& m_model;
    const ClusterSnapshot& m_snapshot;
    const RecentStarts& m_recent;
    const ClassPlan& m_plan;
    const Admission m_admission;
    const Homes m_homes;

    std::deque<Pod> m_pods; ///< The first is that of the first profile.
    std::vector<Cohort> m_cohorts;
    std::vector<Party> m_parties; ///< By a cohort's origin.
    std::int64_t m_running = 0;
    Resources m_quotaTaken;
    Resources m_quotaWanted;
    const Pod* m_overQuota = nullptr;

    std::map<NodeId, Resources> m_takenByWaiting;
    std::map<NodeId, SeatedNode> m_nodes;
    std::map<std::string, GroupTimes> m_times;
    std::map<std::string, Trickle> m_trickles;
    std::map<std::pair<std::string, double>, NodeId> m_smallNodes;
    std::vector<Arrival> m_arrivals;
    std::vector<ProfileSeats> m_seats;
    Rehearsal m_result;
};

ClassPlan aimedAt(ClassPlan plan, const GroupInfo& group) {
    plan.startsEmpty = false;
    for (Attendance& each : plan.attendance) {
        PodRequirements& requirements = each.profile.pod.requirements;
        requirements.nodeSelector = group.selector;
        requirements.nodeAffinity.clear();
        std::ranges::transform(group.taints, std::back_inserter(requirements.tolerations), Toleration::of);
    }
    return plan;
}

bool isWorthComparing(const GroupInfo& group, const ClassPlan& plan, const Rehearsal& asPlanned) {
    const auto asksForGpus = [](const Attendance& each) {
        return std::ranges::any_of(each.profile.pod.requirements.requests,
                                   [](const auto& request) { return resource::isAccelerator(request.first); });
    };
    const bool hasGpus = !group.shapes.empty() &&
                         std::ranges::all_of(group.shapes, [](const NodeShape& each) { return each.gpu.has_value(); });
    const bool isUsed =
        (!asPlanned.nodes.empty() &&
         std::ranges::all_of(asPlanned.nodes,
                             [&](const SeatedNode& each) { return each.group == group.name || each.servers == 0; })) ||
        std::ranges::all_of(asPlanned.firsts, [&](const Diagnosis& each) { return each.meantFor == group.name; });
    return !group.selector.empty() && !isUsed && (!hasGpus || std::ranges::any_of(plan.attendance, asksForGpus));
}

} // namespace

bool Rehearsal::fails() const {
    const Diagnosis* diagnosis = limit ? std::get_if<Diagnosis>(&*limit) : nullptr;
    return admitted < users || (diagnosis && diagnosis->outlook < Outlook::Unknown) || (waits && waits->timeouts > 0);
}

std::optional<double> Rehearsal::usdPerHour() const {
    double total = 0;
    for (const Growth& each : growth) {
        if (!each.usdPerHour) {
            return std::nullopt;
        }
        total += *each.usdPerHour;
    }
    return isCertain || seated == users ? std::optional(total) : std::nullopt;
}

Rehearsal rehearse(const ClusterModel& model, const RecentStarts& recent, const ClassPlan& plan) {
    const ClusterModel basis = plan.startsEmpty ? withoutUsers(model) : model;
    return Rehearser(basis, recent, plan, Admission::Judged).run();
}

std::vector<Alternative> compareGroups(const ClusterModel& model, const RecentStarts& recent, const ClassPlan& plan,
                                       const Rehearsal& asPlanned) {
    const ClusterModel basis = plan.startsEmpty ? withoutUsers(model) : model;
    std::vector<Alternative> all;
    for (const auto& group : basis.groups()) {
        if (isWorthComparing(*group, plan, asPlanned)) {
            if (Rehearsal rehearsal = rehearse(basis, recent, aimedAt(plan, *group));
                rehearsal.seated * 2 > asPlanned.seated) {
                all.push_back({group->name, std::move(rehearsal)});
            }
        }
    }
    std::ranges::stable_sort(all, {}, [](const Alternative& each) {
        const Rehearsal& own = each.rehearsal;
        return std::tuple(-own.seated, own.fails(), own.usdPerHour().value_or(std::numeric_limits<double>::max()));
    });
    all.resize(std::min(all.size(), mostAlternatives));
    return all;
}

} // namespace headroom
