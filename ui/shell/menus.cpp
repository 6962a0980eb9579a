#include "ui/dialogs/actions/log_dialog.h"
#include "ui/dialogs/export/snapshot_dialog.h"
#include "ui/dialogs/help/about_dialog.h"
#include "ui/dialogs/help/manual_dialog.h"
#include "ui/dialogs/settings/settings_dialog.h"
#include "ui/pages/profiles/profiles_page.h"
#include "ui/shell/banner.h"
#include "ui/shell/context_bar.h"
#include "ui/shell/main_window.h"
#include "ui/shell/navigation.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/saving.h"
#include "ui/workspace/history_view.h"

#include <QActionGroup>
#include <QMenu>
#include <QMenuBar>

namespace headroom {

void MainWindow::addFileMenu() {
    QMenu* file = menuBar()->addMenu(qs("&File"));
    file->addAction(qs("&Open kubeconfig…"), QKeySequence::Open, this, &MainWindow::chooseKubeconfig);
    QMenu* added = file->addMenu(qs("&Forget kubeconfig"));
    connect(file, &QMenu::aboutToShow, added, [this, added] {
        added->clear();
        for (const std::string& path : m_workspace.settings().kubeconfigs) {
            added->addAction(qs(path).replace(u'&', qs("&&")), this,
                             [this, path] { m_workspace.removeKubeconfig(path); });
        }
        added->setEnabled(!added->isEmpty());
    });
    file->addAction(qs("Open &snapshot or dump…"), this, [this] {
        chooseFile("Open a snapshot or a kubectl dump",
                   [this](const std::string& path) { m_workspace.addDump({path}); });
    });
    file->addSeparator();
    file->addAction(qs("Open &profiles…"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_O), this, [this] {
        showPage(Page::Profiles);
        m_profiles->chooseFiles();
    });
    file->addAction(qs("&Import groups…"), QKeySequence(Qt::CTRL | Qt::Key_I), this, [this] {
        chooseFile("Import groups from Nebari, Terraform or eksctl",
                   [this](const std::string& path) { m_workspace.importGroups(path); });
    });
    file->addSeparator();
    addExportMenu(*file);
    file->addSeparator();
    file->addAction(qs("&Settings…"), QKeySequence(Qt::CTRL | Qt::Key_Comma), this,
                    [this] { (new SettingsDialog(m_workspace, this))->open(); });
    file->addAction(qs("&Quit"), QKeySequence(Qt::CTRL | Qt::Key_Q), this, &QWidget::close);
}

void MainWindow::addExportMenu(QMenu& file) {
    QMenu* menu = file.addMenu(qs("&Export"));
    QAction* report = menu->addAction(glyphIcon("export"), qs("&Report…"), QKeySequence(Qt::CTRL | Qt::Key_E), this,
                                      &MainWindow::openReportDialog);
    report->setIconText(qs("Export"));
    report->setIconVisibleInMenu(false);
    m_bar->addTool(report);
    menu->addAction(qs("This &table as CSV…"), this, [this] {
        Table* table = currentPage().currentTable();
        table ? exportTable(*table) : m_notice->present(Severity::Neutral, "This page shows no table now.", "Dismiss");
    });
    menu->addAction(qs("This &chart as PNG…"), this, [this] {
        auto* chart = currentPage().findChild<HistoryView*>();
        chart && chart->isVisible() ? exportPicture(*chart)
                                    : m_notice->present(Severity::Neutral, "This page shows no chart now.", "Dismiss");
    });
    menu->addAction(qs("Copy the details as &Markdown"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_C), this,
                    [this] { currentPage().detail().copyAsMarkdown(); });
    QAction* snapshot =
        file.addAction(qs("Save s&napshot…"), this, [this] { (new SnapshotDialog(m_workspace, this))->open(); });
    snapshot->setObjectName(qs("Save snapshot"));
    const auto offer = [this, report, snapshot] {
        report->setEnabled(m_workspace.view() != nullptr);
        snapshot->setEnabled(report->isEnabled());
    };
    connect(&m_workspace, &Workspace::opened, this, offer);
    connect(&m_workspace, &Workspace::analysisChanged, this, offer);
    offer();
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(qs("&View"));
    for (int row = 0; row < m_navigation->count(); ++row) {
        view->addAction(m_navigation->item(row)->text(),
                        QKeySequence(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_0 + (row + 1) % 10)), this,
                        [this, row] { showPage(static_cast<Page>(row)); });
    }
    view->addAction(qs("Action &log…"), QKeySequence(Qt::CTRL | Qt::Key_L), this,
                    [this] { (new LogDialog(m_workspace, this))->open(); })
        ->setObjectName(qs("Action log"));
    view->addSeparator();
    QAction* finding = view->addAction(glyphIcon("search"), qs("Find &anything…"), QKeySequence(Qt::CTRL | Qt::Key_K),
                                       this, &MainWindow::openFinder);
    finding->setIconText(qs("Find"));
    finding->setIconVisibleInMenu(false);
    m_bar->addTool(finding);
    view->addAction(qs("&Filter"), QKeySequence::Find, this, [this] { currentPage().focusFilter(); });
    QMenu* themes = view->addMenu(qs("&Theme"));
    auto* choices = new QActionGroup(themes);
    for (const auto& [name, value] :
         {std::pair("&System", ThemeChoice::System), {"&Light", ThemeChoice::Light}, {"&Dark", ThemeChoice::Dark}}) {
        QAction* action = themes->addAction(qs(name), this, [this, theme = value] {
            applyTheme(theme);
            m_workspace.changeSettings([=](UserSettings& stored) { stored.theme = theme; });
        });
        action->setCheckable(true);
        connect(themes, &QMenu::aboutToShow, action,
                [this, action, theme = value] { action->setChecked(theme == m_workspace.settings().theme); });
        choices->addAction(action);
    }
}

void MainWindow::addHelpMenu() {
    QMenu* help = menuBar()->addMenu(qs("&Help"));
    help->addAction(qs("&Manual"), QKeySequence(Qt::Key_F1), this, [this] { (new ManualDialog(this))->show(); });
    help->addAction(qs("&About Headroom"), this, [this] { (new AboutDialog(this))->open(); });
}

} // namespace headroom
