#include "ui/pages/pending/pending_page.h"

#include "actions/fix_request.h"
#include "explain/explain.h"
#include "present/document/diagnosis_parts.h"
#include "present/starts/people.h"
#include "present/wording.h"
#include "ui/widgets/field_parsing.h"
#include "ui/workspace/history_view.h"

#include <QPointer>
#include <QSplitter>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr Seconds logLifetime{15};

doc::Row rowOf(const PendingPods& pending, const ClusterView& view) {
    const Diagnosis& diagnosis = pending.diagnosis;
    const Cause cause = diagnosis.cause();
    Strings keywords{explain(diagnosis).summary, std::string(causeCode(cause))};
    std::ranges::transform(pending.pods, std::back_inserter(keywords), &Pod::name);
    std::ranges::transform(pending.holders, std::back_inserter(keywords), &Holder::describe);
    const std::vector<Reason> said =
        cause == Cause::Unknown ? mostTellingFirst(pending.reasons) : std::vector<Reason>();
    const std::string outlook = said.empty() ? outlookTitle(diagnosis.outlook) : said[0].text;
    doc::Cell waited = durationCell(pending.waited, formatDuration(pending.waited), "Waiting (seconds)");
    waited.subtext = pending.pods.empty() ? "" : deadlineNote(*pending.pods[0], view);
    doc::Cell count = countCell(std::ssize(pending.pods));
    count.text = pending.pods.empty() ? "none" : count.text;
    return {pending.id,
            {stateCell(pending.isPlaceholder() ? Severity::Neutral : severityOf(diagnosis.outlook),
                       std::string(causeTitle(cause)), outlook),
             {capitalised(pending.who()), pending.ns + "/" + pending.title()},
             count,
             waited,
             {diagnosis.meantFor.empty() ? notApplicable : diagnosis.meantFor}},
            join(keywords, " ")};
}

void addRequirements(Document& document, const PendingPods& pending) {
    const PodRequirements& requirements = pending.pods[0]->requirements;
    Strings pods;
    Strings affinity;
    std::ranges::transform(pending.pods, std::back_inserter(pods), &Pod::name);
    std::ranges::transform(requirements.nodeAffinity, std::back_inserter(affinity),
                           [](const NodeSelectorTerm& term) { return describe(term.labels) + describe(term.fields); });
    Strings holders;
    std::ranges::transform(pending.holders, std::back_inserter(holders), &Holder::name);
    document.emplace_back(
        doc::Section{pending.pods.size() == 1 ? "The pod" : fmt::format("The {} pods", pending.pods.size())});
    document.emplace_back(doc::Facts{{{"Name", listed(pods, 6)},
                                      {"For", holders.size() > 1 ? listed(holders, 20) : ""},
                                      {"Namespace", pending.ns},
                                      {"Requests", requirements.requests.describe()},
                                      {"Selector", join(describeLabels(requirements.nodeSelector), "\n")},
                                      {"Affinity", join(affinity, "\nor ")},
                                      {"Tolerates", spellAll(requirements.tolerations, "\n")},
                                      {"Claims", join(requirements.claims, ", ")}}});
}

void addMessages(Document& document, const PendingPods& pending, const ClusterSnapshot& snapshot) {
    std::vector<doc::Item> reasons;
    reasons.reserve(pending.reasons.size());
    for (const Reason& reason : pending.reasons) {
        reasons.push_back(
            {std::nullopt, reason.text,
             fmt::format("{}{}{}", speakerName(reason.speaker), reason.scope().empty() ? "" : " · ", reason.scope())});
    }
    addItems(document, "What the cluster says", std::move(reasons));

    std::vector<doc::Item> events;
    std::set<std::string_view> seen;
    for (const Event* event : pending.events) {
        if (seen.insert(event->message).second) {
            events.push_back({event->warning ? Severity::Warning : Severity::Neutral,
                              fmt::format("{} · {} ago{}", event->reason, formatDuration(snapshot.now - event->last),
                                          event->count > 1 ? fmt::format(" · {} times", event->count) : ""),
                              event->message});
        }
    }
    addItems(document, "Events", std::move(events), 12);
    if (const Source& source = snapshot.source(Kind::Event); !source.covers(pending.ns)) {
        document.emplace_back(doc::Paragraph{capitalised(source.gap()) + ".", TextStyle::Small});
    }
}

} // namespace

