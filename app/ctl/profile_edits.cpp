#include "ctl/profile_edits.h"

#include "core/shell.h"
#include "ctl/commands.h"
#include "ctl/profile_inputs.h"
#include "ctl/terminal.h"
#include "history/sample_store.h"
#include "preflight/aiming.h"
#include "present/cost/sizing_parts.h"
#include "present/json_parts.h"
#include "present/text_output.h"
#include "profiles/fields.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Result<Subject> subjectOf(const HubConfig& config, const Invocation& call) {
    return profileNamed(config, call.value("profile")).and_then([&](const Profile* profile) -> Result<Subject> {
        Strings known;
        for (const ProfileOption& option : profile->options) {
            for (const Choice& choice : option.choices) {
                if (known.emplace_back(option.key + "=" + choice.key) == call.value("choice")) {
                    return Subject{config, *profile, &choice};
                }
            }
        }
        if (call.has("choice")) {
            return failure(Stage::Usage, fmt::format("That profile has no choice {}.", call.value("choice")),
                           known.empty() ? "It has no choices." : fmt::format("It has {}.", listed(known, 12)));
        }
        return Subject{config, *profile};
    });
}

Result<ConfigChange> groupChange(const Invocation& call, const ProfileInputs& inputs, const Subject& subject) {
    const ClusterModel judged = inputs.check().basis.model;
    // A Nebari config may be aimed at a group that only the cluster has.
    const ClusterModel& model =
        inputs.cluster && !judged.group(call.value("group")) ? inputs.cluster->analysis->model : judged;
    const GroupInfo* group = model.group(call.value("group"));
    if (!group) {
        return failure(Stage::Usage, fmt::format("No group {} is in view.", call.value("group")),
                       "Name its source with --groups, --from or --context.");
    }
    return aimAt(subject.resolved(), *group, model);
}

Result<ConfigChange> sizeChange(const Invocation& call, const ProfileInputs& inputs, const Subject& subject) {
    const Preflight preflight = inputs.check();
    const ProfileCheck& profile = preflight.profiles.at(&subject.profile - subject.config.profiles.data());
    const auto picked = std::ranges::find_if(profile.allResolved, [&](const ResolvedCheck& each) {
        return includes(each.resolved.picks(), subject.choice);
    });
    const ResolvedCheck& check = picked == profile.allResolved.end() ? profile.usual() : *picked;
    const Landing* landing = check.landingOn(check.meantFor);
    if (!landing || !check.pod) {
        return failure(Stage::Usage, "It is not known which group the profile lands on.",
                       "Run profiles check to see why.");
    }
    return call.count("fit", 1).and_then([&](const std::optional<int>& count) {
        return sizeToFit(check.resolved, *check.pod, landing->verdict, count.value_or(1));
    });
}

Result<void> applyChange(const Invocation& call, ConfigDraft& draft, const ConfigChange& change) {
    const bool isForAll = call.has("all-users");
    if (const Strings users = draft.sharingOf(change).value_or(Sharing()).users; !users.empty()) {
        warn(fmt::format("The value is shared with {}. {}", listed(users),
                         isForAll ? "It changes for them too."
                                  : "This profile gets its own copy; --all-users changes it for all."));
    }
    return draft.apply(change, isForAll ? Reach::AllUsers : Reach::Local).and_then([&] {
        return draft.config().map([](const auto&) {});
    });
}

/// Each part is worked out on the result of the last. The keys come last, as one of them may rename the profile.
Result<void> edit(const Invocation& call, ProfileInputs& inputs, const Strings& assignments) {
    using Part = std::function<Result<ConfigChange>(const Subject&)>;
    std::vector<Part> parts;
    if (call.has("group")) {
        parts.emplace_back([&](const Subject& subject) { return groupChange(call, inputs, subject); });
    }
    if (call.has("fit")) {
        parts.emplace_back([&](const Subject& subject) { return sizeChange(call, inputs, subject); });
    }
    parts.emplace_back([&](const Subject& subject) { return assign(subject, assignments); });
    Result<void> done;
    for (const Part& part : parts) {
        done =
            done.and_then([&] { return subjectOf(inputs.config(), call); })
                .and_then(part)
                .and_then([&](const ConfigChange& change) { return applyChange(call, inputs.files.value(), change); });
    }
    return done;
}

