#include "ui/pages/what_if/class_form.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QSlider>
#include <QSpinBox>

namespace headroom {
namespace {

constexpr int usualClass = 30;
constexpr int sliderEnd = 300;
constexpr int minutesADay = 24 * 60;

} // namespace

ClassForm::ClassForm() : m_form(bareLayout<QFormLayout>(this, 8)) {
    m_form->setHorizontalSpacing(12);
    m_rows.push_back(addRow("Users", "Head count", usualClass, mostUsers / 2));
    QSpinBox* count = m_rows[0].count;
    count->setMinimum(1);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(qs("Head count"));
    slider->setRange(1, sliderEnd);
    slider->setValue(usualClass);
    connect(slider, &QSlider::valueChanged, count, &QSpinBox::setValue);
    connect(count, &QSpinBox::valueChanged, slider, [slider](int value) {
        const QSignalBlocker quiet(slider);
        slider->setValue(value);
    });
    m_form->addRow(QString(), slider);
    m_rows.push_back(addRow("More users", "Second head count", 0, mostUsers / 2));
    m_workers = addRow("Workers each", "Workers each", 0, mostWorkersEach);

    m_arrival = makeSpin("Arrival", 0, minutesADay, " min", "All at once");
    m_arrival->setPrefix(qs("Over "));
    m_arrival->setValue(10);
    m_length = makeSpin("Length", 1, 24, " h");
    m_length->setPrefix(qs("Stay for "));
    m_length->setValue(2);
    addPair("They arrive", m_arrival, m_length);
    m_boot = makeSpin("Boot time", -15, 3600, " s", "Boot as recorded");
    m_pull = makeSpin("Pull time", -15, 3600, " s", "Pull as recorded");
    for (const auto& [field, prefix] : {std::pair(m_boot, "Boot "), {m_pull, "Pull "}}) {
        field->setPrefix(qs(prefix));
        field->setSingleStep(15);
    }
    addPair("A new node", m_boot, m_pull);
    m_basis = new QComboBox;
    m_basis->setObjectName(qs("Start from"));
    m_basis->addItems({qs("Who is on the cluster now"), qs("An empty cluster")});
    connect(m_basis, &QComboBox::currentIndexChanged, this, &ClassForm::edited);
    m_form->addRow(qs("Start from"), m_basis);
}

QSpinBox* ClassForm::makeSpin(std::string_view name, int least, int most, std::string_view suffix,
                              std::string_view atLeast) {
    auto* field = new QSpinBox;
    field->setObjectName(qs(name));
    field->setAccessibleName(qs(name));
    field->setRange(least, most);
    field->setValue(least);
    field->setSuffix(qs(suffix));
    field->setSpecialValueText(qs(atLeast));
    connect(field, &QSpinBox::valueChanged, this, &ClassForm::edited);
    return field;
}

void ClassForm::addPair(std::string_view label, QWidget* first, QWidget* second) {
    auto* line = new QHBoxLayout;
    line->setSpacing(8);
    line->addWidget(first, qobject_cast<QComboBox*>(second) ? 0 : 1);
    line->addWidget(second, 1);
    m_form->addRow(qs(label), line);
}

ClassForm::Row ClassForm::addRow(std::string_view label, std::string_view countName, int value, int most) {
    QSpinBox* count = makeSpin(countName, 0, most, "", value == 0 ? "None" : "");
    const Row row{new QComboBox, count};
    count->setValue(value);
    count->setFixedWidth(78);
    row.profile->setObjectName(qs(label) + qs(" profile"));
    row.profile->setAccessibleName(row.profile->objectName());
    row.profile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row.profile->setEnabled(value > 0);
    connect(count, &QSpinBox::valueChanged, row.profile, [row](int now) { row.profile->setEnabled(now > 0); });
    connect(row.profile, &QComboBox::activated, this, &ClassForm::edited);
    addPair(label, count, row.profile);
    return row;
}

void ClassForm::offer(std::vector<Offering> offerings) {
    m_offerings = std::move(offerings);
    for (QComboBox* list : {m_rows[0].profile, m_rows[1].profile, m_workers.profile}) {
        QStringList labels;
        for (const Offering& each : m_offerings) {
            if (each.isWorker == (list == m_workers.profile)) {
                labels << qs(each.label);
            }
        }
        // Before the hub's profiles are read, there is only the last entry to choose.
        const QString chosen = list->count() > 1 ? list->currentText() : QString();
        if (setEntries(*list, labels)) {
            list->setCurrentIndex(std::max(list->findText(chosen), 0));
        }
    }
}

const Offering* ClassForm::chosenIn(const QComboBox& list) const {
    const auto found = std::ranges::find_if(m_offerings, [&](const Offering& each) {
        return qs(each.label) == list.currentText() && each.isWorker == (&list == m_workers.profile);
    });
    return found == m_offerings.end() ? nullptr : &*found;
}

std::optional<ClassPlan> ClassForm::plan() const {
    const Offering* first = chosenIn(*m_rows[0].profile);
    if (!first) {
        return std::nullopt;
    }
    const auto given = [](const QSpinBox& field) {
        return field.value() < 0 ? std::nullopt : std::optional(Seconds(field.value()));
    };
    ClassPlan plan{.ns = first->ns,
                   .arrival = std::chrono::minutes(m_arrival->value()),
                   .length = std::chrono::hours(m_length->value()),
                   .startsEmpty = m_basis->currentIndex() == 1,
                   .boot = given(*m_boot),
                   .pull = given(*m_pull),
                   .hub = first->hub};
    for (const Row& row : m_rows) {
        if (const Offering* chosen = chosenIn(*row.profile); chosen && row.count->value() > 0) {
            plan.attendance.push_back({chosen->made, row.count->value()});
        }
    }
    if (const Offering* worker = chosenIn(*m_workers.profile)) {
        plan.worker = worker->made;
        plan.workersEach = m_workers.count->value();
    }
    return plan;
}

} // namespace headroom
