#include "core/source.h"

#include "core/enum_names.h"

#include <fmt/format.h>

namespace headroom {
namespace {
constexpr auto stateNames =
    enumNames<SourceState>("loading", "live", "stale", "failed", "forbidden", "absent", "omitted");
}

std::string_view stateName(SourceState state) {
    return stateNames.of(state);
}

std::optional<SourceState> parseState(std::string_view name) {
    return stateNames.parse(name);
}

bool Source::isKnown() const {
    return state != SourceState::Loading && state != SourceState::Failed && state != SourceState::Forbidden;
}

std::string Source::gap() const {
    switch (state) {
    case SourceState::Loading: return fmt::format("{} are still loading", resource);
    case SourceState::Failed: return fmt::format("{} could not be read", resource);
    case SourceState::Forbidden: return fmt::format("this account is forbidden to list {}", resource);
    default: break;
    }
    if (!unreadable.empty()) {
        return fmt::format("one of the {} could not be read ({})", resource, unreadable);
    }
    return onlyNamespace.empty()
               ? ""
               : fmt::format("this account is forbidden to list {} outside namespace {}", resource, onlyNamespace);
}

} // namespace headroom
