#include "preflight/aiming.h"

#include "explain/explain.h"
#include "profiles/spawn.h"

#include <fmt/format.h>

namespace headroom {

Quantity shareOf(const GroupVerdict& verdict, std::string_view name, std::int64_t count) {
    const double room = verdict.room[name].toDouble();
    const double sure = std::min(room * (0.999 - verdict.margin), room - unseenDaemonSets(verdict, name).toDouble());
    const double share = std::max(verdict.isEstimate ? sure : room, 0.0) / static_cast<double>(count);
    return name == resource::memory ? Quantity::fromMebibytes(static_cast<std::int64_t>(share / mebibyte))
                                    : Quantity::fromMilli(static_cast<std::int64_t>(share * 100) * 10);
}

Quantity unseenDaemonSets(const GroupVerdict& verdict, std::string_view name) {
    const auto bar = std::ranges::find(verdict.bars, name, &RoomBar::resource);
    if (!verdict.isEstimate || bar == verdict.bars.end() || bar->system.isPositive()) {
        return {};
    }
    if (name == resource::cpu) {
        return Quantity::fromMilli(150);
    }
    return Quantity::fromMebibytes(name == resource::memory ? 200 : 0);
}

Labels knownLabels(const GroupInfo& group) {
    Labels labels = group.shapes.size() == 1 ? group.shapes[0].node.labels : group.labels;
    labels.erase(label::hostname);
    labels.insert(group.selector.begin(), group.selector.end());
    return labels;
}

PodRequirements aimedAt(PodRequirements requirements, const GroupInfo& group, const ClusterModel& model) {
    const Labels labels = knownLabels(group);
    Labels& selector = requirements.nodeSelector;
    std::erase_if(selector, [&](const auto& each) { return !labels.contains(each.first); });
    for (auto& [key, value] : selector) {
        value = labels.at(key);
    }
    const bool picksOthers = std::ranges::any_of(model.groups(), [&](const auto& other) {
        return other.get() != &group && (other->pool || matchesAll(requirementsOf(selector), knownLabels(*other)));
    });
    if (picksOthers || selector.empty()) {
        selector.insert(group.selector.begin(), group.selector.end());
    }
    if (const std::string* type = findLabel(labels, label::instanceType); type && selector.empty()) {
        selector.emplace(label::instanceType, *type);
    }
    std::ranges::transform(untolerated(group.taints, requirements.tolerations),
                           std::back_inserter(requirements.tolerations), Toleration::of);
    return requirements;
}

Result<ConfigChange> aimAt(const ResolvedProfile& resolved, const GroupInfo& group, const ClusterModel& model) {
    return podOf(resolved, resolved.mainRole(), "default").and_then([&](const Pod& pod) -> Result<ConfigChange> {
        const PodRequirements aimed = aimedAt(pod.requirements, group, model);
        if (aimed.nodeSelector.empty()) {
            return failure(Stage::Usage, fmt::format("No label is known that picks {}.", group.title()),
                           "Write a selector in the YAML.");
        }
        const auto admits = [&](const NodeInfo& nodeInfo) {
            return Site(nodeInfo).matches(aimed.nodeAffinity) != Fit::No;
        };
        if (!group.fresh.empty() && std::ranges::none_of(group.fresh, admits)) {
            return failure(Stage::Refused, fmt::format("The pod's required node affinity rules out {}.", group.title()),
                           "Change that in the YAML first.");
        }
        for (const ResolvedProfile& each : resolved.picks().empty() ? resolveAll(resolved.config(), resolved.profile())
                                                                    : std::vector<ResolvedProfile>()) {
            if (const auto level = each.writerOf(keysOf(each.mainRole()).selector); level > 0) {
                return failure(Stage::Refused,
                               fmt::format("The choice {} has a selector of its own, which would win.",
                                           excerpt(each.picks().at(*level - 1)->name, 60)),
                               "Choose a group for that choice instead.");
            }
        }
        return steer(resolved, resolved.mainRole(), pod.requirements, aimed, Level::Top);
    });
}

Result<PodRequirements> shrunkToFit(const Pod& pod, const GroupVerdict& verdict, std::int64_t count) {
    if (verdict.room.empty() || count < 1) {
        return failure(Stage::Usage, fmt::format("The size of a node of {} is not known.", verdict.name),
                       "Describe one on the Node groups page.");
    }
    PodRequirements requirements = pod.requirements;
    Resources needs = requirements.requests;
    needs.set(resource::pods, Quantity::fromUnits(1));
    for (const auto& [name, need] : needs) {
        if (name == resource::cpu || name == resource::memory) {
            requirements.requests.set(name, std::min(need, shareOf(verdict, name, count)));
        } else if (verdict.room.has(name) && need * count > verdict.room[name]) {
            return failure(Stage::Usage,
                           fmt::format("{} has room for {} {}, which is too few for {}.",
                                       capitalised(describeSample(verdict)), resource::spoken(name, verdict.room[name]),
                                       name, counted(count, "such pod")),
                           "Ask for fewer per node.");
        }
    }
    return requirements;
}

Result<ConfigChange> sizeToFit(const ResolvedProfile& resolved, const Pod& pod, const GroupVerdict& verdict,
                               std::int64_t count) {
    return shrunkToFit(pod, verdict, count).and_then([&](PodRequirements sized) {
        sized.requests.set(resource::memory, shareOf(verdict, resource::memory, count));
        return resize(resolved, pod, sized);
    });
}

Result<ConfigChange> resize(const ResolvedProfile& resolved, const Pod& pod, const PodRequirements& sized) {
    // A size belongs to the choice that sets one, if any does.
    const bool isChosen = resolved.writerOf({{keysOf(resolved.mainRole()).memoryRequest}}) > 0;
    return steer(resolved, resolved.mainRole(), pod.requirements, sized, isChosen ? Level::Top : Level::Writer);
}

} // namespace headroom
