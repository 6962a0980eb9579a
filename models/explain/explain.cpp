#include "explain/explain.h"

#include "core/overloaded.h"
#include "explain/words/words.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Words wordsOf(const Evidence& evidence, const Voice& voice) {
    Words words = std::visit([&](const auto& seen) { return wordsFor(seen, voice); }, evidence);
    words.summary = capitalised(std::move(words.summary));
    return words;
}

std::string outcomeOf(const Replay& replay, const Voice& first) {
    const Finding& next = replay.finding;
    if (const auto* fits = std::get_if<evidence::Fits>(&next.evidence)) {
        return fmt::format("Then it fits on node {}.", fits->nodes[0]);
    }
    if (next.cause() == Cause::ScalingUp && !replay.meantFor.empty()) {
        return fmt::format("Then it fits on a new node of {}.", replay.meantFor);
    }
    Pod mended = *replay.pod;
    std::ranges::transform(mended.requirements.claims, mended.requirements.claims.begin(),
                           [&](const std::string& name) { return first.claim(name); });
    const std::string summary = wordsOf(next.evidence, {mended, *replay.pod, next.fix, first.context}).summary;
    if (next.outlook == Outlook::Waiting) {
        return "Then it fits. " + summary;
    }
    return next.cause() == Cause::Unknown
               ? "Headroom cannot tell whether it then fits. " + summary
               : fmt::format("Then another problem remains ({}). {}", causeTitle(next.cause()), summary);
}

std::string sentenceFor(const Gap& gap, const Voice& voice) {
    return std::visit(
        Overloaded{
            [](const gap::Unseen& each) { return capitalised(each.source.gap()) + "."; },
            [](const gap::Omitted& each) {
                return fmt::format("The dump has no {}; this answer assumes that the cluster has none.",
                                   listed(each.resources, 5));
            },
            [&](const gap::Unjudged& each) {
                return fmt::format("For {}, {}.", each.group.title(), voice.whyUnjudged(each.obstacle));
            },
            [](const gap::MayFitGroups& each) {
                Strings titles;
                std::ranges::transform(each.groups, std::back_inserter(titles), &GroupRef::title);
                return fmt::format("It may still fit {}: too little is known about the nodes there.", listed(titles));
            },
            [](const gap::Inferred& each) {
                return fmt::format(
                    "Headroom infers that the pod is meant for {}, but does not know what a node there looks like.",
                    each.group.title());
            },
            [](const gap::AfterOthers&) {
                return std::string("This assumes that the pending pods ahead of it are placed first.");
            },
            [](const gap::Provisioned& each) {
                return fmt::format("{} may make other nodes, of sizes that Headroom cannot know. If it makes none, its "
                                   "own limits and logs say why.",
                                   capitalised(each.provisioner));
            },
            [](const gap::LikePodRuns& each) {
                return fmt::format("However, pod {} requests as much and runs on node {}.", each.pod, each.node);
            },
            [](const gap::NotOnNewNodes& each) {
                return fmt::format("The autoscaler adds no node to {} for the pod. Running nodes have what the pod "
                                   "needs, but the autoscaler does not expect a new node to have it.",
                                   each.group.title());
            },
            [](const gap::ZoneNotChosen& each) {
                return fmt::format("The autoscaler cannot choose among the zones of {}, so a new node may start in the "
                                   "wrong one. One group per zone prevents that.",
                                   each.group.title());
            },
            [](const gap::MissingClass& each) {
                return fmt::format("Headroom does not see {}, so it leaves out its effect on the pod. If it does not "
                                   "exist, the API server will refuse the pod.",
                                   each.object.describe());
            },
            [](const gap::ScopedQuota& each) {
                return fmt::format("{} applies only to some pods, and Headroom does not check it.",
                                   each.quota.describe());
            },
            [](const gap::SlowVictim& slow) {
                return fmt::format("Pod {} has been stopping for {}, and keeps its room until it is gone. Check its "
                                   "grace period, its finalizers and its node.",
                                   slow.pod, formatDuration(slow.elapsed));
            },
            [](const gap::OtherScheduler& each) {
                return fmt::format("It names the scheduler {}, which Headroom assumes follows kube-scheduler's rules.",
                                   each.scheduler);
            }},
        gap);
}

