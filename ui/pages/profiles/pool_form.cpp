#include "ui/pages/profiles/pool_form.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/safe_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QPushButton>

namespace headroom {

PoolForm::PoolForm(ProfileEditor& editor)
    : m_editor(editor),
      m_form(new QFormLayout(this)),
      m_groups(new QComboBox),
      m_gpu(new QCheckBox(qs("Install the NVIDIA driver"))),
      m_newName(new QLineEdit) {
    m_form->setContentsMargins(6, 4, 6, 4);
    m_form->setHorizontalSpacing(10);
    m_form->setVerticalSpacing(6);
    m_groups->setObjectName(qs("Node group"));
    m_gpu->setObjectName(qs("GPU flag"));
    m_gpu->setToolTip(plainTip("gpu: true"));
    m_form->addRow(qs("Group"), m_groups);
    for (const auto& [name, field] : {std::pair("Instance", GroupField::Instance),
                                      {"Minimum", GroupField::Min},
                                      {"Maximum", GroupField::Max},
                                      {"Taints", GroupField::TaintList}}) {
        m_fields[field] = new TypedField(name, editor, [this, kind = field](const std::string& text) {
            return [kind, text, pool = group()](const HubConfig& config) {
                return setGroupField(config, pool, kind, text);
            };
        });
        m_form->addRow(qs(name), m_fields[field]);
    }
    m_form->addRow(qs("GPUs"), m_gpu);

    auto* add = new QPushButton(qs("Append"));
    add->setObjectName(qs("Append"));
    m_newName->setObjectName(qs("New group"));
    m_newName->setAccessibleName(qs("Name of a new group"));
    m_newName->setPlaceholderText(qs("Its name"));
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(m_newName, 1);
    row->addWidget(add);
    m_form->addRow(qs("New group"), row);
    m_form->addRow(
        makeParagraph("A new group goes last: moving one would make Terraform replace its nodes.", TextStyle::Small));

    connect(m_groups, &QComboBox::activated, this, &PoolForm::groupChosen);
    connect(add, &QPushButton::clicked, this, &PoolForm::append);
    connect(m_newName, &QLineEdit::returnPressed, this, &PoolForm::append);
    connect(m_gpu, &QCheckBox::clicked, this, [this](bool isSet) {
        m_editor.change([isSet, pool = group()](const HubConfig& config) { return setGpuFlag(config, pool, isSet); });
    });
}

std::string PoolForm::group() const {
    return m_groups->currentText().toStdString();
}

std::optional<Place> PoolForm::place() const {
    const auto config = m_editor.config();
    return config && config->nebari ? std::optional(Place{0, config->nebari->groupsPath / group()}) : std::nullopt;
}

void PoolForm::present() {
    const auto config = m_editor.config();
    const bool hasGroups = config && config->nebari && !config->nebari->groupNames.empty();
    setEnabled(hasGroups && !m_editor.draft()->isReadOnly());
    if (!hasGroups) {
        return;
    }
    QStringList names;
    std::ranges::transform(config->nebari->groupNames, std::back_inserter(names), qs);
    if (const QString current = m_groups->currentText(); setEntries(*m_groups, names)) {
        m_groups->setCurrentText(current);
    }
    const std::map<GroupField, std::string> defaults{
        {GroupField::Instance, ""},
        {GroupField::Min, "0"},
        {GroupField::Max, "1"},
        {GroupField::TaintList, group() == "general" ? "none" : "dedicated=nebari:NoSchedule"}};
    for (const auto& [field, line] : m_fields) {
        line->present(groupFieldText(*config, group(), field), defaults.at(field));
    }
    m_form->setRowVisible(m_fields[GroupField::TaintList], takesTaints(*config));
    m_form->setRowVisible(m_gpu, takesGpuFlag(*config));
    m_gpu->setChecked(hasGpuFlag(*config, group()));
}

void PoolForm::append() {
    const std::string name = m_newName->text().trimmed().toStdString();
    m_editor.change([name, model = group()](const HubConfig& config) { return appendGroup(config, name, model); },
                    [this, name] {
                        m_newName->clear();
                        present();
                        m_groups->setCurrentText(qs(name));
                        Q_EMIT groupChosen();
                    });
}

} // namespace headroom
