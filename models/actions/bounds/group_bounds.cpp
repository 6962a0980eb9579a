#include "actions/bounds/group_bounds.h"

#include "actions/bounds/bounds.h"
#include "actions/bounds/cloud_plan.h"
#include "actions/bounds/owners.h"
#include "actions/bounds/preview.h"
#include "platforms/bounds_snippet.h"
#include "platforms/platform.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

using Pointer = Json::json_pointer;

Result<void> addLimits(Plan& plan, const Planning& planning, const GroupInfo& group, const BoundsRequest& request) {
    if (request.min) {
        return refuse("A NodePool has no minimum.", "Give a limit instead, such as cpu=64.");
    }
    auto limits = request.limits;
    if (request.max) {
        limits["nodes"] = Quantity::fromUnits(*request.max);
    }
    return planning.cluster.get(ObjectRef::to(Kind::NodePool, *group.pool)).map([&](const Json& object) {
        NodePool changed = *group.pool;
        std::vector<FieldEdit> edits;
        plan.undo = {.name = group.name};
        for (const auto& [name, amount] : limits) {
            const Json& written = at(object, "spec", "limits", std::string_view(name));
            const auto old = Quantity::parse(textOf(written));
            if (old == amount) {
                continue;
            }
            plan.change("Limit of " + name, old ? resource::exact(name, *old) : "none",
                        amount ? resource::exact(name, *amount) : "none");
            edits.push_back(
                {Pointer("/spec/limits") / name, written, amount ? Json(resource::exact(name, *amount)) : Json()});
            plan.undo->limits[name] = old;
            amount ? changed.limits.set(name, *amount) : changed.limits.remove(name);
            if (amount && changed.used[name] > *amount) {
                plan.note(Severity::Neutral,
                          fmt::format("The pool already uses {} of {}. A lower limit removes no node.",
                                      resource::exact(name, changed.used[name]), name));
            }
            if (amount && name == "nodes") {
                plan.note(Severity::Neutral, "Karpenter enforces a limit of nodes from version 1.11.");
            } else if (amount && !resource::isExtended(name) && !resource::isBytes(name) && name != resource::cpu &&
                       name != resource::pods) {
                plan.note(Severity::Warning,
                          fmt::format("No node offers a resource called {}, so that limits nothing.", name));
            }
        }
        warnOfOwners(plan, object);
        plan.addPatch(refTo(Kind::NodePool, object), std::move(edits));
        previewPending(plan, planning.analysis, group,
                       [&](NodeGroup& each) { each.pool = std::make_shared<const NodePool>(changed); });
    });
}

std::vector<ObjectRef> machineGroupsOf(const NodeGroup& group, const ClusterSnapshot& snapshot) {
    std::vector<ObjectRef> found;
    for (const auto& [kind, records] : {std::pair(Kind::MachineDeployment, &snapshot.machineDeployments),
                                        {Kind::MachinePool, &snapshot.machinePools},
                                        {Kind::MachineSet, &snapshot.machineSets}}) {
        for (const auto& machines : *records) {
            const bool isListed = group.units.empty() || !contains(group.units[0].name, "/") ||
                                  group.units[0].name == fmt::format("{}/{}", infoOf(kind).name, machines->path());
            if (machines->name == group.name && isListed) {
                found.push_back(ObjectRef::to(kind, *machines));
            }
        }
    }
    return found;
}

FieldEdit annotationEdit(const Json& object, const std::string& key) {
    const std::string ending = fmt::format("/{}", after(key, "/"));
    const Json::object_t& annotations = entriesOf(at(object, "metadata", "annotations"));
    // The autoscaler can be given another prefix.
    const auto present =
        std::ranges::find_if(annotations, [&](const auto& each) { return each.first.ends_with(ending); });
    return present == annotations.end() ? FieldEdit{Pointer("/metadata/annotations") / key}
                                        : FieldEdit{Pointer("/metadata/annotations") / present->first, present->second};
}

Result<Bounds> addAnnotations(Plan& plan, const Planning& planning, const NodeGroup& group,
                              const BoundsRequest& request) {
    const auto candidates = machineGroupsOf(group, planning.analysis.snapshot());
    if (candidates.size() != 1) {
        return refuse(fmt::format("{} Cluster API objects here are called {}.", candidates.empty() ? "No" : "Several",
                                  group.name),
                      "Its MachineDeployment may live in a management cluster; open that context.");
    }
    return planning.cluster.get(candidates[0]).and_then([&](const Json& object) {
        FieldEdit min = annotationEdit(object, platformOf(group.provider).minAnnotation);
        FieldEdit max = annotationEdit(object, platformOf(group.provider).maxAnnotation);
        return resolveBounds(request, parseCount(textOf(min.before)), parseCount(textOf(max.before)))
            .map([&](Bounds bounds) {
                describeBounds(plan, request, parseCount(textOf(min.before)), parseCount(textOf(max.before)),
                               bounds.min, bounds.max);
                min.after = std::to_string(bounds.min);
                max.after = std::to_string(bounds.max);
                if (bounds.max == 0) {
                    plan.note(Severity::Warning, "A maximum of 0 takes the group out of the autoscaler's care.");
                }
                warnOfOwners(plan, object);
                plan.addPatch(refTo(candidates[0].kind, object), {min, max});
                return bounds;
            });
    });
}

struct FlagPlace {
    FieldEdit edit;
    QRegularExpressionMatch match;
};

