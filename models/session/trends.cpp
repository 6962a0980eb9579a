#include "session/trends.h"

namespace headroom {

Trends readTrends(const std::string& database, const ClusterSnapshot& snapshot) {
    constexpr int halfHours = 48;
    const std::string& ns = snapshot.source(Kind::Pod).onlyNamespace;
    const std::vector<Series> wanted{{Metric::PendingPods, ns},
                                     {Metric::FailedStarts, ns},
                                     {Metric::Users, ns},
                                     {Metric::ClusterGpus},
                                     {Metric::CentsPerHour}};
    const Time from = snapshot.now - std::chrono::days(1);
    Timelines timelines = SampleStore(database).read(wanted, from, snapshot.now).value_or(Timelines());
    const auto trend = [&](std::size_t position) {
        return peaksOf(timelines[wanted[position]], from, snapshot.now, halfHours);
    };
    return {trend(0), trend(1), trend(2), trend(3), trend(4)};
}

} // namespace headroom
