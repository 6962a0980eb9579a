#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

namespace headroom {

/// Has the user say which contexts are read-only, where the stored marks are in doubt. It deletes itself on closing.
class MarksDialog : public QDialog {
public:
    MarksDialog(Workspace& workspace, QWidget* parent);
};

} // namespace headroom
