#include "groups/gpu_inventory.h"

#include "core/enum_names.h"
#include "platforms/gpu_hardware.h"

namespace headroom {
namespace {

constexpr auto kindNames = enumNames<GpuKind>("whole", "mig", "shared", "dra");

/// One resource of one node.
struct Offer {
    std::string resource;
    GpuKind kind = GpuKind::Whole;
    std::string model;
    NodeGpus gpus;
};

void settle(NodeGpus& gpus, const Node& node, bool seesAllHolders) {
    std::int64_t requested = 0;
    for (const GpuHold& hold : gpus.holds) {
        requested += hold.count;
    }
    gpus.node = node.name;
    gpus.available = node.isAvailable();
    gpus.requested = seesAllHolders ? std::optional(requested) : std::nullopt;
    gpus.largestFree = seesAllHolders
                           ? std::optional(gpus.available ? std::max<std::int64_t>(gpus.healthy - requested, 0) : 0)
                           : std::nullopt;
}

class Inventory {
public:
    explicit Inventory(const ClusterIndex& index) : m_index(index), m_snapshot(index.snapshot()) {
        for (const auto& [pool, slices] : currentSlices(m_snapshot)) {
            for (const DeviceSlice* slice : slices) {
                if (contains(slice->driver, "gpu")) {
                    m_slices.emplace(slice->nodeName, slice);
                }
            }
        }
        for (const auto& claim : m_snapshot.deviceClaims) {
            for (const DeviceId& device : claim->devices) {
                m_claims[device] = claim.get();
            }
        }
    }

    std::vector<Offer> offersOf(const Node& node) const {
        const auto hardware = gpuHardwareOf(node);
        std::vector<Offer> offers = deviceOffers(node);
        for (const auto& [name, amount] : node.capacity) {
            if (resource::isAccelerator(name) &&
                (amount.isPositive() || m_index.nodeInfo(node.name)->requested[name].isPositive())) {
                offers.push_back(resourceOffer(name, node, hardware));
            }
        }
        if (offers.empty() && hardware) {
            offers.push_back(resourceOffer(hardware->resourceName(), node, hardware));
        }
        for (Offer& offer : offers) {
            offer.gpus.isNew = mayBeInstalling(node, m_snapshot.now);
            offer.model = gpuModelName(hardware && !hardware->model.empty() ? hardware->model : offer.model);
            if (&offer != &offers.front()) {
                offer.gpus.physical = 0;
            } else if (hardware && hardware->count) {
                offer.gpus.physical = hardware->count;
            }
        }
        return offers;
    }

private:
    Offer resourceOffer(const std::string& name, const Node& node, const std::optional<GpuHardware>& hardware) const {
        Offer offer{name,
                    gpuKindOf(name, node, hardware),
                    "",
                    {{std::nullopt, node.capacity[name].units(), node.allocatable[name].units()}}};
        for (const Pod* pod : m_index.nodeInfo(node.name)->pods) {
            if (const std::int64_t count = pod->requirements.requests[name].units(); count > 0) {
                offer.gpus.holds.push_back({pod->path(), pod->holder, count});
            }
        }
        settle(offer.gpus, node, m_snapshot.source(Kind::Pod).isComplete());
        return offer;
    }

    std::vector<Offer> deviceOffers(const Node& node) const {
        std::vector<Offer> offers;
        for (auto [entry, end] = m_slices.equal_range(node.name); entry != end; ++entry) {
            const DeviceSlice& slice = *entry->second;
            auto offer = std::ranges::find(offers, slice.driver, &Offer::resource);
            offer = offer == offers.end() ? offers.insert(offer, {slice.driver, GpuKind::Dra}) : offer;
            for (const Device& device : slice.devices) {
                addDevice(*offer, device, {slice.driver, slice.pool, device.name});
            }
        }
        for (Offer& offer : offers) {
            settle(offer.gpus, node, m_snapshot.source(Kind::DeviceClaim).isComplete());
        }
        return offers;
    }

