#pragma once

#include "analysis/cluster_view.h"
#include "kubeconfig/kubeconfig.h"
#include "ui/dialogs/actions/request_form.h"

namespace headroom {

/// The bounds of a node group, a Dask cluster or a HorizontalPodAutoscaler.
class BoundsForm : public RequestForm {
public:
    BoundsForm(const GroupInfo& group, const ClusterModel& model, const std::optional<Context>& context);
    explicit BoundsForm(const DaskSummary& cluster);
    explicit BoundsForm(const PodAutoscaler& autoscaler);

    /// Puts what the request asks for into the fields. The others keep the bounds as they are.
    void fill(const BoundsRequest& wanted);
    Result<ActionRequest> request() const override;

private:
    void addCounts(std::optional<int> min, std::optional<int> max);
    void addLimits(const NodePool& pool);
    QLineEdit* limitField(const std::string& name);
    void addCloudFields(const GroupInfo& group, const std::optional<Context>& context);

    BoundsRequest m_target;
    std::optional<int> m_shownMin;
    bool m_isRescoped = false; ///< The bounds go from each zone to the whole pool, or back.
    QSpinBox* m_min = nullptr;
    QSpinBox* m_max = nullptr;
    QCheckBox* m_perZone = nullptr;
    std::map<std::string, QLineEdit*> m_limits;
    std::map<std::string, QLineEdit*> m_cloud;
};

} // namespace headroom
