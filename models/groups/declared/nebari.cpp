#include "groups/declared/readers.h"

#include <QVersionNumber>

#include <fmt/format.h>

#include <array>

namespace headroom::declared {
namespace {

struct NebariCloud {
    std::string_view name;
    std::string_view section;
    Provider provider;
    std::string_view generalType;
    std::string_view userType;
};

constexpr std::array<NebariCloud, 4> nebariClouds{{
    {"aws", "amazon_web_services", Provider::Eks, "m5.2xlarge", "m5.xlarge"},
    {"gcp", "google_cloud_platform", Provider::Gke, "e2-standard-8", "e2-standard-4"},
    {"azure", "azure", Provider::Aks, "Standard_D8_v3", "Standard_D4_v3"},
    {"do", "digital_ocean", Provider::DigitalOcean, "g-8vcpu-32gb", "g-4vcpu-16gb"},
}};

/// What Nebari makes of a config depends on the version that the config names.
class Config {
public:
    Config(const Json& document, const NebariCloud& cloud, std::string fileName)
        : m_cloud(cloud),
          m_section(at(document, cloud.section)),
          m_fileName(std::move(fileName)),
          m_version(QVersionNumber::fromString(QString::fromStdString(
              textOf(at(document, document.contains("nebari_version") ? "nebari_version" : "qhub_version"))))) {}

    Json pools() const { return at(m_section, "node_groups").is_null() ? defaults() : at(m_section, "node_groups"); }

    GroupTemplates groups() const {
        const Json declared = pools();
        GroupTemplates groups;
        for (const auto& [name, settings] : entriesOf(declared)) {
            groups.push_back(groupOf(name, settings, groups.empty()));
        }
        if (m_cloud.provider == Provider::Aks && !isAfter({2024, 7, 1}) && groups.size() > 3) {
            // Those versions create only the first three pools by name.
            groups.resize(3);
        }
        return groups;
    }

private:
    bool isFrom(const QVersionNumber& version) const { return m_version >= version; }
    bool isAfter(const QVersionNumber& version) const { return m_version > version; }

    Json defaults() const {
        std::string_view general = m_cloud.generalType;
        std::string_view user = m_cloud.userType;
        if (m_cloud.provider == Provider::Gke && !isAfter({2024, 6, 1})) {
            general = "n1-standard-8";
            user = "n1-standard-4";
        } else if (m_cloud.provider == Provider::Gke && !isAfter({2024, 7, 1})) {
            general = "e2-highmem-4";
        }
        const bool keepsOne =
            m_cloud.provider == Provider::DigitalOcean || (m_cloud.provider == Provider::Eks && !isAfter({2024, 1, 1}));
        const Json scaling{{"instance", user}, {"min_nodes", keepsOne ? 1 : 0}, {"max_nodes", 5}};
        return {{"general", {{"instance", general}, {"min_nodes", 1}, {"max_nodes", 1}}},
                {"user", scaling},
                {"worker", scaling}};
    }

    GroupTemplate groupOf(const std::string& name, const Json& settings, bool isFirst) const {
        GroupTemplate group{name, m_cloud.provider};
        group.instanceTypes = {textOf(at(settings, "instance"))};
        if (group.instanceTypes[0].empty()) {
            throw BadSetting(fmt::format("node group {} has no instance", name), name + ":");
        }
        group.min = countOf(settings, "min_nodes").value_or(0);
        group.max = countOf(settings, "max_nodes").value_or(1);
        if (isFrom({2025, 4, 1}) && !(isFirst && group.provider == Provider::Aks)) {
            const bool takesDefault = at(settings, "taints").is_null() && name != "general";
            group.taints =
                takesDefault ? Taints{{"dedicated", "nebari", Effect::NoSchedule}} : taintsOf(at(settings, "taints"));
        }
        if (group.provider == Provider::Eks) {
            describeAws(group, settings);
        } else if (group.provider == Provider::Gke) {
            describeGcp(group, settings);
        } else if (group.provider == Provider::Aks) {
            group.labels = {{"azure-node-pool", name}, {"agentpool", name}};
        } else if (isFirst) {
            group.min = group.max = 1;
        } else {
            group.labels["nebari.dev/node_group"] = name;
        }
        return group;
    }

