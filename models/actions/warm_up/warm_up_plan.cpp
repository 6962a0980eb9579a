#include "actions/warm_up/warm_up_plan.h"

#include "actions/bounds/bounds.h"
#include "actions/fix_request.h"
#include "actions/warm_up/objects.h"
#include "analysis/hub/warm_ups.h"
#include "diagnosis/findings/quota.h"
#include "diagnosis/what_if.h"
#include "explain/explain.h"
#include "kube/api_client.h"
#include "planning/empty_cluster.h"
#include "planning/rehearsal.h"
#include "planning/words.h"

#include <QRandomGenerator>
#include <QTimeZone>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::chrono::minutes usualBoot{10};
constexpr std::chrono::days longestWarmUp{1};
// A CronJob's schedule has no year.
constexpr std::chrono::days furthestWarmUp{300};

Result<WarmUp> scheduleOf(const WarmUpRequest& request, Time now) {
    WarmUp warmUp{{fmt::format("headroom-warm-up-{:06x}", QRandomGenerator::global()->bounded(1 << 24)), request.ns},
                  request.attendance.profile.profile,
                  request.attendance.users,
                  0,
                  now,
                  request.length};
    const Time asked = request.start.value_or(now);
    if (request.length > longestWarmUp || request.length <= Seconds(0)) {
        return failure(Stage::Usage, "A warm-up lasts for up to a day.", "Give a shorter time.");
    }
    if (asked < now - std::chrono::minutes(1)) {
        return failure(Stage::Usage, fmt::format("{} is in the past.", zonedTimeText(asked)),
                       "Give a later time, or none to start now.");
    }
    // A CronJob fires on the minute.
    const Time start = std::chrono::floor<std::chrono::minutes>(asked);
    const bool isLater = start > now + Seconds(5);
    if (request.isWeekly && (!isLater || start > now + std::chrono::weeks(1))) {
        return failure(Stage::Usage, "A weekly warm-up needs the time of its first run, within the next 7 days.",
                       "Give that time.");
    }
    if (start > now + furthestWarmUp) {
        return failure(Stage::Usage,
                       fmt::format("A warm-up can be set up to {} ahead.", formatDuration(furthestWarmUp)),
                       "Check the date.");
    }
    warmUp.start = isLater ? start : now;
    warmUp.length = request.length + std::max(asked - warmUp.start, Seconds(0));
    warmUp.weeklyIn = request.isWeekly ? QTimeZone::systemTimeZoneId().toStdString() : "";
    if (request.isWeekly && !QTimeZone(QByteArray::fromStdString(warmUp.weeklyIn)).isValid()) {
        return failure(Stage::Usage, "This computer's time zone has no name that a CronJob knows.",
                       "Set TZ to one such as Europe/Berlin.");
    }
    return warmUp;
}

/// One that has no UID is still to be made.
Result<PriorityClass> priorityFor(const Pod& user, const ClusterModel& model) {
    const ClusterSnapshot& snapshot = model.snapshot();
    // The chart gives its servers a class that a profile does not show.
    PodRequirements users = user.requirements;
    int lowestOfOthers = std::numeric_limits<int>::max();
    for (const auto& pod : snapshot.pods) {
        if (pod->userPod == UserPod::Server && pod->ns == user.ns && user.priorityClass.empty()) {
            users.priority = std::min(users.priority, pod->requirements.priority);
            users.preempts = users.preempts && pod->requirements.preempts;
        }
        lowestOfOthers = pod->holder.type == Holder::Type::Placeholder
                             ? lowestOfOthers
                             : std::min(lowestOfOthers, pod->requirements.priority);
    }
    const int cutoff = model.autoscalers().clusterAutoscaler.priorityCutoff();
    if (!users.preempts) {
        return refuse("Placeholders would not yield: the users' PriorityClass never preempts.",
                      "Give the servers a class that does.");
    }
    if (cutoff >= users.priority) {
        return refuse(fmt::format("Placeholders would not yield: the users' priority is {}, and the autoscaler adds no "
                                  "node for a pod below {}.",
                                  users.priority, cutoff),
                      "Raise the users' priority, or lower --expendable-pods-priority-cutoff.");
    }
    if (!snapshot.source(Kind::PriorityClass).isKnown()) {
        return refuse(capitalised(snapshot.source(Kind::PriorityClass).gap()) + ".",
                      "A warm-up must see them to choose one that yields.");
    }
    const PriorityClass* best = nullptr;
    for (const auto& each : snapshot.priorityClasses) {
        // A placeholder must never push out real work.
        const bool isHarmless = !each->preempts || each->value <= lowestOfOthers;
        if (each->value >= cutoff && each->value < users.priority && isHarmless && !each->deleting &&
            (!best || each->value < best->value)) {
            best = each.get();
        }
    }
    if (best) {
        return *best;
    }
    constexpr int usual = -10;
    const int value = std::clamp(usual, cutoff, users.priority - 1);
    std::string name = fmt::format("headroom-placeholder{}{}", value < 0 ? "-minus" : "-", std::abs(value));
    // One that has the name did not fit.
    while (findRecord(snapshot.priorityClasses, name)) {
        name += "-new";
    }
    return PriorityClass{{name}, value, false, false};
}

