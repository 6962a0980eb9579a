#include "preflight/judge.h"

#include "core/overloaded.h"
#include "diagnosis/pod_query.h"
#include "diagnosis/what_if.h"
#include "explain/explain.h"
#include "preflight/aiming.h"
#include "profiles/group_fields.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// How near a real node must be to holding one more pod, for that to be worth a note.
constexpr double nearShare = 0.05;

/// It holds a pod up today, and is no fault of the profile.
bool isPassing(Cause cause) {
    return cause != Cause::Unknown && cause != Cause::AutoscalerTemplate &&
           (checkOf(cause) == Check::Growth || cause == Cause::NodesFull || cause == Cause::Fragmented ||
            cause == Cause::NodeUnavailable || cause == Cause::GpuUnhealthy);
}

bool hasGpus(const GroupInfo& group) {
    return !group.shapes.empty() &&
           std::ranges::all_of(group.shapes, [](const NodeShape& each) { return each.gpu.has_value(); });
}

/// One pod of one resolved profile, with its diagnosis.
class ProfileReview {
public:
    ProfileReview(const Basis& basis, const ResolvedProfile& resolved, Role role, const Pod& pod,
                  const Diagnosis& diagnosis)
        : m_basis(basis),
          m_resolved(resolved),
          m_config(resolved.config()),
          m_role(role),
          m_keys(keysOf(role)),
          m_pod(pod),
          m_diagnosis(diagnosis),
          m_words(explain(diagnosis)),
          m_group(basis.model.group(diagnosis.meantFor)),
          m_result{Fit::Unknown, diagnosis.meantFor} {}

    Judgement conclude() {
        for (const GroupVerdict& verdict : m_diagnosis.groups) {
            m_result.groups.push_back(landingOf(verdict));
        }
        const auto best = std::ranges::max_element(m_result.groups, {}, [&](const Landing& each) {
            return std::pair(each.fit, each.verdict.name == m_diagnosis.meantFor);
        });
        const bool isUnsure =
            (m_diagnosis.outlook == Outlook::Unknown && !knowsOnlySizes()) || best == m_result.groups.end();
        m_result.fit = best == m_result.groups.end() ? Fit::No : best->fit;
        m_result.fit = std::max(m_result.fit, isUnsure ? Fit::Unknown : Fit::No);
        if ((m_diagnosis.cause() == Cause::Quota && m_diagnosis.outlook == Outlook::Never) ||
            holdsAny<evidence::OutsideLimitRange, evidence::QuotaNeedsRequests>(m_diagnosis.evidence)) {
            m_result.fit = Fit::No;
        }
        if (m_result.fit == Fit::No && mayBeMeantForUnseenGroup()) {
            m_result.fit = Fit::Unknown;
            report(m_resolved.placeOf(m_keys.selector), Cause::Unknown, Severity::Neutral,
                   "No group in the plan takes it, but the plan does not show unchanged groups.");
            return std::move(m_result);
        }
        if (!reportOnNearMiss()) {
            reportOnCause();
        }
        if (m_role != Role::Scheduler) {
            reportOnUnusedGpus();
        }
        reportOnScalingFromZero();
        return std::move(m_result);
    }

private:
    bool isOffline() const { return m_basis.source != Basis::Source::Cluster; }
    bool knowsOnlySizes() const { return m_basis.source == Basis::Source::InstanceTypes; }

    /// With no cluster in view, that no device plugin is seen says nothing.
    bool isUnseen(Cause cause) const {
        return cause == Cause::Unknown || (isOffline() && cause == Cause::GpuPluginMissing);
    }

    /// With no cluster in view, a resource of which the pod leaves too little for any DaemonSets.
    const RoomBar* crowdedBar(const GroupVerdict& verdict) const {
        const auto bar = std::ranges::find_if(verdict.bars, [&](const RoomBar& each) {
            return each.request <= each.allocatable &&
                   each.request + unseenDaemonSets(verdict, each.resource) > each.allocatable;
        });
        return isOffline() && bar != verdict.bars.end() ? &*bar : nullptr;
    }

