#include "ctl/commands.h"
#include "ctl/period_flags.h"
#include "ctl/reading.h"
#include "ctl/terminal.h"
#include "present/cost/spend_output.h"
#include "present/usage_output.h"

namespace headroom {
namespace {

Result<int> printUsage(const Invocation& call, const PeriodFlags& flags, const SessionOptions& options,
                       const ClusterView& view) {
    const Analysis& analysis = *view.analysis;
    if (const Source& pods = analysis.snapshot().source(Kind::Pod); !pods.isKnown() && !analysis.total) {
        return tl::make_unexpected(
            pods.error.value_or(Error{Stage::Forbidden, "The snapshot has neither nodes nor pods.",
                                      "Take it with an account that may list them."}));
    }
    const std::string& ns = flags.source.ns;
    return flags.periodAt(view.now).map([&](const std::optional<Period>& period) {
        std::optional<CostReview> review;
        if (period) {
            const std::string unfilled = fillPeriod(options, view, *period);
            review = reviewCosts(options.database(), *period, flags.prices(), view);
            review->narrowTo(ns);
            unfilled.empty() ? void() : review->faults.push_back(unfilled);
        }
        printAnswer(
            call,
            [&] {
                Json json = costsJson(analysis, *view.costs, ns);
                review ? addSpending(json, *review, ns, flags.label) : void();
                return json;
            },
            [&] { return review ? spendingText(*review, ns, flags.label) : costsText(*view.costs, ns); },
            analysis.gaps);
        return exitDone;
    });
}

Result<int> showUsage(const Invocation& call) {
    const bool hasPeriod = call.has("since") || call.has("month");
    if (call.has("by-label") && !hasPeriod) {
        return failure(Stage::Usage, "--by-label needs a period.", "Give --since 30d or --month last.");
    }
    if (hasPeriod && !call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump has no past.", "Leave out --from, or the period.");
    }
    return PeriodFlags::of(call).and_then([&](const PeriodFlags& flags) {
        return optionsOf(flags.source).and_then([&](const SessionOptions& options) {
            return openView(flags.source, options, {.schedulers = true, .use = true, .hubs = hasPeriod})
                .and_then([&](const auto& view) { return printUsage(call, flags, options, *view); });
        });
    });
}

} // namespace

Subcommand usageCommand() {
    return {"usage", showUsage,
            "Show estimated cost, measured use beside requests, and what is idle. With a period, add up what it cost.",
            "usage --month last --by-label team",
            withPeriodFlags({{"--since", "TIME", "A period that ends now, as in 6h or 30d."}})};
}

} // namespace headroom