/// The chart gives its hub and its servers the same ones.
Json pullSecretsIn(ClusterClient& cluster, const std::string& ns) {
    for (const char* component : {"singleuser-server", "hub"}) {
        const auto pods = cluster.fetch({fmt::format("/api/v1/namespaces/{}/pods?limit=1&labelSelector=component%3D{}",
                                                     percentEncoded(ns), component)},
                                        "list pods");
        if (pods && !itemsOf(at(*pods, "items")).empty()) {
            return at(firstOf(at(*pods, "items")), "spec", "imagePullSecrets");
        }
    }
    return {};
}

Result<void> refusalOf(const Diagnosis& diagnosis, std::string_view opening) {
    const Explanation words = explain(diagnosis);
    return refuse(fmt::format("{} {}", opening, words.summary), words.fix.text);
}

class WarmUpPlanner {
public:
    WarmUpPlanner(Plan& plan, const Planning& planning, const WarmUpRequest& request, WarmUp warmUp)
        : m_plan(plan),
          m_planning(planning),
          m_request(request),
          m_warmUp(std::move(warmUp)),
          m_now(planning.analysis.snapshot().now),
          m_model(m_warmUp.start > m_now ? withoutUsers(planning.analysis.model) : planning.analysis.model) {
        Pod user = request.attendance.profile.pod;
        user.ns = request.ns;
        m_user = admit(std::move(user), m_model.snapshot());
    }

