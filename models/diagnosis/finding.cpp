#include "diagnosis/finding.h"

namespace headroom {

Cause Finding::cause() const {
    return std::visit([](const auto& each) { return each.cause; }, evidence);
}

bool Finding::operator==(const Finding& other) const = default;

Finding waitingFor(Evidence evidence) {
    return {std::move(evidence), Outlook::Waiting, Weight::None, fix::Wait()};
}

} // namespace headroom
