#pragma once

#include "diagnosis/pod_query.h"

namespace headroom {

/// Diagnoses pods against one model, and replays their fixes. It is for one thread.
class Diagnoser {
public:
    explicit Diagnoser(const ClusterModel& model) : m_model(model) {}

    Diagnosis diagnose(const Pod& pod, PodContext context);

private:
    Diagnosis replay(NodeVerdicts& earlier, const Patch& patch, const PodContext& context, const std::string& group);

    const ClusterModel& m_model;
    std::map<std::string, ClusterModel> m_patched;
};

} // namespace headroom
