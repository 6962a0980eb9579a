#include "ui/shell/main_window.h"

#include "ui/dialogs/actions/action_dialog.h"
#include "ui/dialogs/actions/open_action.h"
#include "ui/dialogs/export/report_dialog.h"
#include "ui/dialogs/settings/context_picker.h"
#include "ui/dialogs/settings/settings_dialog.h"
#include "ui/pages/clusters/clusters_page.h"
#include "ui/pages/cost/cost_page.h"
#include "ui/pages/gpus/gpus_page.h"
#include "ui/pages/groups/groups_page.h"
#include "ui/pages/overview/overview_page.h"
#include "ui/pages/pending/pending_page.h"
#include "ui/pages/profiles/profile_editor.h"
#include "ui/pages/profiles/profiles_page.h"
#include "ui/pages/users/users_page.h"
#include "ui/pages/what_if/what_if_page.h"
#include "ui/pages/workers/workers_page.h"
#include "ui/shell/banner.h"
#include "ui/shell/context_bar.h"
#include "ui/shell/finder.h"
#include "ui/shell/navigation.h"
#include "ui/shell/view_state.h"
#include "ui/widgets/desktop.h"
#include "ui/widgets/safe_text.h"

#include <QAction>
#include <QApplication>
#include <QCloseEvent>
#include <QDir>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QMenuBar>
#include <QPainter>
#include <QResizeEvent>
#include <QScreen>
#include <QStackedWidget>
#include <QSvgRenderer>

#include <fmt/format.h>

#include <span>

namespace headroom {
namespace {

constexpr QSize usualSize{1280, 800};
constexpr int narrowestWindow = 1024;
constexpr int narrowestWithPageNames = 1200;

QIcon applicationIcon() {
    QPixmap pixmap(256, 256);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(qs(":/icons/headroom.svg")).render(&painter);
    return pixmap;
}

/// Null where they are no longer pending.
const Pod* firstPodOf(const std::string& pendingId, const Analysis& analysis) {
    const auto found = std::ranges::find(analysis.pendingPods, pendingId, &PendingPods::id);
    return found == analysis.pendingPods.end() || found->pods.empty() ? nullptr : found->pods[0];
}

const DaskLayout* unfinishedCluster(const Analysis* analysis) {
    for (const DaskLayout& cluster : analysis ? std::span(analysis->dask) : std::span<const DaskLayout>()) {
        if (cluster.unfinished && !analysis->snapshot().isDump) {
            return &cluster;
        }
    }
    return nullptr;
}

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace),
      m_bar(new ContextBar(workspace)),
      m_navigation(new Navigation),
      m_pages(new QStackedWidget),
      m_profiles(new ProfilesPage(workspace)),
      m_whatIf(new WhatIfPage(workspace, [this] { return m_profiles->editor().config(); })),
      m_state(new Banner("State")),
      m_unfinished(new Banner("Unfinished")),
      m_marks(new Banner("Marks")),
      m_notice(new Banner("Notice")),
      m_gaps(makeParagraph("", TextStyle::Small)) {
    QApplication::setWindowIcon(applicationIcon());
    const QSize room = screen()->availableSize();
    resize(room.width() < narrowestWindow ? usualSize : usualSize.boundedTo(room));
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* old, QWidget* now) {
        if (old) {
            old->removeEventFilter(this);
        }
        if (now) {
            now->installEventFilter(this);
        }
    });
    m_gaps->setObjectName(qs("Gaps"));

    auto* content = new QVBoxLayout;
    content->setSpacing(10);
    content->addWidget(m_state);
    content->addWidget(m_unfinished);
    content->addWidget(m_marks);
    content->addWidget(m_notice);
    content->addWidget(m_pages, 1);
    content->addWidget(m_gaps);
    auto* body = new QHBoxLayout;
    body->setContentsMargins(10, 12, 12, 12);
    body->setSpacing(12);
    body->addWidget(m_navigation);
    body->addLayout(content, 1);
    setCentralWidget(new QWidget);
    auto* column = bareLayout<QVBoxLayout>(centralWidget(), 0);
    column->addWidget(m_bar);
    column->addLayout(body, 1);

    addPages();
    addFileMenu();
    addViewMenu();
    addHelpMenu();

    connect(m_notice, &Banner::buttonChosen, m_notice, &QWidget::hide);
    connect(m_unfinished, &Banner::buttonChosen, this, &MainWindow::finishRetirement);
    connect(m_marks, &Banner::buttonChosen, this, [this] { askWhichAreReadOnly(m_workspace, this); });
    connect(m_bar, &ContextBar::chosen, this, &MainWindow::focusPage);
    connect(m_state, &Banner::buttonChosen, this,
            [this] { m_workspace.status().error ? m_workspace.retry() : chooseKubeconfig(); });
    auto* expiry = new QTimer(this);
    expiry->setSingleShot(true);
    connect(expiry, &QTimer::timeout, m_notice, &QWidget::hide);
    connect(&workspace, &Workspace::noticed, this, [this, expiry](Severity severity, const std::string& text) {
        m_notice->present(severity, text, "Dismiss");
        severity >= Severity::Good ? expiry->start(Seconds(12)) : expiry->stop();
    });
    for (const auto signal : {&Workspace::opened, &Workspace::analysisChanged, &Workspace::viewChanged,
                              &Workspace::statusChanged, &Workspace::marksChanged}) {
        connect(&workspace, signal, this, &MainWindow::showState);
    }
    connect(&workspace, &Workspace::notified, this, [this](const std::string& context, const Notification& news) {
        if (m_workspace.settings().notifies) {
            notifyDesktop(qs(excerpt(news.title, 120)), qs(context + ": " + news.text));
        }
    });
    restoreView(*this, workspace.settings().view);
    showState();
    m_navigation->setFocus();
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/) {
    m_navigation->setCompact(width() < narrowestWithPageNames);
}

