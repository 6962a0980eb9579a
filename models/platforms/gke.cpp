#include "platforms/gke.h"

#include "platforms/rows.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto gkePoolLabel = "cloud.google.com/gke-nodepool";

/// Finds a pool's name in that of its instance group, where it may be cut short.
class GkeNamer {
public:
    explicit GkeNamer(const NamingClues& clues) {
        for (const auto& node : clues.snapshot.nodes) {
            const std::string pool = labelValue(node->labels, gkePoolLabel);
            if (const std::string stem = gkeStem(node->name); !pool.empty() && !stem.empty()) {
                m_pools[stem] = pool;
            }
        }
        for (const auto& [stem, pool] : m_pools) {
            for (std::size_t length = pool.size(); length > 0; --length) {
                if (stem.ends_with("-" + pool.substr(0, length))) {
                    m_prefixes.insert(stem.substr(0, stem.size() - length));
                    break;
                }
            }
        }
        for (const GroupTemplate& known : clues.known) {
            m_candidates.insert(known.name);
        }
        for (const auto& pod : clues.snapshot.pods) {
            if (const std::string* pool = findLabel(pod->requirements.nodeSelector, gkePoolLabel)) {
                m_candidates.insert(*pool);
            }
        }
    }

    std::optional<GroupId> operator()(const ScalingUnit& unit) const {
        const std::string stem = gkeStem(unit.name);
        return stem.empty() ? std::nullopt : std::optional(poolOf(stem));
    }

private:
    GroupId poolOf(const std::string& stem) const {
        if (const auto seen = m_pools.find(stem); seen != m_pools.end()) {
            return {Provider::Gke, seen->second};
        }
        const bool mayBeCut = stem.size() > longestWholeGkeStem;
        std::string tail;
        for (const std::string& prefix : m_prefixes) {
            tail = stem.starts_with(prefix) ? stem.substr(prefix.size()) : tail;
        }
        if (!tail.empty() && !mayBeCut) {
            return {Provider::Gke, tail};
        }
        // The longest ending of the stem that is, or starts, a name that somebody uses.
        for (std::string_view ending = tail.empty() ? after(stem, "-") : tail; !ending.empty();
             ending = tail.empty() ? after(ending, "-") : "") {
            const auto named = [&](const std::string& name) {
                return mayBeCut ? name.starts_with(ending) : name == ending;
            };
            if (std::ranges::count_if(m_candidates, named) == 1) {
                return {Provider::Gke, *std::ranges::find_if(m_candidates, named)};
            }
        }
        return {Provider::Gke, tail.empty() ? std::string(after(stem, "-")) : tail, true};
    }

    std::map<std::string, std::string> m_pools; ///< By "gke-CLUSTER-POOL" as it is cut in names.
    std::set<std::string> m_prefixes;           ///< "gke-CLUSTER-".
    std::set<std::string> m_candidates;         ///< Pool names that files and pods mention.
};

UnitNamer gkeNamer(const NamingClues& clues) {
    const bool isGke =
        std::ranges::any_of(clues.units, [](const ScalingUnit& unit) { return !gkeStem(unit.name).empty(); });
    return isGke ? UnitNamer(GkeNamer(clues)) : UnitNamer();
}

/// GKE shows one entry for each zone. With limits per zone they add up. With total limits each entry shows the total
/// less the other zones' nodes. The status does not say which applies, but unequal zones give it away.
std::optional<int> gkeBound(const std::vector<ScalingUnit>& units, std::optional<int> ScalingUnit::* bound,
                            std::optional<int> sum) {
    if (sum.value_or(0) == 0 || units.size() == 1) {
        return sum;
    }
    std::set<int> values;
    std::set<int> totals;
    for (const ScalingUnit& unit : units) {
        const int value = (unit.*bound).value_or(0);
        values.insert(value);
        totals.insert(value + (sumOf(units, &ScalingUnit::target) - unit.target));
    }
    if (values.size() == 1 && totals.size() > 1) {
        return sum;
    }
    return totals.size() == 1 && values.size() > 1 ? std::optional(*totals.begin()) : std::nullopt;
}

