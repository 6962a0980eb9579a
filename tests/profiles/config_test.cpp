#include "profiles/deployed.h"
#include "profiles/drift.h"
#include "profiles/fields.h"
#include "profiles/group_fields.h"
#include "profiles/releases.h"
#include "support/cluster.h"
#include "support/expect.h"
#include "support/profiles.h"

#include <filesystem>

namespace headroom::test {
namespace {

namespace fs = std::filesystem;

constexpr auto twoProfiles = R"(singleuser:
  profileList:
  - display_name: Small
    slug: small
    default: true
    kubespawner_override: &small
      mem_guarantee: 1G  # enough
  - display_name: Twin
    kubespawner_override: *small
)";

constexpr auto bareNebari = "provider: aws\nnebari_version: 2025.6.1\namazon_web_services:\n  region: us-east-1\n";

Strings namesIn(const HubConfig& config, ProfileKind kind = ProfileKind::JupyterLab) {
    Strings names;
    for (const Profile& each : config.profiles) {
        if (each.kind == kind && !each.isBuiltIn) {
            names.push_back(each.name);
        }
    }
    return names;
}

Subject subjectIn(const OpenConfig& open, std::size_t position = 0) {
    return {open.config(), open.config().profiles.at(position)};
}

TEST(PublicConfigs, ListTheirProfilesAndSaveUnchanged) {
    const std::string folder = sharedPath("profiles/");
    if (folder.empty()) {
        GTEST_SKIP() << "The public config files are not beside this checkout.";
    }
    const Json expected = parseJson(contentsOf(folder + "expected.json"), "").value();
    const Json detail = parseJson(contentsOf(folder + "expected-detail.json"), "").value();
    Strings errors;
    for (const auto& [file, names] : entriesOf(expected)) {
        const std::string bytes = contentsOf(folder + file);
        OpenConfig open({bytes});
        EXPECT_EQ(namesIn(open.config()), stringsOf(names)) << file;
        EXPECT_EQ(namesIn(open.config(), ProfileKind::DaskWorker), stringsOf(at(detail, "files", file, "daskProfiles")))
            << file;
        for (const std::string& finding : open.findings()) {
            finding.starts_with("error") ? errors.push_back(file + " " + finding) : void();
        }
        // A change and its reverse go through the same writing as any other save.
        for (const std::string& text : {bytes + "# more\n", bytes}) {
            open.draft.setBytes(0, text);
            EXPECT_EQ(errorOf(open.draft.save()), "no error");
        }
        EXPECT_EQ(contentsOf(open.draft.paths()[0]), bytes) << file;
    }
    // That profile requests a MIG slice and sets no limit for it, which the API server does refuse.
    EXPECT_THAT(errors, ElementsAre("z2jh/ai-on-eks-gpu-karpenter.yaml error request-above-limit 143"));
}

TEST(Layers, MergeMapsAndReplaceLists) {
    const OpenConfig open(
        {"a:\n  jupyterhub:\n    singleuser:\n      nodeSelector: {x: '1', z: '2'}\n      profileList: [{display_name: "
         "Old}]\n",
         "a:\n  jupyterhub:\n    singleuser:\n      profileList: [{display_name: 'GPU: 1x T4 / 16 GB'}]\n",
         "a:\n  jupyterhub:\n    singleuser:\n      nodeSelector: {x: null, w: '3'}\n"});
    ASSERT_THAT(namesIn(open.config()), ElementsAre("GPU: 1x T4 / 16 GB"));
    EXPECT_EQ(open.config().profiles[0].place.layer, 1U);
    EXPECT_EQ(open.config().profiles[0].slug(), "gpu-1x-t4-16-gb");
    EXPECT_THAT(describeLabels(open.requirements().nodeSelector), ElementsAre("w=3", "z=2"));
}

TEST(Layers, TakeAShorterPrefixOnlyFromASubchartsDefaults) {
    const std::string base = "jupyterhub: {singleuser: {memory: {guarantee: 2G}}}";
    const std::string hub = "outer: {jupyterhub: {singleuser: {profileList: [{display_name: A}]}}}";
    EXPECT_EQ(OpenConfig({base, hub}).requirements().requests.describe(), "memory 2Gi");
    const OpenConfig late({hub, base});
    EXPECT_EQ(late.requirements().requests.describe(), "memory 1Gi");
    EXPECT_THAT(late.config().notes, ElementsAre(HasSubstr("layer1.yaml has nothing under outer.jupyterhub")));
}

TEST(Layers, MergeAMapOfProfiles) {
    OpenConfig open({"singleuser: {profileList: {b: {display_name: B, profile_options: {o: {choices: {z: {}}}}},"
                     " a: {display_name: A}}}",
                     "singleuser: {profileList: {b: {profile_options: {o: {choices: {x: {}}}}}}}"});
    const auto choicesOf = [&](std::size_t position) {
        Strings keys;
        std::ranges::transform(open.config().profiles.at(position).options.at(0).choices, std::back_inserter(keys),
                               &Choice::key);
        return keys;
    };
    EXPECT_THAT(choicesOf(1), ElementsAre("z", "x"));
    EXPECT_THAT(open.apply(removal(subjectIn(open, 1))), ElementsAre(HasSubstr("layer0.yaml sets")));
    EXPECT_THAT(open.apply(moveBy(subjectIn(open), 1)), ElementsAre(HasSubstr("sorts by its keys")));
    open.apply(duplicate(subjectIn(open, 1)));
    EXPECT_THAT(choicesOf(2), ElementsAre("x", "z"));
    open.apply(removal(subjectIn(open)));
    EXPECT_THAT(namesIn(open.config()), ElementsAre("B", "B (copy)"));
}

TEST(Layers, DeleteWithANullOnlyWhatAChartHolds) {
    const std::string base = "jupyterhub: {singleuser: {profileList: {a: {display_name: A}, b: {display_name: B,"
                             " profile_options: {o: {choices: {x: {}, z: {}}}}}}}}";
    const std::string nulls =
        "jupyterhub: {singleuser: {profileList: {a: null, b: {profile_options: {o: {choices: {x: null}}}}}}}";
    const Scratch chart;
    chart.write("Chart.yaml", "name: wrapper");
    const HubConfig config = HubConfig::read({{chart.path("values.yaml"), base}, {"prod.yaml", nulls}}).value();
    ASSERT_THAT(namesIn(config), ElementsAre("B"));
    EXPECT_EQ(config.profiles[0].options.at(0).choices.size(), 1U);

    OpenConfig files({base, nulls});
    files.draft.setHints({.hasAllLayers = true});
    EXPECT_THAT(files.finding("invalid").message, HasSubstr("Profile a is null"));
}

TEST(Layers, TakeFromTheDeployedValuesOnlyWhatTheyMayLack) {
    OpenConfig open({twoProfiles});
    HubHints hints{.deployedValues = Json::parse(R"({"singleuser": {"nodeSelector": {"a": "b"}},
        "hub": {"config": {"KubeSpawner": {"profile_list": [{"display_name": "Old"}]}}}})")};
    open.draft.setHints(hints);
    EXPECT_THAT(namesIn(open.config()), ElementsAre("Small", "Twin"));
    EXPECT_THAT(describeLabels(open.requirements().nodeSelector), ElementsAre("a=b"));
    hints.hasAllLayers = true;
    open.draft.setHints(hints);
    EXPECT_THAT(open.requirements().nodeSelector, IsEmpty());
}

TEST(Configs, ThatHoldNoProfilesAreDeclined) {
    for (const auto& [text, cause] : {std::pair("cluster: {}\nproject_name: x", "Infrastructure Core"),
                                      {"apiVersion: v1\nkind: Pod", "Kubernetes object"},
                                      {"- 1", "not a map"},
                                      {"singleuser: {profileList: 3}", "profileList is not a list"}}) {
        EXPECT_THAT(errorOf(OpenConfig({text}).draft.config()), HasSubstr(cause));
    }
}

TEST(Saving, KeepsTheModeAndTheLink) {
    const Scratch scratch;
    const std::string real = scratch.write("real.yaml", twoProfiles);
    fs::permissions(real, fs::perms(0640));
    fs::create_symlink("real.yaml", scratch.path("link.yaml"));
    ConfigDraft draft = ConfigDraft::open({scratch.path("link.yaml")}).value();
    draft.setBytes(0, "singleuser: {}\n");
    ASSERT_EQ(errorOf(draft.save()), "no error");
    EXPECT_TRUE(fs::is_symlink(scratch.path("link.yaml")));
    EXPECT_EQ(fs::status(real).permissions(), fs::perms(0640));
    EXPECT_EQ(contentsOf(real), "singleuser: {}\n");
    EXPECT_FALSE(draft.isModified());
}

TEST(Saving, WritesNoLayerWhereOneHasChangedOnDiskOrIsBroken) {
    OpenConfig open({"a: 1\n", "b: 1\n"});
    open.draft.setBytes(0, "a: 2\n");
    open.draft.setBytes(1, "b: [\n");
    EXPECT_THAT(errorOf(open.draft.save()), HasSubstr("not valid YAML"));
    open.draft.setBytes(1, "b: 2\n");
    open.scratch.write("layer1.yaml", "b: 3\n");
    EXPECT_THAT(errorOf(open.draft.save()), HasSubstr("layer1.yaml: it has changed on disk"));
    EXPECT_EQ(contentsOf(open.draft.paths()[0]) + contentsOf(open.draft.paths()[1]), "a: 1\nb: 3\n");
    EXPECT_EQ(open.text(1), "b: 2\n");
}

TEST(Editing, NamesThoseWhoShareAValue) {
    const OpenConfig open({twoProfiles});
    EXPECT_THAT(open.draft.sharingOf(setField(subjectIn(open, 1), FormField::MemoryRequest, "2G").value())->users,
                ElementsAre("Small"));
    EXPECT_FALSE(open.draft.sharingOf(setField(subjectIn(open, 1), FormField::Name, "Other").value())->needsChoice());
    EXPECT_TRUE(open.draft.sharingOf(removal(subjectIn(open)))->refusal);
}

TEST(Editing, TakesKeysWhoseNamesHoldDots) {
    OpenConfig open({"singleuser:\n  profileList:\n  - display_name: A\n"});
    EXPECT_THAT(
        open.apply(assign(subjectIn(open), {"node_selector.eks.amazonaws.com/spot=true",
                                            "extra_resource_limits.nvidia.com/gpu=1", "description=12"})),
        ElementsAre("+    kubespawner_override:", "+      node_selector:", "+        eks.amazonaws.com/spot: \"true\"",
                    "+      extra_resource_limits:", "+        nvidia.com/gpu: 1", "+    description: \"12\""));
    EXPECT_THAT(open.apply(assign(subjectIn(open), {"extra_resource_limits.nvidia.com/gpu="})),
                ElementsAre("-      extra_resource_limits:", "-        nvidia.com/gpu: 1"));
    EXPECT_THAT(errorOf(assign(subjectIn(open), {"mem_limit=4Gi"})), HasSubstr("Gi is an error"));
    EXPECT_THAT(errorOf(assign(subjectIn(open), {"memLimit=4G"})), HasSubstr("Write mem_limit."));
}

TEST(Editing, ReadsAllKeysAgainstTheProfileAsItWas) {
    const auto settingsAfter = [](const Strings& assignments) {
        OpenConfig open({"singleuser: {profileList: [{display_name: A, kubespawner_override: "
                         "{node_selector: {a: x}, args: [p, q, r]}}]}"});
        open.apply(assign(subjectIn(open), assignments));
        return printJson(open.config().profiles[0].body["kubespawner_override"]);
    };
    EXPECT_EQ(settingsAfter({"node_selector.b=z", "node_selector.a=", "args.0=", "args.1="}),
              R"({"args":["r"],"node_selector":{"b":"z"}})");
    EXPECT_EQ(settingsAfter({"node_selector=", "node_selector.b=z", "args.0=", "args.2=s"}),
              R"({"args":["q","s"],"node_selector":{"b":"z"}})");
    EXPECT_EQ(settingsAfter({"node_selector.a=", "args.0=", "args=[s, t]"}), R"({"args":["s","t"]})");
    EXPECT_EQ(settingsAfter({"args.0=", "args.2=", "args.1="}), R"({"node_selector":{"a":"x"}})");

    const OpenConfig nebari({bareNebari});
    EXPECT_THAT(errorOf(assign(subjectIn(nebari, 3), {"display_name="})), HasSubstr("needs a name"));
}

TEST(Editing, AddsCopiesMovesAndDeletesProfiles) {
    OpenConfig open({twoProfiles});
    open.apply(duplicate(subjectIn(open)));
    EXPECT_EQ(
        open.config().profiles[1].body,
        Json::parse(
            R"json({"display_name": "Small (copy)", "slug": "small-copy", "kubespawner_override": {"mem_guarantee": "1G"}})json"));
    open.apply(addProfile(open.config(), ProfileKind::JupyterLab, 0));
    open.apply(moveBy(subjectIn(open, 3), -1));
    open.apply(removal(subjectIn(open, 1)));
    EXPECT_THAT(namesIn(open.config()), ElementsAre("Small", "New profile", "Twin"));
    EXPECT_THAT(open.apply(setDefault(subjectIn(open, 2), true)),
                ElementsAre("-    default: true", "+    default: true"));
    EXPECT_TRUE(open.config().profiles[2].isDefault);
    EXPECT_THAT(moveBy(subjectIn(open), -1).edits, IsEmpty());

    const std::string withoutChoices = open.text();
    open.apply(addChoice(subjectIn(open, 1)));
    const Profile& profile = open.config().profiles[1];
    open.apply(removal({open.config(), profile, &profile.options.at(0).choices.at(0)}));
    EXPECT_EQ(open.text(), withoutChoices);
}

TEST(Editing, WritesOutNebarisDefaultsBeforeChangingOne) {
    OpenConfig open({bareNebari});
    EXPECT_THAT(namesIn(open.config()), IsEmpty());
    open.apply(setField(subjectIn(open, 3), FormField::Threads, "8"));
    EXPECT_THAT(namesIn(open.config(), ProfileKind::DaskWorker), ElementsAre("Small Worker", "Medium Worker"));
    EXPECT_EQ(open.config().profiles[3].body["worker_threads"], 8);
    EXPECT_TRUE(open.config().profiles[0].isBuiltIn);

    open.apply(appendGroup(open.config(), "big", "user"));
    EXPECT_THAT(open.config().nebari->groupNames, ElementsAre("general", "user", "worker", "big"));
    EXPECT_THAT(open.apply(setGroupField(open.config(), "big", GroupField::TaintList, "sku=gpu:NoSchedule")),
                ElementsAre("+      taints:", "+        - sku=gpu:NoSchedule"));
    EXPECT_THAT(open.apply(setGroupField(open.config(), "big", GroupField::Max, "0")),
                ElementsAre(HasSubstr("max_nodes cannot be")));
    open.apply(setGroupField(open.config(), "big", GroupField::Min, "3"));
    EXPECT_THAT(open.repair("invalid"), ElementsAre("-      max_nodes: 1", "+      max_nodes: 3"));
}

TEST(Editing, RefusesAGroupThatWouldDisplaceAnAzurePool) {
    const OpenConfig open({"provider: azure\nnebari_version: 2025.6.1\nazure: {region: x}\n"});
    EXPECT_THAT(errorOf(appendGroup(open.config(), "gpu", "user")), HasSubstr("sorts after worker"));
    EXPECT_EQ(errorOf(appendGroup(open.config(), "xgpu", "user")), "no error");
}

TEST(Drift, ComparesByMeaning) {
    const auto configOf = [](const char* profiles) {
        return HubConfig::read({{"f", std::string(bareNebari) + "profiles: " + profiles}}).value();
    };
    const HubConfig file = configOf("{jupyterlab: [{display_name: A, kubespawner_override: {cpu_limit: 2, mem_limit: "
                                    "8G, environment: {T: secret}}}, {display_name: B}],"
                                    " dask_worker: {}}");
    const HubConfig live = configOf(
        "{jupyterlab: [{display_name: A, access: all, default: false, users: null,"
        " kubespawner_override: {mem_limit: 4G, cpu_limit: 2.0, environment: {T: other}}}], dask_worker: {W: {}}}");
    Strings found;
    std::ranges::transform(findDrift(file, live), std::back_inserter(found),
                           [](const Drift& each) { return each.profile + ": " + each.describe(); });
    EXPECT_THAT(found,
                ElementsAre("A: kubespawner_override.mem_limit is 8G in the file, and 4G in the cluster.",
                            "B: It is in the file, and not deployed.", "W: It is deployed, and not in the file."));
}

TEST(Drift, HidesVariablesAndNoOtherKeyOfThatName) {
    const auto profileWith = [](const std::string& value) {
        const Json settings{
            {"node_selector", {{"env", "prod"}}},
            {"extra_labels", {{"environment", {{"INDENTED_WRONGLY", value}}}}},
            {"environment", {{"display_name", value}}},
            {"init_containers", Json::array({{{"env", Json::array({{{"name", "T"}, {"value", value}}})}}})}};
        Json profile;
        profile["profile_options"]["environment"]["choices"]["env"]["kubespawner_override"] = settings;
        return profile;
    };
    EXPECT_EQ(withoutEnvironment(profileWith("secret")), profileWith("(hidden)"));
}

TEST(Deploying, NamesTheToolOfEachKindOfFile) {
    const auto command = [](const char* text, const std::optional<HubRelease>& hub = {}) {
        return join(deployCommand(HubConfig::read({{"f.yaml", text}}).value(), hub).words, " ");
    };
    EXPECT_EQ(command(bareNebari), "nebari deploy --config f.yaml");
    EXPECT_EQ(command("qhub_version: 0.4.3"), "qhub deploy --config f.yaml");
    EXPECT_EQ(command(twoProfiles, HubRelease{"jh", "hub", "main", {4, 2, 0}}),
              "helm upgrade main jupyterhub/jupyterhub --namespace jh --version 4.2.0 --values f.yaml");
    for (const std::string version : {"4.0.0-beta.4", "4.2.1-0.dev.git.7086.hd53454d1"}) {
        Cluster cluster;
        cluster.add("{apiVersion: apps/v1, kind: Deployment, metadata: {name: hub, namespace: jh, labels: {component: "
                    "hub, chart: jupyterhub-" +
                    version + "}}, spec: {template: {spec: {containers: [{name: hub}]}}}}");
        EXPECT_THAT(command(twoProfiles, soleHubRelease(*cluster.snapshot(), "")),
                    HasSubstr("--version " + version + " "));
    }
    EXPECT_EQ(command("jupyterhub: {singleuser: {}}"),
              "helm upgrade RELEASE CHART --namespace NAMESPACE --version VERSION --values f.yaml");
}

} // namespace
} // namespace headroom::test
