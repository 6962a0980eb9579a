#include "ui/pages/profiles/profile_form.h"

#include "core/resources.h"
#include "preflight/aiming.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

#include <fmt/format.h>

#include <span>

namespace headroom {
namespace {

/// The first takes the room that is left, and so does the third where there is one.
QWidget* inRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = bareLayout<QHBoxLayout>(row, 8);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget, layout->count() % 2 == 0 ? 1 : 0);
    }
    row->setFocusProxy(*widgets.begin());
    return row;
}

/// A count of bytes in the unit that the field takes. The file keeps its own spelling until the field is edited.
std::string readable(FormField field, const std::string& text) {
    const auto bytes =
        field == FormField::MemoryRequest || field == FormField::MemoryLimit ? parseDecimal(text) : std::nullopt;
    if (!bytes || *bytes < mebibyte) {
        return text;
    }
    return *bytes < gibibyte ? fmt::format("{:.4g}M", *bytes / mebibyte) : fmt::format("{:.4g}G", *bytes / gibibyte);
}

} // namespace

ProfileForm::ProfileForm(ProfileEditor& editor)
    : m_editor(editor),
      m_form(new QFormLayout(this)),
      m_part(new QComboBox),
      m_default(new QCheckBox(qs("Default"))),
      m_group(new QComboBox),
      m_count(new QSpinBox),
      m_size(new QPushButton(qs("Size to fit"))) {
    m_form->setContentsMargins(6, 4, 6, 4);
    m_form->setHorizontalSpacing(10);
    m_form->setVerticalSpacing(6);
    for (const auto& [widget, name] :
         std::initializer_list<std::pair<QWidget*, const char*>>{{m_part, "Part"},
                                                                 {m_default, "Default"},
                                                                 {m_group, "Group"},
                                                                 {m_count, "Pods to a node"},
                                                                 {m_size, "Size to fit"}}) {
        widget->setObjectName(qs(name));
        widget->setAccessibleName(qs(name));
    }
    for (QComboBox* list : {m_part, m_group}) {
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    }
    m_count->setRange(1, 250);
    m_count->setMinimumWidth(50);
    m_size->setToolTip(plainTip("Set the memory, and lower the CPU if need be, so that this many share a node."));
    const auto limit = [] { return makeLabel("limit", TextStyle::Muted); };
    m_form->addRow(qs("Editing"), m_part);
    m_form->addRow(qs("Name"), inRow({addField("Name", FormField::Name), m_default}));
    m_form->addRow(qs("Description"), addField("Description", FormField::Description));
    m_form->addRow(qs("Image"), addField("Image", FormField::Image));
    m_form->addRow(qs("CPU"), inRow({addField("CPU", FormField::CpuRequest), limit(),
                                     addField("CPU limit", FormField::CpuLimit)}));
    m_form->addRow(qs("Memory"), inRow({addField("Memory", FormField::MemoryRequest), limit(),
                                        addField("Memory limit", FormField::MemoryLimit)}));
    m_form->addRow(qs("GPUs"), addField("GPUs", FormField::Gpus));
    m_form->addRow(qs("Threads"), addField("Threads", FormField::Threads));
    m_form->addRow(qs("Group"), m_group);
    m_form->addRow(qs("To a node"), inRow({m_count, m_size}));
    m_fields[FormField::MemoryRequest]->setToolTip(
        plainTip("With K, M, G or T. Here G is 2^30 bytes, and Gi is an error."));

    connect(m_part, &QComboBox::activated, this, [this](int position) { Q_EMIT partChosen(m_parts.at(position)); });
    connect(m_default, &QCheckBox::clicked, this, [this](bool isSet) {
        m_editor.change(editOf([isSet](const Subject& subject) { return setDefault(subject, isSet); }));
    });
    connect(m_group, &QComboBox::activated, this, &ProfileForm::aim);
    connect(m_size, &QPushButton::clicked, this, &ProfileForm::fitToNode);
}

TypedField* ProfileForm::addField(std::string_view name, FormField field) {
    return m_fields[field] = new TypedField(name, m_editor, [this, field](const std::string& text) {
               return editOf([field, text](const Subject& subject) { return setField(subject, field, text); });
           });
}

