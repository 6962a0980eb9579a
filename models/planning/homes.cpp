#include "planning/homes.h"

namespace headroom {
namespace {

constexpr std::string_view homePrefix = "claim-";

bool hasClass(const ClusterSnapshot& snapshot, const std::string& name) {
    return std::ranges::any_of(snapshot.storageClasses, [&](const auto& each) {
        return name.empty() ? labelValue(each->annotations, "storageclass.kubernetes.io/is-default-class") == "true"
                            : each->name == name;
    });
}

} // namespace

Homes Homes::of(const ClassPlan& plan, const ClusterSnapshot& snapshot) {
    std::set<std::string_view> inUse;
    for (const auto& pod : snapshot.pods) {
        if (pod->ns == plan.ns) {
            inUse.insert(pod->requirements.claims.begin(), pod->requirements.claims.end());
        }
    }
    Homes homes;
    Strings idle;
    const bool mayHaveHomes = !plan.hub || plan.hub->homeClass;
    for (const auto& claim : snapshot.claims) {
        const bool isHome =
            claim->name.starts_with(homePrefix) || labelValue(claim->labels, "component") == "singleuser-storage";
        if (mayHaveHomes && claim->ns == plan.ns && isHome && !claim->volumeName.empty() && !claim->deleting) {
            if (!claim->storageClass.empty() && hasClass(snapshot, claim->storageClass)) {
                homes.storageClass = claim->storageClass;
            }
            if (!inUse.contains(claim->name)) {
                idle.push_back(claim->name);
            }
        }
    }
    if (!homes.storageClass && plan.hub && plan.hub->homeClass && hasClass(snapshot, *plan.hub->homeClass)) {
        homes.storageClass = plan.hub->homeClass;
    }
    std::size_t users = 0;
    std::ranges::for_each(plan.attendance, [&](const Attendance& each) { users += each.users; });
    const std::size_t count =
        std::min({idle.size(), users, static_cast<std::size_t>(plan.returning.value_or(mostUsers))});
    // Nothing tells who comes, so they are taken evenly from all.
    for (std::size_t index = 0; index < count; ++index) {
        homes.claims.push_back(idle[index * idle.size() / count]);
    }
    return homes;
}

Pod Homes::given(Pod pod, const std::string& claim) const {
    // A copy of somebody's pod names their own.
    Strings& own = pod.requirements.claims;
    std::erase_if(own, [&](const std::string& name) {
        return name.starts_with(homePrefix) && !pod.claimTemplates.contains(name);
    });
    if (!claim.empty()) {
        own.push_back(claim);
    } else if (storageClass && pod.claimTemplates.empty()) {
        pod.claimTemplates[own.emplace_back("claim-USER")] = *storageClass;
    }
    return pod;
}

std::set<std::string> hubNamespaces(const ClusterSnapshot& snapshot) {
    std::set<std::string> all;
    for (const auto& pod : snapshot.pods) {
        if (pod->userPod == UserPod::Server || labelValue(pod->labels, "component") == "hub") {
            all.insert(pod->ns);
        }
    }
    return all;
}

} // namespace headroom
