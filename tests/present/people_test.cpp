#include "present/starts/people.h"
#include "support/expect.h"
#include "support/servers.h"

namespace headroom::test {
namespace {

TEST(People, AreJudgedByTheirWorstServer) {
    const auto crashing =
        "{status: {containerStatuses: [{name: notebook, restartCount: 7, state: {waiting: {reason: "
        "CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1, startedAt: @900, finishedAt: @990}}}]}}";
    const auto newer = "{metadata: {name: jupyter-ana--next, uid: next, creationTimestamp: @2}}";
    const auto view = viewOf(hubCluster().add(runningServer("ana", crashing)).add(runningServer("ana", newer)));
    const Person ana = peopleIn(*view, "").at(0);
    ASSERT_EQ(ana.servers.size(), 2U);
    EXPECT_EQ(ana.state.word, "Keeps crashing");
}

TEST(People, HaveOnlyTheDaskClustersOfTheChosenNamespace) {
    const auto view = viewOf(hubCluster()
                                 .add(runningServer("ana"))
                                 .add("{apiVersion: gateway.dask.org/v1alpha1, kind: DaskCluster, metadata: {name: g, "
                                      "namespace: dask}, spec: "
                                      "{username: ana}}"));
    EXPECT_EQ(peopleIn(*view, "").at(0).clusters.size(), 1U);
    EXPECT_THAT(peopleIn(*view, "hub").at(0).clusters, IsEmpty());
}

} // namespace
} // namespace headroom::test
