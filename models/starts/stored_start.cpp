#include "starts/start_store.h"
#include "starts/stored.h"
#include "starts/stored_finding.h"

namespace headroom {
namespace storage {

template <>
struct Stored<std::shared_ptr<const PastDiagnosis>> {
    static Json write(const std::shared_ptr<const PastDiagnosis>& past) {
        return past ? storage::write(*past) : Json();
    }
    static void read(const Json& json, std::shared_ptr<const PastDiagnosis>& past) {
        auto own = std::make_shared<PastDiagnosis>();
        storage::read(json, *own);
        past = std::move(own);
    }
};

// clang-format off
STORED_ENUM(UserPod, None, Server, Worker)
STORED_ENUM(Start::Ending, None, Unwatched, ByEvents, Watched)
STORED_ENUM(Start::Beginning, Unknown, FirstEvent, Creation)
STORED_ENUM(Stop::Sign, Unseen, StatusLost, Deleted, DeletedAtHttpTimeout, Exited, Crashed, EvictionApi, Tainted, NodeLost, NodeShutdown, Rejected, NodeReplaced, Consolidated, ScaledDown, OwnDiskLimit, NodePressure, SpotShutdown, SpotNotice, Preempted, OomKilled)
STORED(Stop, sign, time, run, endsPod, exitCode, memoryLimit, isOnSpot, message)
STORED(Milestones, placed, attached, mounted, firstPull, initStarted, initialised, mainPull, pulled, running, ready)
STORED(Start, id, ns, pod, kind, user, name, profiles, choices, requests, image, group, node, began, beginning, reached, hasClaims, hasInit, hasRun, isCold, timeout, seen, ending, ended, diagnosis, stops)
// clang-format on

} // namespace storage

Json storedJson(const Start& start) {
    return storage::toJson(start);
}

Start startFromJson(const Json& json) {
    Start start;
    storage::fromJson(json, start);
    return start;
}

} // namespace headroom
