#pragma once

#include "options/invocation.h"

namespace headroom {

// Each flag and command is defined once. The parser, --help, the manual pages and the completions all read that.

struct Flag {
    std::string names; ///< "--force", or "-y,--yes".
    /// Empty for a switch. The shells complete a file where it has "FILE", and its choices where it is "table|json".
    std::string value;
    std::string meaning;

    /// The last name, without its dashes.
    std::string key() const;
};

using Flags = std::vector<Flag>;

/// The words after a command that are not flags.
struct Operands {
    enum class Count { None, One, Any };

    Count count = Count::None;
    std::string text; ///< As the usage line shows them.
};

struct Subcommand {
    std::string name; ///< "drain", or "profiles check".
    /// It prints its answer, and returns the exit code.
    Result<int> (*run)(const Invocation&) = nullptr;
    std::string meaning;
    std::string example; ///< Without the program's name.
    Flags flags;
    Operands operands;
};

using Subcommands = std::vector<Subcommand>;

/// The commands that the help lists under one title.
struct CommandFamily {
    std::string title;
    Subcommands commands;
};

struct Program {
    std::string name;
    std::string meaning;
    std::string example;
    Flags flags; ///< Those that go with every command.
    std::vector<CommandFamily> families;
    std::string exitCodes;

    std::vector<const Subcommand*> commands() const;
    /// The command's own flags, and then the program's that it does not redefine.
    Flags flagsOf(const Subcommand* command) const;
    /// "headroomctl drain [OPTIONS] NODE".
    std::string usageOf(const Subcommand* command) const;
};

/// `own`, and then the flags that both programs take.
Flags withSharedFlags(Flags own);
/// Reads those.
Result<SourceOptions> sourceOptionsOf(const Invocation& call);
std::string_view programVersion();

} // namespace headroom