ProfileEditor::Edit ProfileForm::editOf(std::function<Result<ConfigChange>(const Subject&)> make) const {
    return [selection = m_selection, make = std::move(make)](const HubConfig& config) {
        const auto subject = selection.in(config);
        return subject ? make(*subject) : ConfigChange();
    };
}

void ProfileForm::present(const Selection& selection, const ResolvedCheck* check) {
    const auto config = m_editor.config();
    const auto subject = config ? selection.in(*config) : std::nullopt;
    setEnabled(subject.has_value());
    if (!subject) {
        return;
    }
    const bool isNewSubject = std::exchange(m_selection, selection) != selection;
    const bool isEditable = !m_editor.draft()->isReadOnly();
    const bool isLab = subject->profile.kind == ProfileKind::JupyterLab;
    for (const auto& [field, line] : m_fields) {
        line->setModified(line->isModified() && !isNewSubject);
        line->setReadOnly(!isEditable);
        line->present(readable(field, fieldText(*subject, field)), readable(field, inheritedText(*subject, field)));
    }
    m_form->setRowVisible(m_fields[FormField::Description], isLab);
    m_form->setRowVisible(m_fields[FormField::Threads], !isLab);
    m_default->setVisible(isLab);
    m_default->setEnabled(isEditable);
    m_default->setChecked(isYes(at(subject->body(), "default")));
    presentParts(*subject);

    m_preflight = m_editor.preflight();
    m_check = check;
    presentGroups(check);
    const Landing* landing = check ? check->landingOn(check->meantFor) : nullptr;
    m_size->setEnabled(isEditable && landing && !landing->verdict.room.empty());
    m_count->setEnabled(m_size->isEnabled());
    // A count that the user has set stays until the profile's own changes.
    const int holds = landing ? static_cast<int>(landing->verdict.perNode.value_or(1)) : 1;
    if (m_count->property("holds") != holds) {
        m_count->setProperty("holds", holds);
        m_count->setValue(holds);
    }
}

void ProfileForm::presentParts(const Subject& subject) {
    QStringList names{qs("The profile, for all choices")};
    m_parts = {{m_selection.profile}};
    int current = 0;
    for (const ProfileOption& option : subject.profile.options) {
        for (const Choice& choice : option.choices) {
            current = &choice == subject.choice ? static_cast<int>(names.size()) : current;
            names << qs(excerpt(option.name, 30) + ": " + excerpt(choice.name, 60));
            m_parts.push_back({m_selection.profile, option.key, choice.key});
        }
    }
    setEntries(*m_part, names);
    m_part->setCurrentIndex(current);
    m_form->setRowVisible(m_part, names.size() > 1);
}

void ProfileForm::presentGroups(const ResolvedCheck* check) {
    QStringList names;
    const auto preflight = m_preflight.lock();
    for (const auto& group :
         preflight ? std::span(preflight->basis.model.groups()) : std::span<const std::shared_ptr<const GroupInfo>>()) {
        names << qs(group->name);
    }
    m_group->setPlaceholderText(qs(names.isEmpty() ? "No groups are in view" : "Choose one"));
    setEntries(*m_group, names);
    m_group->setEnabled(!names.isEmpty() && !m_editor.draft()->isReadOnly());
    if (!m_group->view()->isVisible()) {
        const bool selectsOne = check && std::ranges::count_if(check->groups, &Landing::isSelected) == 1;
        m_group->setCurrentIndex(selectsOne ? static_cast<int>(names.indexOf(qs(check->meantFor))) : -1);
    }
}

void ProfileForm::aim() {
    const auto preflight = m_preflight.lock();
    if (!preflight) {
        return;
    }
    m_editor.change(
        editOf([model = preflight->basis.model, name = m_group->currentText().toStdString()](const Subject& subject) {
            return aimAt(subject.resolved(), *model.group(name), model);
        }));
}

void ProfileForm::fitToNode() {
    const auto preflight = m_preflight.lock();
    if (!preflight || !m_check || !m_check->pod || !m_editor.isCheckCurrent()) {
        return;
    }
    m_editor.change(
        [change = sizeToFit(m_check->resolved, *m_check->pod, m_check->landingOn(m_check->meantFor)->verdict,
                            m_count->value())](const HubConfig&) { return change; });
}

} // namespace headroom
