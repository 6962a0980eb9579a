#pragma once

#include <variant>

namespace headroom {

/// Several lambdas as one visitor.
template <class... Lambdas>
struct Overloaded : Lambdas... {
    using Lambdas::operator()...;
};

template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

template <class... Alternatives>
bool holdsAny(const auto& variant) {
    return (std::holds_alternative<Alternatives>(variant) || ...);
}

} // namespace headroom
