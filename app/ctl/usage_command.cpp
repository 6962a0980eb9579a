#include "ctl/commands.h"
#include "ctl/reading.h"
#include "ctl/terminal.h"
#include "metering/prometheus.h"
#include "present/text_output.h"
#include "present/usage_output.h"
#include <fmt/format.h>

namespace headroom {
namespace {

Result<Prices> pricesOf(const Invocation& call) {
    Prices prices;
    for (const auto& [flag, list] : {std::pair("price", &prices.onDemand), {"spot-price", &prices.spot}}) {
        for (const std::string& given : call.values(flag)) {
            const auto price = parsePrice(after(given, "="));
            if (!price || given.starts_with('=')) {
                return failure(
                    Stage::Usage, fmt::format("\"{}\" is not a price.", given),
                    fmt::format("Write an instance type and its US dollars an hour, as in --{} m5.xlarge=0.12.", flag));
            }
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

Result<int> showUsage(const Invocation& call) {
    SourceOptions source = call.source;
    source.prometheus = call.value("prometheus");
    return checkPrometheus(call)
        .and_then([&] { return pricesOf(call); })
        .and_then([&](Prices prices) {
            source.prices = std::move(prices);
            return optionsOf(source);
        })
        .and_then(
            [&](const SessionOptions& options) { return openView(source, options, {.schedulers = true, .use = true}); })
        .and_then([&](const std::shared_ptr<const ClusterView>& view) -> Result<int> {
            const Analysis& analysis = *view->analysis;
            if (const Source& pods = analysis.snapshot().source(Kind::Pod); !pods.isKnown() && !analysis.total) {
                return tl::make_unexpected(
                    pods.error.value_or(Error{Stage::Forbidden, "The snapshot has neither nodes nor pods.",
                                              "Take it with an account that may list them."}));
            }
            printAnswer(
                call, [&] { return costsJson(analysis, *view->costs, source.ns); },
                [&] { return costsText(*view->costs, source.ns); }, analysis.gaps);
            return exitDone;
        });
}

} // namespace

Subcommand usageCommand() {
    return {"usage",
            showUsage,
            "Show estimated cost, measured use beside requests, and what is idle.",
            "usage --price m5.xlarge=0.12",
            {{"--price", "TYPE=USD", "Your own price for an hour of an instance type. May be repeated."},
             {"--spot-price", "TYPE=USD", "The same, for spot nodes."},
             {"--prometheus", "ADDRESS", "Measure with this Prometheus, as a URL or NAMESPACE/SERVICE:PORT."}}};
}

} // namespace headroom