    void describeAws(GroupTemplate& group, const Json& settings) const {
        if (isFrom({2024, 3, 1})) {
            group.labels["dedicated"] = group.name;
        }
        markSpot(group, isTrue(at(settings, "spot")));
        Tolerations plugin{{"CriticalAddonsOnly"},
                           {std::string(resource::nvidiaGpu), std::nullopt, Effect::NoSchedule}};
        if (isFrom({2025, 10, 1})) {
            plugin.push_back({"dedicated", "nebari", Effect::NoSchedule});
        }
        group.gpuSetup.plannedPlugin = plugin;
        if (!isTrue(at(settings, "gpu"))) {
            group.gpuSetup.missingDriver = fmt::format("{} does not set gpu: true for it, so Nebari gives its nodes no "
                                                       "NVIDIA driver and installs no device plugin",
                                                       m_fileName);
            group.gpuSetup.driverSetting = "gpu: true";
        }
    }

    void describeGcp(GroupTemplate& group, const Json& settings) const {
        group.labels = labelsOf(at(settings, "labels"));
        group.zones = stringsOf(at(m_section, "availability_zones"));
        group.spot = isTrue(at(settings, "preemptible"));
        if (group.spot == true) {
            group.labels["cloud.google.com/gke-preemptible"] = "true";
        }
        // The bounds are per zone. Where GKE picks the zones, their number is not known.
        group.min = overZones(group.min, group.zones);
        group.max = group.zones.empty() ? std::nullopt : overZones(group.max, group.zones);
        const Json& accelerator =
            firstOf(at(settings, settings.contains("accelerators") ? "accelerators" : "guest_accelerators"));
        if (accelerator.is_object()) {
            attachGkeGpus(group, textOf(at(accelerator, "name")), countOf(accelerator, "count").value_or(1));
        }
    }

    const NebariCloud& m_cloud;
    const Json& m_section;
    std::string m_fileName;
    QVersionNumber m_version;
};

const NebariCloud* cloudOf(const Json& document) {
    const std::string provider = textOf(at(document, "provider"));
    const auto* found = std::ranges::find_if(nebariClouds, [&](const NebariCloud& each) {
        return provider.empty() ? document.contains(each.section) : provider == each.name;
    });
    return found == nebariClouds.end() ? nullptr : found;
}

} // namespace

std::optional<NebariPools> nebariPools(const Json& document) {
    const NebariCloud* cloud = cloudOf(document);
    return cloud ? std::optional(
                       NebariPools{cloud->provider, std::string(cloud->section), Config(document, *cloud, "").pools()})
                 : std::nullopt;
}

bool isNebari(const Json& document) {
    return document.contains("nebari_version") || document.contains("qhub_version") ||
           document.contains("project_name") || std::ranges::any_of(nebariClouds, [&](const NebariCloud& each) {
               return at(document, each.section).contains("node_groups");
           });
}

GroupTemplates nebariGroups(const Json& document, const std::string& fileName) {
    const std::string provider = textOf(at(document, "provider"));
    if (provider.empty() && document.contains("cluster")) {
        throw BadSetting("it is a config of Nebari Infrastructure Core, whose rules Headroom does not know",
                         "cluster:");
    }
    if (const NebariCloud* cloud = cloudOf(document)) {
        return Config(document, *cloud, fileName).groups();
    }
    throw BadSetting(fmt::format("its provider is {}, for which Nebari makes no node groups",
                                 provider.empty() ? "local" : excerpt(provider, 40)),
                     "provider");
}

} // namespace headroom::declared
