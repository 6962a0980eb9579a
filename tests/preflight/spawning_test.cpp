#include "profiles/hooks.h"
#include "support/expect.h"
#include "support/profiles.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

/// Chart 4 values whose one profile, on line 3, has these settings.
std::string overriding(std::string_view settings, std::string_view more = "") {
    return fmt::format("hub: {{image: {{tag: 4.2.0}}}}\nsingleuser:\n  profileList: [{{display_name: P, "
                       "kubespawner_override: {{{}}}{}}}]\n",
                       settings, more);
}

const GroupTemplate smallGroup{.name = "small",
                               .provider = Provider::Eks,
                               .source = "f",
                               .instanceTypes = {"r5.xlarge"},
                               .labels = {{"pool", "small"}},
                               .max = 9};

Fit fitOn(const Strings& layers, const GroupTemplate& group = smallGroup) {
    OpenConfig open(layers);
    open.groups = {group};
    return open.check().profiles.at(0).fit;
}

Strings settingsTouchedBy(const std::string& python) {
    Strings settings;
    std::ranges::transform(findHooks({{"hub", {{"extraConfig", {{"a", python}}}}}}), std::back_inserter(settings),
                           &Hook::setting);
    return settings;
}

TEST(Spawning, FailsOnWhatKubeSpawnerOrTheApiServerRefuses) {
    for (const char* settings :
         {"image: 3.11",
          "image: null",
          "uid: '1000'",
          "start_timeout: 1.5",
          "privileged: 'true'",
          "made_up: {a: 1}",
          "lifecycle_hooks: {postStart: {command: [ls]}}",
          "args: [1]",
          "storage_capacity: 10",
          "node_selector: null",
          "tolerations: null",
          "environment: [A]",
          "environment: {A: true}",
          "environment: {A: {valu: b}}",
          "environment: {A: '${HOME}'}",
          "extra_labels: {a: 1}",
          "extra_labels: {a: b c}",
          "image_pull_policy: always",
          "lifecycle_hooks: {postStrat: {}}",
          "container_security_context: {run_as_user: 0}",
          "pod_security_context: {fsGroup: '100'}",
          "tolerations: [{key: a, effect: NO_SCHEDULE}]",
          "tolerations: [{key: a, value: true}]",
          "tolerations: [{value: a}]",
          "tolerations: [{key: a, tolerationSeconds: 1}]",
          "extra_containers: [{name: a}]",
          "extra_containers: [{name: A_b, image: i}]",
          "extra_containers: [{name: notebook, image: i}]",
          "init_containers: [{name: a, image: i, command: ls}]",
          "init_containers: [{name: a, image: i, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]",
          "node_affinity_required: [{key: a}]",
          "node_affinity_required: [{matchExpressions: [{key: a, operator: In}]}]",
          "node_affinity_preferred: [{preference: {}}]",
          "extra_resource_limits: {gpu: 1}",
          "privileged: true",
          "volume_mounts: [{name: data, mountPath: /d}]",
          "volumes: [{name: data, emptyDir: {}}]"}) {
        EXPECT_EQ(fitOn({overriding(settings)}), Fit::No) << settings;
    }
    for (const char* more : {", profile_options: null", ", slug: 1",
                             ", profile_options: {o: {choices: {c: {kubespawner_override: null}}}}",
                             ", profile_options: {o: {choices: {c: {kubespawner_override: {environment: {A: 1}}}}}}"}) {
        EXPECT_EQ(fitOn({overriding("", more)}), Fit::No) << more;
    }
}

TEST(Spawning, TakesWhatTheyTake) {
    for (const char* settings :
         {"uid: null, cmd: sh, args: --debug, working_dir: null",
          "environment: {A: '{username}', B: '${{HOME}}', C: null}",
          "environment: {D: {value_from: {fieldRef: {fieldPath: metadata.name}}}}",
          "extra_labels: {user: '{username}'}", "extra_pod_config: {host_ipc: false, dns_policy: Default}",
          "extra_container_config: {tty: true}", "tolerations: {a: {operator: Exists}}",
          "privileged: true, allow_privilege_escalation: true",
          "volumes: {d: {name: data, empty_dir: {}}}, volume_mounts: [{name: data, mount_path: /d}]"}) {
        EXPECT_EQ(fitOn({overriding(settings)}), Fit::Yes) << settings;
    }
    EXPECT_EQ(fitOn({overriding("tolerations: {a: {operator: Exists}}"), "hub: {image: {tag: 3.3.8}}"}), Fit::No);
}

TEST(Spawning, DropsAnUnknownKeyThatOnlyTheApiServerSees) {
    OpenConfig open({overriding("extra_containers: [{name: a, image: i, resources: {request: {memory: 9Gi}}}]")});
    EXPECT_THAT(open.findings(), ElementsAre("warning unknown-key 3"));
    EXPECT_EQ(open.requirements().requests.describe(), "memory 1Gi");
    open.repair("unknown-key");
    EXPECT_EQ(open.requirements().requests.describe(), "memory 10Gi");
}

