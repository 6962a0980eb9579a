#include "ledger/charges.h"

#include <QHashFunctions>
#include <array>

namespace headroom {

Payer Payer::of(const Pod& pod) {
    Payer payer{.ns = pod.ns, .labels = pod.labels};
    std::erase_if(payer.labels, [](const auto& each) { return labelsOnePod(each.first); });
    if (pod.holder.type == Holder::Type::HubUser) {
        payer.kind = Kind::Server;
        payer.name = payer.user = pod.holder.name;
    } else if (pod.holder.type == Holder::Type::DaskCluster) {
        payer.kind = Kind::Dask;
        payer.name = pod.holder.name;
        payer.user = pod.holder.detail;
    } else if (pod.holder.type == Holder::Type::Placeholder) {
        payer.kind = Kind::Placeholder;
    }
    return payer;
}

Payer Payer::forgotten() const {
    return {kind, ns, forgottenName, "", profile, {}, group, machine};
}

bool labelsOnePod(std::string_view key) {
    static constexpr std::array endings{"pod_template_hash",       "controller_revision_hash",
                                        "pod_template_generation", "statefulset_kubernetes_io_pod_name",
                                        "kubernetes_io_pod_index", "controller_uid",
                                        "job_completion_index",    "dask_org_deployment_name"};
    const auto isSame = [](char own, char plain) {
        return own == plain || (plain == '_' && std::ispunct(static_cast<unsigned char>(own)) != 0);
    };
    return std::ranges::any_of(endings, [&](std::string_view ending) {
        return key.size() >= ending.size() &&
               std::ranges::equal(key.substr(key.size() - ending.size()), ending, isSame);
    });
}

std::string metricSpelling(std::string_view key) {
    std::string spelled;
    bool followsSmall = false;
    for (const unsigned char each : key) {
        spelled += std::isupper(each) != 0 && followsSmall ? "_" : "";
        spelled += std::isalnum(each) != 0 ? static_cast<char>(std::tolower(each)) : '_';
        followsSmall = std::islower(each) != 0 || std::isdigit(each) != 0;
    }
    return spelled;
}

const std::string* findPodLabel(const Labels& labels, std::string_view key) {
    const std::string* exact = findLabel(labels, key);
    return exact ? exact : findLabel(labels, metricSpelling(key));
}

Hours& Hours::operator+=(const Hours& other) {
    node += other.node;
    gpu += other.gpu;
    measuredGpu += other.measuredGpu;
    busyGpu += other.busyGpu;
    return *this;
}

std::size_t ChargeLog::enter(const Payer& payer) {
    std::size_t hash = qHashMulti(0, payer.ns, payer.name, payer.group);
    std::ranges::for_each(payer.labels, [&](const auto& each) { hash = qHashMulti(hash, each.second); });
    for (auto [known, end] = m_positions.equal_range(hash); known != end; ++known) {
        if (m_log.subjects[known->second] == payer) {
            return known->second;
        }
    }
    m_log.subjects.push_back(payer);
    return m_positions.emplace(hash, m_log.subjects.size() - 1)->second;
}

void ChargeLog::begin(Interval stretch) {
    m_log.stretches.push_back({stretch});
    m_charged.clear();
}

void ChargeLog::addNode(const std::vector<Tenant>& tenants, std::size_t rest) {
    double taken = 0;
    std::ranges::for_each(tenants, [&](const Tenant& each) { taken += each.rate.node; });
    for (Tenant tenant : tenants) {
        tenant.rate.node /= std::max(taken, 1.0);
        charge(tenant.payer, tenant.rate);
    }
    charge(rest, {std::max(1 - taken, 0.0)});
}

void ChargeLog::charge(std::size_t payer, const Hours& rate) {
    auto& values = m_log.stretches.back().values;
    const auto [entry, isNew] = m_charged.try_emplace(payer, values.size());
    (isNew ? values.emplace_back(payer, Hours()) : values[entry->second]).second += rate;
}

} // namespace headroom