    void addDevice(Offer& offer, const Device& device, const DeviceId& id) const {
        NodeGpus& gpus = offer.gpus;
        offer.model = offer.model.empty() ? device.model : offer.model;
        gpus.healthy = ++gpus.advertised;
        gpus.physical = gpus.physical && device.type != "mig" ? std::optional(*gpus.physical + 1) : std::nullopt;
        if (const auto held = m_claims.find(id); held != m_claims.end()) {
            const DeviceClaim& claim = *held->second;
            const Pod* pod = claim.pods.empty() ? nullptr : findRecord(m_snapshot.pods, claim.pods[0], claim.ns);
            gpus.holds.push_back(pod ? GpuHold{pod->path(), pod->holder, 1}
                                     : GpuHold{claim.path(), {Holder::Type::Workload, claim.name, "ResourceClaim"}, 1});
        }
    }

    const ClusterIndex& m_index;
    const ClusterSnapshot& m_snapshot;
    std::multimap<std::string, const DeviceSlice*> m_slices;
    std::map<DeviceId, const DeviceClaim*> m_claims;
};

void add(GpuPool& pool, NodeGpus gpus) {
    const auto sum = [](auto a, auto b) { return a && b ? std::optional(*a + *b) : std::nullopt; };
    pool.physical = sum(pool.physical, gpus.physical);
    pool.advertised += gpus.advertised;
    pool.healthy += gpus.healthy;
    pool.requested = sum(pool.requested, gpus.requested);
    pool.largestFree =
        pool.largestFree && gpus.largestFree ? std::max(pool.largestFree, gpus.largestFree) : std::nullopt;
    pool.nodes.push_back(std::move(gpus));
}

std::optional<GpuPool> idlePoolOf(const NodeGroup& group) {
    if (group.size != 0 || group.shapes.empty() ||
        !std::ranges::all_of(group.shapes, [](const NodeShape& each) { return each.gpu.has_value(); })) {
        return std::nullopt;
    }
    Strings models;
    for (const NodeShape& shape : group.shapes) {
        appendUnique(models, gpuModelName(shape.gpu.value_or(GpuHardware()).model));
    }
    return GpuPool{{}, group.name, group.shapes[0].gpu.value_or(GpuHardware()).resourceName(), listed(models, 2)};
}

} // namespace

std::string_view gpuKindName(GpuKind kind) {
    return kindNames.of(kind);
}

std::vector<GpuPool> gpuInventory(const ClusterIndex& index, const std::vector<const NodeGroup*>& groups) {
    const Inventory inventory(index);
    std::vector<GpuPool> pools;
    for (const NodeGroup* group : groups) {
        std::map<std::tuple<std::string, GpuKind, std::string>, GpuPool> own;
        for (const auto& node : group->nodes) {
            for (Offer& offer : inventory.offersOf(*node)) {
                const GpuPool empty{{}, group->name, offer.resource, offer.model, offer.kind};
                add(own.try_emplace({offer.resource, offer.kind, offer.model}, empty).first->second,
                    std::move(offer.gpus));
            }
        }
        for (auto& [key, pool] : own) {
            pools.push_back(std::move(pool));
        }
        if (auto idle = idlePoolOf(*group)) {
            pools.push_back(std::move(*idle));
        }
    }
    return pools;
}

GpuTotal gpuTotal(const std::vector<GpuPool>& pools, Resources soFar) {
    if (pools.empty()) {
        return {};
    }
    GpuTotal total{&*std::ranges::min_element(
        pools, {}, [](const GpuPool& pool) { return std::pair(pool.healthy == 0, pool.kind); })};
    const auto isCounted = [&](const GpuPool& pool) {
        return pool.kind == total.sample->kind && pool.isOtherChip() == total.sample->isOtherChip();
    };
    // Shares can go by the name of whole GPUs, and a sum by name cannot tell them apart.
    for (const GpuPool& pool : pools) {
        if (!pool.nodes.empty() && !isCounted(pool)) {
            soFar.remove(pool.resource);
        }
    }
    for (const GpuPool& pool : pools) {
        if (!pool.nodes.empty() && isCounted(pool)) {
            total.healthy += pool.healthy;
            total.requested += pool.requested.value_or(soFar[pool.resource].units());
            soFar.remove(pool.resource);
        }
    }
    return total;
}

} // namespace headroom
