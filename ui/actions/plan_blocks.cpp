#include "ui/actions/plan_blocks.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

void addChanges(Blocks& blocks, const Plan& plan, std::string title) {
    block::Facts facts;
    for (const Change& change : plan.changes) {
        facts.pairs.emplace_back(change.field, fmt::format("{}  →  {}", change.before, change.after));
    }
    if (!facts.pairs.empty()) {
        blocks.emplace_back(block::Section{std::move(title)});
        blocks.emplace_back(std::move(facts));
    }
}

/// A remedy or a note gives its flag in brackets, for the command line. A dialog has a field instead.
std::string withoutFlags(std::string_view remedy) {
    static const QRegularExpression flag(QStringLiteral(R"( \(--[^)]*\))"));
    return QString::fromUtf8(remedy).remove(flag).toStdString();
}

} // namespace

Severity severityOf(Outcome outcome) {
    switch (outcome) {
    case Outcome::Done: return Severity::Good;
    case Outcome::Refused: return Severity::Warning;
    case Outcome::Failed: return Severity::Critical;
    default: return Severity::Unknown;
    }
}

void addObstacle(Blocks& blocks, const Error& error) {
    const Severity severity = error.stage == Stage::Usage ? Severity::Neutral : Severity::Critical;
    blocks.emplace_back(block::Items{{{severity, error.message, withoutFlags(before(error.remedy, "\n"))}}});
    if (contains(error.remedy, "\n")) {
        blocks.emplace_back(block::Snippet{std::string(after(error.remedy, "\n"))});
    }
}

void addPlan(Blocks& blocks, const Plan& plan) {
    if (plan.steps.empty()) {
        blocks.emplace_back(block::Items{{{Severity::Neutral, "This changes nothing yet."}}});
        return;
    }
    block::Items notes;
    for (const Note& note : plan.notes) {
        notes.items.push_back({note.severity, withoutFlags(note.text)});
    }
    if (!notes.items.empty()) {
        blocks.emplace_back(std::move(notes));
    }
    if (const CommandStep* command = plan.command()) {
        blocks.emplace_back(block::Snippet{command->text()});
    }
    addChanges(blocks, plan, "Changes");
    std::vector<block::Item> steps;
    for (const Step& step : plan.steps) {
        const std::string number = plan.steps.size() > 1 ? fmt::format("{}.  ", steps.size() + 1) : "";
        steps.push_back({std::nullopt, number + step.description + "."});
    }
    addItems(blocks, "Steps", std::move(steps));
}

void addProgress(Blocks& blocks, const std::vector<Progress>& items) {
    // A block each, so that only the one that changes is made again.
    for (const Progress& each : items) {
        blocks.emplace_back(block::Items{{{each.severity, each.item, each.state}}});
    }
}

Blocks receiptBlocks(const Plan& plan, const Receipt& receipt) {
    Blocks blocks{block::Heading{"Receipt",
                                 receipt.logId ? fmt::format("Entry {} of the action log", *receipt.logId) : "",
                                 severityOf(receipt.outcome), capitalised(std::string(outcomeName(receipt.outcome)))},
                  block::Paragraph{receipt.message, TextStyle::Lead}};
    addProgress(blocks, receipt.items);
    if (receipt.outcome == Outcome::Done && receipt.retired.empty()) {
        addChanges(blocks, plan, "Changed");
    }
    return blocks;
}

} // namespace headroom
