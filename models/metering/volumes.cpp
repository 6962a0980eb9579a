#include "metering/volumes.h"

#include "kube/api_client.h"

#include <fmt/format.h>

namespace headroom {
namespace {

using ClaimPath = std::pair<std::string, std::string>;

/// A node that has each of them mounted.
std::map<ClaimPath, const Pod*> hubClaims(const ClusterSnapshot& snapshot) {
    std::map<ClaimPath, const Pod*> claims;
    for (const auto& pod : snapshot.pods) {
        if (!pod->requirements.claims.empty() && !pod->nodeName.empty() &&
            (pod->userPod == UserPod::Server || isHub(*pod))) {
            std::ranges::for_each(pod->requirements.claims,
                                  [&](const std::string& name) { claims[{pod->ns, name}] = pod.get(); });
        }
    }
    return claims;
}

struct Fill {
    double capacity = 0;
    double used = 0;
    std::optional<double> available;
    double inodes = 0;
    double inodesUsed = 0;
};

std::vector<VolumeUse> usesOf(const std::map<ClaimPath, Fill>& fills, const std::map<ClaimPath, const Pod*>& wanted) {
    constexpr double largest = 1e18;
    std::vector<VolumeUse> uses;
    for (const auto& [path, fill] : fills) {
        if (wanted.contains(path) && fill.capacity > 0 && fill.capacity < largest) {
            // Some of a file system is kept for root, so it is full before all of it is used.
            const double bytes = fill.available ? 1 - *fill.available / fill.capacity : fill.used / fill.capacity;
            const double inodes = fill.inodes > 0 ? fill.inodesUsed / fill.inodes : 0;
            uses.push_back({path.first, path.second, Quantity::fromUnits(static_cast<std::int64_t>(fill.capacity)),
                            std::clamp(std::max(bytes, inodes), 0.0, 1.0), inodes > bytes});
        }
    }
    return uses;
}

void takeFigure(Fill& fill, std::string_view name, double value) {
    if (name == "availablebytes") {
        fill.available = value;
    }
    for (const auto& [own, figure] : {std::pair("capacitybytes", &Fill::capacity),
                                      {"usedbytes", &Fill::used},
                                      {"inodes", &Fill::inodes},
                                      {"inodesused", &Fill::inodesUsed}}) {
        fill.*figure = name == own ? value : fill.*figure;
    }
}

} // namespace

std::vector<VolumeUse> queryVolumes(Prometheus& prometheus, const ClusterSnapshot& snapshot) {
    const auto wanted = hubClaims(snapshot);
    std::map<ClaimPath, Fill> fills;
    const auto series = wanted.empty()
                            ? Measurements()
                            : prometheus.query(R"({__name__=~"kubelet_volume_stats_.+"})").value_or(Measurements());
    for (const Measurement& each : series) {
        std::string name(after(each.metric, "kubelet_volume_stats_"));
        std::erase(name, '_');
        takeFigure(fills[{labelValue(each.labels, "namespace"), labelValue(each.labels, "persistentvolumeclaim")}],
                   name, each.value);
    }
    return usesOf(fills, wanted);
}

std::vector<VolumeUse> readKubeletVolumes(ClusterClient& cluster, const ClusterSnapshot& snapshot) {
    constexpr int mostSilentKubelets = 3;
    constexpr Seconds longestRound{20};
    const auto wanted = hubClaims(snapshot);
    Strings nodes;
    for (const bool ofHubs : {true, false}) {
        for (const Pod* pod : wanted | std::views::values) {
            if (isHub(*pod) == ofHubs) {
                appendUnique(nodes, pod->nodeName);
            }
        }
    }
    std::map<ClaimPath, Fill> fills;
    const auto deadline = std::chrono::steady_clock::now() + longestRound;
    int failures = 0;
    for (auto node = nodes.begin();
         node != nodes.end() && failures < mostSilentKubelets && std::chrono::steady_clock::now() < deadline; ++node) {
        const auto summary =
            cluster.fetch({.path = fmt::format("/api/v1/nodes/{}/proxy/stats/summary", percentEncoded(*node)),
                           .silenceLimit = Seconds(3)},
                          "read a kubelet's statistics");
        if (!summary) {
            failures += summary.error().stage == Stage::Forbidden ? mostSilentKubelets : 1;
            continue;
        }
        for (const Json& pod : itemsOf(at(*summary, "pods"))) {
            for (const Json& volume : itemsOf(at(pod, "volume"))) {
                Fill& fill = fills[{textOf(at(volume, "pvcRef", "namespace")), textOf(at(volume, "pvcRef", "name"))}];
                for (const auto& [name, value] : entriesOf(volume)) {
                    takeFigure(fill, value.is_number() ? lowered(name) : "",
                               value.is_number() ? value.get<double>() : 0);
                }
            }
        }
    }
    return usesOf(fills, wanted);
}

} // namespace headroom
