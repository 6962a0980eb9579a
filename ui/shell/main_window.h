#pragma once

#include "present/document/command.h"
#include "ui/workspace/page.h"
#include "ui/workspace/workspace.h"

#include <QMainWindow>

class QLabel;
class QMenu;
class QStackedWidget;

namespace headroom {

class Banner;
class ContextBar;
class Navigation;
class PageView;
class ProfilesPage;
class WhatIfPage;

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Workspace& workspace);

    void showPage(Page page);
    /// Goes to its page, and selects it there. False where it has no row there now.
    bool showSubject(const AlertSubject& subject);
    void openProfiles(const Strings& paths);
    PageView& currentPage() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addPages();
    /// Leaves the commands that concern only one page to that page.
    void carryOut(const Command& chosen);
    void openReportDialog();
    void addFileMenu();
    void addExportMenu(QMenu& file);
    void addViewMenu();
    void addHelpMenu();
    void openFinder();
    void chooseFile(std::string_view title, const std::function<void(const std::string&)>& chosen);
    void chooseKubeconfig();
    void finishRetirement();
    void focusPage();
    void showState();

    Workspace& m_workspace;
    ContextBar* m_bar;
    Navigation* m_navigation;
    QStackedWidget* m_pages;
    ProfilesPage* m_profiles;
    WhatIfPage* m_whatIf;
    Banner* m_state;
    Banner* m_unfinished;
    Banner* m_marks;
    Banner* m_notice;
    QLabel* m_gaps;
    bool m_mayClose = false;
};

} // namespace headroom
