#include "analysis/cost/cost_summary.h"

#include "analysis/cost/idle.h"

#include <fmt/format.h>

#include <ranges>

namespace headroom {
namespace {

using GpuUses = std::map<std::string, GpuUsage, std::less<>>;

void add(GpuUsage& total, const GpuUsage& part) {
    if (total.devices == 0) {
        total = part;
        return;
    }
    const auto sum = [](auto a, auto b) { return a && b ? std::optional(*a + *b) : std::nullopt; };
    const std::int64_t devices = total.devices + part.devices;
    total = {devices,
             std::lerp(total.load, part.load, static_cast<double>(part.devices) / static_cast<double>(devices)),
             std::max(total.peak, part.peak),
             sum(total.memoryUsed, part.memoryUsed),
             sum(total.memoryTotal, part.memoryTotal),
             std::min(total.quietFor, part.quietFor),
             total.busy + part.busy};
}

Account::Type accountTypeOf(const Holder& holder) {
    switch (holder.type) {
    case Holder::Type::HubUser: return Account::Type::HubUser;
    case Holder::Type::DaskCluster: return Account::Type::DaskCluster;
    default: return Account::Type::Namespace;
    }
}

/// A node's GPUs, as far as they tell whose a measured device is.
struct Holding {
    std::set<std::string, std::less<>> pods;
    std::int64_t free = 0;
    bool isShared = false;

    /// Empty where it cannot be told. An exporter names only one of the pods that share a GPU.
    std::string holderOf(const GpuSample& sample) const {
        if (isShared) {
            return "";
        }
        if (sample.pod.empty()) {
            return pods.size() == 1 && free == 0 ? *pods.begin() : "";
        }
        return pods.contains(sample.pod) ? sample.pod : "";
    }
};

class Accountant {
public:
    Accountant(const ClusterView& view, const UsageMetrics& use, const Pricing& pricing)
        : m_view(view), m_analysis(*view.analysis), m_use(use), m_pricing(pricing) {
        for (const GpuPool& pool : m_analysis.gpus) {
            for (const NodeGpus& node : pool.nodes) {
                Holding& holding = m_holdings[node.node];
                holding.isShared = holding.isShared || pool.kind == GpuKind::Shared;
                holding.free += node.advertised - node.requested.value_or(0);
                std::ranges::for_each(node.holds, [&](const GpuHold& hold) { holding.pods.insert(hold.pod); });
            }
        }
        for (const GpuSample& sample : use.gpus) {
            const auto holding = m_holdings.find(sample.node);
            const GpuUsage device{1,
                                  sample.load,
                                  sample.load,
                                  sample.memoryUsed,
                                  sample.memoryTotal,
                                  sample.quietFor,
                                  sample.load >= quietGpuLoad ? 1 : 0};
            add(m_gpusByNode[sample.node], device);
            // Where nodes cannot be seen, neither can whether their GPUs are shared.
            if (const std::string pod = holding == m_holdings.end() ? "" : holding->second.holderOf(sample);
                !pod.empty()) {
                add(m_costs.gpusByPod[pod], device);
            }
        }
    }

    CostSummary close() && {
        addGroups();
        addPods();
        noteGaps();
        for (auto* accounts : {&m_costs.groups, &m_costs.users, &m_costs.daskClusters, &m_costs.namespaces}) {
            std::ranges::stable_sort(*accounts, std::greater(), [](const Account& each) { return each.cost.usd; });
        }
        return std::move(m_costs);
    }

private:
    static void measure(Account& account, const MeasuredUse& amounts, const GpuUses& gpus, const std::string& key) {
        account.members = account.members.value_or(0) + 1;
        if (const auto found = amounts.find(key); found != amounts.end()) {
            (account.used ? *account.used : account.used.emplace()) += found->second;
        } else {
            ++account.unmeasured;
        }
        if (const auto found = gpus.find(key); found != gpus.end()) {
            add(account.gpu ? *account.gpu : account.gpu.emplace(), found->second);
        }
    }

    static Account nodeAccount(Account::Type type, const std::string& name,
                               const std::optional<Allocation>& allocation) {
        Account account{type, name};
        if (!allocation) {
            account.members.reset();
            account.cost = Cost::of(std::nullopt);
            return account;
        }
        account.allocatable = allocation->allocatable;
        account.requested = allocation->requested;
        account.unrequested = allocation->requested ? std::optional(Cost()) : std::nullopt;
        return account;
    }

