#include "explain/removal.h"
#include "explain/samples.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <fmt/format.h>

#include <fstream>

namespace headroom::test {
namespace {

template <class Variant, class Values, class Projection = std::identity>
void expectEveryAlternative(const Values& values, Projection variantOf = {}) {
    for (std::size_t index = 0; index < std::variant_size_v<Variant>; ++index) {
        EXPECT_TRUE(std::ranges::any_of(
            values, [&](const auto& each) { return std::invoke(variantOf, each).index() == index; }))
            << "Alternative " << index << " has no sample.";
    }
}

std::string wordingOfEvidence() {
    const std::vector<Diagnosis> samples = sampleDiagnoses();
    expectEveryAlternative<Evidence>(samples, &Diagnosis::evidence);
    std::string text;
    for (const Diagnosis& sample : samples) {
        const auto [summary, advice, gaps] = explain(sample, *sample.pod);
        text += fmt::format("{}: {}\n  Fix{}: {}\n", causeCode(sample.cause()), summary,
                            advice.where.empty() ? "" : " [" + advice.where + "]", advice.text);
        text += advice.snippet.empty() ? "" : "    " + join(split(advice.snippet, "\n"), "\n    ") + "\n";
    }
    return text;
}

std::string wordingOfGaps() {
    const GroupRef group{"user"};
    Gaps gaps{gap::Unseen{{"nodes", SourceState::Forbidden}},
              gap::Omitted{{"autoscaler status", "daemonsets.apps"}},
              gap::MayFitGroups{{{"big"}, {"k", "k"}}},
              gap::Inferred{group},
              gap::AfterOthers(),
              gap::Provisioned{"Spot Ocean"},
              gap::LikePodRuns{"hub/r", "a"},
              gap::NotOnNewNodes{group},
              gap::ZoneNotChosen{group},
              gap::MissingClass{{Kind::PriorityClass, "", "high"}},
              gap::ScopedQuota{{Kind::Quota, "hub", "team"}},
              gap::OtherScheduler{"volcano"},
              gap::SlowVictim{"hub/r", std::chrono::hours(3)}};
    for (const Obstacle& obstacle :
         std::vector<Obstacle>{Obstacle::unseen(Fault::Hidden, "", "this account is forbidden to list pods"),
                               Obstacle::unseen(Fault::InlineDisk, "data"),
                               Obstacle::unseen(Fault::FutureClaim, "home"),
                               Obstacle::unseen(Fault::NotInDump, "home", "persistentvolumes"),
                               Obstacle::unseen(Fault::DriverCapacity, "home", "topolvm.io"),
                               {Rule::Selector, false, "size"},
                               {Rule::Resource, false, "cpu"},
                               {Rule::Resource, false, "memory", "", "15Gi"_q, "15400Mi"_q},
                               {Rule::VolumeZone, false, "home"},
                               {Rule::VolumeLimit, false, "ebs.csi.aws.com"},
                               {Rule::VolumeUnbound, false, "home"},
                               {Rule::Spread, false, label::zone}}) {
        gaps.emplace_back(gap::Unjudged{group, obstacle});
    }
    expectEveryAlternative<Gap>(gaps);
    std::string text;
    std::ranges::for_each(gaps, [&](const Gap& gap) { text += describe(gap) + "\n"; });
    return text;
}

Diagnosis diagnosisOf(Evidence seen) {
    return {{std::move(seen)}, std::make_shared<const Pod>()};
}

std::string wordingOfReplays() {
    const NodeRef node{"a", {"user"}, "m5.xlarge"};
    Diagnosis diagnosis = diagnosisOf(evidence::NoNodes());
    std::string text;
    for (const Finding& next :
         {waitingFor(evidence::Fits{{"a", "b"}}), waitingFor(evidence::CanGrow{node}),
          waitingFor(evidence::WouldPreempt{"a", true}), Finding{evidence::MayFit{node, {Rule::Taint}}},
          Finding{evidence::NodesFull{node, {{"cpu", "2"_q, "1"_q}}}, Outlook::Blocked}}) {
        diagnosis.replay = {next, "user", diagnosis.pod};
        text += explain(diagnosis).fix.outcome + "\n";
    }
    return text;
}

std::string wordingOfReplicas() {
    const NodeRef fresh{"", {"user"}, "m5.xlarge", true};
    const Evidence full = evidence::NodesFull{{"a"}, {{"cpu", "2"_q, "1"_q}}, true, true};
    const Evidence unsure = evidence::MayFit{fresh, {Rule::Taint}};
    std::string text;
    for (const auto& [count, last] :
         std::vector<std::pair<ReplicaCount, Evidence>>{{{8, 8}, evidence::Fits{{"a"}}},
                                                        {{8, 0, 8, 2}, evidence::CanGrow{fresh}},
                                                        {{2, 2}, evidence::WouldPreempt{"a", true}},
                                                        {{80, 8, 16, 4}, full},
                                                        {{2, 1}, full},
                                                        {{2, 0, 1, 1}, full},
                                                        {{8}, full},
                                                        {{8, 2, 6, 3, Fit::Unknown}, unsure},
                                                        {{8, 2, 0, 0, Fit::No}, unsure},
                                                        {{8, 0, 0, 0, Fit::No}, unsure}}) {
        Diagnosis diagnosis = diagnosisOf(last);
        diagnosis.replicas = count;
        text += explain(diagnosis).summary + "\n";
    }
    return text;
}

std::string wordingOfScaleDown() {
    using Type = Blocker::Type;
    using NodeState = ScaleDownStatus::State;
    const GroupRef group{"user"};
    const GroupRef pool{"k", "k"};
    const ObjectRef pod{Kind::Pod, "hub", "web-a"};
    const ObjectRef node{Kind::Node, "", "a"};
    const Relocation crowded{2, {"hub/web-b"}, {}, {}, Shortage{"memory", "12Gi"_q, "8110Mi"_q}};
    const std::vector<Blocker> blockers{
        {Type::Annotation, pod, {"cluster-autoscaler.kubernetes.io/safe-to-evict", "false"}},
        {Type::ScaleDownDisabled, ObjectRef{Kind::Deployment, "kube-system", "cluster-autoscaler"}},
        {Type::AutoscalerDown, {}, {"its status was last written 45 min ago"}},
        {Type::AtMinimum, {}, {}, 1},
        {Type::NeverConsolidates},
        {Type::DisruptionPaused},
        {Type::OnlyWhenEmpty, {}, {}, 2},
        {Type::Utilised, node, {}, 0, {{"cpu", 0.5}, {"memory", 0.74}}, 0.5},
        {Type::NoController, pod},
        {Type::CustomController, pod, {"RayCluster"}},
        {Type::SystemPod, ObjectRef{Kind::Pod, "kube-system", "coredns"}},
        {Type::LocalStorage, pod, {"cache"}},
        {Type::Budget, ObjectRef{Kind::DisruptionBudget, "hub", "web"}, {"web-a"}},
        {Type::NoRoomElsewhere, node}};
    for (int type = 0; type <= static_cast<int>(Type::NoRoomElsewhere); ++type) {
        EXPECT_EQ(std::ranges::count(blockers, static_cast<Type>(type), &Blocker::type), 1) << "Blocker type " << type;
    }
    std::string text;
    for (const ScaleDownStatus& status : std::vector<ScaleDownStatus>{
             {NodeState::Blocked, group, blockers, crowded},
             {NodeState::Blocked,
              group,
              {{Type::NoRoomElsewhere, pod}},
              Relocation{1, {"hub/web-a"}},
              "this account is forbidden to list poddisruptionbudgets.policy"},
             {NodeState::Blocked, group, {{Type::AtMinimum, {}, {"b"}, 1}}},
             {NodeState::Blocked, pool, {{Type::AutoscalerDown, {}, {"its Deployment is scaled to 0"}}}},
             {NodeState::NoAutoscaler, group},
             {NodeState::NoAutoscaler, group, {}, {}, "this account is forbidden to list configmaps"},
             {NodeState::Leaving, group},
             {NodeState::Removable, group, {}, Relocation()},
             {NodeState::Removable, pool, {}, Relocation{2}},
             {NodeState::Removable, pool, {}, crowded},
             {NodeState::Removable, pool, {}, Relocation{1, {"hub/web-a"}}}}) {
        const ScaleDownText said = explain(status);
        text += said.summary + "\n";
        for (const auto& [object, reason] : said.blockers) {
            text += fmt::format("  {} {}\n", object, reason);
        }
    }
    for (const Relocation& relocation :
         {Relocation{1}, Relocation{2}, crowded, Relocation{1, {}, {"hub/web-a"}, {group}},
          Relocation{3, {"hub/db"}, {"hub/web-a", "hub/web-b"}, {group, pool}},
          Relocation{.pods = 1, .unjudged = {"hub/web-a"}}}) {
        text += describe(relocation) + "\n";
    }
    return text;
}

std::string wordingOfFunnel() {
    std::string text;
    for (int step = 0; step <= static_cast<int>(FunnelStep::Test::Limit); ++step) {
        text += describe(FunnelStep{static_cast<FunnelStep::Test>(step), 0, "cpu", "2"_q}) + "\n";
    }
    return text;
}

TEST(Wording, IsAsRecorded) {
    const std::string path = sourcePath("tests/data/wording.txt");
    const std::string text = fmt::format(
        "# Evidence\n{}\n# Gaps\n{}\n# Replays\n{}\n# Replicas\n{}\n# Scale-down and drain\n{}\n# Instance types\n{}",
        wordingOfEvidence(), wordingOfGaps(), wordingOfReplays(), wordingOfReplicas(), wordingOfScaleDown(),
        wordingOfFunnel());
    if (std::getenv("HEADROOM_REWRITE_WORDING")) {
        std::ofstream(path) << text;
    }
    const std::string recorded = contentsOf(path);
    EXPECT_TRUE(text == recorded) << "Run this test with HEADROOM_REWRITE_WORDING=1, and read the diff of " << path;
}

TEST(Wording, NamesEachSharingPodsOwnUserAndClaim) {
    Cluster cluster = Cluster().node("a", "g");
    for (const std::string user : {"ana", "bo"}) {
        cluster.claim("claim-" + user, "b")
            .pending("jupyter-" + user, "{cpu: 1}",
                     fmt::format("{{metadata: {{labels: {{hub.jupyter.org/username: {0}}}}}, spec: {{volumes: [{{name: "
                                 "v, persistentVolumeClaim: {{claimName: claim-{0}}}}}]}}}}",
                                 user));
    }
    const Analysis analysis = cluster.analyse();
    const PendingPods& row = analysis.pendingPods.at(0);
    for (const auto& [index, user, other] : {std::tuple(0U, "ana", "-bo"), std::tuple(1U, "bo", "ana")}) {
        const Explanation said = explain(row.diagnosis, *row.pods.at(index));
        EXPECT_THAT(said.summary, HasSubstr(fmt::format("Hub user {0}'s pod needs claim claim-{0},", user)));
        EXPECT_THAT(said.fix.snippet, testing::EndsWith(fmt::format("pvc claim-{}", user)));
        EXPECT_THAT(said.summary + said.fix.sentences() + join(said.gaps, " "), Not(HasSubstr(other)));
    }
}

} // namespace
} // namespace headroom::test
