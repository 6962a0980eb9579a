#include "analysis/vitals.h"
#include "explain/samples.h"
#include "history/sample_store.h"
#include "starts/words.h"
#include "support/expect.h"
#include "support/scratch.h"
#include "support/servers.h"

#include <QDir>

namespace headroom::test {
namespace {

Start failedWith(const Diagnosis& diagnosis) {
    return {.id = "uid",
            .ns = diagnosis.pod->ns,
            .pod = diagnosis.pod->name,
            .user = "ana",
            .began = second(0),
            .seen = second(300),
            .ending = Start::Ending::Watched,
            .ended = second(300),
            .diagnosis = std::make_shared<const PastDiagnosis>(PastDiagnosis{diagnosis, *diagnosis.pod, second(300)})};
}

/// What is left out on purpose.
Finding asStored(Finding finding) {
    finding.weight = Finding().weight;
    if (auto* full = std::get_if<evidence::AtMaxSize>(&finding.evidence)) {
        full->facts.reset();
        full->flags.clear();
    } else if (auto* unsure = std::get_if<evidence::MayFit>(&finding.evidence)) {
        unsure->obstacle.taint = nullptr;
    }
    return finding;
}

TEST(StoredStarts, KeepEveryKindOfFinding) {
    for (const Diagnosis& sample : sampleDiagnoses()) {
        const Start back = startFromJson(jsonOrNull(printJson(storedJson(failedWith(sample)))));
        EXPECT_TRUE(asStored(back.diagnosis->finding) == asStored(sample)) << storedJson(back);
    }
}

// The sample is of a released version, so it never changes. It has a start for each kind of finding of its time.
TEST(StoredStarts, OfVersion5StillOpenWhole) {
    const Scratch scratch;
    const StartList starts = StartStore(scratch.copySample("cluster-5.sqlite", "db")).read({}).value();
    const std::string path = sourcePath("tests/data/formats/starts-5.jsonl");
    const Strings lines = split(contentsOf(path), "\n");
    ASSERT_EQ(starts.size(), lines.size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
        EXPECT_EQ(storedJson(*starts[index]), jsonOrNull(lines[index]));
        EXPECT_THAT(postMortem(*starts[index], second(3600)).summary, Not(IsEmpty()));
    }
}

class Recording : public testing::Test {
protected:
    /// Shows the tracker a live cluster at this second.
    static std::shared_ptr<const RecentStarts> show(StartTracker& tracker, const Cluster& cluster, int time,
                                                    const std::string& deletedPod = "") {
        ClusterSnapshot snapshot = *cluster.snapshot();
        snapshot.isDump = false;
        snapshot.now = second(time);
        if (!deletedPod.empty()) {
            snapshot.deletedPods = {{Cluster().add(deletedPod).snapshot()->pods.at(0), snapshot.now}};
        }
        const Analysis analysis(std::make_shared<const ClusterSnapshot>(std::move(snapshot)), {});
        return tracker.observe(analysis.model, analysis.pendingPods, {});
    }

    StartTracker recorder() const { return {m_path, StartTracker::Mode::Write}; }
    StartList stored(const std::string& user = "") const { return StartStore(m_path).read({Time(), user}).value(); }

