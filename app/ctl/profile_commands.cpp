#include "ctl/commands.h"
#include "ctl/profile_edits.h"
#include "ctl/profile_inputs.h"
#include "ctl/terminal.h"
#include "preflight/dry_run.h"
#include "present/profile_output.h"
#include "settings/read_only.h"

namespace headroom {
namespace {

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

void printWithDrift(const Invocation& call, const ProfileInputs& inputs, Json json, std::string text) {
    if (inputs.files && inputs.deployed) {
        const std::vector<Drift> drift = findDrift(inputs.config(), **inputs.deployed->config());
        json["differences"] = driftJson(drift);
        text += driftText(drift);
    }
    printAnswer(call, [&] { return json; }, [&] { return text; });
}

Result<int> listProfiles(const Invocation& call) {
    return ProfileInputs::gather(call, call.arguments, false).map([&](const ProfileInputs& inputs) {
        printWithDrift(call, inputs, profileListJson(inputs.config()), profileListText(inputs.config()));
        return exitDone;
    });
}

Result<int> judgeProfiles(const Invocation& call) {
    return ProfileInputs::gather(call, call.arguments, true).map([&](const ProfileInputs& inputs) {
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

} // namespace

Subcommands profileCommands() {
    const Flag deployed{"--deployed", "", "Read the profiles that are deployed, and show how the files differ."};
    const Flag chartVersion{"--chart-version", "VERSION",
                            "The version of the JupyterHub chart, where no cluster shows it."};
    const Operands files{Operands::Count::Any, "FILE..."};
    const Flag profile{"--profile", "NAME",
                       "The profile, by its name, its slug, or its place in the list, as in '#2'."};
    const Flag choice{"--choice", "OPTION=KEY", "Change one of the profile's choices."};
    const Flag allUsers{"--all-users", "", "Change a value that YAML anchors share for all its users."};
    const Flag mend{"--mend-description", "", "Also rewrite the sizes in descriptions that the change outdates."};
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
             withAskingFlags({profile,
                              choice,
                              {"--group", "NAME", "Write the selector and the tolerations for this node group."},
                              {"--fit", "N", "Size it so that N fit on a node."},
                              allUsers,
                              mend,
                              chartVersion}),
             {Operands::Count::Any, "FILE... [KEY=VALUE...]"}},
            {"profiles size", sizeProfiles,
             "Size the profiles by what their servers have used. It prints the advice and the diff, and asks.",
             "profiles size values.yaml --context prod --dry-run",
             withAskingFlags(
                 {profile,
                  choice,
                  {"--since", "TIME", "How far back to look, up to 62d. The default is 30d."},
                  {"--prometheus", "ADDRESS", "Fill gaps with this Prometheus, as a URL or NAMESPACE/SERVICE:PORT."},
                  allUsers,
                  mend,
                  chartVersion}),
             files}};
}

} // namespace headroom
