#include "ctl/period_flags.h"

#include "analysis/cost/pricing.h"
#include "ctl/stored_settings.h"
#include "formats/local_time.h"
#include "metering/prometheus.h"
#include "session/read_view.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Result<void> readPrices(PeriodFlags& flags, const Invocation& call) {
    for (const auto& [flag, list] : {std::pair("price", &Prices::onDemand), {"spot-price", &Prices::spot}}) {
        for (const std::string& given : call.values(flag)) {
            const auto price = parsePrice(before(after(given, "="), "@"));
            const auto since = contains(given, "@") ? parseDay(after(given, "@")) : Time();
            if (!price || !since || given.starts_with('=')) {
                return failure(
                    Stage::Usage, fmt::format("\"{}\" is not a price.", given),
                    fmt::format("Write an instance type and its US dollars an hour, as in --{0} m5.xlarge=0.12, or "
                                "--{0} m5.xlarge=0.12@2026-11-16 from that day on.",
                                flag));
            }
            (flags.overrides[*since].*list)[lowered(before(given, "="))] = *price;
        }
    }
    for (const auto& [since, prices] : flags.overrides) {
        for (const auto list : {&Prices::onDemand, &Prices::spot}) {
            for (const auto& [type, price] : since <= currentTime() ? prices.*list : Prices().*list) {
                (flags.source.prices.*list)[type] = price;
            }
        }
    }
    return {};
}

Result<void> checkPeriod(const PeriodFlags& flags, const Invocation& call) {
    if (call.has("since") && call.has("month")) {
        return failure(Stage::Usage, "--since cannot go with --month.", "Give one of them.");
    }
    if (call.has("by-label") && (flags.label.empty() || contains(flags.label, "="))) {
        return failure(Stage::Usage, "--by-label needs the key of a pod's label.",
                       "Write, for example, --by-label team.");
    }
    if (labelsOnePod(flags.label)) {
        return failure(
            Stage::Usage,
            fmt::format("{} differs from one pod or revision to the next, so it is not recorded.", flags.label),
            "Name a label that a workload's pods share, such as app.");
    }
    if (call.has("prometheus") && !call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump is not measured afresh.", "Leave out --prometheus or --from.");
    }
    return (call.has("month") ? Period::parseMonth(flags.month, currentTime()).map([](const Period&) {})
                              : Result<void>())
        .and_then([&] {
            return call.has("prometheus") ? PrometheusAddress::parse(flags.source.prometheus).map([](const auto&) {})
                                          : Result<void>();
        });
}

} // namespace

Flags withPeriodFlags(Flags own) {
    own.insert(own.end(), {{"--month", "MONTH", "A month of this computer's time zone, as in 2026-11, this or last."},
                           {"--by-label", "KEY", "Also break the period's cost down by this label of pods."},
                           {"--price", "TYPE=USD",
                            "Your own price for an hour of an instance type. With @2026-11-16 after it, it counts from "
                            "that day. May be repeated."},
                           {"--spot-price", "TYPE=USD", "The same, for spot nodes."},
                           {"--prometheus", "ADDRESS",
                            "Measure and fill gaps with this Prometheus, as a URL or NAMESPACE/SERVICE:PORT."}});
    return own;
}

Result<PeriodFlags> PeriodFlags::of(const Invocation& call) {
    PeriodFlags flags{
        .source = call.source, .month = call.value("month"), .label = std::string(trimmed(call.value("by-label")))};
    flags.source.prometheus = call.value("prometheus");
    return checkPeriod(flags, call)
        .and_then([&] { return readPrices(flags, call); })
        .and_then([&] { return call.duration("since", Seconds(0)); })
        .map([&](Seconds length) {
            flags.since = call.has("since") ? std::optional(length) : std::nullopt;
            return flags;
        });
}

Result<std::optional<Period>> PeriodFlags::periodAt(Time now) const {
    if (month.empty()) {
        return since ? std::optional(Period::last(*since, now)) : std::nullopt;
    }
    return Period::parseMonth(month, now).map([](const Period& period) { return std::optional(period); });
}

PriceSources PeriodFlags::prices() const {
    return {storedSettings().prices, overrides};
}

std::string fillPeriod(const SessionOptions& options, const ClusterView& view, const Period& period) {
    const auto filled = fillFromPrometheus(options, view, {period.previous().start, period.end});
    return filled ? "" : "The gaps were not filled from Prometheus. " + filled.error().describe();
}

} // namespace headroom
