#pragma once

#include "profiles/group_fields.h"
#include "ui/pages/profiles/typed_field.h"

class QCheckBox;
class QComboBox;
class QFormLayout;

namespace headroom {

/// The fields of a Nebari config's node groups.
class PoolForm : public QWidget {
    Q_OBJECT

public:
    explicit PoolForm(ProfileEditor& editor);

    void present();
    std::optional<Place> place() const;

Q_SIGNALS:
    void groupChosen();

private:
    std::string group() const;
    void append();

    ProfileEditor& m_editor;
    QFormLayout* m_form;
    QComboBox* m_groups;
    QCheckBox* m_gpu;
    QLineEdit* m_newName;
    std::map<GroupField, TypedField*> m_fields;
};

} // namespace headroom
