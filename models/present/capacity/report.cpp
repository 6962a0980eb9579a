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

void cutAt(Past& past, Time end) {
    for (Timeline& timeline : std::views::values(past.timelines)) {
        std::erase_if(timeline, [&](const Span& span) { return span.start >= end; });
    }
    std::erase_if(past.timelines, [](const auto& each) { return each.second.empty(); });
    std::erase_if(past.actions, [&](const LoggedAction& each) { return each.time >= end; });
    std::erase_if(past.starts.starts, [&](const auto& each) { return each->began >= end; });
    for (auto& start : past.starts.starts) {
        if (!start->stops.empty() && start->stops.back().time >= end) {
            Start earlier = *start;
            std::erase_if(earlier.stops, [&](const Stop& stop) { return stop.time >= end; });
            // A stop that made the start fail belongs to it, even just after the end.
            if (earlier.outcome() == start->outcome()) {
                start = std::make_shared<const Start>(std::move(earlier));
            }
        }
    }
}

Past readPast(const ReportOrder& order, Strings& unseen) {
    const Period period = order.chosenPeriod();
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
        // A start counts in the period in which it began, so that no two reports share it.
        const StartTally own = start->began >= past.from ? StartTally::of(*start) : StartTally();
        past.tally.starts += own.starts;
        past.tally.failed += own.failed;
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
