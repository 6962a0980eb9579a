#pragma once

#include <tl/expected.hpp>

#include <string>
#include <string_view>

namespace headroom {

/// Where something went wrong, in the order that a request meets them.
enum class Stage {
    Usage,
    File,
    Plugin,
    Dns,
    Proxy,
    Connection,
    Tls,
    Unauthorized,
    Forbidden,
    NotFound,
    Server,
    Scheduler,
    Refused,
    Outgrown, ///< The action would now do more than the plan that was shown.
    Unconfirmed
};

struct Error {
    Stage stage = Stage::File;
    std::string message;
    std::string remedy;

    /// "Stage: message", with the remedy on a line of its own.
    std::string describe() const;
    bool operator==(const Error&) const = default;
};

template <class T>
using Result = tl::expected<T, Error>;

std::string_view stageName(Stage stage);
tl::unexpected<Error> failure(Stage stage, std::string message, std::string remedy);
/// The error of work that was stopped on purpose.
tl::unexpected<Error> cancelled();

} // namespace headroom