TEST(Spawning, ADaskProfileMustGetItsGroup) {
    for (const std::string more : {"node_selector: {a: b}", "worker_extra_pod_config: {node_selector: {a: b}}",
                                   "extra_pod_config: {nodeSelector: {a: b}}"}) {
        const OpenConfig open({"provider: aws\nnebari_version: 2024.9.1\nprofiles: {dask_worker: {W: {worker_cores: 1, "
                               "worker_cores_limit: 1, worker_memory: 2G, worker_memory_limit: 2G, " +
                               more + "}}}"});
        EXPECT_THAT(open.findings(), ElementsAre("error selector-ignored 3")) << more;
    }
}

TEST(OneServer, IsJudgedWhereNoProfileIsListed) {
    EXPECT_EQ(fitOn({"singleuser: {memory: {guarantee: 4G}}"}), Fit::Yes);
    EXPECT_EQ(fitOn({"singleuser: {extraTolerations: [{key: a, efect: NoSchedule}]}"}), Fit::No);
    OpenConfig large({"singleuser:\n  memory:\n    guarantee: 60G\n"});
    large.groups = {smallGroup};
    EXPECT_THAT(large.findings(), ElementsAre("error too-large 3"));
    EXPECT_FALSE(large.finding("too-large").repair);
    EXPECT_THAT(OpenConfig({"singleuser:\n  extraEnv:\n    A: 4\n"}).repair("invalid"),
                ElementsAre("-    A: 4", "+    A: \"4\""));
    for (const std::string text : {"12.10", "yes", "010"}) {
        EXPECT_THAT(OpenConfig({"singleuser:\n  nodeSelector:\n    a: " + text + "\n"}).repair("invalid"),
                    ElementsAre("-    a: " + text, "+    a: \"" + text + "\""));
    }
    EXPECT_THAT(OpenConfig({"other: 1"}).check().profiles, IsEmpty());
}

TEST(UnlistedChoice, IsOneMoreCombination) {
    const auto fitWith = [](std::string_view settings) {
        return fitOn({overriding("", fmt::format(", profile_options: {{o: {{choices: {{c: {{}}}}, unlisted_choice: "
                                                 "{{enabled: true, kubespawner_override: {{{}}}}}}}}}",
                                                 settings))});
    };
    EXPECT_EQ(fitWith("image: '{value}', environment: {I: '{value}'}"), Fit::Yes);
    EXPECT_EQ(fitWith("image: '{value}', mem_guarantee: 60G"), Fit::No);
    EXPECT_EQ(fitWith("cpu_limit: '{value}'"), Fit::No);
    EXPECT_EQ(fitWith("mem_guarantee: '{value}G'"), Fit::Unknown);
}

TEST(HubPython, CountsWhereItMayChangePlacement) {
    for (const auto& [python, setting] : std::vector<std::pair<std::string, std::string>>{
             {"c.KubeSpawner.update({\n 'mem_guarantee': '60G'})", "mem_guarantee"},
             {"x = 1; s.cpu_limit += 1", "cpu_limit"},
             {"c.KubeSpawner.mem_guarantee='64G'", "mem_guarantee"},
             {"spawner.cpu_limit=8", "cpu_limit"},
             {"spawner.mem_limit <<= 1", "mem_limit"},
             {"del c.KubeSpawner.mem_limit", "mem_limit"},
             {"more = V1Container(name = 'a', resources = big)", "resources"},
             {"c.KubeSpawner.profile_list[:] = load()", "profile_list"},
             {"def f(s):\n  s.node_selector['a'] = 'b'", "node_selector"},
             {"def f(s, pod):\n  pod.spec.containers[0].resources.limits = {}", "resources"},
             {"c.KubeSpawner.profile_list = load()", "profile_list"},
             {"c.KubeSpawner.profile_list = c.KubeSpawner.profile_list + more", "profile_list"},
             {"c.KubeSpawner.extra_containers = get_config('custom.x')", "extra_containers"},
             {"c.KubeSpawner.update(get_config('custom.x'))", ""},
             {"from site import resize\nc.Spawner.pre_spawn_hook = resize", ""},
             {"import site\ndef f(spawner):\n  site.resize(spawner)", ""},
             {"from site import Big as Base, Spawner\nclass Own(Spawner): pass", ""},
             {"s = c.KubeSpawner\ns.update(more)", ""},
             {"def f(spawner):\n  setattr(spawner, key, value)", ""},
             {"c.JupyterHub.spawner_class = 'site.Own'", ""}}) {
        EXPECT_THAT(settingsTouchedBy(python), ElementsAre(setting)) << python;
        EXPECT_THAT(settingsTouchedBy(Hook{.setting = setting}.standIn()), ElementsAre(setting));
    }
}

