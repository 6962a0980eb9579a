#pragma once

#include "core/timestamp.h"
#include "formats/json.h"
#include "options.h"

#include <functional>

namespace headroom {

/// One call of a headroomctl command.
struct Invocation {
    SourceOptions source;
    bool json = false;
    Strings arguments;                                 ///< Those after the command.
    std::map<std::string, Strings, std::less<>> flags; ///< The command's own, by their long names.

    bool has(std::string_view flag) const { return flags.contains(flag); }
    Strings values(std::string_view flag) const { return has(flag) ? flags.find(flag)->second : Strings(); }
    /// The last one given; empty for none.
    std::string value(std::string_view flag) const { return values(flag).empty() ? "" : values(flag).back(); }
    Result<std::optional<int>> count(std::string_view flag, int least = 0) const;
    /// Reads "90s", "10m", "6h" or "7d".
    Result<Seconds> duration(std::string_view flag, Seconds otherwise) const;
    /// Asks whether to go ahead, unless --yes has said so.
    Result<void> confirm() const;
    /// Prints the answer in the format that was asked for. What could not be seen is in the JSON, or follows the text.
    void print(const std::function<Json()>& asJson, const std::function<std::string()>& asText,
               const Strings& gaps = {}) const;
};

} // namespace headroom
