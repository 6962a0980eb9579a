#include "groups/allocatable.h"

#include <array>
#include <cmath>

namespace headroom {
namespace {

constexpr int kubeletDefaultPods = 110;
constexpr Quantity defaultEviction = Quantity::fromMebibytes(100);

Quantity roundedUp(double units) {
    return Quantity::fromUnits(static_cast<std::int64_t>(std::ceil(units)));
}

/// 6% of the first core, 1% of the second, 0.5% of the next two and 0.25% of the rest. AWS and GKE agree on this.
Quantity reservedCpu(int cpus) {
    return Quantity::fromMilli(60 + (cpus > 1 ? 10 : 0) + 5 * std::clamp(cpus - 2, 0, 2) +
                               5 * std::max(cpus - 4, 0) / 2);
}

Quantity awsReservedMemory(int pods) {
    return Quantity::fromMebibytes(11LL * pods + 255);
}

Quantity gkeReservedMemory(std::int64_t memoryMib) {
    constexpr std::array<std::pair<double, double>, 5> brackets{
        {{4, 0.25}, {4, 0.2}, {8, 0.1}, {112, 0.06}, {1e9, 0.02}}};
    double left = static_cast<double>(memoryMib) / 1024;
    double reserved = 0;
    for (const auto& [size, share] : brackets) {
        reserved += std::clamp(left, 0.0, size) * share;
        left -= size;
    }
    return Quantity::fromMebibytes(memoryMib < 1024 ? 255 : std::llround(reserved * 1024));
}

Quantity evictionThreshold(const Labels& thresholds, std::string_view signal, Quantity capacity, Quantity fallback) {
    const std::string* value = findLabel(thresholds, signal);
    if (!value || !value->ends_with('%')) {
        return value ? Quantity::parse(*value).value_or(fallback) : fallback;
    }
    const double percent = std::clamp(parseDecimal(before(*value, "%")).value_or(0), 0.0, 100.0);
    return percent == 100 ? Quantity() : roundedUp(capacity.toDouble() / 100 * percent);
}

NodeSize sizeOf(const InstanceType& type, Resources capacity, const Resources& reserved) {
    capacity.set(resource::cpu, Quantity::fromUnits(type.cpus));
    if (type.gpu && type.gpu->count > 0) {
        capacity.set(type.gpu->resourceName(), Quantity::fromUnits(type.gpu->count.value_or(0)));
    }
    NodeSize size{capacity, capacity};
    for (const auto& [name, amount] : reserved) {
        if (capacity.has(name)) {
            size.allocatable.set(name, std::max(capacity[name] - amount, Quantity()));
        }
    }
    return size;
}

} // namespace

NodeSize karpenterNodeSize(const InstanceType& type, const AwsNodeSettings& settings) {
    const KubeletSettings& kubelet = settings.kubelet;
    const bool isWindows = settings.imageFamily.starts_with("windows");
    const bool isBottlerocket = settings.imageFamily == "bottlerocket";
    const int eniPods = type.eniPods.value_or(kubeletDefaultPods);
    int pods = kubelet.maxPods.value_or(isWindows ? kubeletDefaultPods : eniPods);
    if (const std::int64_t perCore = kubelet.podsPerCore.value_or(0); perCore > 0 && !isBottlerocket) {
        pods = static_cast<int>(std::min<std::int64_t>(pods, perCore * type.cpus));
    }

    // Graviton keeps 64 MiB for the contiguous memory allocator.
    const std::int64_t machineMib = type.memoryMib.value_or(0) - (type.arch == "arm64" ? 64 : 0);
    const Quantity overhead =
        roundedUp(static_cast<double>(machineMib * mebibyte) * settings.memoryOverhead / mebibyte) * mebibyte;
    Resources capacity;
    capacity.set(resource::memory, settings.seenMemory.value_or(Quantity::fromMebibytes(machineMib) - overhead));
    capacity.set(resource::disk, settings.disk);
    capacity.set(resource::pods, Quantity::fromUnits(pods));

    Resources defaults;
    defaults.set(resource::cpu, reservedCpu(type.cpus));
    defaults.set(resource::memory, awsReservedMemory(isBottlerocket || isWindows ? pods : eniPods));
    defaults.set(resource::disk, Quantity::fromUnits(gibibyte));
    Resources reserved = kubelet.kubeReserved;
    reserved.fillFrom(defaults);
    reserved += kubelet.systemReserved;
    reserved.add(resource::memory, evictionThreshold(kubelet.evictionHard, "memory.available",
                                                     capacity[resource::memory], defaultEviction));
    reserved.add(resource::disk, evictionThreshold(kubelet.evictionHard, "nodefs.available", settings.disk,
                                                   roundedUp(settings.disk.toDouble() / 10)));
    return sizeOf(type, capacity, reserved);
}

NodeSize estimateNodeSize(const InstanceType& type, std::optional<int> maxPods) {
    const std::int64_t memoryMib = type.memoryMib.value_or(0);
    int pods = maxPods.value_or(kubeletDefaultPods);
    double kernelShare = 0.02;
    Resources reserved;
    reserved.set(resource::cpu, reservedCpu(type.cpus));
    switch (type.cloud) {
    case Cloud::Aws:
        pods = maxPods.value_or(std::min(type.eniPods.value_or(pods), type.cpus > 30 ? 250 : kubeletDefaultPods));
        kernelShare = 0.04;
        reserved.set(resource::memory, awsReservedMemory(pods));
        break;
    case Cloud::Gcp:
        if (includes(std::array{"e2-micro", "e2-small", "e2-medium"}, type.name)) {
            reserved.set(resource::cpu, Quantity::fromMilli(1060));
        }
        reserved.add(resource::cpu, Quantity::fromMilli(pods > kubeletDefaultPods ? 400 : 0));
        reserved.set(resource::memory, gkeReservedMemory(memoryMib));
        break;
    case Cloud::Azure:
        reserved.set(resource::cpu,
                     Quantity::fromMilli(type.cpus < 4 ? 20 + 40 * std::min(type.cpus, 2) : 100 + 10 * type.cpus));
        reserved.set(resource::memory,
                     Quantity::fromMebibytes(std::min<std::int64_t>(20LL * pods + 50, memoryMib / 4)));
        break;
    }
    reserved.add(resource::memory, defaultEviction);

    Resources capacity;
    capacity.set(resource::memory,
                 Quantity::fromMebibytes(std::llround(static_cast<double>(memoryMib) * (1 - kernelShare))));
    capacity.set(resource::pods, Quantity::fromUnits(pods));
    return sizeOf(type, capacity, reserved);
}

NodeSize azureKarpenterNodeSize(const InstanceType& type, const AwsNodeSettings& settings) {
    constexpr Quantity eviction = Quantity::fromMebibytes(750);
    const std::int64_t machineMib = type.memoryMib.value_or(0);
    const Quantity capacity = Quantity::fromMebibytes(
        static_cast<std::int64_t>(static_cast<double>(machineMib) * (1 - settings.memoryOverhead)));
    NodeSize size = estimateNodeSize(type, settings.kubelet.maxPods);
    size.capacity.set(resource::memory, capacity);
    size.allocatable.set(resource::memory, std::max(capacity - gkeReservedMemory(machineMib) - eviction, Quantity()));
    return size;
}

double estimateMargin(const InstanceType& type, Provider provider) {
    if (type.cloud == Cloud::Azure) {
        return 0.07;
    }
    // What the kernel keeps for itself weighs more on a small node, and few of those were measured.
    constexpr std::int64_t leastMeasuredMib = 16LL * 1024;
    if (type.memoryMib < leastMeasuredMib) {
        return unmeasuredMargin;
    }
    if (type.cloud == Cloud::Aws && (provider == Provider::Eks || provider == Provider::Eksctl)) {
        return 0.015;
    }
    return type.cloud == Cloud::Gcp && provider == Provider::Gke ? 0.006 : unmeasuredMargin;
}

std::set<std::string, std::less<>> unpredictableResources(const InstanceType& type) {
    std::set<std::string, std::less<>> names{"hugepages-2Mi", "hugepages-1Gi"};
    if (!type.memoryMib) {
        names.emplace(resource::memory);
    }
    if (type.gpu && !type.gpu->count) {
        names.insert(type.gpu->resourceName());
    }
    if (type.cloud == Cloud::Aws) {
        names.insert({"vpc.amazonaws.com/efa", "vpc.amazonaws.com/pod-eni", "vpc.amazonaws.com/PrivateIPv4Address"});
    }
    if (type.name.starts_with("inf") || type.name.starts_with("trn")) {
        names.insert({"aws.amazon.com/neuron", "aws.amazon.com/neuroncore"});
    }
    if (type.name.starts_with("ct") || type.name.starts_with("tpu")) {
        names.emplace("google.com/tpu");
    }
    return names;
}

} // namespace headroom
