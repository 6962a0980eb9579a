#pragma once

#include "ui/shell/workspace.h"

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

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Workspace& workspace);

    /// `id` is that of the row to select, if any.
    void showPage(Page page, const std::string& id = "");
    void openProfiles(const Strings& paths);
    PageView& currentPage() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addPages();
    void addFileMenu();
    void addExportMenu(QMenu& file);
    void addViewMenu();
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
    Banner* m_state;
    Banner* m_unfinished;
    Banner* m_marks;
    Banner* m_notice;
    QLabel* m_gaps;
    bool m_mayClose = false;
};

} // namespace headroom
