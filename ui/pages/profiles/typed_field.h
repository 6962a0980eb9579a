#pragma once

#include "ui/pages/profiles/profile_editor.h"

#include <QLineEdit>

namespace headroom {

/// A line of a form, which edits the config with each key that is typed.
class TypedField : public QLineEdit {
public:
    /// `editFor` gives the edit that writes a text.
    TypedField(std::string_view name, ProfileEditor& editor,
               std::function<ProfileEditor::Edit(const std::string&)> editFor);

    /// It leaves alone what the user is in the middle of typing.
    void present(const std::string& text, const std::string& placeholder = "");

private:
    bool m_isTyping = false;
};

} // namespace headroom
