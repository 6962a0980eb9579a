#include "groups/declared/group_file.h"
#include "preflight/aiming.h"
#include "support/cluster.h"
#include "support/expect.h"
#include "support/profiles.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

std::string caseText(const std::string& name, std::string_view old = "", std::string_view with = "") {
    std::string text = contentsOf(sourcePath("tests/data/cases/" + name));
    return text.replace(text.find(old), old.size(), with);
}

/// Chart 4 values with one profile. Its settings start on line 6.
std::string hubWith(std::string_view settings, std::string_view base = "") {
    std::string text =
        "hub: {image: {tag: 4.2.0}}\nsingleuser:\n  profileList:\n  - display_name: P\n    kubespawner_override:\n";
    for (const std::string& line : split(settings, "\n")) {
        text += "      " + line + "\n";
    }
    return text + std::string(base);
}

/// Its `profiles` stand on line 9.
std::string nebariWith(std::string_view version, std::string_view profiles, std::string_view gpuGroup = "gpu: true") {
    return fmt::format(
        "provider: aws\nnebari_version: {}\namazon_web_services:\n  node_groups:\n    general: {{instance: "
        "m5.xlarge}}\n"
        "    user: {{instance: m5.xlarge, max_nodes: 5}}\n    worker: {{instance: m5.large, max_nodes: 5}}\n"
        "    gpu: {{instance: g4dn.xlarge, {}}}\nprofiles: {}\n",
        version, gpuGroup, profiles);
}

std::string labProfile(std::string_view more) {
    return fmt::format("{{dask_worker: {{}}, jupyterlab: [{{display_name: P, description: d, kubespawner_override: "
                       "{{cpu_guarantee: 1, cpu_limit: 2, mem_guarantee: 4G, mem_limit: 4G, {}}}}}]}}",
                       more);
}

Cluster twoGroups() {
    Cluster cluster;
    cluster.node("u1", "user").scaled("user", 1, 5);
    cluster.node("b1", "big", "{spec: {taints: [{key: team, value: geo, effect: NoSchedule}]}}").scaled("big", 1, 5);
    return cluster;
}

TEST(Incidents, AnOldGatewayIgnoresTheSelector) {
    const OpenConfig old({caseText("incident-a.qhub-config.yaml")});
    EXPECT_THAT(old.findings(), ElementsAre("error selector-ignored 30"));
    EXPECT_EQ(old.check().profiles.back().fit, Fit::No);
    EXPECT_EQ(old.check().profiles.back().usual().meantFor, "worker");

    OpenConfig mended({caseText("incident-a.qhub-config.yaml", "0.4.3", "2022.11.1")});
    EXPECT_THAT(mended.findings(), ElementsAre("warning gpu-unused 30"));
    EXPECT_EQ(mended.check().profiles.back().usual().meantFor, "gpu");
    EXPECT_THAT(mended.repair("gpu-unused"), ElementsAre("+      worker_extra_container_config:", "+        resources:",
                                                         "+          limits:", "+            nvidia.com/gpu: 1"));
    EXPECT_THAT(mended.findings(), IsEmpty());
}

TEST(Incidents, AGroupLacksItsGpuFlag) {
    OpenConfig open({caseText("incident-b.nebari-config.yaml")});
    EXPECT_THAT(open.findings(), ElementsAre("error gpu-driver-missing 13"));
    EXPECT_THAT(open.finding("gpu-driver-missing").message, HasSubstr("gpu: true"));
    EXPECT_THAT(open.repair("gpu-driver-missing"), ElementsAre("+      gpu: true"));
    EXPECT_THAT(open.findings(), IsEmpty());
    EXPECT_EQ(open.check().profiles[1].fit, Fit::Yes);
}

