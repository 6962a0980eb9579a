#pragma once

#include "ui/shell/workspace.h"

#include <QDialog>

namespace headroom {

/// Has the user say which contexts are read-only, where the stored marks are in doubt. It deletes itself on closing.
class MarksDialog : public QDialog {
    Q_OBJECT
public:
    MarksDialog(Workspace& workspace, QWidget* parent);
};

} // namespace headroom