    Result<void> run() {
        if (!mainContainer(m_user) || mainContainer(m_user)->image.empty()) {
            return refuse("It is not known which image the users run.", "Name it in the profile or the pod.");
        }
        return size()
            .and_then([this] { return priorityFor(m_user, m_planning.analysis.model); })
            .and_then([this](const PriorityClass& priority) -> Result<void> {
                if (m_placeholders.count == 0) {
                    m_plan.note(Severity::Good,
                                "The nodes that are in use have a seat for everybody, so there is nothing to warm up.");
                    return {};
                }
                m_placeholders.pod.priorityClass = priority.name;
                m_placeholders.pod.requirements.priority = priority.value;
                m_placeholders.pod.requirements.preempts = priority.preempts;
                return checkQuota().and_then([this] { return makeRoom(); }).map([&] { describe(priority); });
            });
    }

private:
    Result<void> size() {
        const ClassPlan plan{.ns = m_request.ns, .attendance = {m_request.attendance}, .hub = m_request.hub};
        const Rehearsal rehearsal = rehearse(m_model, {}, plan);
        const Diagnosis* limit = rehearsal.limit ? std::get_if<Diagnosis>(&*rehearsal.limit) : nullptr;
        const Diagnosis& first = rehearsal.firsts[0].pod || !limit ? rehearsal.firsts[0] : *limit;
        if (!first.pod) {
            return refuse("The hub is at its limit of active servers.", "Raise hub.activeServerLimit.");
        }
        const GroupVerdict* group = first.meantGroup();
        if (!group || group->fit == Fit::No || group->perNode.value_or(0) == 0) {
            return refusalOf(first, first.outlook < Outlook::Unknown
                                        ? "No node would seat these users."
                                        : "It is not known how many of these users a node seats.");
        }
        m_group = *group;
        m_returning = rehearsal.returning;
        // More room is made further on, but only for those who can use it.
        const bool needsRoom = !limit || checkOf(limit->cause()) == Check::Growth;
        std::int64_t seats = needsRoom ? rehearsal.admitted : rehearsal.seated;
        if (seats < rehearsal.users && rehearsal.limit) {
            const bool isNext = limit && needsRoom && !rehearsal.nextLimits.empty();
            const Ceiling ceiling = ceilingOf(isNext ? rehearsal.nextLimits[0] : *rehearsal.limit, rehearsal, plan);
            m_plan.note(Severity::Warning, fmt::format("It is for the {} of {} who can start. {} {}", seats,
                                                       counted(rehearsal.users, "user"), ceiling.summary, ceiling.fix));
        }
        const std::int64_t each = std::clamp<std::int64_t>(seats, 1, seatsToANode(rehearsal));
        // A node that is in use stays up by itself, unless the warm-up is for later.
        for (const SeatedNode& node : m_warmUp.start > m_now ? std::vector<SeatedNode>() : rehearsal.nodes) {
            seats -= !node.isNew && node.servers < each && node.holds - node.others < each ? node.servers : 0;
        }
        m_warmUp.seats = static_cast<int>(seats);
        m_warmUp.seatsEach = static_cast<int>(each);
        // A LimitRange that lets a user in lets in a container of that size.
        const bool isCapped = std::ranges::any_of(m_model.snapshot().limitRanges, [&](const auto& range) {
            return range->ns == m_request.ns && !range->max.empty();
        });
        m_placeholders = {placeholderFor(m_user, each, m_warmUp.name, isCapped),
                          static_cast<int>((seats + each - 1) / each)};
        return {};
    }

    /// A NodePool would otherwise get a small node for each user.
    std::int64_t seatsToANode(const Rehearsal& rehearsal) const {
        constexpr std::int64_t comfortable = 16;
        std::int64_t seats = m_group.perNode.value_or(1);
        for (const SeatedNode& node : m_model.group(m_group.name)->pool ? rehearsal.nodes : std::vector<SeatedNode>()) {
            seats =
                node.isNew && node.group == m_group.name ? std::max(seats, std::min(node.servers, comfortable)) : seats;
        }
        return seats;
    }

    /// A pod that a quota refuses is never made, and so cannot preempt.
    Result<void> checkQuota() const {
        const ClusterSnapshot& snapshot = m_model.snapshot();
        if (!snapshot.source(Kind::Quota).covers(m_request.ns)) {
            return refuse(capitalised(snapshot.source(Kind::Quota).gap()) + ".",
                          "A warm-up must see that its placeholders take no quota that users need.");
        }
        Resources usage;
        for (const auto& [pod, count] : {std::pair(admit(m_placeholders.pod, snapshot), m_placeholders.count),
                                         {m_user, m_request.attendance.users}}) {
            for (const auto& [name, amount] : quotaUsageOf(pod)) {
                usage.add(name, amount * count);
            }
        }
        const auto over = quotaAgainst(snapshot, m_request.ns, usage);
        if (over) {
            const auto& raised = std::get<fix::SetQuota>(over->fix);
            return refuse(fmt::format("The placeholders would take quota that the users need: {} has no room for both.",
                                      raised.quota.describe()),
                          fmt::format("Raise it to {}.", raised.hard.describe(": ")));
        }
        for (const auto& quota : snapshot.quotas) {
            if (quota->ns == m_request.ns && quota->scoped) {
                m_plan.note(Severity::Warning,
                            fmt::format("ResourceQuota {} counts only some pods, and is not judged. Check that it has "
                                        "room for users and placeholders together.",
                                        quota->path()));
            }
        }
        return {};
    }