std::optional<FlagPlace> findFlag(const Json& deployment, const std::string& unit) {
    const QRegularExpression pattern(QStringLiteral(R"((?:^|--nodes[= ]+)(\d+):(\d+):%1(?:\s|$))")
                                         .arg(QRegularExpression::escape(QString::fromStdString(unit))));
    const Json::array_t& containers = itemsOf(at(deployment, "spec", "template", "spec", "containers"));
    for (std::size_t container = 0; container < containers.size(); ++container) {
        for (const char* list : {"command", "args"}) {
            const Json::array_t& words = itemsOf(at(containers[container], list));
            for (std::size_t word = 0; word < words.size(); ++word) {
                if (const auto match = pattern.match(QString::fromStdString(textOf(words[word]))); match.hasMatch()) {
                    return FlagPlace{{Pointer("/spec/template/spec/containers") / container / list / word, words[word]},
                                     match};
                }
            }
        }
    }
    return std::nullopt;
}

Result<Bounds> addNodesFlag(Plan& plan, const Planning& planning, const NodeGroup& group,
                            const BoundsRequest& request) {
    const ObjectRef autoscaler = planning.analysis.model.autoscalers().clusterAutoscaler.object.value_or(ObjectRef());
    if (autoscaler.kind != Kind::Deployment || group.units.size() > 1) {
        return refuse(
            fmt::format("The bounds of {} are in the --nodes flags of {}, which Headroom cannot patch as one.",
                        group.name, autoscaler.describe()),
            "Edit them there.");
    }
    return planning.cluster.get(autoscaler).and_then([&](const Json& object) -> Result<Bounds> {
        auto place = findFlag(object, group.units[0].name);
        if (!place) {
            return refuse(fmt::format("{} has no --nodes flag for {} any more.", autoscaler.describe(), group.name),
                          "Look at the cluster again.");
        }
        const QRegularExpressionMatch& match = place->match;
        const int min = match.captured(1).toInt();
        const int max = match.captured(2).toInt();
        return resolveBounds(request, min, max).map([&](Bounds bounds) {
            describeBounds(plan, request, min, max, bounds.min, bounds.max);
            place->edit.after = QString::fromStdString(textOf(place->edit.before))
                                    .replace(match.capturedStart(1), match.capturedEnd(2) - match.capturedStart(1),
                                             QStringLiteral("%1:%2").arg(bounds.min).arg(bounds.max))
                                    .toStdString();
            plan.note(Severity::Neutral,
                      "This restarts the Cluster Autoscaler. The cloud's own maximum for the group must allow the size "
                      "too.");
            warnOfOwners(plan, object);
            plan.addPatch(refTo(Kind::Deployment, object), {place->edit});
            return bounds;
        });
    });
}

/// `bounds` are for the whole group.
void preview(Plan& plan, const Analysis& analysis, const GroupInfo& group, Bounds bounds, bool isPerZone) {
    if (bounds.max < group.size && !plan.command()) {
        plan.note(Severity::Neutral, "The autoscaler removes no node for a lower maximum; it only stops adding them.");
    }
    previewPending(plan, analysis, group, [&](NodeGroup& changed) {
        const int asked = sumOf(changed.units, &ScalingUnit::target);
        for (ScalingUnit& unit : changed.units) {
            unit.max =
                isPerZone ? bounds.max / static_cast<int>(changed.units.size()) : bounds.max - (asked - unit.target);
        }
        changed.min = bounds.min;
        changed.max = bounds.max;
    });
}

} // namespace

BoundsHome boundsHomeOf(const NodeGroup& group, const ClusterModel& model) {
    if (group.pool) {
        return BoundsHome::NodePool;
    }
    if (!group.units.empty() && nodesFlagOf(group.units[0].name, model.autoscalers().clusterAutoscaler.settings)) {
        return BoundsHome::Flag;
    }
    const Platform& platform = platformOf(group.provider);
    if (!platform.maxAnnotation.empty()) {
        return BoundsHome::Annotations;
    }
    return platform.tool ? BoundsHome::Cloud : BoundsHome::Nowhere;
}

Result<void> addGroupBounds(Plan& plan, const Planning& planning, const BoundsRequest& request) {
    const Analysis& analysis = planning.analysis;
    const GroupInfo* group = analysis.model.group(request.name);
    if (!group) {
        return failure(Stage::Usage, fmt::format("There is no group \"{}\".", request.name),
                       "headroomctl groups lists them.");
    }
    plan.title = fmt::format("Set the {} of {}", group->pool ? "limits" : "bounds", group->title());
    const BoundsHome home = boundsHomeOf(*group, analysis.model);
    if (home != BoundsHome::NodePool && !request.limits.empty()) {
        return failure(Stage::Usage,
                       fmt::format("Only a Karpenter NodePool has limits, and {} is not one.", request.name),
                       "Give a minimum or a maximum.");
    }
    if (request.isPerZone && (!platformOf(group->provider).hasZonalBounds || home != BoundsHome::Cloud)) {
        return failure(Stage::Usage, "Only a GKE node pool has bounds per zone.", "Leave out --per-zone.");
    }
    Result<void> added = refuse(fmt::format("Headroom cannot tell where the bounds of {} are set.", group->title()),
                                "Change them with the tool that made the group.");
    if (home == BoundsHome::NodePool) {
        added = addLimits(plan, planning, *group, request);
    } else if (home != BoundsHome::Nowhere) {
        const auto patched = home == BoundsHome::Flag ? addNodesFlag : addAnnotations;
        added = (home == BoundsHome::Cloud ? addCloudCommand(plan, planning, *group, request)
                                           : patched(plan, planning, *group, request))
                    .map([&](Bounds bounds) { preview(plan, analysis, *group, bounds, request.isPerZone); });
    }
    return added.map([&] { warnOfDeclarations(plan, *group, analysis.snapshot()); });
}

} // namespace headroom
