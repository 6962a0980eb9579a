#include "ctl/class_input.h"

#include "formats/text_file.h"
#include "planning/homes.h"
#include "profiles/config_draft.h"
#include "profiles/deployed.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Result<ProfilePod> podInFile(const std::string& file, const std::string& ns) {
    return readManifestFile(file, ns).and_then([&](const std::vector<Manifest>& manifests) -> Result<ProfilePod> {
        if (manifests.size() != 1) {
            return badFile(file, 0, fmt::format("it has {}", counted(std::ssize(manifests), "pod")),
                           "Give one pod to a file.");
        }
        return ProfilePod{manifests[0].pod.name, "", manifests[0].pod};
    });
}

/// `unused` loses each of the choices that the profile has.
Result<ProfilePod> podOfProfile(const HubConfig& config, const Profile& profile, const Invocation& call,
                                const std::string& ns, Strings& unused) {
    std::vector<const Choice*> picks;
    for (const ProfileOption& option : profile.options) {
        const auto isNamed = [&](const Choice& each) {
            return includes(call.values("choice"), option.key + "=" + each.key);
        };
        auto pick = std::ranges::find_if(option.choices, isNamed);
        pick = pick == option.choices.end() ? std::ranges::find_if(option.choices, &Choice::isDefault) : pick;
        if (pick != option.choices.end()) {
            picks.push_back(&*pick);
            std::erase(unused, option.key + "=" + pick->key);
        }
    }
    return profilePodOf({config, profile, picks}, ns).map_error([&](const Error& error) {
        return Error{Stage::File, fmt::format("Profile {} makes no pod: {}", profile.name, error.message),
                     "Run profiles check to see why."};
    });
}

Result<const Profile*> profileOfKind(const HubConfig& config, const std::string& name, ProfileKind kind) {
    const auto found = std::ranges::find_if(
        config.profiles, [&](const Profile& each) { return each.name == name && each.kind == kind; });
    if (found != config.profiles.end() && std::ranges::count(config.profiles, name, &Profile::name) > 1 &&
        config.nebari) {
        return &*found;
    }
    return profileNamed(config, name);
}

Result<std::vector<ProfilePod>> podsOfProfiles(const HubConfig& config, const Invocation& call, const std::string& ns) {
    std::vector<const Profile*> profiles;
    for (const std::string& name : call.values("profile")) {
        const auto profile = profileOfKind(config, name, ProfileKind::JupyterLab);
        if (!profile) {
            return tl::make_unexpected(profile.error());
        }
        profiles.push_back(*profile);
    }
    if (profiles.empty() && config.servers.empty()) {
        return failure(Stage::Usage, "The hub has profiles, so one must be chosen.", "Name it with --profile NAME.");
    }
    Strings unused = call.values("choice");
    std::vector<ProfilePod> pods;
    for (const Profile* profile : profiles.empty() ? std::vector{config.servers.data()} : profiles) {
        auto pod = podOfProfile(config, *profile, call, ns, unused);
        if (!pod) {
            return tl::make_unexpected(pod.error());
        }
        pods.push_back(std::move(*pod));
    }
    if (!unused.empty()) {
        return failure(Stage::Usage, fmt::format("The profile has no choice {}.", unused[0]),
                       "profiles list shows each option's choices.");
    }
    return pods;
}

Result<std::vector<ProfilePod>> podsInFiles(const Strings& files, const std::string& ns) {
    std::vector<ProfilePod> pods;
    for (const std::string& file : files) {
        auto pod = podInFile(file, ns);
        if (!pod) {
            return tl::make_unexpected(pod.error());
        }
        pods.push_back(std::move(*pod));
    }
    return pods;
}

/// Sets the plan's hub from the cluster where it can, and returns its profiles if they are wanted.
Result<std::shared_ptr<const HubConfig>> readDeployedHub(ClassPlan& plan, const Opened* cluster, bool wantsProfiles) {
    Result<std::shared_ptr<const HubConfig>> config =
        failure(Stage::Usage, "It is not said what the users run.",
                "Give -f POD, or the hub's values files with --profile NAME.");
    if (cluster && cluster->options.live) {
        const HubRelease hub = soleHubRelease(cluster->analysis->snapshot(), plan.ns).value_or(HubRelease{plan.ns});
        withCredentials(cluster->options, [&](const Credentials& credentials) {
            ClusterClient client(credentials);
            if (auto settings = readHubSettings(client, hub)) {
                plan.hub = std::make_shared<const HubSettings>(std::move(*settings));
            }
            if (wantsProfiles) {
                config = readDeployed(client, hub).and_then([](const ConfigText& text) {
                    return ConfigDraft::readOnly(text).config();
                });
            }
        });
    }
    return wantsProfiles ? config : nullptr;
}

Result<void> addAttendance(ClassPlan& plan, const Invocation& call, std::vector<ProfilePod> pods) {
    const Strings counts = call.values("users");
    if (counts.size() != pods.size()) {
        return failure(Stage::Usage, "Each profile or pod needs a head count.",
                       "Give --users N once for each, in the same order.");
    }
    int total = 0;
    for (std::size_t index = 0; index < pods.size(); ++index) {
        const int users = parseCount(counts[index]).value_or(0);
        if (users < 1 || users > mostUsers - total) {
            return failure(Stage::Usage, fmt::format("--users cannot be \"{}\".", counts[index]),
                           fmt::format("Give a whole number from 1, and at most {} in all.", mostUsers));
        }
        total += users;
        plan.attendance.push_back({std::move(pods[index]), users});
    }
    return {};
}