    /// A printed plan shows only the groups that change. One that the selector names is taken to be the one meant.
    bool mayBeMeantForUnseenGroup() const {
        const bool namesOne =
            !m_pod.requirements.nodeSelector.empty() && std::ranges::any_of(m_result.groups, [](const Landing& each) {
                return each.verdict.checks.at(Check::Selector) == Fit::Yes;
            });
        return m_basis.mayLackGroups && !namesOne;
    }

    Landing landingOf(const GroupVerdict& verdict) const {
        Landing landing{verdict, verdict.fit};
        if (isOffline()) {
            std::erase_if(landing.verdict.causes, isPassing);
        }
        const bool isOnlyBusy =
            !verdict.causes.empty() && std::ranges::all_of(verdict.causes, isPassing) && verdict.perNode > 0;
        if (verdict.fit == Fit::No && isOnlyBusy) {
            landing.fit = Fit::Yes;
        } else if (verdict.fit == Fit::No &&
                   std::ranges::all_of(verdict.causes, [&](Cause each) { return isUnseen(each); })) {
            landing.fit = Fit::Unknown;
        }
        if (const GroupInfo* group = m_basis.model.group(verdict.name);
            group->max == 0 && group->nodes.empty() && landing.isSelected()) {
            landing.fit = Fit::No;
            appendUnique(landing.verdict.causes, Cause::GroupAtMax);
        }
        // An autoscaler with a wrong template adds a node only while it remembers a real one.
        if (landing.fit == Fit::Yes && (crowdedBar(verdict) || includes(verdict.causes, Cause::AutoscalerTemplate))) {
            landing.fit = Fit::Unknown;
        }
        if (knowsOnlySizes() && landing.isSelected()) {
            const bool lacksRoom =
                std::ranges::any_of(verdict.checks, [](const auto& each) { return each.second == Fit::No; });
            landing.fit = lacksRoom && includes(verdict.causes, Cause::TooLarge) ? Fit::No : Fit::Unknown;
        }
        for (const auto& [name, room] : verdict.perNode > 0 ? verdict.room : Resources()) {
            if (name == resource::cpu || name == resource::memory) {
                landing.unused.set(name, room - m_pod.requirements.requests[name] * verdict.perNode.value_or(0));
            }
        }
        return landing;
    }

    void report(const Place& place, std::variant<LintCode, Cause> code, Severity severity, const std::string& message,
                Repair repair = {}) {
        m_result.findings.push_back(findingAt(m_config, place, code, severity,
                                              (m_role == Role::Scheduler ? "For its scheduler: " : "") + message,
                                              std::move(repair)));
    }

    YamlPath settingOf(const std::string& name) const {
        if (name != resource::cpu && name != resource::memory) {
            return m_keys.limits / name;
        }
        const YamlPath request{{name == resource::cpu ? m_keys.cpuRequest : m_keys.memoryRequest}};
        return at(m_resolved.settings(), request).is_null()
                   ? YamlPath{{name == resource::cpu ? m_keys.cpuLimit : m_keys.memoryLimit}}
                   : request;
    }

    /// It has no edits where none would have that effect.
    ConfigChange toward(const PodRequirements& mended) const {
        return steer(m_resolved, m_role, m_pod.requirements, mended).value_or(ConfigChange());
    }

    Repair sizing(const GroupVerdict& verdict, std::int64_t count, std::string label) const {
        const auto sized = shrunkToFit(m_pod, verdict, count);
        return sized ? Repair{std::move(label), toward(*sized)} : Repair();
    }

