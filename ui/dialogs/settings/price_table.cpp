#include "ui/dialogs/settings/price_table.h"

#include "analysis/cost/pricing.h"
#include "platforms/catalogue.h"
#include "present/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

#include <fmt/format.h>

namespace headroom {

PriceTable::PriceTable(const Strings& types, const Prices& own) : m_grid(new QGridLayout), m_newType(new QLineEdit) {
    m_grid->setHorizontalSpacing(18);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnStretch(0, 1);
    m_grid->addWidget(makeLabel("Instance type", TextStyle::Section), 0, 0);
    m_grid->addWidget(makeLabel("List price", TextStyle::Section), 0, 1, Qt::AlignRight);
    m_grid->addWidget(makeLabel("Your price", TextStyle::Section), 0, 2, Qt::AlignRight);
    m_grid->addWidget(makeLabel("Your spot price", TextStyle::Section), 0, 3, Qt::AlignRight);
    auto* rows = new QWidget;
    auto* stack = new QVBoxLayout(rows);
    stack->addLayout(m_grid);
    stack->addStretch();
    QScrollArea* scroll = scrolling(rows);
    scroll->setFocusPolicy(Qt::NoFocus);
    auto* panel = new Panel(2);
    panel->column().addWidget(scroll);

    auto* add = new QPushButton(qs("Add"));
    add->setObjectName(qs("Add type"));
    add->setAutoDefault(false);
    m_newType->setObjectName(qs("Another instance type"));
    m_newType->setAccessibleName(m_newType->objectName());
    m_newType->setPlaceholderText(m_newType->objectName());
    auto* adder = new QHBoxLayout;
    adder->addWidget(m_newType, 1);
    adder->addWidget(add);
    auto* column = bareLayout<QVBoxLayout>(this, 8);
    column->addWidget(panel, 1);
    column->addLayout(adder);
    connect(add, &QPushButton::clicked, this, &PriceTable::addTyped);

    std::ranges::for_each(types, [this](const std::string& type) { rowFor(type); });
    for (const auto& [type, price] : own.onDemand) {
        rowFor(type).onDemand->setText(qs(fmt::format("{}", price)));
    }
    for (const auto& [type, price] : own.spot) {
        rowFor(type).spot->setText(qs(fmt::format("{}", price)));
    }
    if (!m_rows.empty()) {
        setTabOrder(m_rows.back().spot, m_newType);
        setTabOrder(m_newType, add);
    }
}

const PriceTable::PriceRow& PriceTable::rowFor(const std::string& type) {
    const auto known = std::ranges::find(m_rows, lowered(type), [](const PriceRow& row) { return lowered(row.type); });
    if (known != m_rows.end()) {
        return *known;
    }
    const auto listed = findInstanceType(type).value_or(InstanceType()).usdPerHour;
    const int row = m_grid->rowCount();
    m_grid->addWidget(makeLabel(type), row, 0);
    m_grid->addWidget(makeLabel(listed ? priceText(*listed) : "none", TextStyle::Muted), row, 1, Qt::AlignRight);
    QWidget* previous = m_rows.empty() ? nullptr : m_rows.back().spot;
    const auto addField = [&](const std::string& name, int column) {
        auto* field = new QLineEdit;
        field->setObjectName(qs(name));
        field->setAccessibleName(field->objectName());
        field->setAlignment(Qt::AlignRight);
        field->setFixedWidth(96);
        m_grid->addWidget(field, row, column, Qt::AlignRight);
        if (previous) {
            setTabOrder(previous, field);
        }
        previous = field;
        connect(field, &QLineEdit::textChanged, this, &PriceTable::changed);
        return field;
    };
    return m_rows.emplace_back(PriceRow{type, addField("Price of " + type, 2), addField("Spot price of " + type, 3)});
}

// Enter in that field would otherwise save the dialog.
void PriceTable::keyPressEvent(QKeyEvent* event) {
    if (focusWidget() == m_newType && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        addTyped();
    } else {
        event->ignore();
    }
}

void PriceTable::addTyped() {
    if (const QString type = m_newType->text().trimmed(); !type.isEmpty()) {
        QLineEdit* field = rowFor(type.toStdString()).onDemand;
        m_newType->clear();
        field->show();
        field->setFocus();
        // The row has its place only once the layouts have run.
        QTimer::singleShot(50, field, [this, field] { findChild<QScrollArea*>()->ensureWidgetVisible(field); });
    }
}

Result<Prices> PriceTable::prices() const {
    Prices prices;
    for (const auto& [type, onDemand, spot] : m_rows) {
        for (const auto& [field, list] : {std::pair(onDemand, &prices.onDemand), {spot, &prices.spot}}) {
            const std::string text = field->text().trimmed().toStdString();
            if (const auto price = parsePrice(text)) {
                (*list)[type] = *price;
            } else if (!text.empty()) {
                return failure(Stage::Usage, fmt::format("The price of {} is not an amount.", type),
                               "Write it as 0.25.");
            }
        }
    }
    return prices;
}

} // namespace headroom
