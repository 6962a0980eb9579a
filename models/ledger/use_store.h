#pragma once

#include "ledger/server_use.h"

namespace headroom {

/// Long enough for a report on the last month, all through this one.
inline constexpr std::chrono::days useRetention{62};

/// The servers of one period.
struct PastUse {
    Interval range;
    std::vector<ServerUse> servers;
    Coverage coverage;
};

/// One cluster's measured servers. Every call opens the file afresh, so any thread may make one.
class UseStore {
public:
    explicit UseStore(std::string path) : m_path(std::move(path)) {}

    /// It takes only the time that nobody has stored yet.
    Result<void> add(const UseLog& log, Observer observer) const;
    /// With the kills for memory that the starts on record show, also of servers that were never measured.
    Result<PastUse> read(Interval range) const;
    Result<Coverage> coverage(Interval range) const;
    Result<void> forget(const std::string& user) const;
    Result<void> compact(Time now) const;

private:
    std::string m_path;
};

} // namespace headroom