void warnOfNewFindings(const Preflight& old, const Preflight& changed) {
    for (std::size_t index = 0; index < std::min(old.profiles.size(), changed.profiles.size()); ++index) {
        const ProfileFindings known = old.profiles[index].allFindings();
        for (const ProfileFinding& finding : changed.profiles[index].allFindings()) {
            if (finding.severity != Severity::Neutral &&
                std::ranges::count(known, finding.message, &ProfileFinding::message) == 0) {
                warn(fmt::format("{}: {} in {}: {}", findingLevel(finding.severity), finding.codeName(),
                                 changed.profiles[index].profile->name, finding.message));
            }
        }
    }
}

Result<void> mendTexts(const Invocation& call, ConfigDraft& draft) {
    Result<void> done;
    for (const StaleText& stale : draft.staleTexts()) {
        if (call.has("mend-description")) {
            done = done.and_then([&] { return draft.apply(stale.change, Reach::Local); });
        } else {
            warn(fmt::format(R"(Users would still read "{}". --mend-description makes that "{}".)", excerpt(stale.text),
                             excerpt(stale.mended)));
        }
    }
    return done;
}

/// Shows the diff of `edited`, asks, and saves. `answer` gets the keys that tell how it went.
Result<int> conclude(const Invocation& call, ProfileInputs& inputs, const Preflight& old, const Result<void>& edited,
                     Json answer = Json::object()) {
    ConfigDraft& draft = inputs.files.value();
    if (const auto done = edited.and_then([&] { return mendTexts(call, draft); }); !done) {
        if (done.error().stage != Stage::Refused) {
            return tl::make_unexpected(done.error());
        }
        warn(done.error().describe());
        return exitCannotRun;
    }
    // The lines around a change may hold a secret, and this output ends up in logs.
    const std::string diff = draft.diff(0);
    printTo(wantsJson(call) ? stderr : stdout, forTerminal(diff.empty() ? "Nothing changes.\n" : diff));
    std::ignore = std::fflush(stdout);
    warnOfNewFindings(old, inputs.check());

    const bool writes = !diff.empty() && !call.has("dry-run");
    const auto allowed = call.source.readOnly
                             ? failure(Stage::Refused, "Nothing was changed.", "Leave out --read-only.")
                             : Result<void>();
    const auto saved = writes ? allowed.and_then([&] { return confirm(call); }).and_then([&] { return draft.save(); })
                              : Result<void>();
    const DeployCommand deploy = deployCommand(inputs.config(), inputs.hub);
    if (!saved) {
        warn(saved.error().describe());
    } else if (writes) {
        warn(fmt::format("Saved. Deploy it with: {}\n{}", shellCommand(deploy.words), deploy.caution));
    }
    const std::string_view outcome = call.has("dry-run") ? "planned" : "done";
    answer.update({{"schema", jsonSchema},
                   {"outcome", saved ? outcome : "refused"},
                   {"diff", diff},
                   {"deploy", shellCommand(deploy.words)}});
    printTo(stdout, wantsJson(call) ? forTerminal(printJson(answer, 2)) + "\n" : "");
    return saved ? exitDone : exitCannotRun;
}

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

Result<int> setProfile(const Invocation& call) {
    // The first argument is a file even if its name holds an equals sign.
    const auto firstKey = std::find_if(call.arguments.begin() + (call.arguments.empty() ? 0 : 1), call.arguments.end(),
                                       [](const std::string& each) { return contains(each, "="); });
    const Strings assignments(firstKey, call.arguments.end());
    if (!call.has("profile") || (assignments.empty() && !call.has("group") && !call.has("fit"))) {
        return failure(Stage::Usage, "profiles set needs a profile, and something to set.",
                       "Write, for example: profiles set values.yaml --profile Small mem_guarantee=7G");
    }
    return ProfileInputs::gather(call, {call.arguments.begin(), firstKey}, true).and_then([&](ProfileInputs inputs) {
        const Preflight old = inputs.check();
        return conclude(call, inputs, old, edit(call, inputs, assignments));
    });
}

Result<int> sizeProfiles(const Invocation& call) {
    if (!call.source.dumps.empty() || (call.source.context.empty() && call.source.kubeconfig.empty())) {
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
                return conclude(call, inputs, old, applySizes(call, inputs, sizings),
                                {{"period", period}, {"profiles", listOf(all, sizingJson)}});
            });
        });
    });
}

} // namespace headroom