    /// Within the margin of an estimated node's size, or near to leaving room for one more pod on a real one.
    bool reportOnNearMiss() {
        const GroupVerdict* verdict = m_diagnosis.meantGroup();
        if (!verdict || !m_group || m_result.fit == Fit::No || (verdict->isEstimate && m_result.fit == Fit::Yes)) {
            return false;
        }
        const std::int64_t count = verdict->isEstimate ? 1 : verdict->perNode.value_or(0) + 1;
        const RoomBar* tightest = nullptr;
        double excess = -1;
        for (const RoomBar& bar : verdict->bars) {
            const double over = (bar.request * count).toDouble() / (bar.allocatable - bar.system).toDouble() - 1;
            // A pod takes whole GPUs, so one that takes the last is no nearer a miss.
            if (over > excess && (over > 0 || !resource::isExtended(bar.resource))) {
                tightest = &bar;
                excess = over;
            }
        }
        const bool isNear = std::abs(excess) < (verdict->isEstimate ? verdict->margin : nearShare);
        const RoomBar* crowded = isNear || excess > 0 ? nullptr : crowdedBar(*verdict);
        tightest = crowded ? crowded : tightest;
        if (!tightest || (!isNear && !crowded) ||
            (!verdict->isEstimate && (excess <= 0 || count > 10 || m_group->pool))) {
            return false;
        }
        const std::string& name = tightest->resource;
        const Quantity room = tightest->allocatable - tightest->system;
        if (verdict->isEstimate) {
            report(
                m_resolved.placeOf(settingOf(name)), LintCode::NearMiss,
                knowsOnlySizes() ? Severity::Neutral : Severity::Warning,
                fmt::format("It requests {}, {} the estimated {} that {} has, so Headroom cannot tell whether it fits.",
                            describeAmount(name, tightest->request),
                            crowded ? "which leaves DaemonSets too little of"
                                    : fmt::format("within {:g}% of", verdict->margin * 100),
                            resource::spoken(name, room), describeSample(*verdict)),
                sizing(*verdict, 1, "Leave a margin"));
            return std::ranges::all_of(verdict->causes, [&](Cause each) {
                return each == Cause::TooLarge || each == Cause::Unknown || isPassing(each);
            });
        }
        report(m_resolved.placeOf(settingOf(name)), LintCode::NearMiss, Severity::Neutral,
               fmt::format("A node of {} holds {}, and is {} short of holding {}.", m_group->title(), count - 1,
                           describeAmount(name, tightest->request * count - room), count),
               sizing(*verdict, count, fmt::format("Size it to fit {}", count)));
        return false;
    }

    /// Where the line that decides this cause stands.
    Place placeFor(Cause cause) const {
        const GroupVerdict* verdict = m_diagnosis.meantGroup();
        for (const RoomBar& bar : verdict ? verdict->bars : std::vector<RoomBar>()) {
            const bool isAtFault = checkOf(cause) == Check::Gpus
                                       ? resource::isAccelerator(bar.resource)
                                       : cause == Cause::TooLarge && bar.shortfall().isPositive();
            if (isAtFault) {
                return m_resolved.placeOf(settingOf(bar.resource));
            }
        }
        return m_resolved.placeOf(cause == Cause::Taint && m_resolved.writerOf(m_keys.tolerations) ? m_keys.tolerations
                                                                                                   : m_keys.selector);
    }

    /// A cause that lies in one of the file's own groups.
    bool reportOnOwnGroup(Cause cause, Severity severity) {
        if (!m_group || !takesGpuFlag(m_config) || !includes(m_config.nebari->groupNames, m_group->name)) {
            return false;
        }
        const Place place{0, m_config.nebari->groupsPath / m_group->name};
        if (cause == Cause::GpuDriverMissing && !m_group->gpuSetup.driverSetting.empty()) {
            report(place, cause, severity, m_words.summary + " " + m_words.fix.sentences(),
                   {"Set gpu: true", setGpuFlag(m_config, m_group->name, true)});
            return true;
        }
        if (cause == Cause::GpuPluginBlocked && takesTaints(m_config) && !m_group->taints.empty()) {
            constexpr auto taint = "nvidia.com/gpu=present:NoSchedule";
            report(place / "taints", cause, severity,
                   fmt::format("{} Nebari's plugin tolerates {}, which also keeps pods without a GPU away.",
                               m_words.summary, taint),
                   {"Use that taint",
                    setGroupField(m_config, m_group->name, GroupField::TaintList, taint).value_or(ConfigChange())});
            return true;
        }
        return false;
    }