    Result<void> makeRoom() {
        const Diagnosis diagnosis =
            whatIf(m_model, admit(m_placeholders.pod, m_model.snapshot()), m_placeholders.count);
        const std::int64_t one = diagnosis.outlook >= Outlook::Unknown ? 1 : 0;
        const std::int64_t fit = diagnosis.replicas ? diagnosis.replicas->seated() : one;
        const GroupVerdict* verdict = diagnosis.meantGroup();
        m_price = verdict && verdict->price ? verdict->price : m_group.price;
        if (diagnosis.outlook >= Outlook::Unknown) {
            return {};
        }
        const Explanation words = explain(diagnosis);
        auto request = requestFor(diagnosis.fix);
        auto* bounds = request ? std::get_if<BoundsRequest>(&*request) : nullptr;
        if (bounds && m_plan.offer(m_request.consent, WarmUpRequest::raise,
                                   bounds->max ? fmt::format("Raise the maximum of {} to {}.",
                                                             m_model.group(bounds->name)->title(), *bounds->max)
                                               : words.fix.text)) {
            bounds->cloud = m_request.cloud;
            m_plan.note(Severity::Neutral, "The higher maximum stays when the warm-up ends, as the class needs it. "
                                           "Revert this action afterwards to put it back.");
            const std::string title = m_plan.title;
            return fillPlan(m_plan, m_planning, *bounds).map([&] { m_plan.title = title; });
        }
        const std::string remedy = bounds ? "Tick the box to raise it, or give --raise-max." : words.fix.text;
        const std::string why = bounds ? fmt::format("{} {}", capitalised(m_model.group(bounds->name)->title()),
                                                     bounds->max ? "would pass its maximum." : "would pass its limits.")
                                       : words.summary;
        if (fit == 0) {
            m_plan.refusal = Error{Stage::Refused, "No placeholder would get a node. " + why, remedy};
            return {};
        }
        // Those beyond would stay pending, and take the first room that comes free.
        m_placeholders.count = static_cast<int>(fit);
        const int seats = m_placeholders.count * m_warmUp.seatsEach;
        m_plan.note(Severity::Warning,
                    fmt::format("Only {} of the {} seats can be warmed up. {} {}", seats, m_warmUp.seats, why, remedy));
        m_warmUp.seats = seats;
        return {};
    }

    std::string costText() const {
        if (!m_price) {
            return "unknown, as that node has no price";
        }
        const double hourly = m_price->usdPerHour * m_placeholders.count;
        return fmt::format("up to ${:.2f}{}, at ${:.2f} an hour",
                           hourly * static_cast<double>(m_warmUp.length.count()) / 3600,
                           m_warmUp.weeklyIn.empty() ? "" : " a week", hourly);
    }

    void create(std::string description, CreateStep step) {
        for (const auto& [object, body] : step.objects) {
            appendUnique(m_plan.rights, Right::on("create", {object.kind, object.ns}));
        }
        m_plan.steps.push_back({std::move(description), std::move(step)});
    }

