#include "ui/pages/what_if/class_pane.h"

#include "planning/homes.h"
#include "profiles/hub_settings.h"
#include "profiles/releases.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/table.h"

#include <QMenu>
#include <QPushButton>

#include <fmt/format.h>

namespace headroom {
namespace {

std::string hubNamespace(const ClusterView& view, const std::string& chosen) {
    if (!chosen.empty()) {
        return chosen;
    }
    const std::set<std::string> hubs = hubNamespaces(view.analysis->snapshot());
    if (!hubs.empty()) {
        return *hubs.begin();
    }
    return view.starts->hubs.empty() ? "default" : view.starts->hubs.begin()->first;
}

/// For a hub whose profiles are not known: one of each size that runs now, the commonest first.
void addRunningServers(std::vector<Offering>& all, const ClusterSnapshot& snapshot, const std::string& ns) {
    constexpr std::size_t most = 8;
    std::map<std::string, std::pair<int, const Pod*>> bySize;
    for (const auto& pod : snapshot.pods) {
        if (pod->userPod == UserPod::Server && pod->ns == ns && pod->phase == Phase::Running) {
            ++bySize.try_emplace(pod->requirements.requests.describe(), 0, pod.get()).first->second.first;
        }
    }
    std::vector<std::pair<int, const Pod*>> sizes;
    std::ranges::copy(bySize | std::views::values, std::back_inserter(sizes));
    std::ranges::stable_sort(sizes, std::greater(), &std::pair<int, const Pod*>::first);
    for (const Pod* pod : sizes | std::views::take(most) | std::views::values) {
        const std::string name = "A server with " + pod->requirements.requests.describe();
        all.push_back({name, ns, {name, "", *pod}});
    }
}

/// Of each Dask cluster that runs now.
void addRunningWorkers(std::vector<Offering>& all, const ClusterView& view) {
    for (const DaskSummary& cluster : view.clusters) {
        const auto unit = std::ranges::find_if(cluster.layout->units, &WorkerUnit::pod);
        if (unit != cluster.layout->units.end()) {
            const auto& scheduler = cluster.layout->scheduler;
            const std::string name = "Like those of " + cluster.layout->object().name;
            all.push_back({name,
                           "",
                           {name, "", *unit->pod(), std::nullopt, scheduler ? std::optional(*scheduler) : std::nullopt},
                           nullptr,
                           true});
        }
    }
}

void addHubProfiles(std::vector<Offering>& all, const std::string& ns, const std::shared_ptr<const HubSettings>& hub,
                    const std::string& suffix) {
    const auto add = [&](const ProfilePod& made, bool isWorker) {
        all.push_back(
            {made.profile + (made.choices.empty() ? "" : " · " + made.choices) + suffix, ns, made, hub, isWorker});
    };
    std::ranges::for_each(hub->profiles, [&](const ProfilePod& each) { add(each, false); });
    std::ranges::for_each(hub->daskProfiles, [&](const ProfilePod& each) { add(each, true); });
    if (hub->server) {
        add(*hub->server, false);
    }
}

/// It goes through every pod, so it is not for the main thread. `chosen` is the namespace in the toolbar.
std::vector<Offering> offeringsIn(const ClusterView& view, const std::string& chosen, const HubConfig* files,
                                  const std::optional<Pod>& drafted) {
    const std::string ns = files && files->nebari ? files->nebari->ns : hubNamespace(view, chosen);
    std::vector<Offering> all;
    if (files) {
        addHubProfiles(all, ns, std::make_shared<const HubSettings>(settingsOf(*files, ns)), " (open file)");
    }
    const HubsSettings& hubs = view.starts->hubs;
    for (const auto& [own, hub] : hubs) {
        if (chosen.empty() || own == chosen) {
            addHubProfiles(all, own, hub, hubs.size() > 1 ? " in " + own : "");
        }
    }
    if (all.empty()) {
        addRunningServers(all, view.analysis->snapshot(), ns);
    }
    addRunningWorkers(all, view);
    for (const bool isWorker : drafted ? std::vector{false, true} : std::vector<bool>()) {
        const auto hub = hubs.find(ns);
        all.push_back({"The pod of the other form",
                       ns,
                       {drafted->name, "", *drafted},
                       hub == hubs.end() ? nullptr : hub->second,
                       isWorker});
    }
    return all;
}

} // namespace

ClassPane::ClassPane(Workspace& workspace)
    : m_workspace(workspace),
      m_form(new ClassForm),
      m_table(new Table("Other groups",
                        {{"On group", 36}, {"Seats", 16, true}, {"Longest wait", 28, true}, {"An hour", 20, true}})) {
    auto* warm = new QPushButton(qs("Warm up…"));
    auto* save = new QPushButton(qs("Export page…"));
    warm->setProperty(primaryProperty, true);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(8);
    buttons->addStretch();
    for (QPushButton* button : {save, warm}) {
        button->setObjectName(button->text());
        buttons->addWidget(button);
    }
    auto* panel = new Panel(12);
    panel->column().setSpacing(12);
    panel->column().addWidget(m_form);
    panel->column().addLayout(buttons);
    auto* column = bareLayout<QVBoxLayout>(this, 12);
    column->addWidget(panel);
    column->addWidget(framed(m_table), 1);

    connect(m_form, &ClassForm::edited, this, &ClassPane::rehearse);
    connect(warm, &QPushButton::clicked, this, [this, warm] {
        const auto plan = currentPlan();
        if (!plan || plan->attendance.size() == 1) {
            warmUp(0);
            return;
        }
        // Each profile has a warm-up of its own.
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (std::size_t profile = 0; profile < plan->attendance.size(); ++profile) {
            const auto& [made, users] = plan->attendance[profile];
            menu->addAction(qs(fmt::format("{} × {}", users, made.profile)).replace(u'&', qs("&&")), this,
                            [this, profile] { warmUp(profile); });
        }
        menu->popup(warm->mapToGlobal(warm->rect().bottomLeft()));
    });
    connect(save, &QPushButton::clicked, this, [this] {
        if (const auto analysis = m_workspace.analysis(); analysis && m_report) {
            saveAs(*this, "Export the rehearsal", "class.html",
                   classPage(*m_report, analysis->snapshot(), analysis->gaps));
        }
    });
}

void ClassPane::warmUp(std::size_t profile) {
    // It begins before the class does.
    constexpr std::chrono::minutes lead{30};
    if (const auto plan = currentPlan(); plan && profile < plan->attendance.size()) {
        Q_EMIT commandChosen(command::Act{
            WarmUpRequest{plan->ns, plan->attendance[profile], plan->hub, std::nullopt, plan->length + lead}});
    }
}

void ClassPane::update(const std::shared_ptr<const HubConfig>& files, std::function<std::optional<Pod>()> drafted) {
    const auto view = m_workspace.view();
    if (m_files != files || m_ns != m_workspace.ns()) {
        forget();
    } else if (m_rehearsedOn.lock() == view->analysis && m_rehearsedWith.lock() == view->starts) {
        return;
    }
    m_files = files;
    m_ns = m_workspace.ns();
    m_rehearsedOn = view->analysis;
    m_rehearsedWith = view->starts;
    m_offers.refresh(
        [view, files, ns = m_ns, pod = std::move(drafted)] { return offeringsIn(*view, ns, files.get(), pod()); },
        [this](std::vector<Offering> all) {
            m_form->offer(std::move(all));
            m_isOffered = true;
            rehearse();
            Q_EMIT answered();
        });
}

std::optional<ClassPlan> ClassPane::currentPlan() const {
    if (!m_isOffered) {
        return std::nullopt;
    }
    return m_form->plan();
}

void ClassPane::rehearse() {
    const auto view = m_workspace.view();
    auto plan = currentPlan();
    if (!view || !plan) {
        return;
    }
    m_rehearsals.refresh(
        [view, own = std::move(*plan)] { return ClassReport::of(view->analysis->model, *view->starts, own); },
        [this](ClassReport report) {
            m_table->setRows(comparisonOf(m_report.emplace(std::move(report))).rows, false);
            Q_EMIT answered();
        });
}

void ClassPane::forget() {
    m_offers.cancel();
    m_isOffered = false;
    m_rehearsals.cancel();
    m_rehearsedOn.reset();
    m_report.reset();
    m_files.reset();
    m_table->setRows({}, false);
}

Document ClassPane::answer() const {
    if (m_report) {
        return classParts(*m_report);
    }
    return {doc::Paragraph{!m_isOffered || m_rehearsals.isBusy()
                               ? "Rehearsing…"
                               : "Open the hub's values on the Profiles page, or describe a pod in the other form.",
                           TextStyle::Muted}};
}

} // namespace headroom
