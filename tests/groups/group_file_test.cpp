#include "groups/declared/group_file.h"
#include "present/wording.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <QDir>
#include <QDirIterator>

#include <fmt/format.h>

namespace headroom::test {
namespace {

Result<GroupTemplates> read(std::string_view text, const std::string& name = "config.yaml") {
    return readGroupFile(Scratch().write(name, text));
}

/// "name types min-max [labels] [taints]" for each group.
Strings linesOf(std::string_view text) {
    Strings lines;
    for (const GroupTemplate& group : read(text).value_or(GroupTemplates())) {
        Strings taints;
        std::ranges::transform(group.taints, std::back_inserter(taints), &Taint::describe);
        lines.push_back(fmt::format("{} {} {}-{} [{}] [{}]", group.name, join(group.instanceTypes, ","),
                                    figureOf(group.min), figureOf(group.max), join(describeLabels(group.labels), " "),
                                    join(taints, " ")));
    }
    return lines;
}

std::string nebari(std::string_view version, std::string_view section) {
    return fmt::format("project_name: p\nterraform_version: 1.0.5\nnebari_version: {}\n{}", version, section);
}

TEST(NebariGroups, FollowTheRulesOfTheirVersion) {
    constexpr auto section = "amazon_web_services: {node_groups: {gpu: {instance: g4dn.xlarge, max_nodes: 4}}}";
    EXPECT_THAT(linesOf(nebari("2024.1.1", section)),
                ElementsAre("gpu g4dn.xlarge 0-4 [eks.amazonaws.com/capacityType=ON_DEMAND] []"));
    EXPECT_THAT(linesOf(nebari("2024.3.1", section)), ElementsAre(HasSubstr("[dedicated=gpu ")));
    EXPECT_THAT(linesOf(nebari("2025.4.1", section)), ElementsAre(HasSubstr("[dedicated=nebari:NoSchedule]")));
    EXPECT_THAT(linesOf(nebari("2025.4.1", "azure: {}")),
                ElementsAre(HasSubstr("general Standard_D8_v3 1-1"), HasSubstr("user Standard_D4_v3 0-5"),
                            HasSubstr("worker")));
}

TEST(NebariGroups, MultiplyGcpBoundsByZonesAndAddTheGpuTaint) {
    EXPECT_THAT(
        linesOf(nebari("2024.3.1",
                       "google_cloud_platform: {availability_zones: [a, b], node_groups: {g: {instance: n1-standard-4, "
                       "min_nodes: 1, max_nodes: 3, guest_accelerators: [{name: nvidia-tesla-t4}]}}}")),
        ElementsAre("g n1-standard-4 2-6 [cloud.google.com/gke-accelerator=nvidia-tesla-t4] "
                    "[nvidia.com/gpu=present:NoSchedule]"));
}

TEST(NebariGroups, LeaveABoundUnknownWhereItsZonesMakeItTooLarge) {
    const std::string section = fmt::format("google_cloud_platform: {{availability_zones: [{}], node_groups: {{g: "
                                            "{{instance: n1-standard-4, min_nodes: 1, max_nodes: 1000000}}}}}}",
                                            join(Strings(3000, "a"), ", "));
    const GroupTemplate group = read(nebari("2024.3.1", section)).value().at(0);
    EXPECT_EQ(group.min, 3000);
    EXPECT_EQ(group.max, std::nullopt);
}

TEST(TerraformGroups, AreFoundInChildModulesForEachCloud) {
    EXPECT_THAT(linesOf(R"(--- {format_version: '1.2', values: {root_module: {child_modules: [{resources: [
        {type: google_container_node_pool, values: {name: g, node_locations: [a, b], autoscaling: [{min_node_count: 0, max_node_count: 4}],
            node_config: [{machine_type: e2-standard-4, spot: true, taint: [{key: k, value: v, effect: NO_EXECUTE}]}]}},
        {type: aws_eks_node_group, values: {node_group_name: e, instance_types: [m5.large], capacity_type: SPOT, scaling_config: [{min_size: 1, max_size: 2}]}},
        {type: aws_eks_node_group, mode: data, values: {node_group_name: elsewhere}},
        {type: azurerm_kubernetes_cluster, values: {default_node_pool: [{name: a, vm_size: Standard_D4_v3, node_count: 2}]}}]}]}}})"),
                ElementsAre("g e2-standard-4 0-8 [cloud.google.com/gke-spot=true] [k=v:NoExecute]",
                            "e m5.large 1-2 [eks.amazonaws.com/capacityType=SPOT] []",
                            "a Standard_D4_v3 2-2 [agentpool=a] []"));
}

