#include "ui/dialogs/export/snapshot_dialog.h"

#include "present/anonymise/anonymiser.h"
#include "ui/widgets/safe_text.h"

#include "ui/dialogs/export/capture.h"
#include <QFormLayout>

namespace headroom {

SnapshotDialog::SnapshotDialog(Workspace& workspace, QWidget* parent)
    : ExportDialog(workspace, "Save a snapshot", "snapshot", parent) {
    form().insertRow(0, makeParagraph("A snapshot opens in Headroom with the same answers, and without the cluster. It "
                                      "holds no Secret, command or environment value.",
                                      TextStyle::Muted));
}

ExportDialog::Job SnapshotDialog::job(bool hidesUsers) const {
    return [hidesUsers, capture = captureJob(workspace())](const std::stop_token& stop) {
        return capture(stop).map(
            [&](const Capture& each) { return hidesUsers ? Anonymiser(each.cluster).snapshot(each.text) : each.text; });
    };
}

} // namespace headroom