    void describe(const PriorityClass& priority) {
        const std::string nothing = "–";
        const bool isWeekly = !m_warmUp.weeklyIn.empty();
        m_plan.change("Nodes held of " + m_group.name, "0",
                      fmt::format("{}, with {} each", m_placeholders.count, counted(m_warmUp.seatsEach, "seat")));
        m_plan.change("Starts", nothing,
                      m_warmUp.start > m_now ? zonedTimeText(m_warmUp.start) + (isWeekly ? ", and every week" : "")
                                             : "now");
        m_plan.change("Ends", nothing, zonedTimeText(m_warmUp.start + m_warmUp.length));
        m_plan.change("Cost", nothing, costText());
        m_plan.note(
            Severity::Neutral,
            fmt::format("The nodes boot and pull {} only once it starts, so leave time for that before people arrive.",
                        mainContainer(m_user)->image));
        m_plan.note(Severity::Neutral,
                    fmt::format("Each placeholder yields its node to the first user who needs it, and is not made "
                                "again. It all runs in the cluster, and {}.",
                                isWeekly ? "repeats until you revert it" : "removes itself at the end"));
        if (m_warmUp.length < usualBoot) {
            m_plan.note(Severity::Warning, "It may be over before a node has booted.");
        }
        if (m_returning > 0 && m_model.group(m_group.name)->zones.size() > 1) {
            m_plan.note(Severity::Warning, "The group spans zones, and a returning user needs a node in the zone of "
                                           "their volume. Some may still wait for one.");
        }
        if (priority.uid.empty() && !findRecord(m_model.snapshot().priorityClasses, priority.name)) {
            create(fmt::format("Create PriorityClass {} with the value {}, which stays for later warm-ups",
                               priority.name, priority.value),
                   priorityClassObject(priority));
        }
        m_placeholders.pullSecrets = m_planning.context ? pullSecretsIn(m_planning.cluster, m_request.ns) : Json();
        CreateStep objects = warmUpObjects(m_warmUp, m_placeholders, m_now);
        Strings names;
        std::ranges::for_each(objects.objects, [&](const auto& each) { names.push_back(each.first.describe()); });
        create(fmt::format("Create {}, for {} of PriorityClass {}", listed(names),
                           counted(m_placeholders.count, "placeholder"), priority.name),
               std::move(objects));
        m_plan.ending = EndWarmUpRequest{m_request.ns, m_warmUp.name, m_plan.undo};
        m_plan.remainder = fmt::format("The warm-up {} at {}.", isWeekly ? "first ends" : "ends by itself",
                                       zonedTimeText(m_warmUp.start + m_warmUp.length));
    }

    Plan& m_plan;
    const Planning& m_planning;
    const WarmUpRequest& m_request;
    WarmUp m_warmUp;
    Time m_now;
    ClusterModel m_model;
    Pod m_user;
    GroupVerdict m_group;
    std::int64_t m_returning = 0;
    std::optional<NodePrice> m_price;
    Placeholders m_placeholders;
};

} // namespace

Result<void> fillPlan(Plan& plan, const Planning& planning, const WarmUpRequest& request) {
    plan.title = fmt::format("Warm up for {} of {} in {}", counted(request.attendance.users, "user"),
                             request.attendance.profile.profile, request.ns);
    return scheduleOf(request, planning.analysis.snapshot().now)
        .and_then([&](WarmUp warmUp) { return WarmUpPlanner(plan, planning, request, std::move(warmUp)).run(); })
        .map([&] { plan.ns = request.ns; });
}

Result<void> fillPlan(Plan& plan, const Planning& planning, const EndWarmUpRequest& request) {
    // Ending it must not hang on whether the maximum can go back yet.
    if (Plan bounded = plan; request.bounds) {
        const auto done = fillPlan(bounded, planning, *request.bounds);
        plan = done && !bounded.refusal ? std::move(bounded) : std::move(plan);
        plan.remainder =
            done ? plan.remainder : "The maximum stays for now. " + done.error().message + " Revert this again later.";
    }
    plan.title = fmt::format("End warm-up {}/{}", request.ns, request.name);
    plan.ns = request.ns;
    for (const Kind kind : {Kind::WarmUpJob, Kind::WarmUpCronJob}) {
        const auto object =
            planning.cluster.pathOf(kind, request.ns, request.name).and_then([&](const std::string& path) {
                return planning.cluster.fetch({path}, "get " + infoOf(kind).resource());
            });
        if (object && at(*object, "metadata", "annotations").contains(warmUpKey)) {
            const ObjectRef found = refTo(kind, *object);
            // Nor on the tool or the right that putting it back needs.
            plan.rights = {Right::on("delete", found)};
            for (Step& step : plan.steps) {
                step.isCheckedLate = true;
                step.description += ", if that is possible once the warm-up has ended";
            }
            plan.steps.insert(plan.steps.begin(),
                              {fmt::format("Delete {}, with its placeholders", found.describe()), DeleteStep{found}});
            plan.note(
                Severity::Neutral,
                "Servers that are running are not touched. The autoscaler then removes the nodes that are empty.");
            return {};
        }
        if (!object && object.error().stage != Stage::NotFound) {
            return tl::make_unexpected(object.error());
        }
    }
    plan.note(Severity::Good, "That warm-up is already over.");
    return {};
}

} // namespace headroom
