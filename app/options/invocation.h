#pragma once

#include "core/timestamp.h"
#include "options/source_options.h"

namespace headroom {

struct Subcommand;

/// Reads "90s", "1h30m", "7d", or a number of seconds.
std::optional<Seconds> parseFlagDuration(std::string_view text);

/// One call of a program.
struct Invocation {
    const Subcommand* command = nullptr; ///< Null for a program that has none.
    SourceOptions source;
    Strings arguments;                                 ///< Those after the command.
    std::map<std::string, Strings, std::less<>> flags; ///< By their long names, without the dashes.

    bool has(std::string_view flag) const { return flags.contains(flag); }
    Strings values(std::string_view flag) const { return has(flag) ? flags.find(flag)->second : Strings(); }
    /// The last one given; empty for none.
    std::string value(std::string_view flag) const { return values(flag).empty() ? "" : values(flag).back(); }
    Result<std::optional<int>> count(std::string_view flag, int least = 0) const;
    /// Above zero, and up to a year.
    Result<Seconds> duration(std::string_view flag, Seconds otherwise) const;
};

} // namespace headroom
