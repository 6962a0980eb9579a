#include "present/class/class_output.h"

#include "actions/fix_request.h"
#include "present/capacity/chapters.h"
#include "present/document/parts.h"
#include "present/document/writers.h"
#include "present/json_parts.h"
#include "present/text_output.h"
#include "present/wording.h"
#include "starts/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::optional<double> usdForClass(const Rehearsal& rehearsal, const ClassPlan& plan) {
    const auto hourly = rehearsal.usdPerHour();
    return hourly ? std::optional(*hourly * static_cast<double>(plan.length.count()) / 3600) : std::nullopt;
}

bool isUpperBound(const Rehearsal& rehearsal) {
    return std::ranges::any_of(rehearsal.growth, &Growth::isPriceUpperBound);
}

std::string classCostText(const ClassReport& report) {
    const Rehearsal& rehearsal = report.rehearsal;
    if (rehearsal.growth.empty()) {
        return rehearsal.seated > 0 && rehearsal.isCertain ? "It adds no node, and so no cost." : "";
    }
    const auto hourly = rehearsal.usdPerHour();
    if (!hourly) {
        return "Its cost is unknown. Settings takes a price for an instance type that has none.";
    }
    return fmt::format("The new nodes cost {}${:.2f} an hour, which is ${:.2f} for {}.",
                       isUpperBound(rehearsal) ? "at most " : "", *hourly,
                       usdForClass(rehearsal, report.plan).value_or(0), formatDuration(report.plan.length));
}

std::string attendanceText(const ClassPlan& plan) {
    Strings parts;
    for (const auto& [made, users] : plan.attendance) {
        parts.push_back(
            fmt::format("{} × {}{}", users, made.profile, made.choices.empty() ? "" : " (" + made.choices + ")"));
    }
    return listed(parts, parts.size());
}

std::string arrivalText(const ClassPlan& plan) {
    return plan.arrival > Seconds(0) ? "over " + exactDuration(plan.arrival) : "all at once";
}

Json ceilingJson(const Ceiling& ceiling) {
    return {{"cause", ceiling.code},
            {"summary", ceiling.summary},
            {"fix", ceiling.fix},
            {"fixSnippet", textOrNull(ceiling.snippet)}};
}

Json figuresJson(const Rehearsal& rehearsal) {
    const auto growthJson = [](const Growth& each) {
        return Json{
            {"group", each.group}, {"count", each.count}, {"most", each.most}, {"instanceTypes", each.instanceTypes}};
    };
    const auto& waits = rehearsal.waits;
    return {
        {"seatsNow", rehearsal.seatsNow},
        {"seated", rehearsal.seated},
        {"certain", rehearsal.isCertain},
        {"newNodes", listOf(rehearsal.growth, growthJson)},
        {"waitSeconds", waits ? Json{{"median", waits->median.count()}, {"longest", waits->longest.count()}} : Json()},
        {"timeouts", waits ? Json(waits->timeouts) : Json()},
        {"usdPerHour", orNull(rehearsal.usdPerHour())},
        {"costUpperBound", isUpperBound(rehearsal)}};
}

std::vector<Ceiling> ceilingsOf(const ClassReport& report) {
    const Rehearsal& rehearsal = report.rehearsal;
    std::vector<Ceiling> all;
    if (rehearsal.limit) {
        all.push_back(ceilingOf(*rehearsal.limit, rehearsal, report.plan));
    }
    for (const ClassLimit& each : rehearsal.nextLimits) {
        all.push_back(ceilingOf(each, rehearsal, report.plan));
    }
    std::ranges::move(delaysOf(rehearsal, report.plan), std::back_inserter(all));
    return all;
}

