#include "present/document/cause_picture.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string placeTitle(const NodeRef& node, bool isOfGroup) {
    return isOfGroup || node.isFresh ? capitalised(node.group.title()) : "Node " + node.name;
}

doc::Bar limitBar(std::string label, std::string_view name, Quantity used, Quantity more, Quantity limit) {
    return {std::move(label),
            fmt::format("{} of {} taken, and {} more needed", resource::rounded(name, used),
                        resource::rounded(name, limit), resource::rounded(name, more)),
            limit.toDouble(),
            0,
            used.toDouble(),
            more.toDouble(),
            used + more > limit};
}

struct CausePainter {
    const Pod& pod;

    static Document paired(std::string left, std::string right, doc::Pairing::Line line) {
        return {doc::Pairing{std::move(left), std::move(right), {std::move(line)}}};
    }

    static Document withoutGpus(const evidence::GpuRequest& request, std::string lack) {
        return paired("The pod requests", placeTitle(request.node, request.isOfGroup) + " has",
                      {request.resource, std::move(lack)});
    }

    template <class Other>
    Document operator()(const Other& /*seen*/) const {
        return {};
    }

    Document operator()(const evidence::Untolerated& seen) const {
        doc::Pairing pairing{placeTitle(seen.node, seen.isGroupWide) + " has the taint", "The pod tolerates"};
        for (const Taint& taint : seen.taints) {
            const auto alike = std::ranges::find(pod.requirements.tolerations, taint.key, &Toleration::key);
            pairing.lines.push_back({taint.describe(), alike == pod.requirements.tolerations.end()
                                                           ? "Nothing with that key"
                                                           : alike->describe()});
        }
        return {std::move(pairing)};
    }

    Document operator()(const evidence::SelectorUnmatched& seen) const {
        doc::Pairing pairing{"The pod selects", capitalised(seen.closest.title()) + " has"};
        for (const evidence::Mismatch& miss : seen.mismatches) {
            pairing.lines.push_back({miss.wanted.describe(), miss.offered.value_or("No such label")});
        }
        return pairing.lines.empty() || seen.lacksSubnet ? Document() : Document{std::move(pairing)};
    }

    Document operator()(const evidence::VolumeOutOfReach& seen) const {
        return paired("The volume needs", placeTitle(seen.node, !seen.groupZones.empty()) + " has",
                      {seen.reach, seen.groupZones.empty() ? "No such label or value" : join(seen.groupZones, ", ")});
    }

    Document operator()(const evidence::ProvisionerAbsent& seen) const {
        return paired("Class " + seen.storageClass + " needs", "The cluster has",
                      {seen.provisioner, seen.isUnregistered ? "No such driver" : "No answer from it"});
    }

    Document operator()(const evidence::ClaimInUse& seen) const {
        return paired("The pod needs for itself", "It is held by", {"Claim " + seen.claim, seen.otherPod});
    }

    Document operator()(const evidence::HostPortTaken& seen) const {
        return paired("The pod needs", "It is held by", {"Host port " + seen.port, seen.holder});
    }

    Document operator()(const evidence::AffinityUnmet& seen) const {
        return paired("The pod must be beside", placeTitle(seen.node, false) + " has", {seen.sought, "No such pod"});
    }

    Document operator()(const evidence::GpuOtherName& seen) const {
        return paired("The pod requests", placeTitle(seen.request.node, seen.request.isOfGroup) + " offers",
                      {seen.request.resource, join(seen.names, ", ")});
    }

    Document operator()(const evidence::PluginKeptOff& seen) const {
        doc::Pairing pairing{placeTitle(seen.request.node, seen.request.isOfGroup) + " has",
                             seen.labeller ? "The DaemonSet that labels it" : "The device plugin"};
        for (const Taint& taint : seen.taints) {
            pairing.lines.push_back({taint.describe(), "Does not tolerate it"});
        }
        if (pairing.lines.empty() && !seen.selects.empty()) {
            pairing.lines.push_back({"Other labels", "Selects " + describe(seen.selects)});
        }
        return pairing.lines.empty() ? Document() : Document{std::move(pairing)};
    }

    Document operator()(const evidence::NoGpuImage& seen) const {
        return withoutGpus(seen.request, "An image with no GPU driver");
    }

    Document operator()(const evidence::DriverNotConfigured& seen) const {
        return withoutGpus(seen.request, "No GPU driver set up");
    }

    Document operator()(const evidence::DriverSuspected& seen) const {
        return withoutGpus(seen.request, "A device plugin that offers none");
    }

    Document operator()(const evidence::PluginMissing& seen) const {
        return withoutGpus(seen.request, "No device plugin");
    }

    Document operator()(const evidence::PluginNotRunning& seen) const {
        return withoutGpus(seen.request, "A device plugin that does not run");
    }

    Document operator()(const evidence::GpuPartFails& seen) const {
        return withoutGpus(seen.request, fmt::format("None, while {} fails", seen.part.describe()));
    }

    Document operator()(const evidence::Gated& seen) const {
        doc::Pairing pairing{"The scheduler needs", "The pod has the gate"};
        for (const std::string& gate : seen.gates) {
            pairing.lines.push_back({"No gate", gate});
        }
        return {std::move(pairing)};
    }

    Document operator()(const evidence::AttachLimit& seen) const {
        const auto limit = static_cast<double>(seen.limit);
        return {doc::Bars{{{"Volumes on the node", fmt::format("{} needed, of {} allowed", seen.needed, seen.limit),
                            limit, 0, limit, static_cast<double>(seen.needed) - limit, true}},
                          false}};
    }

    Document operator()(const evidence::AtMaxSize& seen) const {
        if (!seen.isMaxKnown || !seen.zones.empty()) {
            return {};
        }
        const auto max = static_cast<double>(seen.max);
        return {doc::Bars{{{"Nodes of " + seen.group.title(),
                            fmt::format("more than its maximum of {} needed", seen.max), max, 0, max, 1, true}},
                          false}};
    }

    Document operator()(const evidence::AtPoolLimit& seen) const {
        return seen.isReached ? Document{doc::Bars{{limitBar("Limit on " + seen.resource, seen.resource, seen.used,
                                                             seen.adds, seen.limit)},
                                                   false}}
                              : Document();
    }

    Document operator()(const evidence::OverQuota& seen) const {
        doc::Bars bars{{}, false};
        for (const evidence::QuotaExcess& excess : seen.excesses) {
            bars.bars.push_back(limitBar(excess.key, excess.key, excess.used, excess.wanted, excess.hard));
        }
        return bars.bars.empty() ? Document() : Document{std::move(bars)};
    }
};

} // namespace

Document causePicture(const Diagnosis& diagnosis) {
    return std::visit(CausePainter{*diagnosis.pod}, diagnosis.evidence);
}

bool isAboutRoom(Cause cause) {
    return checkOf(cause) == Check::Room ? cause != Cause::NotAdmitted
                                         : cause == Cause::ScalingUp || cause == Cause::GroupAtMax ||
                                               cause == Cause::PoolLimit || cause == Cause::GpuUnhealthy;
}

} // namespace headroom
