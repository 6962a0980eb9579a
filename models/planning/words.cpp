#include "planning/words.h"

#include "explain/explain.h"
#include "explain/snippets.h"
#include "starts/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string nodesText(const Growth& growth) {
    return fmt::format("{}{} in group {}", growth.most > growth.count ? fmt::format("{} to ", growth.count) : "",
                       counted(growth.most, "new node"), growth.group);
}

std::string cloudCheck(const Rehearsal& rehearsal) {
    Strings amounts;
    std::int64_t nodes = 0;
    for (const Growth& growth : rehearsal.growth) {
        nodes += growth.most;
        Strings parts{fmt::format("{} vCPUs", growth.capacity[resource::cpu].units())};
        for (const auto& [name, amount] : growth.capacity) {
            if (resource::isAccelerator(name) && amount.isPositive()) {
                parts.push_back(fmt::format("{} {}", amount.units(), name));
            }
        }
        amounts.push_back(join(parts, " with ") + (growth.instanceTypes.empty() || growth.most > growth.count
                                                       ? ""
                                                       : " of " + listed(growth.instanceTypes)));
    }
    amounts.push_back(fmt::format("{} addresses in its subnets",
                                  nodes + rehearsal.seated - rehearsal.seatsNow + rehearsal.workersSeated));
    if (rehearsal.newHomes > 0) {
        amounts.push_back(counted(rehearsal.newHomes, "new disk"));
    }
    return fmt::format("The cloud's quota and stock cannot be seen. Check that it has room for {}.",
                       listed(amounts, amounts.size()));
}

std::string timesNote(const Growth& growth, const ClassPlan& plan) {
    const GroupTimes& times = growth.times;
    const std::string source =
        times.nodesSeen > 0 ? fmt::format("the median of {} on record", counted(times.nodesSeen, "node")) : "as given";
    const std::string pull = times.pull ? fmt::format("A server then takes {} more, {}.", exactDuration(*times.pull),
                                                      plan.pull ? "as given" : "as recorded")
                                        : "No image pull time is on record or given, so none is counted.";
    return fmt::format("A node of {} boots in {}, {}. {}", growth.group, exactDuration(times.boot.value()), source,
                       pull);
}

} // namespace

Ceiling ceilingOf(const ClassLimit& limit, const Rehearsal& rehearsal, const ClassPlan& plan) {
    if (const auto* full = std::get_if<ServerLimit>(&limit)) {
        const std::int64_t needed = full->running + rehearsal.users;
        return Ceiling{"server-limit", "The hub's server limit",
                       fmt::format("The hub runs at most {}{}.", counted(full->limit, "server"),
                                   full->running > 0 ? fmt::format(", and has {} already", full->running) : ""),
                       fmt::format("Raise hub.activeServerLimit to {} in the hub's values.", needed),
                       snippet::yaml({{"hub", {{"activeServerLimit", needed}}}})};
    }
    const auto& diagnosis = std::get<Diagnosis>(limit);
    Explanation words = explain(diagnosis);
    // What a node holds is the ceiling as much as the number of nodes is.
    if (const GroupVerdict* group = diagnosis.meantGroup();
        group && group->perNode > 0 && checkOf(diagnosis.cause()) == Check::Growth) {
        const auto fullest = std::ranges::max_element(
            rehearsal.nodes, {}, [&](const SeatedNode& each) { return each.group == group->name ? each.holds : 0; });
        const bool isBoundByOther =
            plan.attendance.size() == 1 && fullest != rehearsal.nodes.end() && fullest->holds > group->perNode;
        words.summary += isBoundByOther && diagnosis.pod->userPod != UserPod::Worker
                             ? fmt::format(" A node has the resources for {}, but takes only {}, because of its volume "
                                           "limit or the pod's own rules.",
                                           fullest->holds, *group->perNode)
                             : "";
    }
    const bool isUncounted = diagnosis.outlook == Outlook::Waiting;
    return Ceiling{std::string(causeCode(isUncounted ? Cause::Unknown : diagnosis.cause())),
                   std::string(causeTitle(isUncounted ? Cause::Unknown : diagnosis.cause())),
                   words.summary + (isUncounted ? " Headroom cannot tell how many a new node holds." : ""),
                   isUncounted ? "Declare the group with --groups, or start one of its nodes." : words.fix.text,
                   words.fix.snippet};
}

