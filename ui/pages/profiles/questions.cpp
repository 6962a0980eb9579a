#include "ui/pages/profiles/questions.h"

#include "ui/widgets/flat_style.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QDialog>
#include <QHBoxLayout>
#include <QPushButton>
#include <QVBoxLayout>

#include <fmt/format.h>

namespace headroom {
namespace {

/// `answer` gets the position of the button, where 0 is Cancel. The last is the default.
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

} // namespace

void askAboutUnsaved(QWidget* parent, const Strings& paths, const std::function<void(bool)>& answer) {
    Strings names;
    std::ranges::transform(paths, std::back_inserter(names), fileNameIn);
    ask(parent, "Save your changes?", fmt::format("The changes to {} have not been saved.", listed(names)),
        {"Discard them", "Review and save…"}, [answer](int button) { button > 0 ? answer(button == 2) : void(); });
}

void askAboutSharing(QWidget* parent, const Sharing& sharing, const std::function<void(std::optional<Reach>)>& answer) {
    const std::string text =
        sharing.refusal
            ? sharing.refusal->message + " With a local copy, its users keep the value that they have."
            : fmt::format("Through a YAML anchor, this change would also reach {}.", listed(sharing.users, 8));
    const Strings buttons =
        sharing.refusal ? Strings{"Make a local copy"} : Strings{"Edit all users", "Make a local copy"};
    ask(parent, "This value is shared", text, buttons, [answer, last = std::ssize(buttons)](int button) {
        answer(button == 0 ? std::nullopt : std::optional(button == last ? Reach::Local : Reach::AllUsers));
    });
}

} // namespace headroom
