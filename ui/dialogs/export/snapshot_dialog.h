#pragma once

#include "ui/dialogs/export/export_dialog.h"

namespace headroom {

class SnapshotDialog : public ExportDialog {
public:
    SnapshotDialog(Workspace& workspace, QWidget* parent);

private:
    Job job(bool hidesUsers) const override;
};

} // namespace headroom
