#include "present/capacity/report.h"

#include "core/scrub.h"
#include "present/action_output.h"
#include "present/anonymise/anonymiser.h"
#include "present/anonymise/anonymous_order.h"
#include "present/capacity/chapters.h"
#include "present/check_output.h"
#include "present/cost/spend_output.h"
#include "present/document/writers.h"
#include "present/escaping.h"
#include "present/json_output.h"
#include "present/json_parts.h"
#include "present/profile_output.h"
#include "present/usage_output.h"
#include "present/wording.h"
#include "present/worker_output.h"

#include <fmt/format.h>

namespace headroom {
namespace {

void anonymise(Past& past, Pseudonyms& pseudonyms) {
    Timelines renamed;
    for (auto& [series, timeline] : past.timelines) {
        renamed[{series.metric, pseudonyms.name(series.subject)}] = std::move(timeline);
    }
    past.timelines = std::move(renamed);
    std::ranges::for_each(past.events, [&](DaskEvent& event) { event = anonymised(event, pseudonyms); });
    std::ranges::for_each(past.starts.starts, [&](auto& start) { start = anonymised(*start, pseudonyms); });
    for (LoggedAction& action : past.actions) {
        action = {action.id,      action.time, pseudonyms.name(action.context), pseudonyms.text(action.title), "", "",
                  action.outcome, "",          pseudonyms.name(action.ns)};
    }
}

void cutAt(Past& past, Time end) {
    for (Timeline& timeline : std::views::values(past.timelines)) {
        std::erase_if(timeline, [&](const Span& span) { return span.start >= end; });
    }
    std::erase_if(past.timelines, [](const auto& each) { return each.second.empty(); });
    std::erase_if(past.actions, [&](const LoggedAction& each) { return each.time >= end; });
    std::erase_if(past.starts.starts, [&](const auto& each) { return each->began >= end; });
}

Past readPast(const ReportOrder& order, Strings& unseen) {
    const Period period = order.period.value_or(Period::last(std::chrono::days(1), order.view->now));
    const bool isOver = period.end < order.view->now;
    Past past{period.start, period.end};
    const auto note = [&](const auto& result, std::string_view what) {
        if (!result) {
            // The cause names a folder of this computer.
            unseen.push_back(fmt::format("{} cannot be read in full.{}", what,
                                         order.anonymiser ? "" : " " + result.error().message));
        }
        return result;
    };
    if (!order.database.empty() && order.sections.contains(ReportSection::History)) {
        const SampleStore samples(order.database);
        past.timelines = note(samples.readAll(past.from), "The history").value_or(Timelines());
        past.events = note(DaskEventStore(order.database).read("", past.from, isOver ? past.to : Time::max()),
                           "The workers' events")
                          .value_or(DaskEvents());
        std::ignore = note(samples.checkWhole(past.from), "The history");
    }
    if (!order.database.empty() && order.sections.contains(ReportSection::Actions)) {
        const ActionLog log(order.database);
        past.actions = note(log.read(), "The action log").value_or(LoggedActions());
        std::ignore = note(log.checkWhole(past.from), "The action log");
    }
    past.starts = {{}, order.view->starts, past.from, past.to};
    if (order.sections.contains(ReportSection::Summary) || order.sections.contains(ReportSection::Starts)) {
        // An anonymised view has other names than the store has.
        const StartStore store(order.database);
        const StartList& unwritten = (order.originalStarts ? order.originalStarts : order.view->starts)->starts;
        past.starts.starts = note(store.read({past.from}, unwritten), "The starts").value_or(unwritten);
        past.tally = note(store.droppedBetween(past.from, past.to, order.originalNs.value_or(order.ns)), "The starts")
                         .value_or(StartTally());
        std::ignore = note(store.checkWhole(past.from), "The starts");
    }
    if (order.hasCosts()) {
        const auto rename = [&](Payer& payer) {
            payer = anonymised(payer, order.label, order.anonymiser->pseudonyms());
        };
        past.costs = reviewCosts(order.database, period, order.prices, *order.view,
                                 order.anonymiser ? std::function(rename) : nullptr);
        past.costs.narrowTo(order.ns);
    }
    if (isOver) {
        cutAt(past, period.end);
    }
    if (order.anonymiser) {
        anonymise(past, order.anonymiser->pseudonyms());
    }
    std::erase_if(past.timelines, [&](const auto& each) {
        return each.first.metric >= Metric::PendingPods && !order.lists(before(each.first.subject, "/"));
    });
    std::erase_if(past.events, [&](const DaskEvent& each) { return !order.lists(before(each.subject, "/")); });
    std::erase_if(past.starts.starts, [&](const auto& each) { return !order.lists(each->ns); });
    for (const Start* start : past.starts.begun()) {
        past.tally.starts += StartTally::of(*start).starts;
        past.tally.failed += StartTally::of(*start).failed;
    }
    std::erase_if(past.actions,
                  [&](const LoggedAction& each) { return each.time < past.from || !order.lists(each.ns); });
    for (LoggedAction& action : past.actions) {
        // An action on a node or a group may name the pods of any namespace.
        if (!order.ns.empty() && action.ns.empty()) {
            action.plan.clear();
            action.receipt.clear();
        }
    }
    return past;
}

Json profilesJson(const ReportOrder& order) {
    const Json profiles = order.profiles ? preflightJson(*order.profiles)["profiles"] : Json();
    return order.anonymiser ? order.anonymiser->value(profiles) : profiles;
}

/// Copies a document, with pseudonyms in each piece of its text that may come from a cluster or a file.
struct PseudonymWriter {
    Pseudonyms& pseudonyms;
    Document parts;