PendingPage::PendingPage(Workspace& workspace)
    : PageView(workspace, "Pending"),
      m_table(new Table("Pending",
                        {{"Cause", 28}, {"Who", 32}, {"Pods", 8, true}, {"Waiting", 14, true}, {"Meant for", 18}})),
      m_history(new HistoryView(workspace)) {
    QSplitter* content = makeSplitter(Qt::Vertical);
    content->addWidget(framed(m_table));
    content->addWidget(framed(m_history));
    content->setSizes({7400, 2600});
    setContent(content, m_table);
}

std::optional<Vacancy> PendingPage::present(const Analysis& analysis) {
    const Source& pods = analysis.snapshot().source(Kind::Pod);
    if (auto vacancy = vacancyFor(pods)) {
        return vacancy;
    }
    const std::string& ns = workspace().ns().empty() ? pods.onlyNamespace : workspace().ns();
    if (!pods.covers(ns)) {
        return vacancyFor({pods.resource, analysis.snapshot().isDump ? SourceState::Forbidden : SourceState::Loading});
    }
    std::vector<const PendingPods*> listed;
    std::int64_t waiting = 0;
    std::int64_t placeholders = 0;
    std::int64_t podless = 0;
    for (const PendingPods& pending : analysis.pendingPods) {
        if (isListed(pending.ns)) {
            listed.push_back(&pending);
            (pending.isPlaceholder() ? placeholders : waiting) += std::ssize(pending.pods);
            podless += pending.pods.empty() ? 1 : 0;
        }
    }
    const bool isEmpty = listed.empty();
    listPods(std::move(listed));
    m_history->parentWidget()->setVisible(hasHistory());
    m_history->present({"Pending pods in " + (pods.onlyNamespace.empty() ? "all namespaces" : pods.onlyNamespace),
                        {{"pending", pendingSeries(analysis.snapshot())}}});
    if (isEmpty) {
        const std::string scope =
            ns.empty() ? "Every pod has a node and has started." : "That is, in namespace " + ns + ".";
        if (!hasHistory()) {
            return pods.state == SourceState::Omitted
                       ? Vacancy{Severity::Neutral, "No pods", "The dump has no pods.", "pending"}
                       : Vacancy{Severity::Good, "No pod is pending", scope};
        }
        // The chart stays on show: it is how one sees what happened while nobody looked.
        m_table->setEmptyText("No pod is pending.");
        detail().present(
            "", {doc::Heading{"No pod is pending", scope, Severity::Good, "All clear"},
                 doc::Paragraph{
                     "The hub deletes a server's pod when its start times out. Users has the starts that are over.",
                     TextStyle::Muted},
                 doc::Buttons{{{"Open Users", command::Show{{AlertSubject::Kind::User}}}}}});
        return std::nullopt;
    }
    Strings counts;
    for (const auto& [count, noun] :
         {std::pair(waiting, "pod"), {podless, "workload"}, {placeholders, "placeholder"}}) {
        if (count > 0) {
            counts.push_back(counted(count, noun) + (std::string_view(noun) == "workload" ? " with no pod" : ""));
        }
    }
    setSubtitle(join(counts, ", and "));

    const PendingPods* pending = selected(analysis);
    if (pending) {
        fetchLogs(*pending);
    }
    detail().present(m_table->selectedId(), pending ? detailsOf(*pending, analysis.snapshot()) : Document());
    return std::nullopt;
}

