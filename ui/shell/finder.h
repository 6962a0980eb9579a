#pragma once

#include "analysis/search.h"
#include "session/latest.h"
#include "ui/workspace/workspace.h"

#include <QDialog>

class QLineEdit;

namespace headroom {

class Table;

/// Finds a page, a command, a context, or something in the cluster, by any words of its name.
class Finder : public QDialog {
public:
    /// Tells the button that is to be pressed in the details of what was found. Null for none.
    using Deed = bool (*)(const ActionRequest&);
    using Found = std::function<void(const SearchHit&, Deed)>;

    struct Entry {
        std::string kind;
        std::string name;
        std::string detail;
        std::function<void()> choose;
    };

    /// `commands` are the window's menu entries, and `more` is whatever else the window knows of.
    Finder(Workspace& workspace, const QList<QAction*>& commands, std::vector<Entry> more, Found found,
           QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addCommands(const QList<QAction*>& actions, const std::string& menu);
    void search();
    std::vector<Entry> entriesFor(const SearchHit& hit, const Strings& words);
    void present(const std::vector<SearchHit>& hits, const Strings& words);
    void choose();

    Workspace& m_workspace;
    Found m_found;
    QLineEdit* m_words;
    Table* m_table;
    std::vector<Entry> m_standing;
    std::vector<Entry> m_shown;
    Latest<std::vector<SearchHit>> m_searches;
    bool m_choosesWhenDone = false;
};

} // namespace headroom
