#pragma once

#include "core/hub_settings.h"

namespace headroom {

inline constexpr int mostUsers = 10'000;
inline constexpr int mostWorkersEach = 100;

/// So many people who start one profile.
struct Attendance {
    ProfilePod profile;
    int users = 0;
};

/// A class, as its organiser describes it.
struct ClassPlan {
    std::string ns;
    std::vector<Attendance> attendance;
    std::optional<ProfilePod> worker;
    int workersEach = 0;
    std::optional<int> returning; ///< Absent for as many as the hub has home volumes that are not in use.
    Seconds arrival{0};           ///< People come evenly over this time.
    Seconds length = std::chrono::hours(1);
    bool startsEmpty = false;
    std::optional<Seconds> boot; ///< Both go before what was recorded.
    std::optional<Seconds> pull;
    std::shared_ptr<const HubSettings> hub; ///< Null where its values are not known.
};

} // namespace headroom
