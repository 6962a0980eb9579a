#pragma once

#include "diagnosis/diagnosis.h"
#include "diagnosis/pod_query.h"

namespace headroom {

/// Diagnoses pods against one model, and replays their fixes. It is for one thread.
class Diagnoser {
public:
    explicit Diagnoser(const ClusterModel& model) : m_model(model) {}

    Diagnosis diagnose(const Pod& pod, const PodContext& context);

private:
    std::optional<Replay> replay(NodeVerdicts& earlier, const Diagnosis& diagnosis, const PodContext& context);
    const ClusterModel& modelAfter(const Fix& fix);

    const ClusterModel& m_model;
    std::vector<std::pair<Fix, ClusterModel>> m_edited; ///< For the fixes that change the snapshot itself.
};

} // namespace headroom
