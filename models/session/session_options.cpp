#include "session/session_options.h"

#include "history/database.h"

namespace headroom {

ViewOptions mergeOptions(ViewOptions flags, const UserSettings& settings, const std::string& contextId) {
    if (const auto own = settings.contexts.find(contextId); own != settings.contexts.end()) {
        flags.groupLabel = flags.groupLabel.empty() ? own->second.groupLabel : flags.groupLabel;
        flags.prometheus = flags.prometheus.empty() ? own->second.prometheus : flags.prometheus;
    }
    Prices prices = settings.prices;
    for (const auto list : {&Prices::onDemand, &Prices::spot}) {
        for (const auto& given : flags.prices.*list) {
            // An instance type may be spelled in any case.
            std::erase_if(prices.*list, [&](const auto& each) { return lowered(each.first) == lowered(given.first); });
            (prices.*list).insert(given);
        }
    }
    flags.prices = std::move(prices);
    return flags;
}

std::string SessionOptions::database() const {
    return live ? databasePath(dataFolder, live->context.cluster.server, live->context.name) : "";
}

} // namespace headroom
