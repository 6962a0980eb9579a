#include "ui/dialogs/actions/plan_details.h"

#include "present/document/parts.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

void addChanges(Document& document, const Plan& plan, std::string title) {
    doc::Facts facts;
    for (const Change& change : plan.changes) {
        facts.pairs.emplace_back(change.field, fmt::format("{}  →  {}", change.before, change.after));
    }
    if (!facts.pairs.empty()) {
        document.emplace_back(doc::Section{std::move(title)});
        document.emplace_back(std::move(facts));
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

void addObstacle(Document& document, const Error& error) {
    const Severity severity = error.stage == Stage::Usage ? Severity::Neutral : Severity::Critical;
    document.emplace_back(doc::Items{{{severity, error.message, withoutFlags(before(error.remedy, "\n"))}}});
    if (contains(error.remedy, "\n")) {
        document.emplace_back(doc::Snippet{std::string(after(error.remedy, "\n"))});
    }
}

void addPlan(Document& document, const Plan& plan) {
    if (plan.steps.empty()) {
        document.emplace_back(doc::Items{{{Severity::Neutral, "This changes nothing yet."}}});
        return;
    }
    doc::Items notes;
    for (const Note& note : plan.notes) {
        notes.items.push_back({note.severity, withoutFlags(note.text)});
    }
    if (!notes.items.empty()) {
        document.emplace_back(std::move(notes));
    }
    if (const CommandStep* command = plan.command()) {
        document.emplace_back(doc::Snippet{command->text()});
    }
    addChanges(document, plan, "Changes");
    std::vector<doc::Item> steps;
    for (const Step& step : plan.steps) {
        const std::string number = plan.steps.size() > 1 ? fmt::format("{}.  ", steps.size() + 1) : "";
        steps.push_back({std::nullopt, number + step.description + "."});
    }
    addItems(document, "Steps", std::move(steps));
}

void addProgress(Document& document, const std::vector<Progress>& items) {
    // A block each, so that only the one that changes is made again.
    for (const Progress& each : items) {
        document.emplace_back(doc::Items{{{each.severity, each.item, each.state}}});
    }
}

Document receiptDetails(const Plan& plan, const Receipt& receipt) {
    Document document{doc::Heading{"Receipt",
                                   receipt.logId ? fmt::format("Entry {} of the action log", *receipt.logId) : "",
                                   severityOf(receipt.outcome), capitalised(std::string(outcomeName(receipt.outcome)))},
                      doc::Paragraph{receipt.message, TextStyle::Lead}};
    addProgress(document, receipt.items);
    if (receipt.outcome == Outcome::Done && receipt.retired.empty()) {
        addChanges(document, plan, "Changed");
    }
    return document;
}

} // namespace headroom
