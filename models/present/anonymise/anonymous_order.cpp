#include "present/anonymise/anonymous_order.h"

#include "history/template_json.h"
#include "kube/dump.h"
#include "present/anonymise/anonymiser.h"
#include "present/capacity/chapters.h"

namespace headroom {
namespace {

Prices anonymousPrices(const Prices& prices, const ClusterSnapshot& cluster, Anonymiser& anonymiser) {
    Prices renamed;
    for (const auto list : {&Prices::onDemand, &Prices::spot}) {
        for (const auto& [type, price] : prices.*list) {
            const auto node = std::ranges::find(cluster.nodes, lowered(type),
                                                [](const auto& each) { return lowered(each->instanceType()); });
            if (node != cluster.nodes.end()) {
                (renamed.*list)[textOf(anonymiser.value((*node)->instanceType(), "instanceTypes"))] = price;
            }
        }
    }
    return renamed;
}

GroupHints anonymousHints(GroupHints hints, const ClusterSnapshot& cluster, Anonymiser& anonymiser) {
    for (GroupTemplates* templates : {&hints.remembered, &hints.declared}) {
        for (GroupTemplate& each : *templates) {
            each = templateFromJson(anonymiser.value(templateToJson(each)));
        }
    }
    hints.customLabel = anonymiser.pseudonyms().name(hints.customLabel);
    hints.prices = anonymousPrices(hints.prices, cluster, anonymiser);
    return hints;
}

/// Everybody whom the stores may name in the report, although they have left the cluster.
Strings usersOnRecord(const ReportOrder& order) {
    const ClusterView& view = *order.view;
    Strings users = StartStore(order.database).load(view.now).value_or(StoredStarts()).users;
    std::ranges::copy(view.starts->users, std::back_inserter(users));
    std::ranges::transform(view.starts->starts, std::back_inserter(users), &Start::user);
    if (const auto spending = readSpending(ChargeStore(order.database), order.chosenPeriod(), order.prices, view.now)) {
        std::ranges::transform(spending->payers, std::back_inserter(users), &Payer::user);
    }
    return users;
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

} // namespace

Result<ReportOrder> anonymised(ReportOrder order, const ClusterSnapshot& cluster, std::string_view text) {
    const auto anonymiser = std::make_shared<Anonymiser>(cluster, usersOnRecord(order));
    Pseudonyms& pseudonyms = anonymiser->pseudonyms();
    return readDumpText(anonymiser->snapshot(text), "the anonymised snapshot").map([&](ClusterSnapshot snapshot) {
        snapshot.isDump = cluster.isDump;
        std::ranges::transform(cluster.skippedFiles, std::back_inserter(snapshot.skippedFiles),
                               [&](const std::string& each) { return pseudonyms.text(each); });
        const auto shared = std::make_shared<const ClusterSnapshot>(std::move(snapshot));
        const auto analysis = std::make_shared<const Analysis>(
            shared, anonymousHints(order.view->analysis->model.hints(), cluster, *anonymiser));
        DaskPast past;
        for (const DaskSummary& original : order.view->clusters) {
            std::ranges::transform(original.recent, std::back_inserter(past.events),
                                   [&](const DaskEvent& each) { return anonymised(each, pseudonyms); });
            const std::string id = pseudonyms.name(original.layout->id());
            if (original.idleSince) {
                past.idleSince[id] = *original.idleSince;
            }
        }
        order.originalStarts = order.view->starts;
        RecentStarts recent;
        for (const auto list : {&RecentStarts::starts, &RecentStarts::cold}) {
            std::ranges::transform(*order.originalStarts.*list, std::back_inserter(recent.*list),
                                   [&](const auto& each) { return anonymised(*each, pseudonyms); });
        }
        order.view = buildView({.analysis = analysis,
                                .now = shared->now,
                                .schedulers = shared->schedulers,
                                .use = shared->use,
                                .recall = [&](const std::vector<DaskSummary>&) { return past; },
                                .starts = std::make_shared<const RecentStarts>(std::move(recent))});
        order.originalNs = std::exchange(order.ns, pseudonyms.name(order.ns));
        order.anonymiser = anonymiser;
        return order;
    });
}

DaskEvent anonymised(DaskEvent event, Pseudonyms& pseudonyms) {
    event.subject = pseudonyms.name(event.subject);
    event.worker = pseudonyms.name(event.worker);
    event.text = pseudonyms.text(event.text);
    return event;
}

Payer anonymised(Payer payer, const std::string& label, Pseudonyms& pseudonyms) {
    // First, so that the name is known as a user's wherever else it stands.
    payer.user = payer.user.empty() ? "" : pseudonyms.user(payer.user);
    payer.name = payer.kind == Payer::Kind::Server && !payer.user.empty() ? payer.user : pseudonyms.name(payer.name);
    for (std::string* name : {&payer.ns, &payer.profile, &payer.group}) {
        *name = pseudonyms.name(*name);
    }
    const std::string* value = findPodLabel(payer.labels, label);
    // Any label may hold a user's name, even one that is a common word.
    const bool namesItsUser = label.ends_with("username") && !payer.user.empty();
    payer.labels = value ? Labels{{label, namesItsUser ? payer.user : pseudonyms.user(*value)}} : Labels();
    return payer;
}

std::shared_ptr<const Start> anonymised(Start start, Pseudonyms& pseudonyms) {
    // First, so that the name is known as a user's wherever else it stands.
    start.user = start.user.empty() ? "" : pseudonyms.user(start.user);
    for (std::string* name :
         {&start.id, &start.ns, &start.pod, &start.name, &start.choices, &start.image, &start.group, &start.node}) {
        *name = pseudonyms.name(*name);
    }
    std::ranges::for_each(start.profiles, [&](std::string& name) { name = pseudonyms.name(name); });
    std::ranges::for_each(start.stops, [&](Stop& stop) { stop.message = pseudonyms.text(stop.message); });
    if (start.diagnosis) {
        const Finding& finding = start.diagnosis->finding;
        start.diagnosis = std::make_shared<const PastDiagnosis>(
            PastDiagnosis{{evidence::OnlyEvents{finding.cause()}, finding.outlook}});
    }
    return std::make_shared<const Start>(std::move(start));
}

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

} // namespace headroom
