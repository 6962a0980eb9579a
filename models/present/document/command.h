#pragma once

#include "actions/request.h"
#include "analysis/alert.h"

#include <variant>

namespace headroom {
namespace command {

/// Opens the action's dialog, with its form filled in from the request. Nothing changes until the user confirms.
struct Act {
    ActionRequest request;
};

/// Goes to the page that shows the subject.
struct Show {
    AlertSubject subject;
};

/// Puts these pending pods into What-if.
struct TryChange {
    std::string pendingId;
};

/// Finds the profile that these pending pods were made from.
struct OpenProfile {
    std::string pendingId;
};

struct DescribeGroup {
    std::string name;
};

struct ForgetGroup {
    std::string name;
};

/// Asks, and then erases this person's starts and stops.
struct ForgetUser {
    std::string name;
};

/// Applies the repair of one finding of the selected profile.
struct Repair {
    std::size_t finding = 0;
};

struct GoToLine {
    std::size_t layer = 0;
    std::size_t line = 1;
};

/// From a node to its group, or from a worker to its cluster.
struct Back {};
struct Reconnect {
    std::string context; ///< Its id. Empty for the open one.
};

struct OpenContext {
    std::string id;
};

struct Watch {
    std::string context;
    bool isWatched = true;
};

/// Gives the selected profile its suggested size.
struct ApplySize {};
struct EditPrices {};
struct OpenFiles {};
struct OpenExample {};
struct KeepCopy {};
struct Revert {};

} // namespace command

/// What a button does.
using Command =
    std::variant<command::Act, command::Show, command::TryChange, command::OpenProfile, command::DescribeGroup,
                 command::ForgetGroup, command::ForgetUser, command::Repair, command::GoToLine, command::Back,
                 command::Reconnect, command::OpenContext, command::Watch, command::ApplySize, command::EditPrices,
                 command::OpenFiles, command::OpenExample, command::KeepCopy, command::Revert>;

} // namespace headroom
