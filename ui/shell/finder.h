#pragma once

#include "analysis/search.h"
#include "ui/shell/workspace.h"

#include <QDialog>

class QLineEdit;

namespace headroom {

class Table;

/// Finds a page, a command, a context, or something in the cluster, by any words of its name.
class Finder : public QDialog {
    Q_OBJECT

public:
    /// `commands` are the window's menu entries.
    Finder(Workspace& workspace, const QList<QAction*>& commands, QWidget* parent);

Q_SIGNALS:
    /// `action` is that of a button to press in its details, if any.
    void sighted(const headroom::SearchHit& hit, const std::string& action);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Entry {
        std::string kind;
        std::string name;
        std::string detail;
        std::function<void()> choose;
    };

    void addCommands(const QList<QAction*>& actions, const std::string& menu);
    void search();
    std::vector<Entry> entriesFor(const SearchHit& hit, const Strings& words);
    void present(const std::vector<SearchHit>& hits, const Strings& words);
    void choose();

    Workspace& m_workspace;
    QLineEdit* m_words;
    Table* m_table;
    std::vector<Entry> m_standing;
    std::vector<Entry> m_shown;
    int m_lastAsked = 0;
    bool m_isSearching = false;
    bool m_choosesWhenDone = false;
};

} // namespace headroom
