#include "present/capacity/chapters.h"
#include "present/cost/spend_parts.h"
#include "present/json_parts.h"
#include "present/usage_output.h"
#include "present/wording.h"
#include "starts/statistics.h"
#include "starts/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t thingsToDo = 3;
// Fewer failures than this are not a manager's business.
constexpr double notableFailures = 0.02;

std::optional<double> failedShare(const StartTally& tally) {
    return tally.starts > 0 ? std::optional(static_cast<double>(tally.failed) / static_cast<double>(tally.starts))
                            : std::nullopt;
}

doc::Tiles::Tile failureTile(const StartTally& tally) {
    const auto share = failedShare(tally);
    return {"Failed starts",
            share ? fmt::format("{:.1f}%", *share * 100) : unknownFigure,
            share ? fmt::format("{} of {} on record", tally.failed, fmt::group_digits(tally.starts))
                  : "No start is on record",
            {{"Starts", static_cast<double>(tally.starts)}, {"Failed starts", static_cast<double>(tally.failed)}}};
}

/// Failed starts come first, then the largest savings, and then what is wrong now.
std::vector<doc::Card> thingsFor(const ReportOrder& order, const Past& past) {
    std::vector<doc::Card> things;
    const StartStatistics starts = summariseStarts(past.starts.starts, past.from);
    if (failedShare(past.tally) >= notableFailures && !starts.failures.empty()) {
        const auto& [cause, failed] = starts.failures[0];
        things.push_back({Severity::Critical,
                          "Fix the most common cause of failed starts: " + std::string(failureTitle(cause)),
                          std::string(trimmed(fmt::format("It stopped {}. {}", counted(std::ssize(failed), "start"),
                                                          postMortem(*failed.back(), past.to).fix)))});
    }
    for (const Saving& saving : past.costs.savings | std::views::take(thingsToDo)) {
        const SavingWords words = wordsFor(saving);
        things.push_back({Severity::Warning, words.title, words.evidence});
    }
    for (const Alert& alert : order.view->alerts) {
        if (things.size() < thingsToDo && order.lists(alert.ns) && alert.severity <= Severity::Warning) {
            things.push_back({alert.severity, alert.title, excerpt(alert.detail)});
        }
    }
    things.resize(std::min(things.size(), thingsToDo));
    return things;
}

} // namespace

Document summaryParts(const ReportOrder& order, const Past& past) {
    const Spending& spending = past.costs.spending;
    doc::Tiles tiles = spendTiles(past.costs, order.ns);
    tiles.tiles.push_back(failureTile(past.tally));
    Document parts{std::move(tiles)};
    if (spending.total.usd > 0) {
        parts.emplace_back(doc::Section{"Spend by node group"});
        doc::SpendChart chart = spendChart(spending, spending.rows({Breakdown::Group}));
        chart.height = 210;
        parts.emplace_back(std::move(chart));
    }
    const Cost& now = order.view->costs->total.cost;
    parts.emplace_back(
        doc::Paragraph{fmt::format("{} Costs are estimates for the nodes alone{}.",
                                   order.database.empty() ? "A dump has no history, so a period's cost is unknown."
                                                          : join(spendNotes(past.costs, order.ns), " "),
                                   now.priced > 0 ? ", which now cost " + costPhrase(now) + " an hour" : ""),
                       TextStyle::Muted});
    const std::vector<doc::Card> things = thingsFor(order, past);
    parts.emplace_back(doc::Section{things.size() == thingsToDo ? "Three things to do" : "Things to do"});
    auto sheet = doc::Table::withColumns({"To do", "Detail"});
    sheet.isOnlyForCsv = true;
    for (const doc::Card& thing : things) {
        parts.emplace_back(thing);
        sheet.addRow({thing.title, thing.subtitle}, thing.severity);
    }
    parts.push_back(things.empty() ? doc::Part(doc::Paragraph{"Headroom sees nothing that calls for a change."})
                                   : sheet);
    return parts;
}

Json summaryJson(const ReportOrder& order, const Past& past) {
    const Spending& spending = past.costs.spending;
    const auto ifSeen = [&](Json value) { return spending.observed > Seconds(0) ? std::move(value) : Json(); };
    return {{"usd", ifSeen(roundedJson(costOf(spending.total).known()))},
            {"usdComplete", spending.total.unpricedHours == 0},
            {"usdUpperBound", spending.total.isOverstated},
            {"observedShare", roundedJson(spending.observedShare())},
            {"change", roundedJson(past.costs.change())},
            {"users", ifSeen(spending.users(order.ns))},
            {"gpuHours", ifSeen(roundedJson(spending.total.hours.gpu))},
            {"starts", past.tally.starts},
            {"failedStarts", past.tally.failed},
            {"toDo", listOf(thingsFor(order, past), [](const doc::Card& each) {
                 return Json{{"title", each.title}, {"detail", each.subtitle}};
             })}};
}

} // namespace headroom
