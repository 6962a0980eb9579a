#include "actions/plan.h"

#include "actions/bounds/bounds.h"
#include "actions/drain/drain_plan.h"
#include "actions/retire/retire_plan.h"
#include "actions/warm_up/warm_up_plan.h"
#include "core/shell.h"

#include <fmt/format.h>

namespace headroom {

std::string CommandStep::text() const {
    Strings words = describeLabels(variables);
    if (!words.empty()) {
        words.insert(words.begin(), "env");
    }
    words.insert(words.end(), arguments.begin(), arguments.end());
    return shellCommand(words);
}

Right Right::on(std::string verb, const ObjectRef& object) {
    const KindInfo& kind = infoOf(object.kind);
    return {std::move(verb), std::string(kind.group), std::string(kind.plural), object.ns, object.name};
}

std::string Right::describe() const {
    return fmt::format("{} {}{}{}{}", verb, resource, group.empty() ? "" : ".", group, ns.empty() ? "" : " in " + ns);
}

void Plan::change(std::string field, const std::string& before, const std::string& after) {
    if (before != after) {
        changes.push_back({std::move(field), before, after});
    }
}

bool Plan::offer(const Consent& consent, const std::string& key, std::string label) {
    if (std::ranges::find(waivers, key, &Waiver::key) == waivers.end()) {
        waivers.push_back({key, std::move(label)});
    }
    return consent.waives(key);
}

void Plan::addPatch(ObjectRef object, std::vector<FieldEdit> edits) {
    std::erase_if(edits, [](const FieldEdit& edit) { return edit.before == edit.after; });
    if (!edits.empty()) {
        appendUnique(rights, Right::on("patch", object));
        std::string description = "Patch " + object.describe();
        steps.push_back({std::move(description), PatchStep{std::move(object), std::move(edits)}});
    }
}

const CommandStep* Plan::command() const {
    const auto found =
        std::ranges::find_if(steps, [](const Step& each) { return std::holds_alternative<CommandStep>(each.work); });
    return found == steps.end() ? nullptr : &std::get<CommandStep>(found->work);
}

Result<Plan> makePlan(const Planning& planning, const ActionRequest& request) {
    Plan plan{.context = planning.analysis.snapshot().context, .made = std::chrono::system_clock::now()};
    return std::visit([&](const auto& each) { return fillPlan(plan, planning, each); }, request).map([&] {
        std::ranges::stable_sort(plan.notes, {}, [](const Note& note) { return note.severity > Severity::Warning; });
        return std::move(plan);
    });
}

ObjectRef refTo(Kind kind, const Json& json) {
    const auto field = [&](std::string_view key) { return textOf(at(json, "metadata", key)); };
    return {kind, field("namespace"), field("name"), field("uid"), field("resourceVersion")};
}

tl::unexpected<Error> refuse(std::string message, std::string remedy) {
    return failure(Stage::Refused, std::move(message), std::move(remedy));
}

tl::unexpected<Error> outgrown(const std::string& change) {
    return failure(Stage::Outgrown, change + " since the plan was made, so it was not carried out.", "");
}

} // namespace headroom
