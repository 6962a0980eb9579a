#include "platforms/gpu_hardware.h"

#include "platforms/catalogue.h"

#include <QString>

namespace headroom {
namespace {

std::string firstLabel(const Labels& labels, std::initializer_list<std::string_view> keys) {
    const auto* key = std::ranges::find_if(keys, [&](std::string_view each) { return labels.contains(each); });
    return key == keys.end() ? "" : labelValue(labels, *key);
}

std::string vendorByLabels(const Node& node) {
    const Labels& labels = node.labels;
    const std::string accelerator = lowered(firstLabel(
        labels, {"cloud.google.com/gke-accelerator", "k8s.amazonaws.com/accelerator",
                 "kubernetes.azure.com/accelerator", "accelerator", "cluster-api/accelerator",
                 "karpenter.k8s.aws/instance-gpu-manufacturer", "karpenter.azure.com/sku-gpu-manufacturer"}));
    if (contains(accelerator, "nvidia") || labels.contains("nvidia.com/gpu.product") ||
        firstLabel(labels, {"nvidia.com/gpu.present", "feature.node.kubernetes.io/pci-10de.present"}) == "true") {
        return "nvidia";
    }
    for (const auto& [name, amount] : node.capacity) {
        if (amount.isPositive() && resource::isAccelerator(name) && !gpuVendorOf(name).empty()) {
            return gpuVendorOf(name);
        }
    }
    return contains(accelerator, "amd") ? "amd" : "";
}

std::optional<int> countByLabels(const Node& node) {
    if (const auto count = parseCount(
            firstLabel(node.labels, {"cloud.google.com/gke-accelerator-count", "karpenter.k8s.aws/instance-gpu-count",
                                     "eks.amazonaws.com/instance-gpu-count", "karpenter.azure.com/sku-gpu-count"}))) {
        return count;
    }
    // Under MIG, feature discovery counts slices or leaves out the split GPUs.
    const bool isSplit =
        contains(labelValue(node.labels, "nvidia.com/gpu.product"), "-MIG-") ||
        std::ranges::any_of(node.capacity, [](const auto& each) { return contains(each.first, "/mig-"); });
    if (const auto count = parseCount(labelValue(node.labels, "nvidia.com/gpu.count")); count && !isSplit) {
        return count;
    }
    // GKE labels every node whose GPUs are split or shared, so there the advertised count can be trusted.
    const int advertised =
        static_cast<int>(std::min<std::int64_t>(node.capacity[resource::nvidiaGpu].units(), 1'000'000));
    if (advertised > 0 && node.labels.contains("cloud.google.com/gke-accelerator") &&
        !node.labels.contains("cloud.google.com/gke-gpu-partition-size")) {
        return advertised /
               std::max(
                   parseCount(labelValue(node.labels, "cloud.google.com/gke-max-shared-clients-per-gpu")).value_or(1),
                   1);
    }
    return std::nullopt;
}

} // namespace

std::optional<GpuHardware> gpuHardwareOf(const Node& node) {
    const auto type = findInstanceType(node.instanceType());
    GpuHardware hardware = type && type->gpu ? *type->gpu : GpuHardware{vendorByLabels(node)};
    if (hardware.vendor.empty()) {
        return std::nullopt;
    }
    if (hardware.count.value_or(0) == 0) {
        hardware.count = countByLabels(node);
    }
    if (hardware.model.empty()) {
        hardware.model = firstLabel(node.labels, {"nvidia.com/gpu.product", "cloud.google.com/gke-accelerator",
                                                  "karpenter.k8s.aws/instance-gpu-name",
                                                  "k8s.amazonaws.com/accelerator", "amd.com/gpu.product-name"});
    }
    return hardware;
}

GpuKind gpuKindOf(const std::string& name, const Node& node, const std::optional<GpuHardware>& hardware) {
    const std::string product = labelValue(node.labels, "nvidia.com/gpu.product");
    const std::string strategy = labelValue(node.labels, "nvidia.com/gpu.sharing-strategy");
    if (contains(name, "/mig-") || contains(product, "-MIG-") ||
        node.labels.contains("cloud.google.com/gke-gpu-partition-size")) {
        return GpuKind::Mig;
    }
    const bool labelledShared = product.ends_with("-SHARED") || (!strategy.empty() && strategy != "none") ||
                                node.labels.contains("cloud.google.com/gke-gpu-sharing-strategy");
    const bool outnumbersHardware = hardware && hardware->count && name == hardware->resourceName() &&
                                    node.capacity[name].units() > hardware->count;
    return name.ends_with(".shared") || labelledShared || outnumbersHardware ? GpuKind::Shared : GpuKind::Whole;
}

bool mayBeInstalling(const Node& node, Time now) {
    return node.created && now - *node.created < std::chrono::minutes(10);
}

std::string gpuVendorOf(std::string_view resourceOrDriver) {
    if (contains(resourceOrDriver, "nvidia.com")) {
        return "nvidia";
    }
    return contains(resourceOrDriver, "amd.com") ? "amd" : "";
}

std::string gpuModelName(std::string_view spelling) {
    QString name = QString::fromUtf8(before(before(spelling, "-MIG-"), "-SHARED"))
                       .toUpper()
                       .replace(u'_', u'-')
                       .replace(u' ', u'-');
    for (const auto* brand : {u"NVIDIA-", u"TESLA-", u"AMD-"}) {
        name = name.startsWith(QStringView(brand)) ? name.mid(QStringView(brand).size()) : name;
    }
    return name.replace(u'-', u' ').toStdString();
}

} // namespace headroom
