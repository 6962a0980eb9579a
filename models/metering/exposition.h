#pragma once

#include "core/labels.h"

namespace headroom {

/// One value of one Prometheus series.
struct Measurement {
    std::string metric;
    Labels labels;
    double value = 0;
};

using Measurements = std::vector<Measurement>;

/// Reads Prometheus' text format. Lines that are malformed, or hold no finite number, are left out.
Measurements parseExposition(std::string_view text);

} // namespace headroom