TEST(Incidents, APlannedPoolHasATaintAndNoPlugin) {
    OpenConfig open({hubWith("extra_resource_limits: {nvidia.com/gpu: 1}\nnode_selector: {hub.jupyter.org/node-size: "
                             "Standard_NC16as_T4_v3}")});
    open.groups = readGroupFile(sourcePath("tests/data/cases/incident-c.plan.json")).value();
    EXPECT_THAT(open.findings(), ElementsAre("error taint 7"));
    EXPECT_THAT(open.finding("taint").message, HasSubstr("Group nbgpu has the taint sku=gpu:NoSchedule"));
    open.repair("taint");
    // The new list keeps the chart's own tolerations, one of which the pool needs.
    EXPECT_THAT(open.findings(), ElementsAre("warning unknown 6"));
    EXPECT_THAT(open.finding("unknown").message,
                AllOf(HasSubstr("device plugin that tolerates"), HasSubstr("sku=gpu")));
    EXPECT_EQ(open.check().profiles[0].fit, Fit::Unknown);
}

TEST(Spawner, ReadsGAsAPowerOfTwoAndRefusesKubernetesUnits) {
    EXPECT_EQ(OpenConfig({hubWith("mem_guarantee: 1.5G\ncpu_limit: 0.5")}).requirements().requests.describe(),
              "cpu 500m, memory 1536Mi");
    for (const auto& [written, meant] :
         {std::pair("mem_guarantee: 4Gi", "mem_guarantee: 4G"),
          {"mem_limit: 2 gb", "mem_limit: 2G"},
          {"mem_limit: '2147483648'", "mem_limit: '2G'"},
          {"mem_limit: '8'", "mem_limit: '8G'"},
          {"cpu_limit: 500m", "cpu_limit: 0.5"},
          {"cpu_limit: '2'", "cpu_limit: 2"},
          {"extra_resource_limits: {nvidia.com/gpu: 0.5}", "extra_resource_limits: {nvidia.com/gpu: 1}"}}) {
        OpenConfig open({hubWith(written)});
        EXPECT_THAT(open.findings(), ElementsAre("error bad-quantity 6")) << written;
        open.repair("bad-quantity");
        EXPECT_EQ(open.text(), hubWith(meant));
    }
    EXPECT_FALSE(OpenConfig({hubWith("mem_guarantee: '4096'")}).finding("bad-quantity").repair);
    EXPECT_THAT(OpenConfig({hubWith("mem_guarantee: 4")}).findings(), ElementsAre("warning bad-quantity 6"));
    EXPECT_THAT(OpenConfig({hubWith("image: x", "  memory: {limit: 1Gi}\n")}).findings(),
                ElementsAre("error bad-quantity 7"));
}

TEST(Spawner, MergesMapsOnlyFromVersionFive) {
    const auto selectorUnder = [](const std::string& tag) {
        const OpenConfig open({hubWith("node_selector: {a: new, c: null}", "  nodeSelector: {b: base, c: base}\n"),
                               "hub: {image: {tag: " + tag + "}}"});
        return std::pair(join(describeLabels(open.requirements().nodeSelector), " "), open.findings());
    };
    EXPECT_EQ(selectorUnder("3.0.0"), std::pair(std::string("a=new b=base"), Strings()));
    EXPECT_EQ(selectorUnder("2.0.0"), std::pair(std::string("a=new"), Strings()));
    EXPECT_THAT(selectorUnder("null").second, ElementsAre("note unknown 6"));
}

TEST(Spawner, CountsOtherContainersAndTheChartsAffinity) {
    const PodRequirements requirements =
        OpenConfig(
            {hubWith("mem_guarantee: 1G\nextra_containers: [{name: s, image: s, resources: {limits: {memory: 1Gi}}}]\n"
                     "init_containers: [{name: i, image: i, resources: {requests: {cpu: 3}}}]\n"
                     "node_affinity_required: [{match_expressions: [{key: k, operator: Exists}]}]")})
            .requirements();
    EXPECT_EQ(requirements.requests.describe(), "cpu 3, memory 2Gi");
    EXPECT_EQ(requirements.nodeAffinity.at(0).labels.at(0).key, "k");
    EXPECT_EQ(OpenConfig({hubWith("image: x", "scheduling: {userPods: {nodeAffinity: {matchNodePurpose: require}}}")})
                  .requirements()
                  .nodeAffinity.size(),
              1U);
}

