#pragma once

#include "core/result.h"
#include "core/timestamp.h"

#include <map>

namespace headroom {

class Database;

/// The users whose past has been erased, and must not be stored again. Their names are themselves not kept.
class Forgotten {
public:
    static Result<Forgotten> read(Database& database);
    static Result<void> add(Database& database, const std::string& user, Time now);

    /// Whether the user was forgotten at this time or later.
    bool covers(const std::string& user, Time time) const;

private:
    std::map<std::string, Time> m_byDigest;
};

} // namespace headroom