doc::SeatMap seatMapOf(const Rehearsal& rehearsal) {
    std::map<std::string, std::vector<const SeatedNode*>> byGroup;
    std::ranges::for_each(rehearsal.nodes, [&](const SeatedNode& each) { byGroup[each.group].push_back(&each); });
    doc::SeatMap map{{}, rehearsal.isCertain ? rehearsal.users - rehearsal.seated : 0};
    for (const auto& [name, nodes] : byGroup) {
        doc::SeatMap::Group& group = map.groups.emplace_back();
        Strings types;
        for (const SeatedNode* node : nodes) {
            // A node that is not the last of its kind is full, whatever its requests leave.
            const bool hasRoom = node == nodes.back() && node->workers == 0 && rehearsal.firsts.size() == 1 &&
                                 rehearsal.seated == rehearsal.users;
            const std::int64_t holds =
                std::min(node->holds, std::ranges::max(nodes, {}, &SeatedNode::servers)->servers + node->others);
            group.nodes.push_back({node->isNew, node->servers, node->workers, node->others,
                                   hasRoom
                                       ? std::max<std::int64_t>(
                                             (nodes.size() > 1 ? holds : node->holds) - node->others - node->servers, 0)
                                       : 0});
            appendUnique(types, node->instanceType);
        }
        std::erase(types, "");
        const auto coming = std::ranges::count_if(nodes, &SeatedNode::isComing);
        const auto added = std::ranges::count_if(nodes, &SeatedNode::isNew) - coming;
        const auto present = std::ssize(nodes) - added - coming;
        Strings counts{present > 0 ? fmt::format("{} present", present) : "",
                       coming > 0 ? fmt::format("{} already on order", coming) : "",
                       added > 0 ? fmt::format("{} new", added) : ""};
        std::erase(counts, "");
        group.caption = fmt::format("{}{}: {}", name, types.empty() ? "" : " (" + listed(types) + ")", listed(counts));
    }
    return map;
}

State verdictOn(const Rehearsal& rehearsal) {
    if (rehearsal.limit && rehearsal.fails()) {
        return {Severity::Critical, "Does not fit"};
    }
    if (rehearsal.fails()) {
        return {Severity::Warning, "Times out"};
    }
    return rehearsal.isCertain ? State{Severity::Good, "Fits"} : State{Severity::Unknown, "Unknown"};
}

} // namespace

ClassReport ClassReport::of(const ClusterModel& model, const RecentStarts& recent, ClassPlan plan) {
    Rehearsal rehearsal = rehearse(model, recent, plan);
    std::vector<Alternative> alternatives = compareGroups(model, recent, plan, rehearsal);
    return {std::move(plan), std::move(rehearsal), std::move(alternatives)};
}

Json classJson(const ClassReport& report) {
    const Rehearsal& rehearsal = report.rehearsal;
    const auto limitJson = [&](const ClassLimit& each) { return ceilingJson(ceilingOf(each, rehearsal, report.plan)); };
    Json json = figuresJson(rehearsal);
    json.update({{"users", rehearsal.users},
                 {"workers", rehearsal.workers},
                 {"workersSeated", rehearsal.workersSeated},
                 {"limit", rehearsal.limit ? limitJson(*rehearsal.limit) : Json()},
                 {"nextLimits", listOf(rehearsal.nextLimits, limitJson)},
                 {"delays", listOf(delaysOf(rehearsal, report.plan), ceilingJson)},
                 {"usd", orNull(usdForClass(rehearsal, report.plan))},
                 {"notes", assumptionsOf(rehearsal, report.plan)},
                 {"otherGroups", listOf(report.alternatives, [](const Alternative& each) {
                      Json figures = figuresJson(each.rehearsal);
                      figures["group"] = each.group;
                      return figures;
                  })}});
    return json;
}

doc::Table comparisonOf(const ClassReport& report) {
    auto table = doc::Table::withColumns({"Group", "Seats", "Longest wait", "An hour"}, 1);
    const auto add = [&](const std::string& name, const Rehearsal& own) {
        const auto hourly = own.usdPerHour();
        const auto longest = own.waits ? std::optional(own.waits->longest) : std::nullopt;
        doc::Cell wait = durationCell(longest, exactDuration(longest.value_or(Seconds(0))), "Longest wait (seconds)");
        wait.text = longest ? wait.text : unknownFigure;
        const doc::Cell cost{.text = hourly ? fmt::format("{}${:.2f}", isUpperBound(own) ? "≤ " : "", *hourly)
                                            : unknownFigure,
                             .data = {{"An hour (USD)", hourly}}};
        table.addCells({{name}, countCell(own.seated), wait, cost}, verdictOn(own).severity);
        table.rows.back().id = name;
    };
    add("As planned", report.rehearsal);
    std::ranges::for_each(report.alternatives, [&](const Alternative& each) { add(each.group, each.rehearsal); });
    return table;
}

