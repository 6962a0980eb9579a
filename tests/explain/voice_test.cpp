#include "explain/explain.h"
#include "support/cluster.h"
#include "support/expect.h"

namespace headroom::test {
namespace {

TEST(Voice, KeepsANameFromBecomingAFlagOfKubectl) {
    const Diagnosis diagnosis =
        Cluster().node("--server=elsewhere", "g", "{spec: {unschedulable: true}}").pending("p", "{}").diagnose();
    EXPECT_EQ(explain(diagnosis).fix.snippet, "kubectl uncordon NAME");
}

} // namespace
} // namespace headroom::test
