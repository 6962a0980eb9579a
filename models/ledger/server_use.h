#pragma once

#include "core/resources.h"
#include "ledger/coverage.h"
#include "starts/start.h"

namespace headroom {

/// What one server used in one stretch of time. What was not measured is absent.
struct UseSample {
    std::int64_t memory = 0; ///< In bytes.
    std::optional<double> cores;
    std::optional<double> gpuLoad;
    std::optional<std::int64_t> gpuMemory;
};

/// What one pod of a hub server used in its life.
struct ServerUse {
    std::string id; ///< That of its Start.
    std::string ns;
    std::string user;
    Strings profiles;
    std::string choices;
    Resources requests;

    Interval life;
    Seconds measured{0};
    std::int64_t peakMemory = 0;
    bool wasKilled = false;         ///< For memory, so that it wanted more than its peak.
    std::map<int, Seconds> ofCores; ///< How long it used each step of CPU. A step is 5% above the last.
    Seconds gpuMeasured{0};
    double gpuLoad = 0; ///< The mean.
    std::optional<std::int64_t> peakGpuMemory;

    /// With nothing measured yet.
    static ServerUse of(const Start& start);
    void add(const UseSample& sample, Interval time);
    /// The cores that it stayed at or below for this share of its time.
    std::optional<double> coresAt(double share) const;
};

using UseLog = Observations<ServerUse, UseSample>;

} // namespace headroom
