#include "analysis/dask/steady_bounds.h"

#include "analysis/cost/pricing.h"

#include <fmt/format.h>

#include <numeric>
#include <ranges>

namespace headroom {
namespace {

// A worker's loss is noticed a little before or after the scaling that caused it.
constexpr Seconds lossLead{10};
constexpr Seconds lossLag{120};

struct Scaling {
    Time time;
    std::int64_t from = 0;
    std::int64_t to = 0;
    std::vector<std::int64_t> losses; ///< The results of each worker that it took.
};

std::vector<Scaling> scalingsOf(const DaskSummary& cluster) {
    std::vector<Scaling> scalings;
    std::int64_t desired = cluster.desired.value_or(0);
    for (const DaskEvent& event : std::views::reverse(cluster.recent)) {
        if (event.kind == DaskEventKind::Scaled) {
            scalings.insert(scalings.begin(), {event.time, desired - event.count, desired});
            desired -= event.count;
        }
    }
    for (const DaskEvent& event : cluster.recent) {
        const auto cause = std::find_if(scalings.rbegin(), scalings.rend(), [&](const Scaling& each) {
            return each.to < each.from && event.time >= each.time - lossLead && event.time <= each.time + lossLag;
        });
        if (event.kind == DaskEventKind::Lost && cause != scalings.rend()) {
            cause->losses.push_back(event.count);
        }
    }
    return scalings;
}

/// Workers above the minimum would still have gone. They are taken to be those that held the most.
std::int64_t resultsSavedBy(std::int64_t minimum, Scaling scaling) {
    std::ranges::sort(scaling.losses);
    const std::int64_t stillGone = std::max<std::int64_t>(scaling.from - std::max(minimum, scaling.to), 0);
    const std::int64_t kept = std::max<std::int64_t>(std::ssize(scaling.losses) - stillGone, 0);
    return std::reduce(scaling.losses.begin(), scaling.losses.begin() + kept);
}

} // namespace

std::optional<SteadyBounds> suggestBounds(const DaskSummary& cluster, const Analysis& analysis, Time now) {
    const std::vector<Scaling> scalings = scalingsOf(cluster);
    std::vector<std::int64_t> peaks;
    for (std::size_t next = 1; next < scalings.size(); ++next) {
        if (scalings[next - 1].to > scalings[next - 1].from && scalings[next].to < scalings[next].from) {
            peaks.push_back(scalings[next].from);
        }
    }
    if (peaks.size() < 2 || !cluster.desired || cluster.isFixed) {
        return std::nullopt;
    }
    std::ranges::sort(peaks);
    const int max = cluster.max.value_or(std::max(static_cast<int>(peaks.back()), *cluster.desired));
    SteadyBounds bounds{.min = std::min(static_cast<int>(peaks[peaks.size() / 2]), max),
                        .max = max,
                        .observed = std::max(now - scalings[0].time, Seconds(1)),
                        .workerPrice = workerPrice(*cluster.layout, analysis)};
    for (std::size_t position = 0; position < scalings.size(); ++position) {
        const Scaling& scaling = scalings[position];
        const Seconds held = (position + 1 < scalings.size() ? scalings[position + 1].time : now) - scaling.time;
        bounds.extraWorkers += static_cast<double>(std::max<std::int64_t>(bounds.min - scaling.to, 0) * held.count()) /
                               static_cast<double>(bounds.observed.count());
        bounds.savedResults += resultsSavedBy(bounds.min, scaling);
    }
    for (const DaskEvent& event : cluster.recent) {
        bounds.lostResults += event.kind == DaskEventKind::Lost ? event.count : 0;
    }
    return bounds.min > cluster.min.value_or(0) ? std::optional(bounds) : std::nullopt;
}

std::string describe(const SteadyBounds& bounds) {
    const std::string cost =
        bounds.workerPrice
            ? fmt::format(", for {} an hour", priceText(bounds.workerPrice->usdPerHour * bounds.extraWorkers,
                                                        bounds.workerPrice->isUpperBound))
            : "";
    const std::string saved = bounds.lostResults == 0
                                  ? ""
                                  : fmt::format(", and saved {} of the {} that it lost", bounds.savedResults,
                                                counted(bounds.lostResults, "result"));
    return fmt::format(
        "Its demand keeps returning to {0}. Over the last {1}, bounds of {2} to {3} would have kept {4:.1f} "
        "more workers on average{5}{6}",
        counted(bounds.min, "worker"), formatDuration(bounds.observed), bounds.min, bounds.max, bounds.extraWorkers,
        cost, saved);
}

} // namespace headroom