TEST(HubPython, IsNoDoubtWhereItTouchesNothingJudged) {
    for (const char* python :
         {"x = 1  # c.KubeSpawner.mem_limit = 2", "\"\"\"Sets the\nmem_limit = 2\"\"\"",
          "c.KubeSpawner.update({'default_url': '/lab'})", "big = s.cpu_limit>=8 or s.cpu_limit==0",
          "def f(spawner, state):\n  spawner.environment['M'] = str(spawner.mem_limit)\nc.Spawner.auth_state_hook = f",
          "from kubespawner import KubeSpawner\nclass Own(KubeSpawner): pass\nc.JupyterHub.spawner_class = Own",
          "def f(s, pod):\n  pod.spec.init_containers.append({'image': 'a'})\nc.KubeSpawner.modify_pod_hook = f",
          "c.KubeSpawner.profile_list = partial(only_allowed,\n  c.KubeSpawner.profile_list)"}) {
        EXPECT_THAT(settingsTouchedBy(python), IsEmpty()) << python;
    }
}

TEST(WrapperChart, GivesNoYesUntilItsOwnValuesAreOpen) {
    const std::string fits = "jupyterhub: {singleuser: {memory: {guarantee: 4G}}}";
    EXPECT_EQ(fitOn({fits}), Fit::Unknown);
    EXPECT_EQ(fitOn({"jupyterhub: {singleuser: {memory: {guarantee: 60G}}}"}), Fit::No);
    GroupTemplate tainted = smallGroup;
    tainted.taints = {{"team", "geo", Effect::NoSchedule}};
    EXPECT_EQ(fitOn({fits}, tainted), Fit::Unknown);

    const Scratch chart;
    chart.write("Chart.yaml", "name: wrapper");
    EXPECT_FALSE(
        HubConfig::read({{chart.path("values.yaml"), "jupyterhub: {}"}, {"prod.yaml", fits}})->hubs[0].mayLackLayers);
}

TEST(WrapperChart, MayGuaranteeLessThanTheLimit) {
    EXPECT_EQ(fitOn({"jupyterhub: {singleuser: {cpu: {limit: 16}}}"}), Fit::Unknown);
    EXPECT_EQ(fitOn({"jupyterhub: {singleuser: {cpu: {guarantee: 16}}}"}), Fit::No);
    EXPECT_EQ(fitOn({"jupyterhub: {singleuser: {cpu: {limit: 16}, memory: {guarantee: 60G}}}"}), Fit::No);
    EXPECT_EQ(fitOn({"singleuser: {cpu: {limit: 16}}"}), Fit::No);
}

TEST(SharedProfiles, AreJudgedForEachHubThatPlacesThemDifferently) {
    const auto fitsWith = [](const std::string& more) {
        OpenConfig open({"a: {singleuser: {profileList: &list [{display_name: P}]}}\n"
                         "b: {singleuser: {profileList: *list, " +
                         more + "}}"});
        open.groups = {smallGroup};
        open.draft.setHints({.hasAllLayers = true});
        std::vector<Fit> fits;
        std::ranges::transform(open.check().profiles, std::back_inserter(fits), &ProfileCheck::fit);
        return fits;
    };
    EXPECT_THAT(fitsWith("defaultUrl: /lab"), ElementsAre(Fit::Yes));
    EXPECT_THAT(fitsWith("nodeSelector: {pool: none}"), ElementsAre(Fit::Yes, Fit::No));
}

TEST(Estimates, DecideOutsideTheMarginOfTheirPlatform) {
    // The estimate is 30464Mi and 3920m.
    EXPECT_EQ(fitOn({overriding("mem_guarantee: 29900M")}), Fit::Yes);
    EXPECT_EQ(fitOn({overriding("mem_guarantee: 30100M")}), Fit::Unknown);
    EXPECT_EQ(fitOn({overriding("mem_guarantee: 31000M")}), Fit::No);
    OpenConfig crowded({overriding("cpu_guarantee: 3.85")});
    crowded.groups = {smallGroup};
    EXPECT_THAT(crowded.finding("near-miss").message, HasSubstr("leaves DaemonSets too little"));
    crowded.repair("near-miss");
    EXPECT_EQ(crowded.check().profiles[0].fit, Fit::Yes);
}

TEST(PrintedPlans, DoNotShowTheGroupsThatStay) {
    GroupTemplate added = smallGroup;
    added.mayHaveSiblings = true;
    EXPECT_EQ(fitOn({overriding("node_selector: {pool: other}")}, added), Fit::Unknown);
    EXPECT_EQ(fitOn({overriding("mem_guarantee: 60G")}, added), Fit::Unknown);
    EXPECT_EQ(fitOn({overriding("mem_guarantee: 60G, node_selector: {pool: small}")}, added), Fit::No);
}

} // namespace
} // namespace headroom::test