TEST(TerraformGroups, TreatWhatThePlanLeavesOpenAsUnknown) {
    const auto groups = read(
        R"(--- {format_version: '1.2', resource_changes: [{address: x, change: {after_unknown: {node_taints: true}}}],
        planned_values: {root_module: {resources: [{address: x, type: azurerm_kubernetes_cluster_node_pool, values: {name: a, vm_size: Standard_D4_v3}}]}}})");
    EXPECT_EQ(Cluster().pending("subject", "{cpu: 1}").diagnose({{}, groups.value()}).groups.at(0).fit, Fit::Unknown);
}

TEST(TerraformGroups, IncludeThePoolThatGkeAdds) {
    const std::string plan = contentsOf(sourcePath("tests/data/field/files/gke-default-pool.plan.json"));
    EXPECT_THAT(linesOf(plan), ElementsAre("default-pool n2-highmem-8 1-1 [] []", "small e2-medium 1-1 [] []"));
    EXPECT_THAT(linesOf(join(split(plan, "pool\": null"), "pool\": true")), ElementsAre(HasSubstr("small")));
}

TEST(PrintedPlan, IsReadWithOrWithoutColours) {
    const std::string plan = R"(Terraform will perform the following actions:

  # azurerm_kubernetes_cluster_node_pool.old will be destroyed
  - resource "azurerm_kubernetes_cluster_node_pool" "old" {
      - name = "old" -> null
    }

  # azurerm_kubernetes_cluster_node_pool.user_pool["gpu"] will be created
  + resource "azurerm_kubernetes_cluster_node_pool" "user_pool" {
      + enable_auto_scaling = true
      + id                  = (known after apply)
      + max_count           = 20
      + min_count           = 0
      + name                = "nbgpu"
      + node_labels         = {
          + "hub.jupyter.org/node-purpose" = "user"
        }
      + node_taints         = [
          + "sku=gpu:NoSchedule",
        ]
      + vm_size             = "Standard_NC16as_T4_v3"
    }

Plan: 1 to add, 0 to change, 1 to destroy.)";
    const auto with = [&](std::string_view old, std::string_view text) { return join(split(plan, old), text); };
    for (const std::string& text :
         {plan, with("+ ", "\x1b[32m+\x1b[0m\x1b[0m "), with("\n", "\r\n2026-01-01T10:00:00.1Z "),
          "```diff\n" + with("      + ", "+       ") + "\n```"}) {
        EXPECT_THAT(linesOf(text), ElementsAre("nbgpu Standard_NC16as_T4_v3 0-20 [agentpool=nbgpu "
                                               "hub.jupyter.org/node-purpose=user] [sku=gpu:NoSchedule]"))
            << text;
    }
    EXPECT_TRUE(read(plan)->at(0).mayHaveSiblings);
    EXPECT_THAT(errorOf(read("No changes. Your infrastructure matches the configuration.")), HasSubstr("state.json"));
}

TEST(PrintedPlan, TakesNoOutlineForAPoolOrATaint) {
    EXPECT_THAT(linesOf(R"(
  + resource "google_container_cluster" "hub" {
      + initial_node_count = 2
      + location           = "europe-west4-a"
      + node_config {
          + machine_type = "e2-standard-4"
          + taint {
              + effect = (known after apply)
              + key    = (known after apply)
              + value  = (known after apply)
            }
        }
      + node_pool {
          + name = (known after apply)
          + node_config {
              + machine_type = (known after apply)
            }
        }
    })"),
                ElementsAre("default-pool e2-standard-4 2-2 [] []"));
}