    Scratch m_scratch;
    std::string m_path = m_scratch.path("clusters/db");
    std::string m_stuck = server("ana", "{spec: {nodeSelector: {eks.amazonaws.com/nodegroup: user}, containers: "
                                        "[{name: notebook, resources: {requests: {memory: 20Gi}}}]}}");
};

TEST_F(Recording, KeepsTheLastDiagnosisOfAStartThatTimedOut) {
    StartTracker tracker = recorder();
    show(tracker, hubCluster().add(m_stuck), 10);
    EXPECT_EQ(stored().at(0)->outcome(), StartOutcome::Starting);
    // By now the group's nodes would hold it.
    show(tracker, Cluster().node("a", "user", "{status: {allocatable: {memory: 64Gi}}}").running("other", "a", "{}"),
         300, m_stuck);
    const Start start = *stored("ANA").at(0);
    EXPECT_EQ(start.outcome(), StartOutcome::TimedOut);
    EXPECT_EQ(start.group, "user");
    EXPECT_EQ(std::get<evidence::TooLarge>(start.diagnosis->finding.evidence).shortages.at(0).need, "20Gi"_q);
}

TEST_F(Recording, SaysUnknownOfWhatEndedWhileNothingWatched) {
    StartTracker first = recorder();
    show(first, hubCluster().add(m_stuck).add(runningServer("bo")), 10);
    StartTracker later = recorder();
    show(later, hubCluster(), 9000);
    EXPECT_EQ(stored("ana").at(0)->outcome(), StartOutcome::Unknown);
    EXPECT_EQ(stored("ana").at(0)->cause(), Cause::TooLarge);
    EXPECT_EQ(stored("bo").at(0)->stops.at(0).reason(), StopReason::Unknown);
}

TEST_F(Recording, DoesNotEndWhatItsAccountCannotSee) {
    StartTracker first = recorder();
    show(first, hubCluster().add(runningServer("bo")), 10);
    StartTracker blind = recorder();
    show(blind, Cluster().node("a", "user").forbid("pods"), 100);
    EXPECT_FALSE(stored("bo").at(0)->isOver());
}

TEST_F(Recording, ByTwoCopiesCountsNothingTwice) {
    const auto killed = [](int restarts) {
        return hubCluster().add(runningServer(
            "bo",
            fmt::format(
                "{{status: {{containerStatuses: [{{name: notebook, restartCount: {0}, state: {{running: {{startedAt: "
                "@{0}01}}}}, lastState: "
                "{{terminated: {{exitCode: 137, reason: OOMKilled, startedAt: @{1}, finishedAt: @{0}00}}}}}}]}}}}",
                restarts, restarts == 1 ? 5 : 101)));
    };
    StartTracker one = recorder();
    StartTracker other = recorder();
    show(one, killed(1), 110);
    show(other, killed(2), 210);
    show(one, killed(2), 211);
    ASSERT_EQ(stored().size(), 1);
    EXPECT_EQ(stored()[0]->stops.size(), 2);
    EXPECT_EQ(stored()[0]->length(second(300)), Seconds(5));
}

TEST_F(Recording, ForgetsOneUserForGood) {
    const Cluster cluster = hubCluster().add(runningServer("zebulon")).add(runningServer("bo"));
    StartTracker tracker = recorder();
    show(tracker, cluster, 10);
    EXPECT_EQ(StartStore(m_path).forget("zebulon", second(20)), 1);
    EXPECT_THAT(show(tracker, Cluster(cluster).add(runningServer("cy")), 25)->users, ElementsAre("bo", "cy"));
    StartTracker again = recorder();
    EXPECT_THAT(show(again, cluster, 30)->users, ElementsAre("bo", "cy"));
    EXPECT_EQ(stored().size(), 2);
    for (const QFileInfo& file : QDir(QString::fromStdString(m_scratch.path("clusters"))).entryInfoList(QDir::Files)) {
        EXPECT_THAT(contentsOf(file.filePath().toStdString()), Not(HasSubstr("zebulon")));
    }
    show(again, hubCluster().add(runningServer("zebulon", "{metadata: {uid: next, creationTimestamp: @40}}")), 50);
    EXPECT_EQ(stored("zebulon").size(), 1);
}

TEST_F(Recording, IsForItsOwnerAloneAndDropsWhatIsOld) {
    QDir().mkpath(QString::fromStdString(m_scratch.path("clusters")));
    const QString file = QString::fromStdString(m_scratch.copySample("cluster-3.sqlite", "clusters/db"));
    QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ReadOther);
    const Timelines before = SampleStore(m_path).readAll(Time()).value();
    StartTracker tracker = recorder();
    show(tracker, hubCluster().add(runningServer("bo")), 300, m_stuck);
    EXPECT_FALSE(QFile::permissions(file).testFlag(QFile::ReadOther));
    EXPECT_FALSE(before.empty());
    EXPECT_EQ(SampleStore(m_path).readAll(Time()).value(), before);
    ASSERT_TRUE(StartStore(m_path).compact(second(400) + retention));
    ASSERT_EQ(stored().size(), 1);
    EXPECT_EQ(stored()[0]->user, "bo");
}

TEST_F(Recording, CountsAFailedPodThatOutlivesItsRowOnce) {
    const Cluster cluster = hubCluster().add(
        runningServer("ana", "{status: {phase: Failed, containerStatuses: [{name: notebook, state: {terminated: "
                             "{exitCode: 1, startedAt: @5, finishedAt: @6}}}]}}"));
    for (const int day : {0, 31, 32}) {
        StartTracker tracker = recorder();
        show(tracker, cluster, 10 + day * 86'400);
        ASSERT_TRUE(StartStore(m_path).compact(second(10 + day * 86'400)));
    }
    EXPECT_EQ(StartStore(m_path).droppedBetween(second(0), second(900), "").value().failed, 1);
}

TEST_F(Recording, ReadsADeletedPodAgainOnceItsNodeTellsMore) {
    const DeletedPod gone{Cluster().add(runningServer("ana")).snapshot()->pods.at(0), second(900)};
    StartTracker tracker = recorder();
    const auto reasonIn = [&](const Cluster& cluster) {
        ClusterSnapshot snapshot = *cluster.snapshot();
        snapshot.deletedPods = {gone};
        const Analysis analysis(std::make_shared<const ClusterSnapshot>(std::move(snapshot)), {});
        return tracker.observe(analysis.model, {}, {})->starts.at(0)->stops.at(0).reason();
    };
    Cluster cluster = hubCluster();
    EXPECT_EQ(reasonIn(cluster), StopReason::Stopped);
    EXPECT_EQ(reasonIn(tell(cluster, "ana", 899, "Evicted", "Evicted pod: Drifted")), StopReason::Evicted);
    EXPECT_EQ(reasonIn(cluster.event("Node", "a", "SpotInterrupted", "", timed("{lastTimestamp: @890}"))),
              StopReason::Spot);
}

TEST(Vitals, CountNoUsersUntilTheStartsHaveBeenRead) {
    const auto vitalsWith = [](SourceState events) {
        ClusterSnapshot snapshot = *hubCluster().add(runningServer("ana")).snapshot();
        snapshot.sources[Kind::Event].state = events;
        return vitalsOf(*buildView(
            {std::make_shared<const Analysis>(std::make_shared<const ClusterSnapshot>(snapshot), GroupHints()),
             snapshot.now}));
    };
    EXPECT_EQ(vitalsWith(SourceState::Loading).users, std::nullopt);
    EXPECT_EQ(vitalsWith(SourceState::Loading).failedStarts, std::nullopt);
    EXPECT_EQ(vitalsWith(SourceState::Loading).pendingPods, 0);
    EXPECT_EQ(vitalsWith(SourceState::Live).users, 1);
}

} // namespace
} // namespace headroom::test
