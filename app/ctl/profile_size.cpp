#include "ctl/commands.h"
#include "ctl/profile_edits.h"
#include "ctl/terminal.h"
#include "history/sample_store.h"
#include "present/cost/sizing_parts.h"
#include "present/json_parts.h"
#include "present/text_output.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// The positions of a profile and of one of its combinations.
using Combination = std::pair<std::size_t, std::size_t>;

Result<std::map<Combination, Sizing>> sizingsOf(const Invocation& call, const Preflight& preflight,
                                                const PastUse& use) {
    const auto named = call.has("profile") ? subjectOf(*preflight.config, call).map([](const Subject& each) {
        return std::pair(&each.profile, each.choice);
    })
                                           : std::pair<const Profile*, const Choice*>();
    return named.map([&](const std::pair<const Profile*, const Choice*>& only) {
        std::map<Combination, Sizing> sizings;
        for (std::size_t profile = 0; profile < preflight.profiles.size(); ++profile) {
            const ProfileCheck& own = preflight.profiles[profile];
            for (std::size_t resolved = 0; resolved < own.allResolved.size(); ++resolved) {
                const ResolvedCheck& check = own.allResolved[resolved];
                const bool isMeant = (!only.first || only.first == own.profile) &&
                                     (!only.second || includes(check.resolved.picks(), only.second));
                if (auto sizing = isMeant ? sizeFromUse(preflight, check, use) : std::nullopt) {
                    sizings[{profile, resolved}] = std::move(*sizing);
                }
            }
        }
        return sizings;
    });
}

/// Combinations may share the lines that size them. Where one's edit would change another's size, it is left out.
Result<void> applySizes(const Invocation& call, ProfileInputs& inputs, const std::map<Combination, Sizing>& sizings) {
    const auto requestsIn = [](const Preflight& preflight) {
        std::map<Combination, Resources> all;
        for (std::size_t profile = 0; profile < preflight.profiles.size(); ++profile) {
            const std::vector<ResolvedCheck>& checks = preflight.profiles[profile].allResolved;
            for (std::size_t resolved = 0; resolved < checks.size(); ++resolved) {
                all[{profile, resolved}] = checks[resolved].pod.value_or(Pod()).requirements.requests;
            }
        }
        return all;
    };
    ConfigDraft& draft = inputs.files.value();
    for (const auto& [place, sizing] : sizings) {
        if (!sizing.suggestion) {
            continue;
        }
        const Preflight before = inputs.check();
        const auto done = applySize(before.profiles[place.first].allResolved[place.second], *sizing.suggestion)
                              .and_then([&](const ConfigChange& change) { return applyChange(call, draft, change); });
        if (!done) {
            return done;
        }
        auto expected = requestsIn(before);
        expected[place] = sizing.suggestion->requests;
        if (!call.has("profile") && requestsIn(inputs.check()) != expected) {
            draft.undo();
            warn(fmt::format("{} is left as it is: its size is also that of other choices. Name it with --profile and "
                             "--choice to change them all.",
                             sizing.title()));
        }
    }
    return {};
}

Strings namespacesOf(const PastUse& use) {
    Strings all;
    std::ranges::for_each(use.servers, [&](const ServerUse& each) { appendUnique(all, each.ns); });
    return all;
}

Result<PastUse> useToSizeBy(const Invocation& call, const Opened& cluster) {
    const ClusterSnapshot& snapshot = cluster.analysis->snapshot();
    return call.duration("since", retention).and_then([&](Seconds length) {
        const Period period = Period::last(std::min<Seconds>(length, useRetention), snapshot.now);
        if (!cluster.options.view.prometheus.empty()) {
            const auto view = buildView({.analysis = cluster.analysis,
                                         .now = snapshot.now,
                                         .starts = readStarts(cluster.options, *cluster.analysis)});
            if (const auto filled = fillFromPrometheus(cluster.options, *view, period); !filled) {
                warn("The gaps were not filled from Prometheus. " + filled.error().describe());
            }
        }
        return UseStore(cluster.options.database()).read(period);
    });
}

} // namespace

Result<int> sizeProfiles(const Invocation& call) {
    if (!call.source.dumps.empty() || !call.source.namesCluster()) {
        return failure(Stage::Usage, "profiles size goes by what a live cluster's servers have used.",
                       "Name the cluster with --context or --kubeconfig.");
    }
    if (call.has("choice") && !call.has("profile")) {
        return failure(Stage::Usage, "--choice needs a profile.", "Name it with --profile.");
    }
    Invocation own = call;
    own.source.prometheus = call.value("prometheus");
    return ProfileInputs::gather(own, call.arguments, true).and_then([&](ProfileInputs inputs) {
        const Preflight old = inputs.check();
        return useToSizeBy(call, inputs.cluster.value()).and_then([&](const PastUse& use) -> Result<int> {
            if (const Strings hubs = namespacesOf(use); call.source.ns.empty() && !inputs.hub && !hubs.empty() &&
                                                        hubs != Strings{inputs.cluster->defaultNamespace}) {
                return failure(Stage::Usage, "It is not known which hub these files are for.",
                               fmt::format("Name its namespace with -n. Servers were measured in {}.", listed(hubs)));
            }
            return sizingsOf(call, old, use).and_then([&](const std::map<Combination, Sizing>& sizings) {
                std::vector<Sizing> all;
                std::ranges::copy(std::views::values(sizings), std::back_inserter(all));
                const Seconds observed = use.coverage.observedIn(use.range);
                printTo(wantsJson(call) ? stderr : stdout,
                        fmt::format("Use was measured for {} of {}.\n\n{}\n", formatDuration(observed),
                                    Period{use.range}.title(), sizingText(all)));
                const Json period{{"start", formatTime(use.range.start)},
                                  {"end", formatTime(use.range.end)},
                                  {"observedSeconds", observed.count()}};
                return concludeEdit(call, inputs, old, applySizes(call, inputs, sizings),
                                    {{"period", period}, {"profiles", listOf(all, sizingJson)}});
            });
        });
    });
}

} // namespace headroom