Result<void> addWorkers(ClassPlan& plan, const Invocation& call, const HubConfig* config) {
    const int ways = int(call.has("worker-profile")) + int(call.has("worker-pod"));
    const int each = parseCount(call.value("workers")).value_or(0);
    if (ways == 0 && !call.has("workers")) {
        return {};
    }
    if (ways != 1 || each < 1 || each > mostWorkersEach || (call.has("worker-profile") && !config)) {
        return failure(
            Stage::Usage, "Dask workers need a number for each user, and what they are.",
            fmt::format(
                "Give --workers N, up to {}, with --worker-pod FILE or with a Nebari config's --worker-profile NAME.",
                mostWorkersEach));
    }
    plan.workersEach = each;
    const auto ofProfile = [&](const Profile* profile) { return profilePodOf({*config, *profile}, plan.ns); };
    return (call.has("worker-pod")
                ? podInFile(call.value("worker-pod"), plan.ns)
                : profileOfKind(*config, call.value("worker-profile"), ProfileKind::DaskWorker).and_then(ofProfile))
        .map([&](ProfilePod worker) { plan.worker = std::move(worker); });
}

/// A mistyped namespace has no quota, no limits and no volumes, so its class would seem to fit.
Result<void> checkNamespace(const std::string& ns, const Opened& cluster) {
    const ClusterSnapshot& snapshot = cluster.analysis->snapshot();
    const std::set<std::string> hubs = hubNamespaces(snapshot);
    const auto isInIt = [&](const auto& each) { return each->ns == ns; };
    const bool isSeen = hubs.contains(ns) || findRecord(snapshot.namespaces, ns) ||
                        std::ranges::any_of(snapshot.pods, isInIt) || std::ranges::any_of(snapshot.quotas, isInIt);
    if (isSeen || (hubs.empty() && (snapshot.isDump || snapshot.namespaces.empty()))) {
        return {};
    }
    return failure(Stage::Usage, fmt::format("Nothing is seen of a namespace {}.", ns),
                   "Give the hub's with -n" +
                       (hubs.empty() ? "." : ": " + listed(Strings(hubs.begin(), hubs.end())) + "."));
}

std::string namespaceOfClass(const Invocation& call, const HubConfig* files, const Opened* cluster) {
    if (!call.source.ns.empty()) {
        return call.source.ns;
    }
    if (files && files->nebari) {
        return files->nebari->ns;
    }
    if (!cluster) {
        return "default";
    }
    const std::set<std::string> hubs = hubNamespaces(cluster->analysis->snapshot());
    return hubs.size() == 1 ? *hubs.begin() : cluster->defaultNamespace;
}

} // namespace

Result<std::shared_ptr<const HubConfig>> readClassFiles(const Invocation& call) {
    if (call.has("filename") && (call.has("profile") || call.has("choice"))) {
        return failure(Stage::Usage, "-f cannot go with --profile or --choice.", "Give a pod, or a profile.");
    }
    return call.arguments.empty()
               ? nullptr
               : ConfigDraft::open(call.arguments).and_then([](const ConfigDraft& draft) { return draft.config(); });
}

Result<ClassPlan> readClass(const Invocation& call, const std::shared_ptr<const HubConfig>& files,
                            const Opened* cluster) {
    ClassPlan plan{namespaceOfClass(call, files.get(), cluster)};
    const auto given = podsInFiles(call.values("filename"), plan.ns);
    if (!given) {
        return tl::make_unexpected(given.error());
    }
    // A pod's own namespace says whose limits apply.
    plan.ns = !given->empty() && call.source.ns.empty() ? given->front().pod.ns : plan.ns;
    auto config = readDeployedHub(plan, cluster, !files && !call.has("filename"));
    if (files) {
        config = files;
        // Nebari's own timeouts are in no file of its user's.
        plan.hub = files->nebari ? plan.hub : std::make_shared<const HubSettings>(settingsOf(*files, plan.ns));
    }
    return config
        .and_then([&](const auto& found) { return given->empty() ? podsOfProfiles(*found, call, plan.ns) : given; })
        .and_then([&](std::vector<ProfilePod> pods) { return addAttendance(plan, call, std::move(pods)); })
        .and_then([&] { return cluster ? checkNamespace(plan.ns, *cluster) : Result<void>(); })
        .and_then([&] { return addWorkers(plan, call, config->get()); })
        .map([&] { return std::move(plan); });
}

Flags withClassFlags(const Flags& own) {
    Flags all{{"--users", "N", "How many people come."},
              {"--profile", "NAME", "The profile that they start, of the files or else of the deployed hub."},
              {"--choice", "OPTION=KEY", "One of its choices. May be repeated. The others are at their defaults."},
              {"-f,--filename", "FILE", "The pod that each of them runs, instead of a profile."}};
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

} // namespace headroom
