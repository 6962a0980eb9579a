#pragma once

#include "history/action_log.h"
#include "ui/workspace/workspace.h"

#include <QDialog>

class QLabel;

namespace headroom {

class DetailPane;
class Table;

/// The actions taken on the open cluster. A change of bounds can be reverted from here.
class LogDialog : public QDialog {
public:
    LogDialog(Workspace& workspace, QWidget* parent);

private:
    void load();
    void showSelected();
    void revert();
    const LoggedAction* selected() const;

    Workspace& m_workspace;
    Table* m_table;
    DetailPane* m_detail;
    QLabel* m_damage;
    LoggedActions m_actions;
};

} // namespace headroom