std::vector<Ceiling> delaysOf(const Rehearsal& rehearsal, const ClassPlan& plan) {
    std::vector<Ceiling> delays;
    if (rehearsal.waits && rehearsal.waits->timeouts > 0) {
        const auto needed = std::chrono::ceil<std::chrono::minutes>(rehearsal.waits->longestStart * 5 / 4);
        delays.push_back(
            {"start-timeout", "Starts time out",
             fmt::format("{} would wait longer than the hub's timeout of {}, and must then start again.",
                         capitalised(counted(rehearsal.waits->timeouts, "user")), exactDuration(rehearsal.timeout)),
             fmt::format("Warm up beforehand, or raise singleuser.startTimeout to {}.", Seconds(needed).count()),
             snippet::yaml({{"singleuser", {{"startTimeout", Seconds(needed).count()}}}})});
    }
    if (rehearsal.waits && rehearsal.waits->turnedAway > 0) {
        delays.push_back({"spawn-limit", "The hub's spawn limit",
                          fmt::format("The hub starts at most {} at once, so it tells {} to try again later.",
                                      counted(plan.hub->concurrentSpawnLimit, "server"),
                                      counted(rehearsal.waits->turnedAway, "user")),
                          fmt::format("Warm up beforehand, or raise hub.concurrentSpawnLimit to {}.", rehearsal.users),
                          snippet::yaml({{"hub", {{"concurrentSpawnLimit", rehearsal.users}}}})});
    }
    return delays;
}

std::string seatsText(const Rehearsal& rehearsal) {
    const std::string_view gets = rehearsal.isCertain || rehearsal.seated < rehearsal.users ? "get" : "may get";
    Strings nodes;
    std::ranges::transform(rehearsal.growth, std::back_inserter(nodes), nodesText);
    const std::int64_t later = rehearsal.seated - rehearsal.seatsNow;
    std::string places = later > 0 ? ", on new nodes" : "";
    if (rehearsal.seatsNow > 0) {
        places = later > 0 ? fmt::format(": {} at once, and {} on new nodes", rehearsal.seatsNow, later) : " at once";
    }
    const std::string who = rehearsal.seated == rehearsal.users
                                ? fmt::format("All {}", rehearsal.users)
                                : fmt::format("{} of {}", rehearsal.seated, rehearsal.users);
    std::string text = fmt::format("{} {} a seat{}.", who, gets, places);
    if (!rehearsal.isCertain && rehearsal.seated < rehearsal.users) {
        text = rehearsal.seated > 0 ? text + " Headroom cannot tell whether the rest do."
                                    : "Headroom cannot tell how many get a seat.";
    }
    if (rehearsal.workers > 0) {
        text +=
            fmt::format(" So do {} of their {}.",
                        rehearsal.workersSeated == rehearsal.workers ? "all" : std::to_string(rehearsal.workersSeated),
                        counted(rehearsal.workers, "Dask worker"));
    }
    return text + (nodes.empty() ? "" : fmt::format(" That takes {}.", listed(nodes, nodes.size())));
}

std::string waitsText(const Rehearsal& rehearsal, std::string_view where) {
    if (rehearsal.seated == 0) {
        return "";
    }
    if (!rehearsal.waits) {
        return fmt::format("The wait is unknown, as no start on a new node of that group is on record. To see it, give "
                           "a node's boot time {}.",
                           where);
    }
    if (rehearsal.seated == rehearsal.seatsNow && rehearsal.waits->turnedAway == 0) {
        return "Nobody waits for a node.";
    }
    return fmt::format("The median user waits {}, and the longest wait is {}.", exactDuration(rehearsal.waits->median),
                       exactDuration(rehearsal.waits->longest));
}

Strings assumptionsOf(const Rehearsal& rehearsal, const ClassPlan& plan) {
    Strings notes;
    if (!rehearsal.growth.empty()) {
        notes.push_back(cloudCheck(rehearsal));
    }
    for (const Growth& growth : rehearsal.growth) {
        if (growth.most > growth.count) {
            notes.push_back(fmt::format("Karpenter takes a few large nodes for people who come together, and many "
                                        "small ones for those who come one by one. "
                                        "At this pace, the waits and the cost are for {}.",
                                        counted(growth.isTrickle ? growth.most : growth.count, "node")));
        }
        if (growth.times.boot) {
            notes.push_back(timesNote(growth, plan));
        }
    }
    if (rehearsal.returning > 0) {
        notes.push_back(
            fmt::format("{} assumed to have a home volume already, and so to need a node in its zone.",
                        rehearsal.returning == 1 ? "One user is" : fmt::format("{} users are", rehearsal.returning)));
    }
    if (rehearsal.seatsNow > 0) {
        notes.emplace_back("Existing nodes are assumed to stay, and to have the image.");
    }
    if (!plan.hub) {
        notes.push_back(fmt::format(
            "The hub's values are not known, so its limits are not judged, and its timeout is assumed to be {}.",
            exactDuration(rehearsal.timeout)));
    }
    std::vector<const Diagnosis*> all;
    std::ranges::for_each(rehearsal.firsts, [&](const Diagnosis& each) { all.push_back(&each); });
    all.push_back(rehearsal.limit ? std::get_if<Diagnosis>(&*rehearsal.limit) : nullptr);
    for (const Diagnosis* diagnosis : all) {
        for (const Gap& gap : diagnosis ? diagnosis->gaps : Gaps()) {
            appendUnique(notes, describe(gap));
        }
    }
    return notes;
}

} // namespace headroom
