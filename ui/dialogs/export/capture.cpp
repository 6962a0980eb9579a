#include "ui/dialogs/export/capture.h"

#include "kube/dump.h"
#include "kube/snapshot_writer.h"

namespace headroom {

std::function<Result<Capture>(const std::stop_token&)> captureJob(const Workspace& workspace) {
    SchedulerReadings readings;
    for (const DaskSummary& cluster : workspace.view()->clusters) {
        readings[cluster.layout->id()] = cluster.reading;
    }
    return [readings, use = workspace.session()->usageMetrics(), dumps = workspace.target()->dumps,
            live = workspace.liveOptions()](const std::stop_token& stop) {
        SnapshotWriter writer;
        auto options = live;
        if (options) {
            options->reading.tap = writer.tap();
        }
        return (options ? readCluster(*options, stop) : readDump(dumps, writer.tap()))
            .map([&](ClusterSnapshot snapshot) {
                snapshot.schedulers = options ? readings : snapshot.schedulers;
                snapshot.use = options ? use : snapshot.use;
                std::string text = writer.text(snapshot);
                return Capture{std::move(snapshot), std::move(text)};
            });
    };
}

} // namespace headroom