    /// The profile names a group, and a key that it inherits names another.
    bool reportOnInheritedSelector(Severity severity) {
        const auto level = m_resolved.writerOf(m_keys.selector);
        Labels own = level ? labelsOf(at(m_resolved.strata()[*level].written, m_keys.selector)) : Labels();
        std::erase_if(own, [&](const auto& each) { return !m_pod.requirements.nodeSelector.contains(each.first); });
        const auto named = std::ranges::find_if(m_basis.model.groups(), [&](const auto& each) {
            return matchesAll(requirementsOf(own), knownLabels(*each));
        });
        if (own.empty() || own == m_pod.requirements.nodeSelector || named == m_basis.model.groups().end()) {
            return false;
        }
        Labels inherited = m_pod.requirements.nodeSelector;
        std::erase_if(inherited,
                      [&](const auto& each) { return labelValue(knownLabels(**named), each.first) == each.second; });
        if (inherited.empty()) {
            return false;
        }
        const bool canOverride = m_role == Role::Notebook;
        report(m_resolved.placeOf(m_keys.selector), Cause::Selector, severity,
               fmt::format("It selects {} with {}, but its selector is merged with {}, and no group has both. {}",
                           (*named)->title(), listed(describeLabels(own)), listed(describeLabels(inherited)),
                           canOverride ? "Override the inherited key too."
                                       : "Before Nebari 2022.11.1 no setting changes that."),
               canOverride
                   ? Repair{"Select " + (*named)->name, toward(aimedAt(m_pod.requirements, **named, m_basis.model))}
                   : Repair());
        return true;
    }

    Repair repairOf(Cause cause) const {
        const auto* edit = std::get_if<fix::EditPod>(&m_diagnosis.fix);
        const PodRequirements* mended = edit ? &edit->requirements : nullptr;
        const bool isOverruled = m_role != Role::Notebook && !m_config.nebari->isFrom({2022, 11, 1}) && mended &&
                                 mended->nodeSelector != m_pod.requirements.nodeSelector;
        if (!mended || isOverruled) {
            return {};
        }
        std::string label =
            mended->requests != m_pod.requirements.requests ? "Change the request" : "Change the selector";
        label = cause == Cause::Taint ? "Add the toleration" : label;
        return {label, toward(*mended)};
    }

    void reportOnCause() {
        const Cause cause = m_diagnosis.cause();
        const bool isMoot = m_diagnosis.outlook == Outlook::Waiting ||
                            (isOffline() && isPassing(cause) && m_result.fit != Fit::No) ||
                            (cause == Cause::Unknown && m_result.fit == Fit::Yes);
        if (isMoot || (knowsOnlySizes() && cause != Cause::TooLarge)) {
            if (m_result.fit == Fit::Unknown && !knowsOnlySizes()) {
                report(m_resolved.profile().place, Cause::Unknown, Severity::Neutral,
                       "Headroom cannot tell whether it fits. " + join(m_words.gaps, " "));
            }
            return;
        }
        const Severity severity = m_result.fit == Fit::No ? Severity::Critical : Severity::Warning;
        if (cause == Cause::GpuPluginMissing && isOffline() && m_group) {
            Strings taints;
            std::ranges::transform(m_group->taints, std::back_inserter(taints), &Taint::describe);
            report(placeFor(cause), Cause::Unknown, Severity::Warning,
                   fmt::format("The GPUs of {} need a device plugin{}. No file here installs one, and Headroom cannot "
                               "tell whether the cluster has one.",
                               m_group->title(), taints.empty() ? "" : " that tolerates " + listed(taints, 5)));
        } else if (!reportOnOwnGroup(cause, severity) &&
                   (cause != Cause::Selector || !reportOnInheritedSelector(severity))) {
            const std::string opening = m_result.fit == Fit::Yes ? "It fits, but could not start now. " : "";
            report(placeFor(cause), cause, cause == Cause::Unknown ? Severity::Neutral : severity,
                   fmt::format("{}{} {}", opening, m_words.summary,
                               isOffline() ? m_words.fix.text : m_words.fix.sentences()),
                   repairOf(cause));
        }
    }