    void operator()(const doc::Section& section) { parts.emplace_back(doc::Section{pseudonyms.text(section.title)}); }
    void operator()(const doc::Snippet& snippet) { parts.emplace_back(doc::Snippet{pseudonyms.text(snippet.text)}); }
    void operator()(const doc::Paragraph& paragraph) {
        parts.emplace_back(doc::Paragraph{pseudonyms.text(paragraph.text), paragraph.style});
    }
    void operator()(doc::Facts facts) {
        for (auto& fact : facts.pairs) {
            fact = {pseudonyms.text(fact.first), pseudonyms.text(fact.second)};
        }
        parts.emplace_back(std::move(facts));
    }
    void operator()(const doc::Table& table) {
        doc::Table copy{table.columns};
        for (const doc::Row& row : table.rows) {
            Strings texts = row.texts();
            std::ranges::for_each(texts, [this](std::string& text) { text = pseudonyms.text(text); });
            copy.addRow(std::move(texts), row.severity());
        }
        parts.emplace_back(std::move(copy));
    }
};

/// Profiles are judged from their files, so theirs is the one chapter that is anonymised afterwards.
void anonymise(Document& chapter, const Preflight& preflight, Pseudonyms& pseudonyms) {
    for (const ProfileCheck& check : preflight.profiles) {
        pseudonyms.name(check.profile->name);
        std::ranges::for_each(check.allResolved,
                              [&](const ResolvedCheck& each) { pseudonyms.name(each.resolved.title()); });
    }
    PseudonymWriter writer{pseudonyms};
    writeParts(chapter, writer);
    chapter = std::move(writer.parts);
}

Json findingsJson(const ReportOrder& order) {
    Json findings = Json::array();
    for (const Alert& item : order.view->alerts) {
        if (order.lists(item.ns)) {
            findings.push_back(findingJson(item));
        }
    }
    return findings;
}

/// Each section has the keys of the command that prints it alone.
Json sectionJson(ReportSection section, const ReportOrder& order, const Past& past) {
    const Analysis& analysis = *order.view->analysis;
    switch (section) {
    case ReportSection::Summary: return {{"summary", summaryJson(order, past)}};
    case ReportSection::Findings: return {{"findings", findingsJson(order)}};
    case ReportSection::Groups: return groupsJson(analysis);
    case ReportSection::Gpus: return gpusJson(analysis, order.ns);
    case ReportSection::Pending: return pendingJson(analysis, order.ns);
    case ReportSection::Starts: return startsJson(past.starts);
    case ReportSection::Workers: return workersJson(*order.view, order.ns);
    case ReportSection::Cost: {
        Json costs = costsJson(analysis, *order.view->costs, order.ns);
        if (!order.database.empty()) {
            addSpending(costs, past.costs, order.ns, order.label);
        }
        return {{"cost", costs}};
    }
    case ReportSection::History: return historyJson("", past.timelines, past.events);
    case ReportSection::Profiles: return {{"profiles", profilesJson(order)}};
    case ReportSection::Actions: break;
    }
    return logJson("", past.actions);
}

Json reportJson(const ReportOrder& order, const Past& past, const Strings& unseen) {
    Json json = Json::object();
    std::ranges::for_each(order.sections, [&](ReportSection each) { json.update(sectionJson(each, order, past)); });
    json.update(document(*order.view->analysis, "sections",
                         listOf(order.sections, [](ReportSection each) { return reportSections.of(each); })));
    json.update({{"unseen", unseen}, {"since", formatTime(past.from)}, {"namespace", textOrNull(order.ns)}});
    return json;
}

Document reportDocument(const ReportOrder& order, const Past& past, const Strings& unseen) {
    const ClusterSnapshot& snapshot = order.view->analysis->snapshot();
    doc::Cover cover{"Capacity report",
                     {{snapshot.isDump ? "Dump" : "Context", snapshot.context},
                      {"As of", utcText(snapshot.now)},
                      {"Namespace", order.ns.empty() ? "All" : order.ns + "; totals count all"}},
                     unseen};
    if (order.anonymiser) {
        cover.facts.emplace_back("Names", "Replaced");
    }
    Document report{std::move(cover)};
    for (const ReportSection section : order.sections) {
        Document parts = chapterParts(section, order, past);
        if (section == ReportSection::Profiles && order.profiles && order.anonymiser) {
            anonymise(parts, *order.profiles, order.anonymiser->pseudonyms());
        }
        const bool isSummary = section == ReportSection::Summary;
        const std::string when =
            isSummary && !order.database.empty() ? " of " + past.costs.spending.period.title() : "";
        report.emplace_back(
            doc::Chapter{std::string(reportSections.of(section)), std::string(sectionTitle(section)) + when});
        std::ranges::move(parts, std::back_inserter(report));
        if (isSummary && order.sections.size() > 1) {
            report.emplace_back(doc::PageBreak());
        }
    }
    return report;
}

} // namespace

std::string_view sectionTitle(ReportSection section) {
    return enumNames<ReportSection>("Summary", "Findings", "Node groups", "GPUs", "Pending pods", "Starts and stops",
                                    "Dask clusters", "Use and cost", "Scale history", "Profile checks", "Actions taken")
        .of(section);
}

std::set<ReportSection> allReportSections() {
    std::set<ReportSection> all;
    std::ranges::for_each(reportSections.names,
                          [&](std::string_view name) { all.insert(reportSections.parse(name).value()); });
    return all;
}

std::string makeReport(const ReportOrder& order) {
    const Analysis& analysis = *order.view->analysis;
    Strings unseen = order.cautions;
    unseen.insert(unseen.end(), analysis.gaps.begin(), analysis.gaps.end());
    if (order.sections.contains(ReportSection::Cost)) {
        std::ranges::copy(order.view->costs->usageGaps, std::back_inserter(unseen));
    }
    const Past past = readPast(order, unseen);
    if (order.format == ReportFormat::Data) {
        return withoutBidiControls(printJson(jsonForExport(reportJson(order, past, unseen)), 2) + "\n");
    }
    const Document document = reportDocument(order, past, unseen);
    switch (order.format) {
    case ReportFormat::Pdf: return toPdf(document);
    case ReportFormat::Markdown: return toMarkdown(document);
    case ReportFormat::Csv: return toCsv(document);
    default: return toHtml(document);
    }
}

} // namespace headroom
