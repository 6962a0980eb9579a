#pragma once

#include "ui/common/detail_pane.h"
#include "ui/common/placeholder.h"
#include "ui/common/table.h"
#include "ui/shell/workspace.h"

class QLineEdit;
class QSplitter;
class QStackedWidget;
class QTabWidget;

namespace headroom {

/// A page: its title and filter, its content beside a detail pane, and its loading, forbidden and disconnected states.
/// Only the page on show is kept up to date.
class PageView : public QWidget {
    Q_OBJECT
public:
    void refresh();
    /// Clears the filter and selects the row with this id, and then any in the page's other table.
    void reveal(const std::string& id, const std::string& innerId = "");
    /// Presses this button of the details, and says whether they have it.
    bool press(const std::string& action);
    void focusFilter();
    DetailPane& detail() const { return *m_detail; }
    /// The one with the focus, or else the main one. Null where the page shows none.
    Table* currentTable() const;

Q_SIGNALS:
    void pageWanted(headroom::Page page, const std::string& id);
    void vacancyActionChosen(const std::string& action);

protected:
    PageView(Workspace& workspace, std::string_view title);

    /// `main` is the table that the filter and reveal() act on. The detail pane goes beside `content`, unless that
    /// holds it.
    void setContent(QWidget* content, Table* main);
    void addTool(QWidget* tool);
    void setSubtitle(std::string_view text);
    /// The state to show where this kind cannot be seen yet, or at all.
    std::optional<Vacancy> vacancyFor(const Source& source) const;
    bool isListed(std::string_view ns) const { return m_workspace.contextSettings().lists(ns); }
    bool hasHistory() const { return m_workspace.session() && m_workspace.session()->hasHistory(); }
    Workspace& workspace() const { return m_workspace; }

    /// Fills the content and the detail pane, or returns what to show in their place.
    virtual std::optional<Vacancy> present(const Analysis& analysis) = 0;
    /// The same before there is an analysis.
    virtual std::optional<Vacancy> presentAlone() { return connectionVacancy(); }
    /// Drops all that it holds of the last cluster.
    virtual void forget() {}
    void showEvent(QShowEvent* event) override;

private:
    Vacancy connectionVacancy() const;
    void reset();

    Workspace& m_workspace;
    QHBoxLayout* m_header;
    QLabel* m_subtitle;
    QLineEdit* m_filter;
    QStackedWidget* m_stack;
    QSplitter* m_splitter;
    Placeholder* m_placeholder;
    DetailPane* m_detail;
    Table* m_main = nullptr;
};

/// As the navigation names it.
std::string pageTitle(Page page);
/// A panel that holds only this widget.
Panel* framed(QWidget* widget);
/// A tab for `first`, and one for its history.
QTabWidget* tabbed(std::string_view title, QWidget* first, QWidget* history);
void showHistoryTab(QTabWidget& tabs, bool isShown);
QSplitter* makeSplitter(Qt::Orientation orientation);

} // namespace headroom