ReportedBounds gkeBounds(const std::vector<ScalingUnit>& units) {
    const ReportedBounds sums = summedBounds(units);
    ReportedBounds bounds{gkeBound(units, &ScalingUnit::min, sums.min), gkeBound(units, &ScalingUnit::max, sums.max)};
    // Under total bounds, each zone shows a minimum of 0 while the other zones' nodes meet the total.
    const int asked = sumOf(units, &ScalingUnit::target);
    const bool isPerZone = bounds.max && haveEqualMaxima(units);
    bounds.mayHideMinimum = bounds.min == 0 && !isPerZone &&
                            std::ranges::none_of(units, [&](const ScalingUnit& unit) { return unit.target == asked; });
    if (const auto each = units.empty() ? std::nullopt : units[0].max; each && !bounds.max) {
        bounds.note = fmt::format(
            "GKE reports a maximum of {} for each of {} zones, and does not say whether the zones share it.", *each,
            units.size());
    }
    return bounds;
}

NameGuesses guessGoogleNames(const NodeGroup& group, const ContextClues& context) {
    NameGuesses names;
    if (const Strings parts = split(context.name, "_"); parts.size() == 4 && parts[0] == "gke") {
        names = {{"project", parts[1]}, {"location", parts[2]}, {"cluster", parts[3]}};
    }
    if (!group.units.empty()) {
        names.emplace_back("project", before(after(group.units[0].name, "/projects/"), "/"));
    }
    return names;
}

Strings gcloudCommand(const BoundsChange& change, const Labels& names) {
    // `clusters update` sets a bound that it is not given to 0, and `node-pools update` keeps it.
    const bool setsBoth = change.min && change.max;
    const std::string cluster = labelValue(names, "cluster");
    Strings words{"gcloud", "container", setsBoth ? "clusters" : "node-pools", "update",
                  setsBoth ? cluster : change.pool};
    addFlag(words, "--project", labelValue(names, "project"));
    addFlag(words, "--location", labelValue(names, "location"));
    addFlag(words, setsBoth ? "--node-pool" : "--cluster", setsBoth ? change.pool : cluster);
    words.emplace_back("--enable-autoscaling");
    addFlag(words, change.isPerZone ? "--min-nodes" : "--total-min-nodes", change.min);
    addFlag(words, change.isPerZone ? "--max-nodes" : "--total-max-nodes", change.max);
    return words;
}

} // namespace

std::string gkeStem(const std::string& name) {
    static const QRegularExpression pattern(QStringLiteral("(?:^|/)(gk[e3]-[^/]+)-[0-9a-f]{8}-[a-z0-9]{3,4}$"));
    return pattern.match(QString::fromStdString(name)).captured(1).toStdString();
}

Platform gkePlatform() {
    return {.id = Provider::Gke,
            .poolLabels = {gkePoolLabel},
            .unitNamer = gkeNamer,
            .labelPrefixes = {"cloud.google.com/", "iam.gke.io/", "addon.gke.io/"},
            .capacityTypeLabels = {"cloud.google.com/gke-provisioning"},
            .spotLabels = {{"cloud.google.com/gke-spot", "true"}, {"cloud.google.com/gke-preemptible", "true"}},
            .runsDevicePlugin = true,
            .checksLocalStorage = false,
            .hasZonalBounds = true,
            .readBounds = gkeBounds,
            .tool = CloudTool{.names = {"cluster", "project", "location"},
                              .defaultedNames = {"project", "location"},
                              .boundsCommand = gcloudCommand,
                              .guessNames = guessGoogleNames},
            .provisioners = gkeProvisioners,
            .runsAutoscaler = true,
            .gpuDriverSetting = "gpu-driver-version=default in --accelerator",
            .maxPodsSetting = "a new pool with a higher --max-pods-per-node",
            .clusterLimitSetting = "the resource limits of node auto-provisioning (--max-cpu, --max-memory and "
                                   "--max-accelerator), which bind every pool"};
}

} // namespace headroom
