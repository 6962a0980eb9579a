#include "present/capacity/chapters.h"

#include "analysis/states.h"
#include "explain/explain.h"
#include "present/document/diagnosis_parts.h"
#include "present/document/parts.h"
#include "present/profile_output.h"
#include "present/wording.h"
#include "present/worker_output.h"

#include <fmt/chrono.h>

namespace headroom {
namespace {

/// An empty table would pass for "there are none", where they may only be out of sight.
Document tableOr(doc::Table table, const Source& source, const std::string& none) {
    if (!table.rows.empty()) {
        return {std::move(table)};
    }
    return {doc::Paragraph{source.isComplete() ? none : fmt::format("Unknown: {}.", source.gap())}};
}

Document findingParts(const ReportOrder& order) {
    const Analysis& analysis = *order.view->analysis;
    auto table = doc::Table::withColumns({"Finding", "Detail"});
    for (const Alert& item : order.view->alerts) {
        if (order.lists(item.ns)) {
            table.addRow({item.title, item.detail}, item.severity);
        }
    }
    Document parts;
    if (analysis.total) {
        parts.emplace_back(doc::Paragraph{fmt::format(
            "{} in {}. Requested: {} CPUs and {} of memory.", counted(std::ssize(analysis.snapshot().nodes), "node"),
            counted(std::ssize(analysis.groups), "group"), usageText(analysis.total, resource::cpu),
            usageText(analysis.total, resource::memory))});
    }
    const doc::Paragraph calm{analysis.gaps.empty() ? "Nothing needs attention."
                                                    : "Headroom sees nothing that needs attention."};
    parts.push_back(table.rows.empty() ? doc::Part(calm) : table);
    return parts;
}

Document groupParts(const Analysis& analysis) {
    auto table = doc::Table::withColumns(
        {"Group", "State", "Instance", "Nodes", "Bounds", "CPU requested", "Memory requested"}, 3);
    for (const GroupSummary& summary : analysis.groups) {
        const NodeGroup& group = *summary.group;
        table.addCells({{group.name},
                        {summary.state.word},
                        {instanceText(group)},
                        countCell(group.size),
                        withBounds({boundsText(group)}, group.min, group.max),
                        allocationCell(summary.allocation, resource::cpu),
                        allocationCell(summary.allocation, resource::memory)},
                       summary.state.severity);
    }
    return tableOr(std::move(table), analysis.snapshot().source(Kind::Node), "There are no nodes or node groups.");
}

Document gpuParts(const Analysis& analysis) {
    auto table = doc::Table::withColumns(
        {"Group", "Resource", "Model", "State", "Physical", "Healthy", "Requested", "Largest free"}, 4);
    for (const GpuPool& pool : analysis.gpus) {
        const State state = stateOf(pool);
        table.addRow({pool.group, pool.resource, pool.model.empty() ? unknownFigure : pool.model, state.word,
                      physicalText(pool), std::to_string(pool.healthy), figureOf(pool.requested),
                      figureOf(pool.largestFree)},
                     state.severity);
    }
    return tableOr(std::move(table), analysis.snapshot().source(Kind::Node), "No node has a GPU.");
}

Document pendingParts(const ReportOrder& order) {
    const ClusterSnapshot& snapshot = order.view->analysis->snapshot();
    Document parts;
    auto sheet = doc::Table::withColumns({"Pod", "Namespace", "Cause", "Outlook", "Waiting", "Group", "Detail", "Fix"});
    sheet.isOnlyForCsv = true;
    for (const PendingPods& pending : order.view->analysis->pendingPods) {
        if (!order.lists(pending.ns)) {
            continue;
        }
        const Diagnosis& diagnosis = pending.diagnosis;
        const Cause cause = diagnosis.cause();
        const Explanation words = explain(diagnosis);
        const Severity severity = pending.isPlaceholder() ? Severity::Neutral : severityOf(diagnosis.outlook);
        Strings names;
        const auto add = [&](const std::string& name, Seconds waited, const Explanation& own) {
            names.push_back(name);
            sheet.addCells({{name},
                            {pending.ns},
                            {std::string(causeCode(cause))},
                            {std::string(outlookName(diagnosis.outlook))},
                            durationCell(waited, "", "Waiting (seconds)"),
                            {diagnosis.meantFor},
                            {own.summary},
                            {own.fix.sentences()}},
                           severity);
        };
        for (const Pod* pod : pending.pods) {
            // Only a CSV shows the sheet, and wording thousands of pods takes a while.
            add(pod->name, snapshot.ageOf(*pod), order.format == ReportFormat::Csv ? explain(diagnosis, *pod) : words);
        }
        if (pending.podlessController) {
            add(pending.title(), pending.waited, words);
        }
        doc::Card card{severity,
                       fmt::format("{}: {}", causeTitle(cause), pending.who()),
                       fmt::format("{} · pending for {} · in {}:{}{}", outlookTitle(diagnosis.outlook),
                                   formatDuration(pending.waited), pending.ns, names.size() > 1 ? "\n" : " ",
                                   join(names, ",\n")),
                       {words.summary},
                       words.fix.snippet};
        card.paragraphs.insert(card.paragraphs.end(), words.gaps.begin(), words.gaps.end());
        card.paragraphs.push_back("Fix: " + words.fix.sentences());
        parts.emplace_back(std::move(card));
    }
    if (parts.empty()) {
        return tableOr({}, snapshot.source(Kind::Pod), "No pod is pending.");
    }
    parts.emplace_back(std::move(sheet));
    return parts;
}

Document workerParts(const ReportOrder& order) {
    auto table = doc::Table::withColumns({"Cluster", "Owner", "State", "Desired", "Pending", "Connected", "Bounds"}, 3);
    for (const DaskSummary& cluster : order.view->clusters) {
        if (order.lists(cluster.layout->object().ns)) {
            table.addCells({{cluster.layout->object().ns + "/" + titleOf(*cluster.layout)},
                            {cluster.owner},
                            {cluster.state.word},
                            countCell(cluster.desired),
                            countCell(cluster.pending),
                            countCell(cluster.connected),
                            withBounds({boundsText(cluster)}, cluster.min, cluster.max)},
                           cluster.state.severity);
        }
    }
    const ClusterSnapshot& snapshot = order.view->analysis->snapshot();
    const Kind hidden =
        snapshot.source(Kind::OperatorCluster).isComplete() ? Kind::GatewayCluster : Kind::OperatorCluster;
    return tableOr(std::move(table), snapshot.source(hidden), "There are no Dask clusters.");
}

Document profileParts(const Preflight& preflight) {
    constexpr std::array fits{Severity::Critical, Severity::Unknown, Severity::Good};
    auto verdicts = doc::Table::withColumns({"Profile", "Choices", "Fits", "Group", "To a node"}, 4);
    auto found = doc::Table::withColumns({"Finding", "Where", "Detail"});
    const auto addFindings = [&](const std::string& name, const ProfileFindings& findings) {
        for (const ProfileFinding& finding : findings) {
            found.addRow(
                {fmt::format("{}: {}", name, finding.codeName()),
                 fmt::format("{}:{}", fileNameIn(preflight.config->layers[finding.layer].name()), finding.line),
                 finding.message},
                finding.severity);
        }
    };
    addFindings("The config", preflight.findings);
    for (const ProfileCheck& profile : preflight.profiles) {
        for (const ResolvedCheck& check : profile.allResolved) {
            const Landing* landing = check.fit == Fit::No ? nullptr : check.landingOn(check.meantFor);
            verdicts.addRow({profile.profile->name, check.resolved.title(), std::string(fitName(check.fit)),
                             check.meantFor, landing ? figureOf(landing->verdict.perNode) : notApplicable},
                            fits.at(static_cast<std::size_t>(check.fit)));
        }
        addFindings(profile.profile->name, profile.allFindings());
    }
    Document parts{doc::Paragraph{
        fmt::format("Judged against {}. {}", preflight.basis.title, join(preflight.notes, " ")), TextStyle::Muted}};
    for (const doc::Table& table : {verdicts, found}) {
        table.rows.empty() ? void() : parts.push_back(table);
    }
    return parts;
}

} // namespace

Document chapterParts(ReportSection section, const ReportOrder& order, const Past& past) {
    switch (section) {
    case ReportSection::Summary: return summaryParts(order, past);
    case ReportSection::Findings: return findingParts(order);
    case ReportSection::Groups: return groupParts(*order.view->analysis);
    case ReportSection::Gpus: return gpuParts(*order.view->analysis);
    case ReportSection::Pending: return pendingParts(order);
    case ReportSection::Starts: return startReportParts(past.starts, utcText);
    case ReportSection::Workers: return workerParts(order);
    case ReportSection::Cost: return costParts(order, past);
    case ReportSection::History: return historyParts(order, past);
    case ReportSection::Profiles:
        return order.profiles ? profileParts(*order.profiles)
                              : Document{doc::Paragraph{"No file of profiles was given."}};
    case ReportSection::Actions: break;
    }
    return actionParts(order, past);
}

std::string utcText(Time time) {
    return fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(time.time_since_epoch().count()));
}

} // namespace headroom
