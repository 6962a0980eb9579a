#include "ui/pages/profiles/typed_field.h"

#include "ui/widgets/safe_text.h"

#include <QScopedValueRollback>

namespace headroom {

TypedField::TypedField(std::string_view name, ProfileEditor& editor,
                       std::function<ProfileEditor::Edit(const std::string&)> editFor) {
    setObjectName(qs(name));
    setAccessibleName(qs(name));
    setAcceptDrops(false);
    setMinimumWidth(60);
    connect(this, &QLineEdit::textEdited, this, [this, &editor, editFor = std::move(editFor)](const QString& text) {
        const QScopedValueRollback typing(m_isTyping, true);
        editor.type(objectName().toStdString(), editFor(text.toStdString()));
    });
    connect(this, &QLineEdit::editingFinished, this, [this, &editor] {
        setModified(false);
        editor.finishTyping();
    });
    // Any other change to the text, such as an undo, ends the typing.
    connect(&editor, &ProfileEditor::textChanged, this, [this] { setModified(m_isTyping); });
}

void TypedField::present(const std::string& text, const std::string& placeholder) {
    setPlaceholderText(qs(placeholder));
    if (!m_isTyping && !isModified() && this->text().toStdString() != text) {
        setText(QString::fromUtf8(text));
        setCursorPosition(0);
    }
}

} // namespace headroom