void PendingPage::listPods(std::vector<const PendingPods*> listed) {
    // A row takes about as long as ten of another table, as its diagnosis is put into words.
    const bool areMany = listed.size() > manyRows / 10;
    const auto view = workspace().view();
    const bool isUpdate = std::exchange(m_listedIn, workspace().ns()) == workspace().ns();
    if (std::exchange(m_listedOf, view).lock() == view && isUpdate) {
        return;
    }
    const auto makeRows = [view, listed = std::move(listed)] {
        std::vector<doc::Row> rows;
        std::ranges::transform(listed, std::back_inserter(rows),
                               [&](const PendingPods* each) { return rowOf(*each, *view); });
        return rows;
    };
    if (isUpdate && areMany) {
        m_listing.refresh(makeRows, [this](std::vector<doc::Row> rows) {
            m_table->setRows(std::move(rows));
            refresh();
        });
    } else {
        m_listing.cancel();
        m_table->setRows(makeRows());
    }
}

Document PendingPage::detailsOf(const PendingPods& pending, const ClusterSnapshot& snapshot) const {
    Document document{headingOf(pending)};
    addAnswer(document, pending.diagnosis);
    if (!pending.pods.empty()) {
        // With no verdicts, nodes cannot be seen or the pod is already placed, so there is nothing to try.
        doc::Buttons buttons;
        const Pod& pod = *pending.pods[0];
        if (const std::string deadline = deadlineText(pod, *workspace().view()); !deadline.empty()) {
            document.emplace_back(doc::Paragraph{
                (pending.pods.size() > 1 ? "The oldest is " + pod.name + ". " : "") + deadline, TextStyle::Muted});
        }
        if (const auto request = requestFor(pending.diagnosis.fix)) {
            document.emplace_back(doc::Buttons{{{"Apply…", command::Act{*request}}}});
        }
        if (pod.holder.type == Holder::Type::HubUser || pod.labels.contains("gateway.dask.org/cluster")) {
            buttons.buttons.push_back({"Open profile", command::OpenProfile{pending.id}});
        }
        if (!pending.diagnosis.groups.empty()) {
            buttons.buttons.push_back({"Try a change", command::TryChange{pending.id}});
        }
        if (!pending.diagnosis.meantFor.empty()) {
            buttons.buttons.push_back(
                {"Open group", command::Show{{AlertSubject::Kind::Group, pending.diagnosis.meantFor}}});
        }
        document.emplace_back(std::move(buttons));
        addEvidence(document, pending.diagnosis);
        addRequirements(document, pending);
    }
    addMessages(document, pending, snapshot);
    for (const auto& [container, log] : m_logs) {
        document.emplace_back(doc::Section{"Recent log of container " + container});
        if (log && !trimmed(*log).empty()) {
            document.emplace_back(doc::Snippet{std::string(trimmed(*log))});
        } else {
            document.emplace_back(doc::Paragraph{log ? "It is empty." : log.error().message, TextStyle::Small});
        }
    }
    return document;
}

void PendingPage::hideEvent(QHideEvent* /*event*/) {
    m_listedIn.reset();
}

void PendingPage::forget() {
    m_listing.cancel();
    m_listedIn.reset();
    m_logs.clear();
    m_logsOf.clear();
}

const PendingPods* PendingPage::selected(const Analysis& analysis) const {
    const auto found = std::ranges::find(analysis.pendingPods, m_table->selectedId(), &PendingPods::id);
    return found == analysis.pendingPods.end() ? nullptr : &*found;
}

void PendingPage::fetchLogs(const PendingPods& pending) {
    if (std::exchange(m_logsOf, pending.id) != pending.id) {
        m_logs.clear();
    } else if (!m_logsExpire.hasExpired()) {
        return;
    }
    if (pending.pods.empty()) {
        return;
    }
    for (const ContainerStatus& container : pending.pods[0]->statuses) {
        if (container.hasLogs()) {
            m_logsExpire.setRemainingTime(logLifetime);
            workspace().session()->fetchLog(*pending.pods[0], container,
                                            [this, self = QPointer(this), visit = QPointer(workspace().visit()),
                                             id = pending.id, name = container.name](const Result<std::string>& log) {
                                                if (self && visit && id == m_logsOf) {
                                                    m_logs.insert_or_assign(name, log);
                                                    refresh();
                                                }
                                            });
        }
    }
}

} // namespace headroom
