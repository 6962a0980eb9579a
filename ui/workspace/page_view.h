#pragma once

#include "ui/widgets/detail_pane.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/placeholder.h"
#include "ui/widgets/table.h"
#include "ui/workspace/workspace.h"

class QLineEdit;

class QStackedWidget;

namespace headroom {

/// A page: its title and filter, its content beside a detail pane, and its loading, forbidden and disconnected states.
/// Only the page on show is kept up to date.
class PageView : public QWidget {
    Q_OBJECT
public:
    void refresh();
    /// Clears the filter and selects the row with this id, and then any in the page's other table.
    /// False where one of them is not there, so that the details are of something else.
    bool reveal(const std::string& id, const std::string& innerId = "");

    void focusFilter();
    DetailPane& detail() const { return *m_detail; }
    /// The one with the focus, or else the main one. Null where the page shows none.
    Table* currentTable() const;

Q_SIGNALS:
    /// From its details or its placeholder. The page carries out those that are its own, and the window the others.
    void commandChosen(const headroom::Command& command);

protected:
    PageView(Workspace& workspace, std::string_view title);

    /// `main` is the table that the filter and reveal() act on. The detail pane goes beside `content`, unless that
    /// holds it, and `percent` of the width is then for `content`.
    void setContent(QWidget* content, Table* main, int percent = 63);
    std::string filterText() const;
    void setFilterShown(bool isShown);
    void shareWidth(int percent);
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
    /// reveal() has not found this row. A page that is still making its rows can select it later.
    virtual void awaitRow(const std::string& /*id*/) {}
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

} // namespace headroom
