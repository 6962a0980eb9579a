#include "ui/widgets/question.h"

#include "ui/widgets/flat_style.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QDialog>
#include <QHBoxLayout>
#include <QPushButton>
#include <QVBoxLayout>

namespace headroom {

void ask(QWidget* parent, std::string_view title, const std::string& text, Strings buttons,
         const std::function<void(int)>& answer) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(qs(title));
    dialog->setMinimumWidth(480);
    auto* column = dialogLayout<QVBoxLayout>(dialog);
    column->addWidget(makeLabel(title, TextStyle::Title));
    column->addWidget(makeParagraph(text), 1);
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addStretch();
    buttons.insert(buttons.begin(), "Cancel");
    for (int position = 0; position < std::ssize(buttons); ++position) {
        auto* button = new QPushButton(qs(buttons[position]), dialog);
        button->setObjectName(button->text());
        button->setDefault(position + 1 == std::ssize(buttons));
        button->setProperty(primaryProperty, button->isDefault());
        QObject::connect(button, &QPushButton::clicked, dialog, [dialog, position] { dialog->done(position); });
        row->addWidget(button);
    }
    column->addLayout(row);
    QObject::connect(dialog, &QDialog::finished, parent, answer);
    dialog->open();
}

} // namespace headroom
