#pragma once

#include "analysis/cluster_view.h"
#include "ui/actions/request_form.h"

class QComboBox;
class QListWidget;

namespace headroom {

class RetireForm : public RequestForm {
    Q_OBJECT
public:
    /// With no `chosen` worker, it starts on a count.
    RetireForm(const DaskSummary& cluster, const std::string& chosen);

    Result<ActionRequest> request() const override;

private:
    void addWorkers(const DaskSummary& cluster, const std::string& chosen);

    RetireRequest m_target;
    QSpinBox* m_count = nullptr;
    QComboBox* m_way = nullptr; ///< Under Gateway there is only the count.
    QListWidget* m_workers = nullptr;
};

/// Finishes the cluster's unfinished retirement, or sets its replicas to the Deployments that it has.
RequestForm* finishForm(const DaskLayout& cluster);

} // namespace headroom