std::string classText(const ClassReport& report) {
    const Rehearsal& rehearsal = report.rehearsal;
    std::string text =
        fmt::format("{} in {}, arriving {}\n", attendanceText(report.plan), report.plan.ns, arrivalText(report.plan));
    for (const std::string& line : {seatsText(rehearsal), waitsText(rehearsal, "with --boot"), classCostText(report)}) {
        text += line.empty() ? "" : paragraph(line);
    }
    for (const Ceiling& ceiling : ceilingsOf(report)) {
        text += "\n" + ceiling.title + "\n" + paragraph(ceiling.summary) + paragraph("Fix: " + ceiling.fix);
    }
    if (!report.alternatives.empty()) {
        std::vector<Strings> rows{{"GROUP", "SEATS", "LONGEST WAIT", "AN HOUR"}};
        std::ranges::transform(comparisonOf(report).rows, std::back_inserter(rows), &doc::Row::texts);
        text += "\nOn other groups\n" + table(rows, "  ");
    }
    text += "\nTo know\n";
    std::ranges::for_each(assumptionsOf(rehearsal, report.plan),
                          [&](const std::string& note) { text += paragraph(note, "- "); });
    return text;
}

Document classParts(const ClassReport& report) {
    const Rehearsal& rehearsal = report.rehearsal;
    const State verdict = verdictOn(rehearsal);
    Document parts{
        doc::Heading{fmt::format("{}{} of {} seated",
                                 rehearsal.isCertain || rehearsal.seated == rehearsal.users ? "" : "At least ",
                                 rehearsal.seated, rehearsal.users),
                     attendanceText(report.plan) + ", arriving " + arrivalText(report.plan), verdict.severity,
                     verdict.word},
        doc::Paragraph{seatsText(rehearsal), TextStyle::Lead},
        doc::Paragraph{std::string(trimmed(waitsText(rehearsal, "in the form") + " " + classCostText(report)))}};
    std::vector<doc::Item> ceilings;
    for (const Ceiling& ceiling : ceilingsOf(report)) {
        ceilings.push_back(
            {ceilings.empty() && rehearsal.limit ? verdict.severity : Severity::Warning, ceiling.summary, ceiling.fix});
    }
    if (!ceilings.empty()) {
        parts.emplace_back(doc::Items{std::move(ceilings)});
    }
    const Diagnosis* limit = rehearsal.limit ? std::get_if<Diagnosis>(&*rehearsal.limit) : nullptr;
    if (const auto request = limit ? requestFor(limit->fix) : std::nullopt) {
        parts.emplace_back(doc::Buttons{{{"Apply…", command::Act{*request}}}});
    }
    parts.insert(parts.end(), {doc::Section{"Seats"}, seatMapOf(rehearsal)});
    if (rehearsal.waits && rehearsal.waits->longest > Seconds(0)) {
        parts.insert(parts.end(), {doc::Section{"Users waiting for their seat, from when the first arrives"},
                                   doc::WaitChart{rehearsal.waits->waiting, rehearsal.users}});
    }
    parts.emplace_back(doc::Section{"To know"});
    std::ranges::for_each(assumptionsOf(rehearsal, report.plan),
                          [&](const std::string& note) { parts.emplace_back(doc::Paragraph{note, TextStyle::Small}); });
    return parts;
}

std::string classPage(const ClassReport& report, const ClusterSnapshot& snapshot, const Strings& gaps) {
    Document page{doc::Cover{
        "Class rehearsal",
        {{"Cluster", snapshot.context},
         {"As of", utcText(snapshot.now)},
         {"Hub", report.plan.ns},
         {"Starting from", report.plan.startsEmpty ? "An empty cluster" : "Who is on the cluster at that time"}},
        gaps}};
    const Document parts = classParts(report);
    const auto notes = std::ranges::find(parts, doc::Part(doc::Section{"To know"}));
    page.insert(page.end(), parts.begin(), notes);

    if (!report.alternatives.empty()) {
        page.insert(page.end(), {doc::Section{"On other groups"}, comparisonOf(report)});
    }
    page.insert(page.end(), notes, parts.end());
    return toHtml(page);
}

} // namespace headroom