    void addNode(Account& account, const NodeInfo& nodeInfo) const {
        measure(account, m_use.nodes, m_gpusByNode, nodeInfo.node->name);
        account.hasGpus = account.hasGpus || m_holdings.contains(nodeInfo.node->name);
        Cost cost = m_pricing.of(*nodeInfo.node);
        account.cost += cost;
        if (account.unrequested) {
            std::ranges::for_each(nodeInfo.pods, [&](const Pod* pod) { cost.usd -= m_pricing.of(*pod).usd; });
            cost.usd = std::max(cost.usd, 0.0);
            *account.unrequested += cost;
        }
    }

    void addGroups() {
        m_costs.total = nodeAccount(Account::Type::Cluster, m_analysis.snapshot().context, m_analysis.total);
        for (const GroupSummary& summary : m_analysis.groups) {
            Account account = nodeAccount(Account::Type::Group, summary.group->name, summary.allocation);
            for (const NodeInfo* nodeInfo : summary.group->nodeInfos) {
                addNode(account, *nodeInfo);
                addNode(m_costs.total, *nodeInfo);
            }
            // The autoscaler counts nodes that cannot be seen.
            m_costs.total.cost.unpriced += summary.allocation ? 0 : 1;
            m_costs.groups.push_back(std::move(account));
        }
    }

    void addPods() {
        using Key = std::tuple<Account::Type, std::string_view, std::string_view>;
        std::map<Key, Account> accounts;
        auto last = accounts.end();
        for (const auto& pod : m_analysis.snapshot().pods) {
            if (pod->nodeName.empty() || pod->phase == Phase::Finished) {
                continue;
            }
            const Account::Type type = accountTypeOf(pod->holder);
            const bool isOwn = type != Account::Type::Namespace;
            const std::string& name = isOwn ? pod->holder.name : pod->ns;
            // Pods are sorted by name, so the next account is usually beside the last.
            last = accounts.try_emplace(last, Key{type, pod->ns, name});
            Account& account = last->second;
            if (!account.requested) {
                account = {type, name, pod->ns, isOwn ? pod->holder.detail : ""};
                account.requested.emplace();
            }
            const std::string path = pod->path();
            const auto holding = m_holdings.find(pod->nodeName);
            measure(account, m_use.pods, m_costs.gpusByPod, path);
            account.cost += m_pricing.of(*pod);
            *account.requested += pod->requirements.requests;
            account.hasGpus = account.hasGpus || (holding != m_holdings.end() && holding->second.pods.contains(path)) ||
                              std::ranges::any_of(pod->requirements.requests, [](const auto& each) {
                                  return resource::isAccelerator(each.first) && each.second.isPositive();
                              });
        }
        std::ranges::for_each(std::views::values(accounts), [this](Account& account) { file(std::move(account)); });
    }

    void file(Account account) {
        if (account.type == Account::Type::DaskCluster) {
            const DaskSummary* cluster = m_view.cluster(account.id());
            account.owner = cluster ? cluster->owner : account.owner;
            m_costs.daskClusters.push_back(std::move(account));
        } else {
            (account.type == Account::Type::HubUser ? m_costs.users : m_costs.namespaces).push_back(std::move(account));
        }
    }

    void noteGaps() {
        Strings& gaps = m_costs.usageGaps = m_use.faults;
        m_costs.gpuSource = m_use.gpuSource;
        if ((m_costs.total.used || gaps.empty()) && m_costs.total.unmeasured > 0) {
            gaps.push_back(
                fmt::format("The metrics API has nothing on {}.", counted(m_costs.total.unmeasured, "node")));
        }
        const auto unmeasured =
            std::ranges::count_if(m_holdings, [&](const auto& each) { return !m_gpusByNode.contains(each.first); });
        if (unmeasured > 0) {
            gaps.push_back(
                fmt::format("GPU load is unknown on {}, as DCGM metrics are missing.", counted(unmeasured, "node")));
        }
    }

    const ClusterView& m_view;
    const Analysis& m_analysis;
    const UsageMetrics& m_use;
    const Pricing& m_pricing;
    std::unordered_map<std::string, Holding> m_holdings;
    GpuUses m_gpusByNode;
    CostSummary m_costs;
};

} // namespace

CostSummary summariseCosts(const ClusterView& view) {
    const UsageMetrics* use = view.use.get();
    const Pricing pricing(*view.analysis);
    const UsageMetrics nothing;
    CostSummary costs = Accountant(view, use ? *use : nothing, pricing).close();
    costs.priceLists = pricing.lists();
    costs.priceNotes = pricing.notes();
    costs.idle = findIdle(view, costs, pricing);
    if (!use) {
        costs.usageGaps = {view.analysis->snapshot().isDump ? "This dump holds no measured use."
                                                            : "Use has not been measured yet."};
    }
    return costs;
}

} // namespace headroom
