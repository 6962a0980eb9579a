#pragma once

#include "core/hub_settings.h"
#include "ledger/use_store.h"
#include "preflight/preflight.h"

namespace headroom {

/// With fewer, one person's work would set everybody's size.
inline constexpr std::int64_t leastServers = 10;
inline constexpr std::int64_t leastUsers = 3;
/// A server that was measured for less may not have begun its work.
inline constexpr std::chrono::minutes leastMeasured{10};
inline constexpr double sizeMargin = 0.15;
/// Of a server's time for CPU, and of the servers for memory.
inline constexpr double coveredShare = 0.95;

/// A size that covers what a profile's servers used, and fills a node.
struct SuggestedSize {
    Resources requests; ///< Of the whole pod.
    std::int64_t perNode = 0;
    bool coversAll = false;    ///< The limit moves with the guarantee, so every past server must fit.
    bool isLowerBound = false; ///< It rests on a server that was killed, and so wanted more.
    std::int64_t squeezed = 0; ///< The servers whose peak was above it.
    /// In the period, if the profile had had its nodes to itself, packed tight. Negative where it takes more.
    double nodeHoursSaved = 0;
    std::optional<double> usdSaved;
    std::optional<double> usdSavedAMonth; ///< Absent with less than a day observed.
    bool isOverstated = false;            ///< The node's price is only an upper bound.
};

/// What the servers of one combination of a profile's choices used, against its size.
struct Sizing {
    enum class Verdict { TooFew, NoNode, TooLarge, Right, Resize };

    struct Server {
        std::int64_t peakMemory = 0;
        std::optional<double> cores; ///< What it stayed below for coveredShare of its time.
        bool wasKilled = false;
        std::optional<double> gpuLoad;
        std::optional<std::int64_t> peakGpuMemory;
        std::string id;
    };

    std::string profile;
    std::string choices;
    Resources requests;
    Resources limits;
    std::string group;
    std::int64_t perNode = 0;

    std::vector<Server> servers; ///< By their peaks, lowest first.
    std::int64_t users = 0;
    Seconds observed{0};
    Verdict verdict = Verdict::TooFew;
    std::optional<SuggestedSize> suggestion; ///< Set for Resize.

    std::int64_t kills() const { return std::ranges::count(servers, true, &Server::wasKilled); }
    std::string title() const { return choices.empty() ? profile : profile + ": " + choices; }
};

/// Of the servers in the pod's namespace that were made from this profile or, where that is not known, ask for the
/// same.
Sizing sizeFromUse(const ProfilePod& made, const PastUse& use, const ClusterModel& model);
/// Absent for a Dask profile, and where no pod would be made.
std::optional<Sizing> sizeFromUse(const Preflight& preflight, const ResolvedCheck& check, const PastUse& use);
/// The edits that give the combination its suggested size.
Result<ConfigChange> applySize(const ResolvedCheck& check, const SuggestedSize& size);

} // namespace headroom
