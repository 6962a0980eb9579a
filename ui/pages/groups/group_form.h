#pragma once

#include "core/group_template.h"
#include "core/result.h"

#include <QDialog>

class QDialogButtonBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace headroom {

/// Lets the user say what a node of a group at zero looks like, from the catalogue.
class GroupForm : public QDialog {
    Q_OBJECT
public:
    /// `earlier` is what was described or imported of the group before, and is blank where nothing was.
    GroupForm(const NodeGroup& group, const GroupTemplate& earlier, QWidget* parent);

    Result<GroupTemplate> described() const;

private:
    void check();

    GroupTemplate m_base;
    QLineEdit* m_type;
    QLineEdit* m_labels;
    QLineEdit* m_taints;
    QLineEdit* m_zones;
    QSpinBox* m_maxPods;
    QSpinBox* m_gpus;
    QLabel* m_preview;
    QDialogButtonBox* m_buttons;
};

} // namespace headroom
