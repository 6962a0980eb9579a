#include "ui/pages/groups/group_form.h"

#include "groups/allocatable.h"
#include "ui/widgets/field_parsing.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/safe_text.h"

#include <QCompleter>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <fmt/format.h>

namespace headroom {

GroupForm::GroupForm(const NodeGroup& group, const GroupTemplate& earlier, QWidget* parent)
    : QDialog(parent),
      m_base{group.name, group.provider, Origin::Catalogue, "your description"},
      m_type(new QLineEdit),
      m_labels(new QLineEdit),
      m_taints(new QLineEdit),
      m_zones(new QLineEdit),
      m_maxPods(new QSpinBox),
      m_gpus(new QSpinBox),
      m_preview(makeParagraph("", TextStyle::Muted)),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel)) {
    setWindowTitle(qs("Describe a node of " + group.name));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(540);
    m_base.onlyIfListed = group.declaredIn.empty();
    m_base.gpuSetup = group.gpuSetup;

    QStringList names;
    std::ranges::transform(catalogue(), std::back_inserter(names),
                           [](const InstanceType& type) { return qs(type.name); });
    m_type->setCompleter(new QCompleter(names, m_type));
    m_type->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    m_type->completer()->setFilterMode(Qt::MatchContains);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(18, 18, 18, 14);
    form->setSpacing(10);
    const auto addField = [&](std::string_view label, QLineEdit* field, std::string_view example,
                              const std::string& value) {
        field->setObjectName(qs(label));
        field->setPlaceholderText(qs(example));
        field->setText(qs(value));
        form->addRow(qs(label), field);
        connect(field, &QLineEdit::textChanged, this, &GroupForm::check);
    };
    addField("Instance type", m_type, "g4dn.xlarge, n2-highmem-8, Standard_E8s_v5",
             group.instanceTypes.empty() ? "" : group.instanceTypes[0]);
    addField("Labels", m_labels, "dedicated=gpu, team=geo", join(describeLabels(group.labels), ", "));
    addField("Taints", m_taints, "sku=gpu:NoSchedule", spellAll(group.taints));
    addField("Zones", m_zones, "us-east-1a, us-east-1b", join(group.zones, ", "));
    for (const auto& [label, field, atZero, count] :
         {std::tuple("Pods per node", m_maxPods, "The platform's default", earlier.maxPods.value_or(0)),
          {"Attached NVIDIA GPUs", m_gpus, "None", earlier.gpu.value_or(GpuHardware()).count.value_or(0)}}) {
        field->setObjectName(qs(label));
        field->setRange(0, 1000);
        field->setValue(count);
        field->setSpecialValueText(qs(atZero));
        form->addRow(qs(label), field);
        connect(field, &QSpinBox::valueChanged, this, &GroupForm::check);
    }
    m_preview->setMinimumHeight(2 * fontMetrics().height() + 4);
    form->addRow(m_preview);
    form->addRow(m_buttons);
    m_buttons->button(QDialogButtonBox::Save)->setProperty(primaryProperty, true);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    check();
}

Result<GroupTemplate> GroupForm::described() const {
    const auto type = findInstanceType(m_type->text().trimmed().toStdString());
    if (!type) {
        return failure(Stage::Usage, "Choose an instance type from the catalogue.",
                       "It has those of AWS, Google Cloud and Azure.");
    }
    const auto labels = parseLabels(m_labels->text());
    const auto taints = parseTaints(m_taints->text());
    if (!labels || !taints) {
        return tl::make_unexpected(labels ? taints.error() : labels.error());
    }
    GroupTemplate group = m_base;
    group.instanceTypes = {type->name};
    group.labels = *labels;
    group.taints = *taints;
    group.zones = entriesIn(m_zones->text());
    group.maxPods = m_maxPods->value() > 0 ? std::optional(m_maxPods->value()) : std::nullopt;
    if (type->takesAttachedGpus && m_gpus->value() > 0) {
        group.gpu = GpuHardware{"nvidia", "", m_gpus->value()};
    }
    return group;
}

void GroupForm::check() {
    const auto group = described();
    auto type = findInstanceType(m_type->text().trimmed().toStdString());
    m_buttons->button(QDialogButtonBox::Save)->setEnabled(group.has_value());
    m_gpus->setEnabled(type && type->takesAttachedGpus);
    if (group && type) {
        type->gpu = group->gpu ? group->gpu : type->gpu;
        m_preview->setText(qs(
            fmt::format("Estimated allocatable: {}.", estimateNodeSize(*type, group->maxPods).allocatable.describe())));
    } else if (!group) {
        m_preview->setText(qs(errorText(group.error())));
    }
}

} // namespace headroom
