#include "usage_verb.h"

#include "analysis/dask/dask_alerts.h"
#include "metering/meter.h"
#include "metering/prometheus.h"
#include "present/text_output.h"
#include "present/usage_output.h"
#include "stored_settings.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Result<Prices> pricesOf(const Invocation& call) {
    Prices prices = storedSettings().prices;
    for (const auto& [flag, list] : {std::pair("price", &prices.onDemand), {"spot-price", &prices.spot}}) {
        for (const std::string& given : call.values(flag)) {
            const auto price = parsePrice(after(given, "="));
            if (!price || given.starts_with('=')) {
                return failure(
                    Stage::Usage, fmt::format("\"{}\" is not a price.", given),
                    fmt::format("Write an instance type and its US dollars an hour, as in --{} m5.xlarge=0.12.", flag));
            }
            // Of two spellings of a type, the one in lower case wins, so this overrides the stored price.
            (*list)[lowered(before(given, "="))] = *price;
        }
    }
    return prices;
}

Result<void> checkPrometheus(const Invocation& call) {
    if (!call.has("prometheus")) {
        return {};
    }
    if (!call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump is not measured afresh.", "Leave out --prometheus or --from.");
    }
    return PrometheusAddress::parse(call.value("prometheus")).map([](const PrometheusAddress&) {});
}

} // namespace

std::shared_ptr<const UsageMetrics> measureUse(const SourceOptions& source, const std::optional<Context>& context,
                                               const ClusterSnapshot& snapshot, const std::string& prometheus) {
    std::shared_ptr<const UsageMetrics> reading = snapshot.use;
    if (context) {
        const std::string address = prometheus.empty() ? storedSettingsOf(*context).prometheus : prometheus;
        withCredentials(source, context, [&](const Credentials& credentials) {
            reading = std::make_shared<const UsageMetrics>(Meter(credentials).read(snapshot, address));
        });
    }
    return reading;
}

Result<int> verb::usage(const Invocation& call) {
    const auto prices = checkPrometheus(call).and_then([&] { return pricesOf(call); });
    return prices.and_then([&](const Prices&) { return open(call.source); })
        .and_then([&](const Opened& opened) -> Result<int> {
            const Analysis& analysis = *opened.analysis;
            const ClusterSnapshot& snapshot = analysis.snapshot();
            if (const Source& pods = snapshot.source(Kind::Pod); !pods.isKnown() && !analysis.total) {
                return tl::make_unexpected(
                    pods.error.value_or(Error{Stage::Forbidden, "The snapshot has neither nodes nor pods.",
                                              "Take it with an account that may list them."}));
            }
            ClusterView view(opened.analysis, askSchedulers(call.source, opened.context, snapshot), snapshot.now);
            raiseDaskAlerts(view, {});
            const auto use = measureUse(call.source, opened.context, snapshot, call.value("prometheus"));
            const CostSummary costs = summariseCosts(view, use.get(), *prices);
            call.print([&] { return costsJson(analysis, costs, call.source.ns); },
                       [&] { return costsText(costs, call.source.ns); }, analysis.gaps);
            return exitDone;
        });
}

} // namespace headroom
