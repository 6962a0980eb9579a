#pragma once

#include "ui/pages/profiles/selection.h"
#include "ui/pages/profiles/typed_field.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QPushButton;
class QSpinBox;

namespace headroom {

/// The fields of one profile, or of one of its choices.
class ProfileForm : public QWidget {
    Q_OBJECT

public:
    explicit ProfileForm(ProfileEditor& editor);

    /// `check` is of the combination that is selected, where it has been judged.
    void present(const Selection& selection, const ResolvedCheck* check);

Q_SIGNALS:
    void partChosen(const headroom::Selection& selection);

private:
    TypedField* addField(std::string_view name, FormField field);
    ProfileEditor::Edit editOf(std::function<Result<ConfigChange>(const Subject&)> make) const;
    void presentParts(const Subject& subject);
    void presentGroups(const ResolvedCheck* check);
    void aim();
    void fitToNode();

    ProfileEditor& m_editor;
    Selection m_selection;
    std::vector<Selection> m_parts;
    /// That of m_check. A hidden form must not keep a cluster in memory that has been closed.
    std::weak_ptr<const Preflight> m_preflight;
    const ResolvedCheck* m_check = nullptr;
    QFormLayout* m_form;
    QComboBox* m_part;
    QCheckBox* m_default;
    QComboBox* m_group;
    QSpinBox* m_count;
    QPushButton* m_size;
    std::map<FormField, TypedField*> m_fields;
};

} // namespace headroom
