#include "ui/shell/marks_dialog.h"

#include "ui/widgets/flat_style.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/safe_text.h"

#include <QListWidget>
#include <QPushButton>

namespace headroom {

MarksDialog::MarksDialog(Workspace& workspace, QWidget* parent) : QDialog(parent) {
    setWindowTitle(qs("Read-only marks"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(520, 360);
    auto* list = new QListWidget;
    list->setObjectName(qs("Contexts"));
    list->setAccessibleName(qs("Contexts"));
    list->setFrameShape(QFrame::NoFrame);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    slimScrollBars(*list);
    for (const Target& target : workspace.targets()) {
        if (target.context) {
            auto* item = new QListWidgetItem(qs(target.label), list);
            item->setSizeHint({0, fontMetrics().height() + 8});
            item->setData(Qt::UserRole, QString::fromStdString(target.id));
            item->setCheckState(workspace.isMarked(target) ? Qt::Checked : Qt::Unchecked);
        }
    }
    Panel* frame = framed(list);
    frame->column().setContentsMargins(7, 4, 2, 4);

    auto* cancel = new QPushButton(qs("Cancel"));
    auto* confirm = new QPushButton(qs("Confirm"));
    confirm->setObjectName(confirm->text());
    confirm->setProperty(primaryProperty, true);
    auto* footer = new QHBoxLayout;
    footer->setSpacing(8);
    footer->addStretch();
    for (QPushButton* button : {cancel, confirm}) {
        button->setAutoDefault(false);
        footer->addWidget(button);
    }
    auto* column = dialogLayout<QVBoxLayout>(this);
    column->addWidget(makeLabel("Read-only marks", TextStyle::Title));
    column->addWidget(makeParagraph("Tick each cluster that Headroom must never change. Once you confirm, actions are "
                                    "allowed on the others again.",
                                    TextStyle::Muted));
    column->addWidget(frame, 1);
    column->addLayout(footer);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm, &QPushButton::clicked, this, [this, list, &workspace] {
        std::map<std::string, bool> marks;
        for (int row = 0; row < list->count(); ++row) {
            marks[list->item(row)->data(Qt::UserRole).toString().toStdString()] =
                list->item(row)->checkState() == Qt::Checked;
        }
        workspace.confirmMarks(marks);
        accept();
    });
}

} // namespace headroom
