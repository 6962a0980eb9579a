#include "ui/dialogs/actions/retire_form.h"

#include "present/worker_output.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/safe_text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QListWidget>
#include <QSpinBox>

#include <fmt/format.h>

namespace headroom {

RetireForm::RetireForm(const DaskSummary& cluster, const RetireRequest& wanted)
    : RequestForm("Retire workers of " + titleOf(*cluster.layout), "Retire"),
      m_target{cluster.layout->object().ns, cluster.layout->object().name} {
    const int most = std::max({static_cast<int>(cluster.workers.size()), cluster.desired.value_or(0), 1});
    m_count = addCount("How many", wanted.count.value_or(1), 1, most);
    setFocusProxy(m_count);
    cluster.layout->gateway ? addGatewayFields() : addWorkers(cluster, wanted.workers);
    addSpillSwitch();
}

void RetireForm::addWorkers(const DaskSummary& cluster, const Strings& chosen) {
    m_way = new QComboBox;
    m_way->setObjectName(qs("Which"));
    m_way->setAccessibleName(qs("Which"));
    m_way->addItems({qs("Unstarted workers first, then those that hold least"), qs("The workers that I tick")});
    m_workers = new QListWidget;
    m_workers->setAccessibleName(qs("Workers"));
    m_workers->setFrameShape(QFrame::NoFrame);
    m_workers->setSelectionMode(QAbstractItemView::NoSelection);
    slimScrollBars(*m_workers);
    const int rowHeight = fontMetrics().height() + 8;
    m_workers->setFixedHeight(5 * rowHeight);
    Panel* list = framed(m_workers);
    list->column().setContentsMargins(7, 4, 2, 4);
    for (const WorkerSummary& worker : cluster.workers) {
        if (worker.unit && worker.unit->deployment) {
            const std::string holding =
                worker.load ? counted(worker.load->results, "result") : lowered(worker.state.word);
            auto* item = new QListWidgetItem(qs(fmt::format("{}  ·  {}", worker.name, holding)), m_workers);
            item->setSizeHint({0, rowHeight});
            item->setData(Qt::UserRole, qs(worker.name));
            item->setCheckState(includes(chosen, worker.name) ? Qt::Checked : Qt::Unchecked);
            m_workers->setCurrentItem(includes(chosen, worker.name) ? item : m_workers->currentItem());
        }
    }
    rows().insertRow(0, makeLabel("Which"), m_way);
    rows().addRow(makeLabel("Workers"), list);
    setTabOrder(m_way, m_count);
    const auto showWay = [this, list](int way) {
        rows().setRowVisible(m_count, way == 0);
        rows().setRowVisible(list, way == 1);
        Q_EMIT changed();
    };
    m_way->setCurrentIndex(chosen.empty() ? 0 : 1);
    showWay(m_way->currentIndex());
    connect(m_way, &QComboBox::currentIndexChanged, this, showWay);
    connect(m_workers, &QListWidget::itemChanged, this, &RequestForm::changed);
}

Result<ActionRequest> RetireForm::request() const {
    RetireRequest request = m_target;
    if (!m_way || m_way->currentIndex() == 0) {
        request.count = m_count->value();
        return gatewayAccess().map([&](const GatewayAccess& access) -> ActionRequest {
            request.gateway = access;
            return request;
        });
    }
    for (int row = 0; row < m_workers->count(); ++row) {
        if (m_workers->item(row)->checkState() == Qt::Checked) {
            request.workers.push_back(m_workers->item(row)->data(Qt::UserRole).toString().toStdString());
        }
    }
    return request.workers.empty() ? failure(Stage::Usage, "Tick the workers to retire.", "")
                                   : Result<ActionRequest>(request);
}

} // namespace headroom
