#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDialogButtonBox;
class QLabel;
class QLineEdit;

namespace headroom {

class PriceTable;

/// The theme, notifications, the user's own prices, and the open context's Prometheus. It deletes itself.
class SettingsDialog : public QDialog {
public:
    SettingsDialog(Workspace& workspace, QWidget* parent);

private:
    void check();
    void save();

    Workspace& m_workspace;
    std::string m_context; ///< The id of the context that was open. Empty for a dump.
    QComboBox* m_theme;
    QCheckBox* m_notifies;
    QLineEdit* m_prometheus;
    PriceTable* m_prices;
    QLabel* m_fault;
    QDialogButtonBox* m_buttons;
};

} // namespace headroom
