#pragma once

#include "analysis/analysis.h"
#include "formats/json.h"

namespace headroom {

inline constexpr int jsonSchema = 1;

template <class Range, class Convert>
Json listOf(const Range& range, const Convert& convert) {
    Json list = Json::array();
    for (const auto& item : range) {
        list.push_back(std::invoke(convert, item));
    }
    return list;
}

inline Json textOrNull(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

inline Json roundedJson(std::optional<double> value) {
    return value ? Json(std::round(*value * 10'000) / 10'000) : Json();
}

/// The keys that every answer about a cluster has, and `list` under `key`.
inline Json document(const Analysis& analysis, const char* key, Json list) {
    const ClusterSnapshot& snapshot = analysis.snapshot();
    return {{"schema", jsonSchema},
            {"context", snapshot.context},
            {"time", formatTime(snapshot.now)},
            {"unseen", analysis.gaps},
            {key, std::move(list)}};
}

inline Json amountsJson(const Resources& amounts) {
    Json json = Json::object();
    for (const auto& [name, amount] : amounts) {
        json[name] = resource::exact(name, amount);
    }
    return json;
}

} // namespace headroom