TEST(Spawner, JudgesEachCombinationOfTheChoicesThatMatter) {
    OpenConfig open({hubWith("mem_limit: 8G", R"(    profile_options:
      size:
        choices:
          z: {kubespawner_override: {mem_guarantee: 2G, cpu_guarantee: 1}}
          a: {kubespawner_override: {mem_guarantee: 12G, cpu_guarantee: 1}}
      image:
        choices: {r: {kubespawner_override: {image: r}}, py: {kubespawner_override: {Image: py}}}
      cpu:
        choices: {one: {kubespawner_override: {cpu_guarantee: 2}}, two: {default: true, kubespawner_override: {cpu_limit: 4}}}
)")});
    const Preflight preflight = open.check();
    ASSERT_EQ(preflight.profiles[0].allResolved.size(), 4U);
    // Options apply in the order of their keys, and with no default the first key by name is chosen.
    EXPECT_EQ(preflight.profiles[0].allResolved[0].pod->requirements.requests.describe(), "cpu 1, memory 2Gi");
    EXPECT_EQ(preflight.profiles[0].usual().resolved.title(), "two · a");
    EXPECT_THAT(open.findings(), ElementsAre("error request-above-limit 11", "warning unknown-key 13"));
    EXPECT_THAT(open.repair("request-above-limit"),
                Contains(HasSubstr("{mem_guarantee: 12G, cpu_guarantee: 1, mem_limit: 12G}")));
}

TEST(Spawner, IgnoresMisspelledAndMisplacedKeys) {
    OpenConfig open({hubWith("memGuarantee: 2G\nnodeSelector: {a: b}\ndefault: true", "    cpu_limit: 2\n")});
    EXPECT_THAT(open.findings(), ElementsAre("error unknown-key 7", "warning unknown-key 9", "warning unknown-key 8",
                                             "warning unknown-key 6"));
    for (int left = 4; left > 0; --left) {
        open.repair("unknown-key");
    }
    EXPECT_EQ(open.text(), hubWith("mem_guarantee: 2G\nnode_selector: {a: b}\ncpu_limit: 2", "    default: true\n"));
}

TEST(Spawner, LosesWhatAListOrAPodConfigReplaces) {
    OpenConfig open({hubWith("tolerations: [{key: sku, operator: Exists}]")});
    EXPECT_EQ(open.requirements().tolerations.size(), 1U);
    open.repair("tolerations-replaced");
    EXPECT_EQ(open.requirements().tolerations.size(), 3U);
    EXPECT_THAT(OpenConfig({hubWith("node_selector: {a: b}", "  extraPodConfig: {nodeSelector: {c: d}}")}).findings(),
                ElementsAre("warning selector-ignored 6"));
    EXPECT_THAT(OpenConfig({hubWith("node_selector: {spot: yes}")}).findings(), ElementsAre("error invalid 6"));
}

TEST(Spawner, TakesNoSettingOfTheWrongType) {
    for (const char* setting :
         {"node_selector: pool=large", "node_selector: [{pool: large}]", "extra_resource_limits: 1",
          "tolerations: [sku]", "tolerations: {key: sku}", "extra_pod_config: {nodeSelector: x}",
          "extra_container_config: {resources: {limits: 1}}"}) {
        EXPECT_THAT(OpenConfig({hubWith(setting)}).findings(), ElementsAre("error invalid 6")) << setting;
    }
    EXPECT_THAT(OpenConfig({hubWith("tolerations: [{operator: Exists, value: x}]")}).findings(),
                ElementsAre("error invalid 6"));
    for (const std::string options :
         {"[a]", "{size: 3}", "{size: {choices: [a]}}", "{size: {choice: {a: {}}}}", "{size: {choices: {a: 1}}}"}) {
        EXPECT_THAT(OpenConfig({hubWith("image: x", "    profile_options: " + options)}).findings(),
                    ElementsAre("error invalid 7"))
            << options;
    }
    EXPECT_THAT(OpenConfig({hubWith("image: x", "    kubespawner_override: {}")}).findings(),
                ElementsAre("warning invalid 7"));
}

TEST(Spawner, TakesFromTheBaseClassWhatTheChartLeavesUnset) {
    const OpenConfig open({hubWith("image: x"), "hub: {config: {Spawner: {cpu_guarantee: 2, mem_guarantee: 9G}}}"});
    EXPECT_EQ(open.requirements().requests.describe(), "cpu 2, memory 1Gi");
}

TEST(Nebari, NoticesAMisspelledSectionOrGroup) {
    const auto findingsWith = [](std::string_view old, std::string_view with) {
        return OpenConfig({caseText("incident-b.nebari-config.yaml", old, with)}).findings();
    };
    EXPECT_THAT(findingsWith("jupyterlab:", "jupyterLab:"), ElementsAre("error unknown-key 18"));
    EXPECT_THAT(findingsWith("profiles:", "profile:"), ElementsAre("error unknown-key 17"));
    EXPECT_THAT(findingsWith("provider: aws", "provider: AWS"), Contains("error invalid 3"));
    EXPECT_THAT(findingsWith("      min_nodes: 0", "      gpus: true"), Contains("error unknown-key 15"));
    EXPECT_THAT(findingsWith("general:", "core:"), Contains("warning invalid 9"));
    EXPECT_THAT(findingsWith("default: true", "users: [a]"), Contains("error invalid 19"));
    EXPECT_THAT(findingsWith("      min_nodes: 0", "      gpu: yes"), IsEmpty());
    EXPECT_THAT(findingsWith("      max_nodes: 50", "      max_nodes: 0\n      gpu: true"),
                ElementsAre("error invalid 16", "error group-at-max 35"));
}

TEST(OnACluster, RefusesAnEditThatSomethingElseWouldOverrule) {
    const ClusterModel model = twoGroups().analyse().model;
    const auto aiming = [&](const std::string& text) {
        const OpenConfig open({text});
        return errorOf(aimAt({open.config(), open.config().profiles[0]}, *model.group("big"), model));
    };
    EXPECT_THAT(aiming(hubWith("extra_pod_config: {nodeSelector: {a: b}}")),
                HasSubstr("extra_pod_config.nodeSelector would replace"));
    EXPECT_THAT(aiming(hubWith("node_affinity_required: [{matchExpressions: [{key: a, operator: Exists}]}]")),
                HasSubstr("affinity rules out"));
    EXPECT_THAT(
        aiming(hubWith("image: x",
                       "    profile_options: {o: {choices: {c: {kubespawner_override: {node_selector: {a: b}}}}}}")),
        HasSubstr("choice c has a selector"));

    OpenConfig open({hubWith("mem_guarantee: 2G\nextra_container_config: {resources: {requests: {memory: 1Gi}}}")});
    open.cluster = model;
    EXPECT_THAT(open.findings(), ElementsAre("warning invalid 6"));
    const Preflight preflight = open.check();
    const ResolvedCheck& check = preflight.profiles[0].usual();
    EXPECT_THAT(errorOf(sizeToFit(check.resolved, *check.pod, check.landingOn("user")->verdict, 2)),
                HasSubstr("extra_container_config.resources"));
}

TEST(ProfileGaps, PythonMakesEvenAMissUnknown) {
    OpenConfig open(
        {hubWith("mem_guarantee: 99G"), "hub:\n  extraConfig:\n    quiet: '# c.KubeSpawner.profile_list'\n"});
    open.cluster = twoGroups().analyse().model;
    EXPECT_EQ(open.check().profiles[0].fit, Fit::No);
    open.draft.setBytes(1, open.text(1) + "    hook: c.KubeSpawner.pre_spawn_hook = resize\n");
    EXPECT_EQ(open.check().profiles[0].fit, Fit::Unknown);
    EXPECT_THAT(open.findings(), ElementsAre("warning too-large 6", "note unknown 4"));
    EXPECT_EQ(open.finding("unknown").layer, 1U);
}

TEST(ProfileGaps, WithNoGroupsOnlyTheNamedTypesSizeIsJudged) {
    const auto on = [](std::string_view type, std::string_view more) {
        return OpenConfig({hubWith(
            fmt::format("{}\nnode_selector: {{node.kubernetes.io/instance-type: {}, eks.amazonaws.com/nodegroup: x}}",
                        more, type))});
    };
    EXPECT_THAT(on("m5.xlarge", "mem_guarantee: 20G").findings(), ElementsAre("error too-large 6"));
    EXPECT_THAT(on("m5.xlarge", "mem_guarantee: 14.5G").findings(), ElementsAre("note near-miss 6"));
    EXPECT_EQ(on("m5.xlarge", "mem_guarantee: 2G").check().profiles[0].fit, Fit::Unknown);
    EXPECT_THAT(on("m5.xlarge", "extra_resource_limits: {nvidia.com/gpu: 1}").findings(),
                ElementsAre("error too-large 6"));
    EXPECT_THAT(on("n1-standard-8", "extra_resource_limits: {nvidia.com/gpu: 1}").findings(), IsEmpty());
}

TEST(Nebari, MergesALabSelectorFrom2025) {
    const std::string profile =
        labProfile("extra_resource_limits: {nvidia.com/gpu: 1}, node_selector: {eks.amazonaws.com/nodegroup: gpu}");
    EXPECT_THAT(OpenConfig({nebariWith("2025.2.1", profile)}).findings(), ElementsAre("note autoscaler-template 9"));
    OpenConfig merged({nebariWith("2025.3.1", profile)});
    EXPECT_THAT(merged.finding("selector").message, HasSubstr("merged with dedicated=user"));
    merged.repair("selector");
    EXPECT_THAT(merged.findings(), IsEmpty());
    EXPECT_EQ(merged.check().profiles[0].usual().meantFor, "gpu");
    // The hub's image decides, where the config names one.
    EXPECT_EQ(OpenConfig({nebariWith("2025.3.1", profile) + "default_images: {jupyterhub: 'hub:2024.9.1'}"})
                  .check()
                  .profiles[0]
                  .fit,
              Fit::Yes);
}

TEST(Nebari, ToleratesOnlyTheUserGroupsTaints) {
    const std::string profile =
        labProfile("extra_resource_limits: {nvidia.com/gpu: 1}, node_selector: {dedicated: gpu}");
    EXPECT_THAT(OpenConfig({nebariWith("2025.10.1", profile)}).findings(), IsEmpty());
    OpenConfig open({nebariWith("2025.10.1", profile, "gpu: true, taints: ['sku=gpu:NoSchedule']")});
    open.repair("taint");
    EXPECT_THAT(open.findings(), ElementsAre("error gpu-plugin-blocked 8"));
    open.repair("gpu-plugin-blocked");
    EXPECT_THAT(open.findings(), IsEmpty());
    EXPECT_THAT(OpenConfig({nebariWith("2025.6.1", profile)}).findings(), ElementsAre("error gpu-plugin-blocked 8"));
}

TEST(Nebari, NeedsBothDaskPodsToFit) {
    OpenConfig open({nebariWith("2024.9.1", "{jupyterlab: [], dask_worker: {W: {worker_cores: 1, worker_cores_limit: "
                                            "1, worker_memory: 2G, worker_memory_limit: 2G, "
                                            "scheduler_memory: 12G}}}")});
    EXPECT_EQ(open.check().profiles[0].fit, Fit::No);
    EXPECT_THAT(open.finding("too-large").message, testing::StartsWith("For its scheduler: "));
    open.repair("too-large");
    EXPECT_THAT(open.findings(), IsEmpty());
}

TEST(Nebari, HasASchemaOfItsOwn) {
    const OpenConfig open(
        {nebariWith("2024.9.1", "{dask_worker: {}, jupyterlab: [{display_name: P, slug: p, kubespawner_override: "
                                "{cpu_limit: '1', mem_guarantee: 1073741824}}]}")});
    EXPECT_THAT(open.findings(), ElementsAre("error invalid 9", "error unknown-key 9", "error bad-quantity 9"));
    EXPECT_THAT(open.finding("invalid").message, HasSubstr("no description, cpu_guarantee and mem_limit"));
}

TEST(Nebari, FlagsWorkersThatRunOnAnotherGroup) {
    OpenConfig open({caseText("incident-a.qhub-config.yaml")});
    Cluster cluster;
    cluster.node("w1", "worker")
        .node("g1", "gpu")
        .add("{apiVersion: gateway.dask.org/v1alpha1, kind: DaskCluster, metadata: {name: c1, namespace: dev},"
             " spec: {options: {profile: GPU Worker / 4 cores}}, status: {phase: Running}}");
    for (const auto& [name, node] : {std::pair("a", "w1"), {"b", "w1"}, {"c", "g1"}}) {
        cluster.running(name, node, "{}",
                        "{metadata: {namespace: dev, labels: {gateway.dask.org/cluster: c1, "
                        "app.kubernetes.io/component: dask-worker}}}");
    }
    open.cluster = cluster.analyse().model;
    EXPECT_THAT(open.finding("misplaced-workers").message, HasSubstr("dev/c1 has 2 running workers on group worker"));
}

TEST(OnACluster, CountsWasteAndCostAndSizesToFit) {
    OpenConfig open({hubWith("cpu_guarantee: 1.5\nmem_guarantee: 8400M\nmem_limit: 8400M\nnode_selector: "
                             "{eks.amazonaws.com/nodegroup: user}")});
    open.cluster = twoGroups().analyse().model;
    EXPECT_THAT(open.finding("near-miss").message, HasSubstr("holds 1, and is 416Mi of memory short of holding 2"));
    const Preflight preflight = open.check();
    const ResolvedCheck& check = preflight.profiles[0].usual();
    const Landing& landing = *check.landingOn("user");
    EXPECT_EQ(landing.unused.describe(), "cpu 2500m, memory 7984Mi");
    EXPECT_DOUBLE_EQ(landing.usdPerHour().value(), 0.192 * 8400 / 16384);

    open.apply(sizeToFit(check.resolved, *check.pod, landing.verdict, 4));
    EXPECT_EQ(
        open.text(),
        hubWith(
            "cpu_guarantee: 1\nmem_guarantee: 4G\nmem_limit: 4G\nnode_selector: {eks.amazonaws.com/nodegroup: user}"));
    EXPECT_DOUBLE_EQ(open.check().profiles[0].usual().landingOn("user")->usdPerHour().value(), 0.048);
    EXPECT_THAT(errorOf(sizeToFit(check.resolved, *check.pod, landing.verdict, 111)), HasSubstr("room for 110 pods"));
}

TEST(OnACluster, AimsAProfileAtAGroup) {
    OpenConfig open({hubWith("mem_guarantee: 2G", "  nodeSelector: {only-on: user}\n")});
    open.cluster = twoGroups().analyse().model;
    open.apply(aimAt({open.config(), open.config().profiles[0]}, *open.cluster->group("big"), *open.cluster));
    EXPECT_THAT(open.text(), AllOf(HasSubstr("only-on: null"), HasSubstr("eks.amazonaws.com/nodegroup: big"),
                                   HasSubstr("key: team")));
    EXPECT_THAT(open.findings(), IsEmpty());
    EXPECT_EQ(open.check().profiles[0].usual().meantFor, "big");
}

TEST(OnACluster, TellsProfilesApartByTheirLimits) {
    OpenConfig open({hubWith("mem_limit: 2G", "  - {display_name: Q, kubespawner_override: {mem_limit: 8G}}\n")});
    open.cluster = twoGroups()
                       .add("{apiVersion: v1, kind: LimitRange, metadata: {name: l, namespace: default}, "
                            "spec: {limits: [{type: Container, max: {memory: 4Gi}}]}}")
                       .analyse()
                       .model;
    const Preflight preflight = open.check();
    EXPECT_EQ(preflight.profiles[0].fit, Fit::Yes);
    EXPECT_EQ(preflight.profiles[1].fit, Fit::No);
}

TEST(OnACluster, AFullGroupIsNoFaultOfTheProfile) {
    OpenConfig open({hubWith("mem_guarantee: 6G")});
    open.cluster =
        Cluster().node("u1", "user").scaled("user", 1, 1).running("hog", "u1", "{memory: 14Gi}").analyse().model;
    EXPECT_THAT(open.findings(), ElementsAre("warning group-at-max 4"));
    EXPECT_EQ(open.check().profiles[0].fit, Fit::Yes);
}

} // namespace
} // namespace headroom::test
