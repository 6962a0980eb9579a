
#include "ctl/commands.h"
#include "ctl/period_flags.h"
#include "ctl/reading.h"
#include "ctl/terminal.h"
#include "formats/text_file.h"
#include "kube/dump.h"
#include "kube/snapshot_writer.h"
#include "kubeconfig/environment.h"
#include "present/anonymise/anonymiser.h"
#include "present/anonymise/anonymous_order.h"
#include "present/capacity/report.h"
#include "present/json_output.h"
#include "present/text_output.h"
#include "profiles/config_draft.h"
#include "profiles/releases.h"

#include <QFileInfo>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

namespace headroom {
namespace {

/// A slip of the hand must not replace a file that the command reads.
Result<void> checkOutput(const Invocation& call) {
    const std::string file = call.value("output");
    if (file.empty()) {
        return failure(Stage::Usage, fmt::format("{} needs a file to write.", call.command->name),
                       "Name it with --output FILE, or --output - for standard output.");
    }
    const QFileInfo output(QString::fromStdString(file));
    const auto isAmong = [&](const Strings& paths) {
        return output.exists() && std::ranges::any_of(paths, [&](const std::string& path) {
                   std::error_code absent;
                   const QFileInfo input(QString::fromStdString(path));
                   return std::filesystem::equivalent(file, path, absent) ||
                          (input.isDir() && isDumpFile(file) &&
                           output.canonicalFilePath().startsWith(input.canonicalFilePath() + u'/'));
               });
    };
    if (isAmong(KubeconfigFiles::choose(call.source.kubeconfig, processEnvironment()).paths)) {
        return failure(Stage::Usage, file + " is your kubeconfig.", "Name another file with --output.");
    }
    if (isAmong(call.values("profiles")) || isAmong(call.source.groupFiles) || isAmong(call.source.dumps)) {
        return failure(Stage::Usage, file + " is one of the files that this command reads.",
                       "Name another file with --output.");
    }
    return {};
}

Result<int> deliver(const Invocation& call, const Analysis& analysis, const std::string& bytes,
                    const std::string& confirmation) {
    const std::string file = call.value("output");
    if (file == "-") {
        printTo(stdout, bytes);
        return exitDone;
    }
    return writeTextFile(file, bytes, true).map([&] {
        printAnswer(call, [&] { return snapshotJson(analysis, file); }, [&] { return confirmation; }, analysis.gaps);
        return exitDone;
    });
}

Result<ReportOrder> orderOf(const Invocation& call) {
    const std::string extension = QFileInfo(QString::fromStdString(call.value("output"))).suffix().toStdString();
    const std::string named = lowered(call.has("format") ? call.value("format") : extension);
    const auto format = reportFormats.parse(named);
    if (!format) {
        return failure(Stage::Usage,
                       call.has("format") ? fmt::format("There is no report format \"{}\".", named)
                                          : "report needs a format.",
                       fmt::format("Give --format {}.", fmt::join(reportFormats.names, "|")));
    }
    ReportOrder order{.ns = call.source.ns, .format = *format};
    if (call.has("sections")) {
        order.sections.clear();
    }
    for (const std::string& name : split(join(call.values("sections"), ",") + (call.has("sections") ? "," : ""), ",")) {
        const auto section = reportSections.parse(trimmed(name));
        if (!section) {
            return failure(Stage::Usage, fmt::format("There is no section \"{}\".", name),
                           fmt::format("Choose from {}.", fmt::join(reportSections.names, ",")));
        }
        order.sections.insert(*section);
    }
    return order;
}

Result<void> addProfiles(ReportOrder& order, const Invocation& call, const std::string& defaultNamespace) {
    return ConfigDraft::open(call.values("profiles")).and_then([&](ConfigDraft draft) {
        const ClusterModel& model = order.view->analysis->model;
        const HubRelease hub = soleHubRelease(model.snapshot(), order.ns).value_or(HubRelease{defaultNamespace});
        draft.setHints({hub.chartVersion});
        return draft.config().map([&](const auto& config) {
            Basis basis = Basis::ofCluster(model, *config);
            order.profiles = std::make_shared<const Preflight>(checkProfiles(config, std::move(basis), &model, hub.ns));
        });
    });
}

Result<void> addPeriod(ReportOrder& order, const PeriodFlags& flags, const SessionOptions& options) {
    return flags.periodAt(order.view->now).map([&](const std::optional<Period>& given) {
        order.period = given.value_or(Period::last(std::chrono::days(1), order.view->now));
        order.prices = flags.prices();
        order.label = flags.label;
        const std::string unfilled = order.hasCosts() ? fillPeriod(options, *order.view, *order.period) : "";
        if (!unfilled.empty()) {
            warn(unfilled);
        }
    });
}

Result<int> writeReport(const Invocation& call) {
    auto order = checkOutput(call).and_then([&] { return orderOf(call); });
    SnapshotWriter writer;
    const ObjectTap tap = call.has("anonymise") ? writer.tap() : ObjectTap();
    const auto flags = order.and_then([&](const ReportOrder&) { return PeriodFlags::of(call); });
    const auto options = flags.and_then([&](const PeriodFlags& each) { return optionsOf(each.source, tap); });
    return options
        .and_then([&](const SessionOptions& each) {
            return openView(call.source, each,
                            {.schedulers = true,
                             .use = order->sections.contains(ReportSection::Cost),
                             .hubs = order->hasCosts() || order->sections.contains(ReportSection::Starts)});
        })
        .and_then([&](const std::shared_ptr<const ClusterView>& view) {
            const ClusterSnapshot& snapshot = view->analysis->snapshot();
            order->view = view;
            order->database = options->database();
            return (call.has("profiles") ? addProfiles(*order, call, defaultNamespaceOf(call.source, *options))
                                         : Result<void>())
                .and_then([&] { return addPeriod(*order, *flags, *options); })
                .and_then([&] { return tap ? anonymised(*order, snapshot, writer.text(snapshot)) : order; })
                .and_then([&](const ReportOrder& final) {
                    return deliver(
                        call, *view->analysis, makeReport(final),
                        fmt::format("Saved a report on {} to {}.\n", snapshot.context, call.value("output")));
                });
        });
}

Result<int> writeSnapshot(const Invocation& call) {
    SnapshotWriter writer;
    return checkOutput(call)
        .and_then([&] { return optionsOf(call.source, writer.tap()); })
        .and_then(
            [](const SessionOptions& options) { return readSnapshot(options, {.schedulers = true, .use = true}); })
        .and_then([&](const std::shared_ptr<const ClusterSnapshot>& snapshot) {
            const std::string text = writer.text(*snapshot);
            // It counts what the file holds, without the groups that are only remembered or declared.
            const Analysis analysis(snapshot, {});
            return deliver(call, analysis, call.has("anonymise") ? Anonymiser(*snapshot).snapshot(text) : text,
                           snapshotText(analysis, call.value("output")));
        });
}

} // namespace

Subcommands exportCommands() {
    const Flag output{"--output", "FILE", "The file to write, or - for standard output."};
    const Flag anonymise{"--anonymise", "", "Replace names with pseudonyms."};
    return {
        {"report", writeReport, "Write a capacity report.",
         "report --output capacity.pdf --month last --profiles values.yaml",
         withPeriodFlags({output,
                          {"--format", fmt::to_string(fmt::join(reportFormats.names, "|")),
                           "The format. The default is the file's extension."},
                          {"--sections", "LIST",
                           fmt::format("Write only these, with commas between them. The sections are {}.",
                                       fmt::join(reportSections.names, ", "))},
                          {"--since", "TIME", "A period that ends now, as in 90s, 10m, 6h or 7d. The default is 24h."},
                          {"--profiles", "FILE",
                           "Check the profiles in this file too. May be repeated, for layers in Helm's order."},
                          anonymise})},
        {"snapshot",
         writeSnapshot,
         "Save the cluster's state, without secrets, for --from.",
         "snapshot --output cluster.json --anonymise",
         {output, anonymise}}};
}

} // namespace headroom
