
#include "core/shell.h"
#include "ctl/commands.h"
#include "ctl/reading.h"
#include "ctl/stored_settings.h"
#include "ctl/terminal.h"
#include "preflight/aiming.h"
#include "preflight/dry_run.h"
#include "present/json_parts.h"
#include "present/profile_output.h"
#include "present/text_output.h"
#include "profiles/config_draft.h"
#include "profiles/deployed.h"
#include "profiles/fields.h"
#include "settings/read_only.h"

#include <fmt/format.h>

namespace headroom {
namespace {

using ConfigPointer = std::shared_ptr<const HubConfig>;

/// All that one of these commands has been pointed at.
struct Inputs {
    std::optional<Opened> cluster;
    GroupTemplates groups;
    std::optional<HubRelease> hub;
    std::optional<ConfigDraft> deployed;
    std::optional<ConfigDraft> files;
    Prices prices;

    const ConfigDraft& draft() const { return files ? *files : deployed.value(); }
    const HubConfig& config() const { return **draft().config(); }
    Preflight check() const {
        const ClusterModel* model = cluster ? &cluster->analysis->model : nullptr;
        const std::string ns = cluster ? cluster->defaultNamespace : "";
        return checkProfiles(*draft().config(),
                             model ? Basis::ofCluster(*model, config()) : Basis::ofFiles(config(), groups, prices),
                             model, hub ? hub->ns : ns);
    }
};

Result<void> openFiles(Inputs& inputs, const Invocation& call, const Strings& paths) {
    if (paths.empty()) {
        return call.has("deployed") ? Result<void>()
                                    : failure(Stage::Usage, "No file was given.",
                                              "Name a Nebari config, or the hub's values files in Helm's order.");
    }
    return ConfigDraft::open(paths).and_then([&](ConfigDraft draft) {
        return inputs.files.emplace(std::move(draft)).config().map([](const ConfigPointer&) {});
    });
}

/// These commands run in CI, so they never reach for the current context unasked.
Result<void> openCluster(Inputs& inputs, const Invocation& call) {
    const SourceOptions& source = call.source;
    if (source.dumps.empty() && source.kubeconfig.empty() && source.context.empty()) {
        inputs.prices = storedSettings().prices;
        return source.readViewOptions().map([&](ViewOptions flags) { inputs.groups = std::move(flags.groups); });
    }
    return open(source).map([&](const Opened& opened) {
        const auto& nebari = inputs.files ? inputs.config().nebari : std::nullopt;
        inputs.cluster = opened;

        inputs.hub = soleHubRelease(opened.analysis->snapshot(), source.ns.empty() && nebari ? nebari->ns : source.ns);
    });
}

Result<void> openDeployed(Inputs& inputs, const SourceOptions& source) {
    if (!inputs.cluster || !inputs.cluster->options.live) {
        return failure(Stage::Usage, "--deployed reads a live cluster.", "Name one with --context or --kubeconfig.");
    }
    if (!inputs.hub && findHubReleases(inputs.cluster->analysis->snapshot(), source.ns).size() > 1) {
        return failure(Stage::Usage, "The cluster has several hubs.", "Name the namespace of one with -n.");
    }
    const bool isNebari = inputs.files && inputs.config().nebari && source.ns.empty();
    const HubRelease assumed{isNebari ? inputs.config().nebari->ns : inputs.cluster->defaultNamespace};
    Result<ConfigText> text;
    withCredentials(inputs.cluster->options, [&](const Credentials& credentials) {
        ClusterClient client(credentials);
        text = readDeployed(client, inputs.hub.value_or(assumed));
    });
    return text.and_then([&](const ConfigText& each) {
        return inputs.deployed.emplace(ConfigDraft::readOnly(each)).config().map([](const ConfigPointer&) {});
    });
}

Result<Inputs> gather(const Invocation& call, const Strings& paths, bool needsCluster) {
    HubHints hints{QVersionNumber::fromString(QString::fromStdString(call.value("chart-version")))};
    if (call.has("chart-version") && hints.chartVersion.isNull()) {
        return failure(Stage::Usage, fmt::format("--chart-version cannot be \"{}\".", call.value("chart-version")),
                       "Give a version such as 4.2.0.");
    }
    hints.hasAllLayers = call.has("all-layers");
    Inputs inputs;
    return openFiles(inputs, call, paths)
        .and_then([&] { return needsCluster || call.has("deployed") ? openCluster(inputs, call) : Result<void>(); })
        .and_then([&] { return call.has("deployed") ? openDeployed(inputs, call.source) : Result<void>(); })
        .map([&] {
            hints.chartVersion =
                hints.chartVersion.isNull() && inputs.hub ? inputs.hub->chartVersion : hints.chartVersion;
            hints.deployedValues = inputs.deployed ? (*inputs.deployed->config())->hubs[0].values : Json();
            inputs.files ? inputs.files->setHints(hints) : void();

            return std::move(inputs);
        });
}

/// A dry run stores nothing, but it is a request to create, which webhooks and the audit log see.
void tryOnServer(Preflight& preflight, const Opened& cluster, const SourceOptions& source) {
    const auto context = cluster.context();
    if (!context) {
        return;
    }
    DryRuns runs{.gap = "The context is read-only."};
    if (!source.readOnly &&
        checkWritable(SettingsFile(settingsPath()), MarkedContext::of(*context, &cluster.analysis->snapshot()))) {
        withCredentials(cluster.options, [&](const Credentials& credentials) {
            ClusterClient client(credentials);
            runs = dryRunPods(preflight, client);
        });
    }
    applyDryRuns(preflight, runs);
}

void printWithDrift(const Invocation& call, const Inputs& inputs, Json json, std::string text) {
    if (inputs.files && inputs.deployed) {
        const std::vector<Drift> drift = findDrift(inputs.config(), **inputs.deployed->config());
        json["differences"] = driftJson(drift);
        text += driftText(drift);
    }
    printAnswer(call, [&] { return json; }, [&] { return text; });
}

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

Result<ConfigChange> groupChange(const Invocation& call, const Inputs& inputs, const Subject& subject) {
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

Result<ConfigChange> sizeChange(const Invocation& call, const Inputs& inputs, const Subject& subject) {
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

/// Each part is worked out on the result of the last. The keys come last, as one of them may rename the profile.
Result<void> edit(const Invocation& call, Inputs& inputs, const Strings& assignments) {
    using Part = std::function<Result<ConfigChange>(const Subject&)>;
    std::vector<Part> parts;
    if (call.has("group")) {
        parts.emplace_back([&](const Subject& subject) { return groupChange(call, inputs, subject); });
    }
    if (call.has("fit")) {
        parts.emplace_back([&](const Subject& subject) { return sizeChange(call, inputs, subject); });
    }
    parts.emplace_back([&](const Subject& subject) { return assign(subject, assignments); });
    ConfigDraft& draft = inputs.files.value();
    for (const Part& part : parts) {
        auto done = subjectOf(inputs.config(), call).and_then(part).and_then([&](const ConfigChange& change) {
            const bool isForAll = call.has("all-users");
            if (const Strings users = draft.sharingOf(change).value_or(Sharing()).users; !users.empty()) {
                warn(fmt::format("The value is shared with {}. {}", listed(users),
                                 isForAll ? "It changes for them too."
                                          : "This profile gets its own copy; --all-users changes it for all."));
            }
            return draft.apply(change, isForAll ? Reach::AllUsers : Reach::Local);
        });
        if (!done || !draft.config()) {
            return done ? tl::make_unexpected(draft.config().error()) : done;
        }
    }
    return {};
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

Result<int> listProfiles(const Invocation& call) {
    return gather(call, call.arguments, false).map([&](const Inputs& inputs) {
        printWithDrift(call, inputs, profileListJson(inputs.config()), profileListText(inputs.config()));
        return exitDone;
    });
}

Result<int> judgeProfiles(const Invocation& call) {
    return gather(call, call.arguments, true).map([&](const Inputs& inputs) {
        Preflight preflight = inputs.check();
        if (inputs.cluster) {
            tryOnServer(preflight, *inputs.cluster, call.source);
        }
        printWithDrift(call, inputs, preflightJson(preflight), preflightText(preflight));
        return preflight.finds(Severity::Critical) || (call.has("strict") && preflight.finds(Severity::Warning))
                   ? exitCannotRun
                   : exitDone;
    });
}

Result<int> setProfile(const Invocation& call) {
    // The first argument is a file even if its name holds an equals sign.
    const auto firstKey = std::find_if(call.arguments.begin() + (call.arguments.empty() ? 0 : 1), call.arguments.end(),
                                       [](const std::string& each) { return contains(each, "="); });
    const Strings assignments(firstKey, call.arguments.end());
    if (!call.has("profile") || (assignments.empty() && !call.has("group") && !call.has("fit"))) {
        return failure(Stage::Usage, "profiles set needs a profile, and something to set.",
                       "Write, for example: profiles set values.yaml --profile Small mem_guarantee=7G");
    }
    return gather(call, {call.arguments.begin(), firstKey}, true).and_then([&](Inputs inputs) -> Result<int> {
        const Preflight old = inputs.check();
        if (const auto edited = edit(call, inputs, assignments); !edited) {
            if (edited.error().stage != Stage::Refused) {
                return tl::make_unexpected(edited.error());
            }
            warn(edited.error().describe());
            return exitCannotRun;
        }
        ConfigDraft& draft = inputs.files.value();
        // The lines around a change may hold a secret, and this output ends up in logs.
        const std::string diff = draft.diff(0);
        printTo(wantsJson(call) ? stderr : stdout, forTerminal(diff.empty() ? "Nothing changes.\n" : diff));
        std::ignore = std::fflush(stdout);
        warnOfNewFindings(old, inputs.check());

        const bool writes = !diff.empty() && !call.has("dry-run");
        const auto allowed = call.source.readOnly
                                 ? failure(Stage::Refused, "Nothing was changed.", "Leave out --read-only.")
                                 : Result<void>();
        const auto saved = writes
                               ? allowed.and_then([&] { return confirm(call); }).and_then([&] { return draft.save(); })
                               : Result<void>();
        const DeployCommand deploy = deployCommand(inputs.config(), inputs.hub);
        if (!saved) {
            warn(saved.error().describe());
        } else if (writes) {
            warn(fmt::format("Saved. Deploy it with: {}\n{}", shellCommand(deploy.words), deploy.caution));
        }
        const std::string_view outcome = call.has("dry-run") ? "planned" : "done";
        printTo(stdout, wantsJson(call) ? forTerminal(printJson({{"schema", jsonSchema},
                                                                 {"outcome", saved ? outcome : "refused"},
                                                                 {"diff", diff},
                                                                 {"deploy", shellCommand(deploy.words)}},
                                                                2)) +
                                              "\n"
                                        : "");
        return saved ? exitDone : exitCannotRun;
    });
}

} // namespace

Subcommands profileCommands() {
    const Flag deployed{"--deployed", "", "Read the profiles that are deployed, and show how the files differ."};
    const Flag chartVersion{"--chart-version", "VERSION",
                            "The version of the JupyterHub chart, where no cluster shows it."};
    const Operands files{Operands::Count::Any, "FILE..."};
    const std::string reads = " Name a Nebari config, or a hub's values files in Helm's order. A cluster is contacted "
                              "only where --context or --kubeconfig names one.";
    return {{"profiles list",
             listProfiles,
             "List the profiles." + reads,
             "profiles list common.yaml prod.yaml",
             {deployed},
             files},
            {"profiles check",
             judgeProfiles,
             "Say where each profile would land, and what is wrong with it." + reads,
             "profiles check nebari-config.yaml --strict",
             {deployed,
              chartVersion,
              {"--all-layers", "", "The files hold all the values, although a chart wraps JupyterHub's."},
              {"--strict", "", "Fail on warnings too."}},
             files},
            {"profiles set",
             setProfile,
             "Change one profile, and nothing else in the file. It prints the diff and asks." + reads,
             "profiles set values.yaml --profile Small mem_guarantee=7G",
             withAskingFlags(
                 {{"--profile", "NAME", "The profile, by its name, its slug, or its place in the list, as in '#2'."},
                  {"--choice", "OPTION=KEY", "Change one of the profile's choices."},
                  {"--group", "NAME", "Write the selector and the tolerations for this node group."},
                  {"--fit", "N", "Size it so that N fit on a node."},
                  {"--all-users", "", "Change a value that YAML anchors share for all its users."},

                  chartVersion}),
             {Operands::Count::Any, "FILE... [KEY=VALUE...]"}}};
}

} // namespace headroom
