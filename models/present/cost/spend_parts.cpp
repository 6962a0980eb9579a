#include "present/cost/spend_parts.h"

#include "formats/local_time.h"
#include "present/cost/sizing_parts.h"
#include "present/usage_output.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t mostLayers = 5;

doc::Cell hoursCell(std::optional<double> hours, std::string text, std::string_view header) {
    return {.text = std::move(text), .order = hours.value_or(-1), .data = {{header, hours}}};
}

/// Rounded down, so that a gap never reads as 100%.
std::string observedText(const Spending& spending) {
    const double percent = std::floor(spending.observedShare() * 1000 + 1e-9) / 10;
    return percent == 0 && spending.observed > Seconds(0) ? "under 0.1%" : fmt::format("{:g}%", percent);
}

doc::Tiles::Tile changeTile(const CostReview& review) {
    const auto change = review.change();
    const Spending& before = review.previous;
    const bool isPart = before.period.isMonth && before.period.end != review.spending.period.start;
    const std::string name = before.period.isMonth
                                 ? (isPart ? "the same part of " : "") + localText(before.period.start, "MMMM")
                                 : "the period before";
    if (!change) {
        const bool isUnseen = before.observedShare() < review.spending.observedShare();
        return {"Change",
                unknownFigure,
                isUnseen ? fmt::format("{} of {} was observed",
                                       before.observed > Seconds(0) ? observedText(before) : "None", name)
                         : "Too little is known to compare",
                {{"Change (%)"}}};
    }
    const bool hasGaps = std::min(before.observedShare(), review.spending.observedShare()) < 0.995;
    return {"Change",
            fmt::format("{}{:.0f}%", *change < -0.005 ? "−" : "+", std::abs(*change) * 100),
            fmt::format("from {} in {}{}", spendText(before.total), name, hasGaps ? ", allowing for gaps" : ""),
            {{"Change (%)", *change * 100}}};
}

std::string busyNote(const Hours& hours) {
    if (hours.gpu == 0) {
        return "No pod held a GPU";
    }
    if (hours.measuredGpu == 0) {
        return "Their load was not measured";
    }
    return fmt::format("{} busy{}", shareText(hours.busyGpu / hours.measuredGpu),
                       hours.measuredGpu < hours.gpu * 0.99
                           ? fmt::format(", of the {} that were measured", hoursText(hours.measuredGpu))
                           : "");
}

/// How much of the period was observed, and by whom.
std::string coverageText(const Spending& spending) {
    const Period& period = spending.period;
    const std::string range = fmt::format("from {} to {}", localText(period.start, "d MMM yyyy HH:mm"),
                                          localText(period.end, "d MMM yyyy HH:mm t"));
    if (spending.observed == Seconds(0)) {
        return fmt::format(
            "Nothing was observed {}, so its cost is unknown. The window and `headroomctl record` record it "
            "while they run, and a Prometheus can fill in the past.",
            range);
    }
    const Seconds gaps = period.length() - spending.observed;
    const std::string filled =
        spending.fromPrometheus == Seconds(0)
            ? ""
            : fmt::format(" {} of that is from Prometheus.", spending.fromPrometheus == spending.observed
                                                                 ? "All"
                                                                 : formatDuration(spending.fromPrometheus));
    return fmt::format("{} of the time {} was observed.{}{}", capitalised(observedText(spending)), range, filled,
                       gaps > Seconds(0) ? fmt::format(" The figures leave out the other {}.", formatDuration(gaps))
                                         : "");
}

} // namespace

Cost costOf(const Spend& spend) {
    return {spend.usd, spend.isPriced() ? 1 : 0, spend.unpricedHours > 0 ? 1 : 0, spend.isOverstated};
}

std::string spendText(const Spend& spend) {
    return spend.isPriced() ? boundMark(costOf(spend)) + dollarsText(spend.usd) : unknownFigure;
}

doc::Cell dollarsCell(const Spend& spend) {
    const Cost cost = costOf(spend);
    return {.text = spendText(spend),
            .order = cost.known().value_or(-1),
            .data = {{"Cost (USD)", cost.known()}, {"Cost is", std::nullopt, boundName(cost)}}};
}

std::vector<doc::Cell> spendCells(const Spend& spend) {
    const Hours& hours = spend.hours;
    const bool isMeasured = hours.measuredGpu > 0;
    const std::string busy =
        isMeasured ? (hours.measuredGpu < hours.gpu * 0.99 ? "≥ " : "") + hoursText(hours.busyGpu) : unknownFigure;
    doc::Cell last = hoursCell(isMeasured || hours.gpu == 0 ? std::optional(hours.busyGpu) : std::nullopt,
                               hours.gpu > 0 ? busy : notApplicable, "GPU-hours busy");
    last.data.push_back({"GPU-hours measured", hours.measuredGpu});
    return {dollarsCell(spend), hoursCell(hours.node, hoursText(hours.node), "Node-hours"),
            hoursCell(hours.gpu, hours.gpu > 0 ? hoursText(hours.gpu) : notApplicable, "GPU-hours held"), last};
}

doc::Table spendTable(const std::string& heading, const SpendRows& rows) {
    auto table = doc::Table::withColumns({heading, "Cost", "Node-hours", "GPU-hours held", "GPU-hours busy"}, 1);
    for (const SpendRow& row : rows) {
        std::vector<doc::Cell> cells = spendCells(row.spend);
        cells.insert(cells.begin(), {row.id()});
        table.addCells(std::move(cells));
    }
    return table;
}

