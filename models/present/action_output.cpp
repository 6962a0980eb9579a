#include "present/action_output.h"

#include "present/json_parts.h"
#include "present/text_output.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Strings objectsOf(const Plan& plan) {
    Strings names;
    for (const Step& step : plan.steps) {
        if (const auto* patch = std::get_if<PatchStep>(&step.work)) {
            names.push_back(patch->object.describe());
        } else if (const auto* retire = std::get_if<RetireStep>(&step.work)) {
            std::ranges::transform(retire->deployments, std::back_inserter(names), &ObjectRef::describe);
        } else if (const auto* evict = std::get_if<EvictStep>(&step.work)) {
            std::ranges::transform(evict->pods, std::back_inserter(names), &ObjectRef::describe);
        } else if (const auto* create = std::get_if<CreateStep>(&step.work)) {
            std::ranges::for_each(create->objects, [&](const auto& each) { names.push_back(each.first.describe()); });
        } else if (const auto* remove = std::get_if<DeleteStep>(&step.work)) {
            names.push_back(remove->object.describe());
        }
    }
    return names;
}

Json planJson(const Plan& plan) {
    return {{"title", plan.title},
            {"changes", listOf(plan.changes,
                               [](const Change& each) {
                                   return Json{{"field", each.field}, {"before", each.before}, {"after", each.after}};
                               })},
            {"notes", listOf(plan.notes,
                             [](const Note& each) {
                                 return Json{{"warning", each.severity <= Severity::Warning}, {"message", each.text}};
                             })},
            {"objects", objectsOf(plan)},
            {"rights", listOf(plan.rights, &Right::describe)},
            {"steps", listOf(plan.steps, &Step::description)},
            {"command", plan.command() ? Json(plan.command()->arguments) : Json()}};
}

} // namespace

std::string planText(const Plan& plan) {
    std::string text = fmt::format("{}, in context {}\n\n", plan.title, plan.context);
    std::vector<Strings> changes{{"", "NOW", "AFTER"}};
    for (const Change& change : plan.changes) {
        changes.push_back({change.field, change.before, change.after});
    }
    text += plan.changes.empty() ? "" : table(changes, "  ") + "\n";
    for (const Note& note : plan.notes) {
        text += paragraph((note.severity <= Severity::Warning ? "Warning: " : "") + note.text);
    }
    text += plan.notes.empty() ? "" : "\n";
    int number = 0;
    for (const Step& step : plan.steps) {
        text += paragraph(fmt::format("{}. {}.", ++number, step.description));
    }
    if (const CommandStep* command = plan.command()) {
        text += "\n      " + command->text() + "\n";
    }
    return text + (plan.steps.empty() ? "" : "\n");
}

std::string receiptText(const Receipt& receipt) {
    return fmt::format("{}: {}\n", capitalised(std::string(outcomeName(receipt.outcome))), receipt.message);
}

std::string logText(const LoggedActions& actions) {
    std::string text = actions.empty() ? "No action has been taken on this cluster.\n" : "";
    for (const LoggedAction& action : actions) {
        text += fmt::format("{}{}  {}  {}: {}{}\n", text.empty() ? "" : "\n", action.id, formatTime(action.time),
                            action.title, outcomeName(action.outcome), action.canRevert() ? " (can be reverted)" : "");
        for (const std::string& line : split(action.plan + "\n" + action.receipt, "\n")) {
            text += paragraph(line);
        }
    }
    return text;
}

Json actionJson(const std::string& context, const Plan* plan, const Receipt& receipt) {
    return {{"schema", jsonSchema},
            {"context", context},
            {"outcome", outcomeName(receipt.outcome)},
            {"message", receipt.message},
            {"plan", plan ? planJson(*plan) : Json()},
            {"items", listOf(receipt.items,
                             [](const Progress& each) { return Json{{"name", each.item}, {"state", each.state}}; })},
            {"retired", receipt.retired},
            {"lostResults", orNull(receipt.lostResults)},
            {"logId", orNull(receipt.logId)}};
}

Json logJson(const std::string& context, const LoggedActions& actions) {
    return {{"schema", jsonSchema}, {"context", context}, {"actions", listOf(actions, [](const LoggedAction& each) {
                                                               return Json{{"id", each.id},
                                                                           {"time", formatTime(each.time)},
                                                                           {"context", each.context},
                                                                           {"title", each.title},
                                                                           {"plan", split(each.plan, "\n")},
                                                                           {"outcome", outcomeName(each.outcome)},
                                                                           {"receipt", split(each.receipt, "\n")},
                                                                           {"revertible", each.canRevert()}};
                                                           })}};
}

} // namespace headroom
