#include "ui/dialogs/settings/context_picker.h"

#include "ui/widgets/flat_style.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/safe_text.h"

#include <QListWidget>
#include <QPushButton>

namespace headroom {

ContextPicker::ContextPicker(const std::vector<Target>& targets, const Question& question, QWidget* parent)
    : QDialog(parent) {
    setWindowTitle(qs(question.title));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* list = new QListWidget;
    list->setObjectName(qs("Contexts"));
    list->setAccessibleName(qs("Contexts"));
    list->setFrameShape(QFrame::NoFrame);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    slimScrollBars(*list);
    for (const Target& target : targets) {
        if (target.context) {
            auto* item = new QListWidgetItem(qs(target.label), list);
            item->setSizeHint({0, fontMetrics().height() + 8});
            item->setData(Qt::UserRole, QString::fromStdString(target.id));
            item->setCheckState(question.isTicked(target) ? Qt::Checked : Qt::Unchecked);
        }
    }
    Panel* frame = framed(list);
    frame->column().setContentsMargins(7, 4, 2, 4);

    auto* cancel = new QPushButton(qs("Cancel"));
    auto* confirm = new QPushButton(qs(question.verb));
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
    column->addWidget(makeLabel(question.title, TextStyle::Title));
    column->addWidget(makeParagraph(question.text, TextStyle::Muted));
    column->addWidget(frame, 1);
    column->addLayout(footer);
    list->setMinimumHeight(std::clamp(list->count(), 3, 14) * (fontMetrics().height() + 8) + 4);
    list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    constexpr int usualWidth = 520;
    resize(usualWidth, heightForWidth(usualWidth));

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(confirm, &QPushButton::clicked, this, [this, list, answer = question.answer] {
        std::map<std::string, bool> ticks;
        for (int row = 0; row < list->count(); ++row) {
            ticks[list->item(row)->data(Qt::UserRole).toString().toStdString()] =
                list->item(row)->checkState() == Qt::Checked;
        }
        answer(ticks);
        accept();
    });
}

void askWhichAreReadOnly(Workspace& workspace, QWidget* parent) {
    const ContextPicker::Question question{
        "Read-only marks",
        "Tick each cluster that Headroom must never change. Once you confirm, actions are allowed on the others again.",
        "Confirm", [&](const Target& target) { return workspace.isMarked(target); },
        [&workspace](const auto& ticks) { workspace.confirmMarks(ticks); }};
    (new ContextPicker(workspace.targets(), question, parent))->open();
}

void askWhichToWatch(Workspace& workspace, QWidget* parent) {
    const ContextPicker::Question question{
        "Watch clusters",
        "Headroom logs in to each one that you tick, now and whenever it starts. It keeps recording them, and "
        "notifying you, while another is open.",
        "Watch", [&](const Target& target) { return workspace.isWatched(target.id); },
        [&workspace](const auto& ticks) { workspace.setWatched(ticks); }};
    (new ContextPicker(workspace.targets(), question, parent))->open();
}

} // namespace headroom