doc::Tiles spendTiles(const CostReview& review, const std::string& ns) {
    const Spending& spending = review.spending;
    const bool isSeen = spending.observed > Seconds(0);
    const auto ifSeen = [&](double number) { return isSeen ? std::optional(number) : std::nullopt; };
    const std::int64_t users = spending.users(ns);
    const Hours& hours = spending.total.hours;
    return {{{ns.empty() ? "Total" : "Cluster total",
              isSeen ? spendText(spending.total) : unknownFigure,
              capitalised(observedText(spending)) + " of the time observed",
              {{"Cost (USD)", spending.total.isPriced() ? ifSeen(spending.total.usd) : std::nullopt},
               {"Cost is", std::nullopt, isSeen ? boundName(costOf(spending.total)) : ""},
               {"Observed (%)", spending.observedShare() * 100}}},
             changeTile(review),
             {"Users",
              isSeen ? fmt::to_string(fmt::group_digits(users)) : unknownFigure,
              "had a server",
              {{"Users", ifSeen(static_cast<double>(users))}}},
             {ns.empty() ? "GPU-hours" : "Cluster GPU-hours",
              isSeen ? hoursText(hours.gpu) : unknownFigure,
              isSeen ? busyNote(hours) : "",
              {{"GPU-hours held", ifSeen(hours.gpu)}}}}};
}

doc::SpendChart spendChart(const Spending& spending, const SpendRows& rows) {
    doc::SpendChart chart;
    const bool isByHour = spending.period.length() <= std::chrono::days(2);
    for (const Spending::Bin& bin : spending.bins) {
        chart.bins.push_back(
            {localText(bin.start, isByHour ? "HH:mm" : "d MMM"), hoursIn(bin.observed) / hoursIn(bin.length())});
    }
    doc::SpendChart::Layer rest{"All others", std::vector<double>(spending.bins.size())};
    std::vector<doc::SpendChart::Layer> waste;
    for (const SpendRow& row : rows) {
        if (row.role >= SpendRow::Role::Idle) {
            waste.push_back({row.title(), row.usdByBin, true});
        } else if (chart.layers.size() < mostLayers && row.spend.usd > 0) {
            chart.layers.push_back({row.title(), row.usdByBin});
        } else {
            std::ranges::transform(rest.usd, row.usdByBin, rest.usd.begin(), std::plus());
        }
    }
    if (std::ranges::any_of(rest.usd, [](double usd) { return usd > 0; })) {
        chart.layers.push_back(std::move(rest));
    }
    std::ranges::move(waste, std::back_inserter(chart.layers));
    return chart;
}

Strings spendNotes(const CostReview& review, const std::string& ns) {
    const Spending& spending = review.spending;
    Strings notes{coverageText(spending)};
    if (spending.total.usd > 0) {
        notes.emplace_back("Prices are on-demand list prices, except where you gave your own.");
    }
    if (spending.total.unpricedHours > 0) {
        notes.push_back(fmt::format("{} node-hours have no price, and are left out of the dollars.",
                                    hoursText(spending.total.unpricedHours)));
    }
    if (spending.total.isOverstated) {
        notes.emplace_back(
            "Spot nodes are counted at their on-demand price, so a figure that includes one is an upper bound.");
    }
    if (!spending.repriced.empty()) {
        notes.push_back(fmt::format("The price of {} changed in this time, and each day has its own.",
                                    counted(std::ssize(spending.repriced), "instance type")));
    }
    if (!ns.empty() && std::ranges::any_of(review.savings, [](const Saving& each) { return each.ns.empty(); })) {
        notes.emplace_back(
            "The savings on node groups are those of the whole cluster, as all namespaces share the nodes.");
    }
    notes.insert(notes.end(), review.faults.begin(), review.faults.end());
    return notes;
}

SavingWords wordsFor(const Saving& saving) {
    const std::string cost = (saving.isOverstated ? "up to " : "") + dollarsText(saving.usd);
    const std::string part = fmt::format("{} of its {}", hoursText(saving.hours), hoursText(saving.ofHours));
    switch (saving.kind) {
    case Saving::Kind::IdleNodes:
        return {saving.minimum > 0
                    ? fmt::format("Lower the minimum of group {}, which is {}", saving.name, saving.minimum.value_or(0))
                    : fmt::format("Let empty nodes of group {} go sooner", saving.name),
                fmt::format("For {} node-hours, a node ran nothing but DaemonSets. That cost {}.", part, cost)};
    case Saving::Kind::Room:
        return {fmt::format("Use smaller nodes in group {}, or fill them", saving.name),
                fmt::format("On nodes in use, room that no pod requested added up to {} node-hours. That cost {}.",
                            part, cost)};
    case Saving::Kind::IdleGpus:
        return {
            fmt::format("Stop idle GPU servers and workers on group {} sooner", saving.name),
            fmt::format("Pods held a GPU and left it idle for {} measured GPU-hours. That cost {}. Most went to {}.",
                        part, cost, listed(saving.holders))};
    case Saving::Kind::Placeholders:
        return {fmt::format("Keep placeholders on group {} for busy hours only", saving.name),
                fmt::format("They held {} node-hours, which cost {}. They do make starts faster.", part, cost)};
    case Saving::Kind::Size: break;
    }
    return {
        fmt::format("Resize the profile {}", saving.name),
        fmt::format("{} That would have saved up to {}.", adviceText(saving.sizing.value()), dollarsText(saving.usd))};
}

} // namespace headroom