// It watches the widget that has the focus: on X11 a text field would take Ctrl+E for "end of line".
bool MainWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    return key && key->keyCombination() == (Qt::CTRL | Qt::Key_E);
}

void MainWindow::addPages() {
    for (PageView* page : std::initializer_list<PageView*>{
             new OverviewPage(m_workspace), new GroupsPage(m_workspace), new GpusPage(m_workspace),
             new PendingPage(m_workspace), new UsersPage(m_workspace), new WorkersPage(m_workspace), m_profiles,
             m_whatIf, new CostPage(m_workspace), new ClustersPage(m_workspace)}) {
        m_pages->addWidget(page);
        connect(page, &PageView::commandChosen, this, &MainWindow::carryOut);
    }
    connect(m_navigation, &QListWidget::currentRowChanged, m_pages, &QStackedWidget::setCurrentIndex);
    m_navigation->setCurrentRow(0);
}

void MainWindow::carryOut(const Command& chosen) {
    const auto analysis = m_workspace.analysis();
    const auto* trying = std::get_if<command::TryChange>(&chosen);
    const auto* seeking = std::get_if<command::OpenProfile>(&chosen);
    if (const auto* act = std::get_if<command::Act>(&chosen)) {
        openAction(m_workspace, act->request, this);
    } else if (const auto* showing = std::get_if<command::Show>(&chosen)) {
        showSubject(showing->subject);
    } else if (const Pod* tried = trying ? firstPodOf(trying->pendingId, *analysis) : nullptr) {
        m_whatIf->startFrom(*tried);
        showPage(Page::WhatIf);
    } else if (const Pod* sought = seeking ? firstPodOf(seeking->pendingId, *analysis) : nullptr) {
        showPage(Page::Profiles);
        m_profiles->seek(*sought);
    } else if (std::holds_alternative<command::EditPrices>(chosen)) {
        (new SettingsDialog(m_workspace, this))->open();
    } else if (const auto* again = std::get_if<command::Reconnect>(&chosen)) {
        m_workspace.retry(again->context);
    } else if (const auto* opening = std::get_if<command::OpenContext>(&chosen)) {
        m_workspace.switchTo(opening->id);
        showPage(Page::Overview);
    }
}

void MainWindow::openReportDialog() {
    const auto profiles = [&editor = m_profiles->editor()] {
        return ProfilesToReport{editor.checking(), editor.draft() && editor.draft()->isModified()};
    };
    (new ReportDialog(m_workspace, profiles, this))->open();
}

void MainWindow::openFinder() {
    const auto found = [this](const SearchHit& hit, Finder::Deed deed) {
        if (!m_workspace.contextSettings().lists(hit.ns)) {
            m_workspace.changeContextSettings([&](ContextSettings& own) { own.ns = hit.ns; });
        }
        const bool isShown = showSubject(hit.subject);
        const auto isMeant = [deed](const Command& offered) {
            const auto* act = std::get_if<command::Act>(&offered);
            return act && deed(act->request);
        };
        if (deed && (!isShown || !currentPage().detail().press(isMeant))) {
            m_notice->present(Severity::Neutral, fmt::format("That is not offered for {} now.", hit.name), "Dismiss");
        }
    };
    std::vector<Finder::Entry> profiles;
    for (const ProfilesPage::Named& profile : m_profiles->namedProfiles()) {
        profiles.push_back({"Profile", profile.name, profile.ns, [this, profile] {
                                showPage(Page::Profiles);
                                m_profiles->seek(profile);
                            }});
    }
    (new Finder(m_workspace, menuBar()->actions(), std::move(profiles), found, this))->open();
}

