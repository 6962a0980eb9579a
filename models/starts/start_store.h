#pragma once

#include "core/result.h"
#include "formats/json.h"
#include "history/forgotten.h"
#include "starts/start.h"

namespace headroom {

/// Beyond so many, the oldest go first.
inline constexpr std::int64_t mostStarts = 200'000;
/// Of the starts that waited for a new node, so many are kept at hand.
inline constexpr std::int64_t mostColdStarts = 500;

struct StartQuery {
    Time since; ///< Those that are not over, or to which something has happened since.
    std::string user;
    std::string ns;

    bool admits(const Start& start) const;
};

/// The starts of hub servers whose outcome is known.
struct StartTally {
    std::int64_t starts = 0;
    std::int64_t failed = 0;

    static StartTally of(const Start& start);
};

/// What a tracker needs of the past.
struct StoredStarts {
    StartList recent;
    StartList cold; ///< The latest that waited for a new node.
    Strings users;
};

Json storedJson(const Start& start);
Start startFromJson(const Json& json);

/// One cluster's starts and stops. Every call opens the file afresh, so any thread may make one. With no path, it is
/// empty.
class StartStore {
public:
    explicit StartStore(std::string path) : m_path(std::move(path)) {}

    /// Each is merged with what any copy of Headroom has stored of its pod.
    Result<void> write(const StartList& starts) const;
    /// Oldest first. `unwritten` are merged in, so that the answer is whole where nothing records.
    Result<StartList> read(const StartQuery& query, const StartList& unwritten = {}) const;
    Result<StoredStarts> load(Time since) const;
    Result<Forgotten> forgotten() const;
    /// Erases the user's starts for good, and keeps those that began by `now` from being stored again. Returns how many
    /// there were.
    Result<std::int64_t> forget(const std::string& user, Time now) const;
    /// Some of them may have been killed before `since`.
    Result<StartList> killedForMemory(Time since) const;
    /// Of those that began in this time, the ones that compact() has dropped. An empty `ns` stands for all.
    Result<StartTally> droppedBetween(Time from, Time to, const std::string& ns) const;
    /// Drops what is past retention, or past the most, and keeps its count.
    Result<void> compact(Time now) const;
    /// Fails where damage to the file may have taken starts from `since` on.
    Result<void> checkWhole(Time since) const;

private:
    /// Those of `starts` that are not of a user who has been forgotten since they began.
    Result<StartList> withoutForgotten(StartList starts) const;

    std::string m_path;
};

} // namespace headroom
