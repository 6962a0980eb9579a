#include "ui/dialogs/actions/waiver_list.h"

#include "ui/widgets/panes.h"
#include "ui/widgets/safe_text.h"

#include <QListWidget>

#include <QLabel>

namespace headroom {
namespace {
constexpr int mostRows = 5;
} // namespace

WaiverList::WaiverList() : Panel(8), m_heading(makeLabel("", TextStyle::Section)), m_list(new QListWidget) {
    m_list->setObjectName(qs("Waivers"));

    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    slimScrollBars(*m_list);
    column().addWidget(m_heading);
    column().addWidget(m_list);
    connect(m_list, &QListWidget::itemChanged, this, &WaiverList::changed);
    hide();
}

void WaiverList::present(const std::vector<Waiver>& waivers) {
    const QSignalBlocker quiet(m_list);
    const Strings kept = ticked();
    const int rowHeight = fontMetrics().height() + 8;
    while (m_list->count() > std::ssize(waivers)) {
        delete m_list->takeItem(m_list->count() - 1);
    }
    // The rows are reused, so that the list stays where it was scrolled to.
    for (int row = 0; row < std::ssize(waivers); ++row) {
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setText(qs(waivers[row].label));
        item->setSizeHint({0, rowHeight});
        item->setData(Qt::UserRole, QString::fromStdString(waivers[row].key));
        item->setCheckState(includes(kept, waivers[row].key) ? Qt::Checked : Qt::Unchecked);
    }
    m_list->setFixedHeight(std::min(m_list->count(), mostRows) * rowHeight);
    const bool losesNothing = waivers.size() == 1 && waivers[0].key == WarmUpRequest::raise;
    m_heading->setText(qs(losesNothing ? "Tick to do this too" : "Tick to accept the loss"));
    m_list->setAccessibleName(m_heading->text());
    setVisible(!waivers.empty());
}

Strings WaiverList::ticked() const {
    Strings keys;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked) {
            keys.push_back(m_list->item(row)->data(Qt::UserRole).toString().toStdString());
        }
    }
    return keys;
}

} // namespace headroom
