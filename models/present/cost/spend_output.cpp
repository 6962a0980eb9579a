#include "present/cost/spend_output.h"

#include "present/cost/spend_parts.h"
#include "present/json_parts.h"
#include "present/terminal_text.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto savingKinds =
    enumNames<Saving::Kind>("idle-nodes", "unrequested-room", "idle-gpus", "placeholders", "profile-size");
constexpr auto rowRoles = enumNames<SpendRow::Role>("named", "servers", "dask", "placeholders", "other-pods",
                                                    "unlabelled", "other-namespaces", "unseen", "idle", "unrequested");

Json periodJson(const Spending& spending) {
    return {{"start", formatTime(spending.period.start)},
            {"end", formatTime(spending.period.end)},
            {"observedSeconds", spending.observed.count()},
            {"prometheusSeconds", spending.fromPrometheus.count()}};
}

/// With nothing observed, zero would pass for "it cost nothing".
Json spendJson(const Spend& spend, const Spending& whole) {
    const auto known = [&](double amount, bool isKnown = true) {
        return isKnown && whole.observed > Seconds(0) ? roundedJson(amount) : Json();
    };
    return {{"usd", known(spend.usd, spend.isPriced())},
            {"usdComplete", spend.unpricedHours == 0},
            {"usdUpperBound", spend.isOverstated},
            {"nodeHours", known(spend.hours.node)},
            {"gpuHours", known(spend.hours.gpu)},
            {"measuredGpuHours", known(spend.hours.measuredGpu)},
            {"busyGpuHours", known(spend.hours.busyGpu, spend.hours.measuredGpu > 0 || spend.hours.gpu == 0)}};
}

Json rowsJson(const SpendRows& rows, const Spending& whole) {
    return listOf(rows, [&](const SpendRow& row) {
        Json json = spendJson(row.spend, whole);
        json.update({{"kind", rowRoles.of(row.role)}, {"name", row.title()}, {"namespace", textOrNull(row.ns)}});
        return json;
    });
}

/// An account with nothing at present.
Json pastAccountJson(const SpendRow& row, Breakdown by) {
    Json json{{"name", row.name},     {"usdPerHour", 0}, {"costComplete", true}, {"costUpperBound", false},
              {"requested", nullptr}, {"used", nullptr}, {"usedComplete", true}, {"gpu", nullptr}};
    json.update(by == Breakdown::Group ? Json{{"nodes", 0}, {"allocatable", nullptr}, {"unrequestedUsdPerHour", 0}}
                                       : Json{{"pods", 0}, {"namespace", row.ns}});
    if (by == Breakdown::DaskCluster) {
        json["owner"] = textOrNull(row.owner);
    }
    return json;
}

void addToAccounts(Json& accounts, const Spending& spending, const SpendQuery& query) {
    std::map<std::pair<std::string, std::string>, Json> present;
    for (Json& account : accounts) {
        const std::pair<std::string, std::string> key{textOf(at(account, "namespace")), textOf(at(account, "name"))};
        present[key] = std::move(account);
    }
    accounts = Json::array();
    for (const SpendRow& row : spending.rows(query)) {
        if (row.role == SpendRow::Role::Named) {
            auto known = present.extract({row.ns, row.name});
            accounts.push_back(known ? std::move(known.mapped()) : pastAccountJson(row, query.by));
            accounts.back().update(spendJson(row.spend, spending));
        }
    }
    for (Json& account : std::views::values(present)) {
        account.update(spendJson({}, spending));
        accounts.push_back(std::move(account));
    }
}

Json savingJson(const Saving& saving) {
    const SavingWords words = wordsFor(saving);
    return {{"kind", savingKinds.of(saving.kind)},  {"name", saving.name},  {"usd", roundedJson(saving.usd)},
            {"usdUpperBound", saving.isOverstated}, {"title", words.title}, {"evidence", words.evidence}};
}

} // namespace

