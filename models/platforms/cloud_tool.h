#pragma once

#include "core/node_group.h"

namespace headroom {

/// What a command sets. It leaves alone whatever is absent.
struct BoundsChange {
    std::string pool; ///< The cloud's own name for the group.
    std::optional<int> min;
    std::optional<int> max;
    std::optional<int> size;
    bool isPerZone = false;
    bool isAutoscaled = true;
};

/// What a kubeconfig's context tells about the cloud behind it.
struct ContextClues {
    std::string name;
    std::string server;
    Strings pluginArguments;
    Labels pluginEnvironment;
};

/// Keys and values, the likeliest first. A value may be empty.
using NameGuesses = std::vector<std::pair<std::string, std::string>>;

/// The program with which a cloud's user sets a group's bounds.
struct CloudTool {
    Strings names;          ///< What it needs to find a group, such as "cluster" and "region".
    Strings defaultedNames; ///< Those that it takes from its own settings where a command leaves them out.
    Strings (*boundsCommand)(const BoundsChange&, const Labels& names) = nullptr;
    NameGuesses (*guessNames)(const NodeGroup&, const ContextClues&) = nullptr;
    /// The variables that choose the context's account. Null where the tool has none.
    Labels (*accountVariables)(const ContextClues&) = nullptr;
    bool needsBothBounds = false;
    bool needsSizeInBounds = false; ///< It refuses bounds that the present size falls outside.
};

/// A name from a cluster must not pass for a flag, or for a file that the tool would read.
bool isPlainName(std::string_view name);
/// "RESOURCE_GROUP" for "resource-group".
std::string placeholderFor(const std::string& key);

/// Each adds the flag with its value, where there is one.
void addFlag(Strings& words, const char* flag, std::optional<int> value);
void addFlag(Strings& words, const char* flag, const std::string& value);

} // namespace headroom
