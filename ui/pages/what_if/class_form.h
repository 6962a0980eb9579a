#pragma once

#include "planning/class_plan.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QPushButton;
class QSlider;
class QSpinBox;

namespace headroom {

/// Something that the people of a class can run.
struct Offering {
    std::string label;
    std::string ns;
    ProfilePod made;
    std::shared_ptr<const HubSettings> hub; ///< Null where the hub's values are not known.
    bool isWorker = false;
};

/// Who comes to a class, how fast, and to what cluster.
class ClassForm : public QWidget {
    Q_OBJECT
public:
    ClassForm();

    /// What is chosen stays so, where it is still on offer.
    void offer(std::vector<Offering> offerings);
    /// Absent where nothing is on offer.
    std::optional<ClassPlan> plan() const;

Q_SIGNALS:
    void edited();

private:
    struct Row {
        QComboBox* profile;
        QSpinBox* count;
    };

    Row addRow(std::string_view label, std::string_view countName, int value, int most);
    QSpinBox* makeSpin(std::string_view name, int least, int most, std::string_view suffix,
                       std::string_view atLeast = "");
    void addPair(std::string_view label, QWidget* first, QWidget* second);
    const Offering* chosenIn(const QComboBox& list) const;

    std::vector<Offering> m_offerings;
    QFormLayout* m_form;
    std::vector<Row> m_rows;
    Row m_workers{};
    QSpinBox* m_arrival = nullptr;
    QSpinBox* m_length = nullptr;
    QSpinBox* m_boot = nullptr;
    QSpinBox* m_pull = nullptr;
    QComboBox* m_basis = nullptr;
};

} // namespace headroom