    void reportOnUnusedGpus() {
        const PodRequirements& requirements = m_pod.requirements;
        const bool asks = std::ranges::any_of(requirements.requests, [](const auto& each) {
            return resource::isAccelerator(each.first) && each.second.isPositive();
        });
        const bool hasOtherHomes = std::ranges::any_of(m_result.groups, [&](const Landing& each) {
            return each.isSelected() && !hasGpus(*m_basis.model.group(each.verdict.name));
        });
        if (asks || hasOtherHomes || !requirements.deviceClaims.empty() || !m_group || !hasGpus(*m_group)) {
            return;
        }
        const std::string name = m_group->shapes[0].gpu.value().resourceName();
        PodRequirements mended = requirements;
        mended.requests.set(name, Quantity::fromUnits(1));
        report(m_resolved.placeOf(m_keys.selector), LintCode::GpuUnused, Severity::Warning,
               fmt::format("It runs only on {}, whose nodes have GPUs, and requests no {}. No GPU is set aside for it.",
                           m_group->title(), name),
               {"Request one GPU", toward(mended)});
    }

    /// On AWS the autoscaler knows an empty group's labels from its tags, and Nebari writes only one.
    void reportOnScalingFromZero() {
        if (!m_group || !takesGpuFlag(m_config) || !m_config.nebari->isFrom({2024, 3, 1}) || m_group->min != 0 ||
            !m_group->nodes.empty() || m_result.fit == Fit::No ||
            m_pod.requirements.nodeSelector.contains("dedicated") ||
            !m_pod.requirements.nodeSelector.contains("eks.amazonaws.com/nodegroup")) {
            return;
        }
        PodRequirements mended = m_pod.requirements;
        mended.nodeSelector.erase("eks.amazonaws.com/nodegroup");
        mended.nodeSelector["dedicated"] = m_group->name;
        report(m_resolved.placeOf(m_keys.selector), Cause::AutoscalerTemplate, Severity::Neutral,
               fmt::format("Group {} may be at zero nodes, and Nebari tells the autoscaler about only one of its "
                           "labels, dedicated. A pod that selects it by another label may not start a node.",
                           m_group->name),
               {"Select it by dedicated", toward(mended)});
    }

    const Basis& m_basis;
    const ResolvedProfile& m_resolved;
    const HubConfig& m_config;
    Role m_role;
    const RoleKeys& m_keys;
    const Pod& m_pod;
    const Diagnosis& m_diagnosis;
    Explanation m_words;
    const GroupInfo* m_group;
    Judgement m_result;
};

} // namespace

Judgement Judge::judge(const ResolvedProfile& resolved, Role role, const Pod& pod) {
    const ClusterModel& model = m_basis.model;
    const bool namesType = std::ranges::any_of(pod.requirements.nodeSelector, [&](const auto& each) {
        return label::canonical(each.first) == label::instanceType && model.group(each.second);
    });
    if (m_basis.source == Basis::Source::InstanceTypes && !namesType) {
        return {};
    }
    const Pod admitted = admit(pod, model.snapshot());
    auto known = std::ranges::find(m_known, admitted, &std::pair<Pod, Diagnosis>::first);
    if (known == m_known.end()) {
        known = m_known.emplace(m_known.end(), admitted, whatIf(model, admitted));
    }
    for (const Gap& gap : m_basis.source == Basis::Source::Cluster ? known->second.gaps : Gaps()) {
        // The others are about the cluster, and not about this one pod.
        if (!holdsAny<gap::Unjudged, gap::MayFitGroups, gap::OtherScheduler>(gap)) {
            appendUnique(m_gaps, describe(gap));
        }
    }
    return ProfileReview(m_basis, resolved, role, admitted, known->second).conclude();
}

} // namespace headroom