TEST(PrintedPlan, LeavesWhatItHidesUnknown) {
    const auto groups = read(R"(
  # google_container_node_pool.drifted has changed
  ~ resource "google_container_node_pool" "drifted" {
        name = "drifted"
    }
  # google_container_node_pool.user must be replaced
-/+ resource "google_container_node_pool" "user" {
        name       = "user"
      ~ node_count = 1 -> 2
      ~ node_config {
          ~ labels       = { # forces replacement
              - "old" = "a" -> null
              + "new" = "b -> c"
                # (4 unchanged elements hidden)
            }
          ~ machine_type = "n2-highmem-4" -> "n2-highmem-8" # forces replacement
            # (8 unchanged attributes hidden)
        }
        # (2 unchanged blocks hidden)
    })")
                            .value();
    ASSERT_EQ(groups.size(), 1U);
    EXPECT_THAT(groups[0].instanceTypes, ElementsAre("n2-highmem-8"));
    EXPECT_THAT(describeLabels(groups[0].labels), ElementsAre("new=b -> c"));
    EXPECT_TRUE(groups[0].labelsUnknown && groups[0].taintsUnknown);
    EXPECT_EQ(groups[0].max, std::nullopt);
    EXPECT_EQ(groups[0].spot, std::nullopt);
}

TEST(EksctlGroups, TakeDefaultsAndBothFormsOfTaints) {
    EXPECT_THAT(
        linesOf(
            "kind: ClusterConfig\nmetadata: {name: c}\nnodeGroups: [{name: a, taints: {k: 'v:NoSchedule', l: "
            "NoExecute}}]\nmanagedNodeGroups: [{name: b, instanceTypes: [c5.large, c5a.large], desiredCapacity: 3}]"),
        ElementsAre(AllOf(HasSubstr("a m5.large 2-2"), HasSubstr("[k=v:NoSchedule l:NoExecute]")),
                    HasSubstr("b c5.large,c5a.large 3-3")));
}

TEST(GroupFile, SaysWhatToGiveInstead) {
    EXPECT_THAT(errorOf(read("notebook_nodes = {}", "hub.tfvars")), HasSubstr("/hub.tfvars && terraform show -json"));
    EXPECT_THAT(errorOf(read("{a: std.extVar('HUB')}", "hub.jsonnet")),
                HasSubstr("`jsonnet --ext-str HUB=VALUE -o hub.json "));
    EXPECT_THAT(errorOf(read("resource \"x\" \"y\" {}", "main.tf")), HasSubstr("terraform show -json"));
    EXPECT_THAT(errorOf(read("a: b")), HasSubstr("eksctl"));
    EXPECT_THAT(
        errorOf(read(nebari("2025.4.1", "azure:\n  node_groups:\n    a:\n      instance: x\n      max_nodes: many\n"))),
        AllOf(HasSubstr("config.yaml:8"), HasSubstr("not a count")));
}

TEST(GroupFile, ReadsPublicConfigs) {
    const std::string folder = sharedPath("profiles");
    if (folder.empty()) {
        GTEST_SKIP() << "There is no copy of the public config files; see docs/testing.md.";
    }
    int groups = 0;
    for (const std::string kind : {"/nebari", "/eksctl"}) {
        for (QDirIterator files(QString::fromStdString(folder + kind), QDir::Files); files.hasNext();) {
            const auto result = readGroupFile(files.next().toStdString());
            EXPECT_THAT(errorOf(result), testing::AnyOf("no error", HasSubstr("provider is local")));
            groups += result ? static_cast<int>(result->size()) : 0;
        }
    }
    EXPECT_GT(groups, 40);
}

} // namespace
} // namespace headroom::test
