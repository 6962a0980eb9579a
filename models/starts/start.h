#pragma once

#include "diagnosis/finding.h"
#include "starts/stop.h"

namespace headroom {

enum class StartPhase { Node, Volume, Init, Image, Ready };
enum class StartOutcome { Started, Starting, TimedOut, Failed, Unknown };

inline constexpr auto startPhases = enumNames<StartPhase>("node", "volume", "init", "image", "ready");
inline constexpr auto startOutcomes = enumNames<StartOutcome>("started", "starting", "timed-out", "failed", "unknown");

/// When a pod first got so far. Each is absent where it has not, or where nothing tells any more.
struct Milestones {
    std::optional<Time> placed;
    std::optional<Time> attached;
    std::optional<Time> mounted; ///< Some kubelets report this only once a container runs.
    std::optional<Time> firstPull;
    std::optional<Time> initStarted;
    std::optional<Time> initialised;
    std::optional<Time> mainPull;
    std::optional<Time> pulled;
    std::optional<Time> running;
    std::optional<Time> ready;

    bool operator==(const Milestones&) const = default;
};

/// What was last found of a pod that had not started.
struct PastDiagnosis {
    Finding finding;
    Pod pod; ///< Only its requirements, containers and node.
    Time time;
};

struct PhaseSpan {
    StartPhase phase = StartPhase::Node;
    Time from;
    Time to;
    bool isFinished = true;

    Seconds length() const { return to - from; }
};

/// The life of one pod of a hub server or a Dask worker. It holds what was seen; the rest follows from that.
struct Start {
    /// How it is known to be over. Each tells more than the one before.
    enum class Ending { None, Unwatched, ByEvents, Watched };
    /// Where `began` is from. Each is better than the one before.
    enum class Beginning { Unknown, FirstEvent, Creation };

    std::string id; ///< The pod's UID, where it has one.
    std::string ns;
    std::string pod;
    UserPod kind = UserPod::Server;
    std::string user;
    std::string name; ///< Of the named server, or of the Dask cluster.
    Strings profiles; ///< Those that make such a pod.
    std::string choices;
    Resources requests;
    std::string image;
    std::string group; ///< Its node's, or the one that it was meant for.
    std::string node;

    Time began;
    Beginning beginning = Beginning::Creation;
    Milestones reached;
    bool hasClaims = false;
    bool hasInit = false;
    bool hasRun = false;
    std::optional<bool> isCold;     ///< Whether it waited for a new node.
    std::optional<Seconds> timeout; ///< Set where the hub's values were read.

    Time seen; ///< The time of the newest evidence.
    Ending ending = Ending::None;
    std::optional<Time> ended;
    std::shared_ptr<const PastDiagnosis> diagnosis; ///< Null for one that started well.
    Stops stops;

    bool isOver() const { return ending != Ending::None; }
    /// Whether only events are left of it, and none of them tells of its start.
    bool showsOnlyItsEnd() const;
    StartOutcome outcome() const;
    bool hasFailed() const { return outcome() == StartOutcome::TimedOut || outcome() == StartOutcome::Failed; }
    /// Absent for one that started well, and where nothing was found.
    std::optional<Cause> cause() const;
    /// The hub's timeout, or the chart's default. A worker has none.
    std::optional<Seconds> limit() const;
    /// Until it was ready or given up, or until `now`.
    std::optional<Seconds> length(Time now) const;
    /// In order. One that cannot be told apart from its neighbour is left out.
    std::vector<PhaseSpan> phases(Time now) const;
    /// The last time at which something happened to it.
    Time lastChange() const;
};

using StartList = std::vector<std::shared_ptr<const Start>>;

/// All that two sightings of one pod tell together. Joining the same again changes nothing.
Start merged(Start known, const Start& news);

} // namespace headroom
