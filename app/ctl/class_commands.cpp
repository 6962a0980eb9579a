#include "ctl/acting.h"
#include "ctl/class_input.h"
#include "ctl/commands.h"
#include "ctl/stored_settings.h"
#include "ctl/terminal.h"
#include "formats/local_time.h"
#include "formats/text_file.h"
#include "preflight/basis.h"
#include "present/class/class_output.h"
#include "present/json_parts.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// From zero to a day. It needs its unit: for a class, a bare number could be seconds, minutes or hours.
Result<std::optional<Seconds>> spanIn(const Invocation& call, std::string_view flag) {
    const std::string text = call.value(flag);
    const auto length = parseFlagDuration(text);
    if (call.has(flag) && (length < Seconds(0) || length > std::chrono::days(1) || parseCount(text) > 0)) {
        return failure(Stage::Usage, fmt::format("--{} cannot be \"{}\".", flag, text),
                       "Give a time of up to 24h with its unit, such as 90s, 10m or 1h30m.");
    }
    return call.has(flag) ? length : std::nullopt;
}

Result<ClassPlan> withCircumstances(ClassPlan plan, const Invocation& call) {
    plan.startsEmpty = call.has("empty");
    return spanIn(call, "over")
        .map([&](auto span) { plan.arrival = span.value_or(plan.arrival); })
        .and_then([&] { return spanIn(call, "for").map([&](auto span) { plan.length = span.value_or(plan.length); }); })
        .and_then([&] { return spanIn(call, "boot").map([&](auto span) { plan.boot = span; }); })
        .and_then([&] { return spanIn(call, "pull").map([&](auto span) { plan.pull = span; }); })
        .and_then([&] { return call.count("returning").map([&](auto count) { plan.returning = count; }); })
        .map([&] { return std::move(plan); });
}

Result<int> report(const Invocation& call, const ClusterModel& model, const RecentStarts& recent, const Strings& gaps,
                   Result<ClassPlan> given) {
    const std::string page = call.value("page");
    if (call.has("page") && !lowered(page).ends_with(".html")) {
        return failure(Stage::Usage, "--page writes an HTML file.", "Give a name that ends in .html.");
    }
    return given.and_then([&](ClassPlan plan) { return withCircumstances(std::move(plan), call); })
        .and_then([&](ClassPlan plan) {
            const ClusterSnapshot& snapshot = model.snapshot();
            const ClassReport answer = ClassReport::of(model, recent, std::move(plan));
            const auto asJson = [&] {
                Json json = classJson(answer);
                json.update({{"schema", jsonSchema},
                             {"context", snapshot.context},
                             {"time", formatTime(snapshot.now)},
                             {"unseen", gaps}});
                return json;
            };
            return (page.empty() ? Result<void>() : writeTextFile(page, classPage(answer, snapshot, gaps), true))
                .map([&] {
                    printAnswer(call, asJson, [&] { return classText(answer); }, gaps);
                    return answer.rehearsal.fails() ? exitCannotRun : exitDone;
                });
        });
}

Result<int> rehearseClass(const Invocation& call) {
    const SourceOptions& source = call.source;
    return readClassFiles(call).and_then([&](const std::shared_ptr<const HubConfig>& files) {
        // A config repository has its node groups in files, and no cluster.
        if (!source.namesCluster() && files && (files->nebari || !source.groupFiles.empty())) {
            return source.readViewOptions().and_then([&](const ViewOptions& flags) {
                const Basis basis = Basis::ofFiles(*files, flags.groups, storedSettings().prices);
                return report(call, basis.model, {}, basis.notes, readClass(call, files, nullptr));
            });
        }
        return open(source).and_then([&](const Opened& opened) {
            const Analysis& analysis = *opened.analysis;
            const auto recent = StartTracker(opened.options.database(), StartTracker::Mode::Read)
                                    .observe(analysis.model, analysis.pendingPods, {});
            return report(call, files ? Basis::ofCluster(analysis.model, *files).model : analysis.model, *recent,
                          analysis.gaps, readClass(call, files, &opened));
        });
    });
}

Result<int> warmUp(const Invocation& call) {
    const auto length = spanIn(call, "for");
    if (!length || !*length || call.values("users").size() > 1) {
        return length ? failure(Stage::Usage, "warm needs one profile, and how long to last.",
                                "Give --for, as in --for 3h. Run it once for each profile.")
                      : tl::make_unexpected(length.error());
    }
    WarmUpRequest request{.length = length->value(), .isWeekly = call.has("weekly"), .cloud = cloudNamesIn(call)};
    if (call.has("at")) {
        const auto start = parseLocalTime(call.value("at"), currentTime());
        if (!start) {
            return tl::make_unexpected(start.error());
        }
        request.start = *start;
    }
    return readClassFiles(call).and_then([&](const std::shared_ptr<const HubConfig>& files) {
        return act(call, [&](const Opened& opened) {
            return readClass(call, files, &opened).map([&](const ClassPlan& plan) -> ActionRequest {
                request.ns = plan.ns;
                request.attendance = plan.attendance[0];
                request.hub = plan.hub;
                return request;
            });
        });
    });
}

} // namespace

Subcommands classCommands() {
    const Operands files{Operands::Count::Any, "[FILE...]"};
    return {{"rehearse", rehearseClass,
             "Say whether a class gets its seats, how long it waits, and what it costs. Give a pod, or a profile of "
             "the hub's values "
             "files or of the deployed hub. For several, repeat --profile or -f, each with its --users.",
             "rehearse values.yaml --profile Small -n hub --users 80 --over 10m",
             withClassFlags(
                 {{"--over", "TIME", "People arrive evenly over this time. The default is all at once."},
                  {"--for", "TIME", "How long the class lasts, for its cost. The default is 1h."},
                  {"--boot", "TIME", "How long a new node takes. The default is what was recorded."},
                  {"--pull", "TIME",
                   "How long a server then takes, with the pull of its image. The default is what was recorded."},
                  {"--empty", "", "Start from a cluster with no users on it."},
                  {"--returning", "N", "How many have a home volume already. The default is as many as the hub has."},
                  {"--workers", "N", "Each user also starts this many Dask workers."},
                  {"--worker-profile", "NAME", "Their profile, in a Nebari config."},
                  {"--worker-pod", "FILE", "Their pod, instead of a profile."},
                  {"--page", "FILE", "Also write the answer as an HTML page."}}),
             files},
            {"warm", warmUp,
             "Have nodes up and the image pulled for a class, with placeholders that end by themselves. It prints its "
             "plan and asks.",
             "warm --profile Small -n hub --users 80 --at 08:30 --for 3h",
             withClassFlags(withActingFlags(
                 {{"--for", "TIME", "How long the warm-up lasts."},
                  {"--at", "TIME",
                   "When it starts, as 08:30, \"tomorrow 08:30\" or \"2026-03-03 08:30\". The default is now."},
                  {"--weekly", "", "Repeat it every week, until it is reverted."},
                  {"--raise-max", "", "Also raise a maximum that is in the way."},
                  cloudFlag()})),
             files}};
}

} // namespace headroom