/// "24 of its 80 pods fit: 8 on existing nodes and 16 on 4 new nodes."
std::string sentenceFor(const ReplicaCount& count) {
    const std::int64_t seated = count.seated();
    if (seated == 0) {
        return count.certainty == Fit::No
                   ? fmt::format("Headroom cannot tell how many of its {} pods fit.", count.wanted)
                   : fmt::format("None of its {} pods fits.", count.wanted);
    }
    const std::string onNew = "on " + counted(count.newNodes, "new node");
    std::string places = count.onNew == 0 ? " on existing nodes" : ", " + onNew;
    if (count.onNew > 0 && count.onExisting > 0) {
        places = fmt::format(": {} on existing nodes and {} {}", count.onExisting, count.onNew, onNew);
    }
    const std::string verb = seated == 1 ? "fits" : "fit";
    return fmt::format("{} of its {} pods {}{}.{}", seated == count.wanted ? "All" : std::to_string(seated),
                       count.wanted, count.certainty == Fit::Unknown ? "may fit" : verb, places,
                       count.certainty == Fit::No ? " Headroom cannot tell whether the rest do." : "");
}

Explanation explainIn(const Diagnosis& diagnosis, Voice voice) {
    const auto& replicas = diagnosis.replicas;
    if (replicas && replicas->seated() > 0) {
        voice.thePod = replicas->seated() < replicas->wanted ? "the next pod" : "the last pod";
    }
    Words words = wordsOf(diagnosis.evidence, voice);
    Explanation explanation{std::move(words.summary), std::move(words.fix)};
    if (replicas) {
        const bool saysAll =
            replicas->seated() == replicas->wanted && holdsAny<evidence::Fits, evidence::CanGrow>(diagnosis.evidence);
        explanation.summary = sentenceFor(*replicas) + (saysAll ? "" : " " + explanation.summary);
    }
    if (diagnosis.replay) {
        explanation.fix.outcome = outcomeOf(*diagnosis.replay, voice);
    }
    for (const Gap& gap : diagnosis.gaps) {
        appendUnique(explanation.gaps, sentenceFor(gap, voice));
    }
    return explanation;
}

} // namespace

Explanation explain(const Diagnosis& diagnosis) {
    return explainIn(diagnosis, {*diagnosis.pod, *diagnosis.pod, diagnosis.fix, diagnosis.context});
}

Explanation explain(const Diagnosis& diagnosis, const Pod& pod) {
    Voice voice{pod, *diagnosis.pod, diagnosis.fix, diagnosis.context};
    if (pod.holder.type == Holder::Type::HubUser) {
        voice.thePod = pod.holder.describe() + "'s pod";
    } else if (pod.holder.type == Holder::Type::DaskCluster) {
        voice.thePod = "a pod of " + pod.holder.describe();
    }
    return explainIn(diagnosis, std::move(voice));
}

std::string describe(const Gap& gap) {
    const Pod none;
    return sentenceFor(gap, {none, none, fix::Wait()});
}

std::string describe(const FunnelStep& step) {
    using Test = FunnelStep::Test;
    switch (step.test) {
    case Test::Catalogue: return "In the catalogue";
    case Test::Pool: return "Meet the pool's requirements";
    case Test::Selector: return "Match the pod's selector";
    case Test::Taint: return "Have only taints that it tolerates";
    case Test::Request: return "Have " + describeAmount(step.resource, step.amount);
    case Test::PodSlot: return "Have a pod slot after DaemonSets";
    case Test::OtherRules: return "Suit its volumes and neighbours";
    case Test::Image: return "Have an image";
    case Test::Limit: break;
    }
    return fmt::format("Stay within the {} limit", step.resource);
}

std::string describeSample(const GroupVerdict& verdict) {
    const std::string& type = verdict.node.instanceType;
    return verdict.node.isFresh ? fmt::format("a new {}{}node", type, type.empty() ? "" : " ") : describe(verdict.node);
}

std::string describeAmount(std::string_view name, Quantity amount, resource::Rounding rounding) {
    return fmt::format("{} {}{}", resource::spoken(name, amount, rounding), resource::isBytes(name) ? "of " : "", name);
}

std::string describeLimit(std::string_view name, Quantity limit, Quantity amount) {
    const auto isExact = [&](Quantity each) { return resource::spoken(name, each) == resource::exact(name, each); };
    if (limit == amount || (isExact(limit) && isExact(amount)) ||
        resource::rounded(name, limit) != resource::rounded(name, amount)) {
        return resource::spoken(name, limit);
    }
    return fmt::format("{} ({} {})", resource::spoken(name, limit),
                       resource::spoken(name, std::max(limit - amount, amount - limit)),
                       limit < amount ? "less" : "more");
}

} // namespace headroom
