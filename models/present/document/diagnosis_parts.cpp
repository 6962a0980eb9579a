#include "present/document/diagnosis_parts.h"

#include "core/enum_names.h"
#include "explain/explain.h"
#include "present/document/cause_picture.h"

#include <fmt/format.h>

#include <span>

namespace headroom {
namespace {

constexpr std::size_t mostUnselectedRows = 4;

void addFix(Document& document, const FixText& fix, std::optional<Cause> nextObstacle) {
    document.emplace_back(doc::Section{fix.where.empty() ? "What to do" : "Fix, in " + fix.where});
    document.emplace_back(doc::Paragraph{fix.text});
    if (!fix.snippet.empty()) {
        document.emplace_back(doc::Snippet{fix.snippet});
    }
    if (!fix.outcome.empty()) {
        const Severity trouble = nextObstacle == Cause::Unknown ? Severity::Unknown : Severity::Warning;
        document.emplace_back(doc::Items{{{nextObstacle ? trouble : Severity::Good, fix.outcome}}});
    }
}

void addMatrix(Document& document, const Diagnosis& diagnosis) {
    constexpr auto titles = enumNames<Check>("Selector", "Taints", "Room", "GPUs", "Volumes", "Peers", "Growth");
    std::vector<const GroupVerdict*> groups;
    std::set<Check> checks{Check::Selector, Check::Taint, Check::Room};
    for (const GroupVerdict& group : diagnosis.groups) {
        groups.push_back(&group);
        std::ranges::transform(group.checks, std::inserter(checks, checks.end()),
                               [](const auto& each) { return each.first; });
    }
    const auto isUnselected = [](const GroupVerdict* group) { return group->checks.at(Check::Selector) == Fit::No; };
    std::ranges::stable_sort(groups, {}, [&](const GroupVerdict* group) {
        return std::pair(group->name != diagnosis.meantFor, isUnselected(group));
    });
    const auto unselected = static_cast<std::size_t>(std::ranges::count_if(groups, isUnselected));
    const std::size_t folded = unselected > mostUnselectedRows ? unselected : 0;

    doc::Matrix matrix;
    std::ranges::transform(checks, std::back_inserter(matrix.columns),
                           [&](Check check) { return std::string(titles.of(check)); });
    for (const GroupVerdict* group : std::span(groups).first(groups.size() - folded)) {
        doc::MatrixRow& row =
            matrix.rows.emplace_back(doc::MatrixRow{group->name, {}, group->name == diagnosis.meantFor});
        for (const Check check : checks) {
            row.cells.push_back(group->checks.contains(check) ? std::optional(group->checks.at(check)) : std::nullopt);
        }
    }
    if (folded > 0) {
        matrix.rows.push_back({fmt::format("{} {}", folded, matrix.rows.empty() ? "groups" : "others"), {Fit::No}});
        matrix.rows.back().cells.resize(checks.size());
    }
    document.emplace_back(doc::Section{"Each group"});
    document.emplace_back(std::move(matrix));
}

} // namespace

std::string outlookTitle(Outlook outlook) {
    return std::string(enumNames<Outlook>("Never fits", "Blocked", "Unknown", "Waiting").of(outlook));
}

doc::Heading headingOf(const PendingPods& pending) {
    const Diagnosis& diagnosis = pending.diagnosis;
    return {std::string(causeTitle(diagnosis.cause())),
            fmt::format("{} · {}", capitalised(pending.who()),
                        pending.podlessController ? "no pod was created" : "waiting " + formatDuration(pending.waited)),
            severityOf(diagnosis.outlook), outlookTitle(diagnosis.outlook)};
}

void addRoomBars(Document& document, const GroupVerdict& verdict) {
    doc::Bars bars;
    for (const RoomBar& bar : verdict.bars) {
        const std::string& name = bar.resource;
        const bool overflows = bar.shortfall().isPositive();
        const std::string figure =
            overflows ? fmt::format("{} over", resource::spoken(name, bar.shortfall()))
                      : fmt::format("{}, of {} free", resource::rounded(name, bar.request),
                                    resource::rounded(name, bar.allocatable - bar.system - bar.others));
        bars.bars.push_back({name, figure, bar.allocatable.toDouble(), bar.system.toDouble(), bar.others.toDouble(),
                             bar.request.toDouble(), overflows});
    }
    if (!bars.bars.empty()) {
        const std::string copies =
            verdict.perNode > 0 ? fmt::format(" · {} to a node", verdict.perNode.value_or(0)) : "";
        document.emplace_back(doc::Section{fmt::format("Request against {}{}", describeSample(verdict), copies)});
        document.emplace_back(std::move(bars));
    }
}

void addFunnel(Document& document, const GroupVerdict& verdict) {
    if (verdict.funnel.size() < 2) {
        return;
    }
    doc::Bars bars{{}, false};
    std::size_t previous = verdict.funnel[0].remaining;
    // Against the whole catalogue the later steps would be too thin to see.
    const auto scale = static_cast<double>(std::max<std::size_t>(verdict.funnel[1].remaining, 1));
    for (const FunnelStep& step : std::span(verdict.funnel).subspan(1)) {
        const std::size_t fallen = previous - std::min(previous, step.remaining);
        bars.bars.push_back({describe(step),
                             fallen > 0 ? fmt::format("{} left, {} fell", step.remaining, fallen)
                                        : fmt::format("{} left", step.remaining),
                             scale, 0, static_cast<double>(step.remaining)});
        previous = step.remaining;
    }
    document.emplace_back(doc::Section{
        fmt::format("Instance types of {}, from {} in the catalogue", verdict.name, verdict.funnel[0].remaining)});
    document.emplace_back(std::move(bars));
}

void addAnswer(Document& document, const Diagnosis& diagnosis) {
    const Explanation words = explain(diagnosis);
    document.emplace_back(doc::Paragraph{words.summary, TextStyle::Lead});
    for (const std::string& gap : words.gaps) {
        document.emplace_back(doc::Items{{{Severity::Unknown, gap}}});
    }
    std::ranges::move(causePicture(diagnosis), std::back_inserter(document));
    if (const GroupVerdict* meant = diagnosis.meantGroup(); meant && isAboutRoom(diagnosis.cause())) {
        addRoomBars(document, *meant);
    }
    if (diagnosis.cause() != Cause::None) {
        addFix(document, words.fix, diagnosis.nextObstacle());
    }
}

void addEvidence(Document& document, const Diagnosis& diagnosis) {
    if (!diagnosis.groups.empty()) {
        addMatrix(document, diagnosis);
    }
    if (const GroupVerdict* meant = diagnosis.meantGroup()) {
        addFunnel(document, *meant);
    }
}

} // namespace headroom
