#pragma once

#include "analysis/cluster_view.h"
#include "ui/dialogs/actions/request_form.h"

class QComboBox;
class QListWidget;

namespace headroom {

class RetireForm : public RequestForm {
public:
    /// It starts on the workers that `wanted` names, or else on its count.
    RetireForm(const DaskSummary& cluster, const RetireRequest& wanted);

    Result<ActionRequest> request() const override;

private:
    void addWorkers(const DaskSummary& cluster, const Strings& chosen);

    RetireRequest m_target;
    QSpinBox* m_count = nullptr;
    QComboBox* m_way = nullptr; ///< Under Gateway there is only the count.
    QListWidget* m_workers = nullptr;
};

} // namespace headroom
