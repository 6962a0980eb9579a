#pragma once

#include "analysis/analysis.h"

namespace headroom {

/// A part that servers and workers depend on, and that is crashing or not ready.
struct AilingComponent {
    enum class Role { Hub, Proxy, Scheduler, Gateway, Operator, Autoscaler, DevicePlugin };
    enum class Symptom { CrashLoop, CannotStart, Unplaced, NotReady, Restarted, NoPod };

    Role role = Role::Hub;
    Symptom symptom = Symptom::NotReady;
    std::string ns;
    Owner workload;
    std::vector<const Pod*> pods; ///< Those that ail. The first has the symptom.
    bool hasWorkingPod = false;
};

std::vector<AilingComponent> findAilingComponents(const ClusterModel& model);
Alert alertOf(const AilingComponent& component, const ClusterModel& model);

/// For each namespace whose placeholders take room that its hub's users cannot get back.
std::vector<Alert> findStubbornPlaceholders(const ClusterSnapshot& snapshot);

} // namespace headroom