void MainWindow::chooseFile(std::string_view title, const std::function<void(const std::string&)>& chosen) {
    auto* dialog = new QFileDialog(this, qs(title));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    // A kubeconfig lives in a hidden folder.
    dialog->setFilter(dialog->filter() | QDir::Hidden);
    connect(dialog, &QFileDialog::fileSelected, this, [chosen](const QString& path) { chosen(path.toStdString()); });
    dialog->open();
}

void MainWindow::chooseKubeconfig() {
    chooseFile("Open kubeconfig", [this](const std::string& path) { m_workspace.addKubeconfig(path); });
}

void MainWindow::finishRetirement() {
    if (const DaskLayout* cluster = unfinishedCluster(m_workspace.analysis().get())) {
        openAction(m_workspace, RetireRequest{cluster->object().ns, cluster->object().name}, this);
    }
}

void MainWindow::showPage(Page page) {
    m_navigation->setCurrentRow(static_cast<int>(page));
    focusPage();
}

bool MainWindow::showSubject(const AlertSubject& subject) {
    showPage(pageFor(subject.kind));
    if (subject.kind == AlertSubject::Kind::Node) {
        return currentPage().reveal(subject.group, subject.id);
    }
    if (subject.kind == AlertSubject::Kind::User && subject.id.empty()) {
        return currentPage().reveal(UsersPage::everyone);
    }
    return !subject.id.empty() && pageFor(subject.kind) != Page::WhatIf && currentPage().reveal(subject.id);
}

void MainWindow::focusPage() {
    Table* table = currentPage().currentTable();
    table ? table->setFocus() : m_navigation->setFocus();
}

void MainWindow::openProfiles(const Strings& paths) {
    showPage(Page::Profiles);
    m_profiles->editor().open(paths);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_mayClose && m_profiles->editor().hasUnsaved()) {
        event->ignore();
        showPage(Page::Profiles);
        m_profiles->editor().confirmLeaving([this] {
            m_mayClose = true;
            close();
        });
        return;
    }
    m_workspace.changeSettings([view = captureView(*this)](UserSettings& stored) {
        std::ranges::for_each(view, [&](const auto& each) { stored.view[each.first] = each.second; });
    });
}

PageView& MainWindow::currentPage() const {
    return *qobject_cast<PageView*>(m_pages->currentWidget());
}

void MainWindow::showState() {
    const Target* target = m_workspace.target();
    const auto analysis = m_workspace.analysis();
    const ConnectionStatus& status = m_workspace.status();
    setWindowTitle(qs(target ? target->label + " – Headroom" : "Headroom"));
    const bool hasKubeconfig =
        std::ranges::any_of(m_workspace.targets(), [](const Target& each) { return !each.isDump(); });
    if (status.error && status.confirmed) {
        m_state->present(Severity::Critical,
                         fmt::format("This is old data. {}: {} {}", stageName(status.error->stage),
                                     status.error->message, status.error->remedy),
                         "Try again");
    } else if (!status.loginMessage.empty() && status.confirmed) {
        m_state->present(Severity::Progress, "Logging in again. " + status.loginMessage, "");
    } else if (target && target->isExample()) {
        m_state->present(Severity::Neutral,
                         hasKubeconfig ? "This is an example: an invented research hub."
                                       : "This is an example: an invented research hub. No kubeconfig was found.",
                         "Open kubeconfig…");
    } else {
        m_state->hide();
    }

    if (const auto doubt = m_workspace.markDoubt()) {
        m_marks->present(Severity::Warning, doubt->message + " Actions are refused until you confirm the marks.",
                         "Confirm marks…");
    } else {
        m_marks->hide();
    }

    // While a dialog is open, the retirement may be its own.
    if (const DaskLayout* cluster = findChild<ActionDialog*>() ? nullptr : unfinishedCluster(analysis.get())) {
        m_unfinished->present(
            Severity::Warning,
            fmt::format("A retirement in Dask cluster {} was started and has not finished.", cluster->id()),
            "Finish it…");
    } else {
        m_unfinished->hide();
    }

    std::int64_t count = 0;
    for (const PendingPods& pending : analysis ? std::span(analysis->pendingPods) : std::span<const PendingPods>()) {
        count += pending.isPlaceholder() || !m_workspace.contextSettings().lists(pending.ns)
                     ? 0
                     : std::max<std::int64_t>(std::ssize(pending.pods), 1);
    }
    m_navigation->setCount(Page::Pending, count);
    m_gaps->setText(qs(analysis && !status.error ? join(analysis->gaps, " ") : ""));
    m_gaps->setVisible(!m_gaps->text().isEmpty());
}

} // namespace headroom