void addSpending(Json& costs, const CostReview& review, const std::string& ns, const std::string& label) {
    const Spending& spending = review.spending;
    for (const auto& [key, by] : {std::pair("groups", Breakdown::Group),
                                  {"users", Breakdown::User},
                                  {"daskClusters", Breakdown::DaskCluster},
                                  {"otherPods", Breakdown::OtherPods}}) {
        addToAccounts(costs[key], spending, {by, "", ns});
    }
    costs["total"].update(spendJson(spending.total, spending));
    const SpendRows namespaces = spending.rows({Breakdown::Namespace, "", ns});
    SpendRows rest = namespaces;
    std::erase_if(rest, [](const SpendRow& row) { return row.role == SpendRow::Role::Named; });
    Json previous = spendJson(review.previous.total, review.previous);
    previous["period"] = periodJson(review.previous);
    costs.update({{"period", periodJson(spending)},
                  {"rest", rowsJson(rest, spending)},
                  {"namespaces", rowsJson(namespaces, spending)},
                  {"profiles", rowsJson(spending.rows({Breakdown::Profile, "", ns}), spending)},
                  {"previous", previous},
                  {"change", roundedJson(review.change())},
                  {"series", listOf(spending.bins,
                                    [](const Spending::Bin& bin) {
                                        return Json{{"start", formatTime(bin.start)},
                                                    {"end", formatTime(bin.end)},
                                                    {"observedSeconds", bin.observed.count()},
                                                    {"usd", bin.observed > Seconds(0) ? roundedJson(bin.usd) : Json()}};
                                    })},
                  {"savings", listOf(review.savings, savingJson)},
                  {"periodNotes", spendNotes(review, ns)}});
    if (!label.empty()) {
        costs["label"] = label;
        costs["labels"] = rowsJson(spending.rows({Breakdown::Label, label, ns}), spending);
    }
    if (const std::string caveat = labelCaveat(spending, label); !caveat.empty()) {
        costs["periodNotes"].push_back(caveat);
    }
}

std::vector<std::pair<std::string, SpendRows>> breakdownsOf(const Spending& spending, const std::string& ns,
                                                            const std::string& label) {
    std::vector<std::pair<std::string, SpendRows>> all;
    if (!label.empty() && !spending.entries.empty()) {
        all.emplace_back("Label " + label, spending.rows({Breakdown::Label, label, ns}));
    }
    for (const auto& [heading, by] : {std::pair("Group", Breakdown::Group),
                                      {"Namespace", Breakdown::Namespace},
                                      {"Profile", Breakdown::Profile},
                                      {"Hub user", Breakdown::User},
                                      {"Dask cluster", Breakdown::DaskCluster}}) {
        if (SpendRows rows = spending.rows({by, "", ns});
            !rows.empty() && (rows[0].role == SpendRow::Role::Named || by == Breakdown::Namespace)) {
            all.emplace_back(heading, std::move(rows));
        }
    }
    return all;
}

std::string labelCaveat(const Spending& spending, const std::string& label) {
    return label.empty() || spending.fromPrometheus == Seconds(0)
               ? ""
               : "Prometheus knows only the pod labels in kube-state-metrics' --metric-labels-allowlist. For the time "
                 "that comes from Prometheus, pods are treated as having no other labels.";
}

std::string spendingText(const CostReview& review, const std::string& ns, const std::string& label) {
    std::vector<Strings> figures;
    for (const doc::Tiles::Tile& tile : spendTiles(review, ns).tiles) {
        figures.push_back({tile.label, tile.figure, tile.note});
    }
    std::string text = fmt::format("{}\n\n{}\n", capitalised(review.spending.period.title()), table(figures));
    for (const auto& [heading, rows] : breakdownsOf(review.spending, ns, label)) {
        const doc::Table own = spendTable(heading, rows);
        std::vector<Strings> lines{own.titles()};
        for (std::string& title : lines[0]) {
            title = QString::fromStdString(title).toUpper().toStdString();
        }
        std::ranges::transform(own.rows, std::back_inserter(lines), &doc::Row::texts);
        text += table(std::move(lines)) + "\n";
    }
    text += review.savings.empty() ? "" : "The largest savings:\n";
    for (const Saving& saving : review.savings | std::views::take(5)) {
        const SavingWords words = wordsFor(saving);
        text += paragraph(fmt::format("{}. {}", words.title, words.evidence));
    }
    text += "\nCosts are estimates for the nodes alone.\n";
    std::ranges::for_each(spendNotes(review, ns), [&](const std::string& note) { text += paragraph(note); });
    const std::string caveat = labelCaveat(review.spending, label);
    return caveat.empty() ? text : text + paragraph(caveat);
}

} // namespace headroom
