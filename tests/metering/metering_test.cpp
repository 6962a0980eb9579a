#include "metering/dcgm.h"
#include "metering/meter.h"
#include "metering/metrics_api.h"
#include "support/expect.h"
#include "support/fault_case.h"

namespace headroom::test {

using namespace std::chrono_literals;

TEST(Exposition, ReadsEscapesAndLeavesOutWhatIsNoNumber) {
    const Measurements found = parseExposition("# HELP a b\r\n"
                                               "a{x=\"1\\\"}, \\\\\",y=\"\",} 1.5e1 1700000000\r\n"
                                               "plain 2\nb NaN\nc +Inf\nd{x=\"open 3\ne{x} 4\n<html>\nf{");
    ASSERT_EQ(found.size(), 2);
    EXPECT_EQ(found[0].labels, (Labels{{"x", "1\"}, \\"}, {"y", ""}}));
    EXPECT_EQ(found[0].value, 15);
    EXPECT_EQ(found[1].metric, "plain");
}

class MetricsApi : public FaultCase {
protected:
    UsageMetrics readingOf(const std::string& list, const Cluster& objects = Cluster()) {
        when({"metrics.k8s.io"}, [=](QTcpSocket& socket) {
            FakeServer::reply(socket, 200, list, "Date: Mon, 02 Mar 2026 12:00:00 GMT\r\n");
        });
        return withClient([&](ClusterClient& cluster) {
            UsageMetrics reading;
            readMetricsApi(cluster, *objects.snapshot(), reading);
            return reading;
        });
    }
};

TEST_F(MetricsApi, AddsContainersAndDropsWhatIsOldOrIncomplete) {
    const UsageMetrics use = readingOf(printJson(yaml(R"({items: [
        {metadata: {name: a, namespace: hub}, timestamp: &now '2026-03-02T11:59:50Z',
         containers: [{usage: {cpu: 250000000n, memory: 1024Ki}}, {usage: {cpu: '1', memory: 1Mi}}]},
        {metadata: {name: old}, timestamp: '2026-03-02T11:00:00Z', usage: {cpu: '1', memory: 1Mi}},
        {metadata: {name: half}, timestamp: *now, usage: {cpu: '1'}},
        {metadata: {name: bad}, timestamp: *now, usage: {cpu: lots, memory: 1Mi}},
        {metadata: {name: none}, timestamp: *now, containers: []}]})")));
    ASSERT_EQ(use.pods.size(), 1);
    EXPECT_EQ(use.pods.at("hub/a").describe(), "cpu 1250m, memory 2Mi");
    EXPECT_THAT(readingOf("<html>").faults, ElementsAre(HasSubstr("cannot be read")));
}

TEST_F(MetricsApi, DropsTheUseOfAnEarlierPodOfTheSameName) {
    const std::string list = printJson(yaml("{items: [{metadata: {name: a, namespace: hub}, timestamp: "
                                            "'2026-03-02T11:59:30Z', usage: {cpu: '1', memory: 1Mi}}]}"));
    const auto createdAt = [&](const std::string& time) {
        return readingOf(list, Cluster().running("a", "n", "{}", "{metadata: {creationTimestamp: '" + time + "'}}"))
            .pods.size();
    };
    EXPECT_EQ(createdAt("2026-03-02T11:59:00Z"), 1);
    EXPECT_EQ(createdAt("2026-03-02T11:59:40Z"), 0);
}

using PrometheusAnswer = FaultCase;

TEST_F(PrometheusAnswer, IsRefusedWhereAStoreIsMissingButNotForARemarkOnTheQuery) {
    const auto isTaken = [&](const std::string& warning) {
        when({"/api/v1/query"}, [=](QTcpSocket& socket) {
            FakeServer::reply(socket, 200,
                              R"({"status":"success","data":{"result":[]},"warnings":[")" + warning + R"("]})");
        });
        return withClient([&](ClusterClient& cluster) { return Prometheus({url()}, cluster).query("up").has_value(); });
    };
    EXPECT_TRUE(isTaken("PromQL info: metric might not be a counter"));
    EXPECT_FALSE(isTaken("receive series from store-0: connection refused"));
}

TEST(Dcgm, ReadsWholeGpusAndSlicesAndSkipsMissingValues) {
    const auto snapshot = Cluster().gpuNode("n", "gpu", "{nvidia.com/gpu: 1}").running("a", "n", "{}").snapshot();
    const auto samples = gpuSamplesOf(parseExposition(R"(
DCGM_FI_DEV_GPU_UTIL{UUID="A",Hostname="n",pod_name="a",pod_namespace="hub"} 40
DCGM_FI_DEV_FB_USED{UUID="A",Hostname="n"} 1000
DCGM_FI_DEV_FB_FREE{UUID="A",Hostname="n"} 20
DCGM_FI_DEV_FB_RESERVED{UUID="A",Hostname="n"} 4
DCGM_FI_DEV_GPU_UTIL{UUID="B",GPU_I_ID="3",Hostname="n"} 0
DCGM_FI_PROF_GR_ENGINE_ACTIVE{UUID="B",GPU_I_ID="3",Hostname="n"} 0.75
DCGM_FI_DEV_GPU_UTIL{UUID="C",Hostname="n"} 2147483634
DCGM_FI_DEV_FB_USED{UUID="D",Hostname="n"} 0
DCGM_FI_DEV_GPU_UTIL{UUID="E",Hostname="elsewhere"} 0)"),
                                      *snapshot);
    EXPECT_THAT(samples, ElementsAre(GpuSample{"n", "A", "hub/a", 0.4, Quantity::fromMebibytes(1000),
                                               Quantity::fromMebibytes(1024)},
                                     GpuSample{"n", "B/3", "", 0.75}));
}

TEST(Dcgm, QuietTimeEndsWithWorkANewHolderOrAPause) {
    const auto carried = [](GpuSample now, double earlierLoad, Seconds elapsed) {
        std::vector samples{std::move(now)};
        carryQuietTime(samples, {{.node = "n", .device = "A", .pod = "hub/a", .load = earlierLoad, .quietFor = 60s}},
                       elapsed);
        return samples[0].quietFor;
    };
    EXPECT_EQ(carried({"n", "A", "hub/a", 0}, 0, 15s), 75s);
    EXPECT_EQ(carried({"n", "A", "hub/a", 0.5}, 0, 15s), 0s);
    EXPECT_EQ(carried({"n", "A", "hub/a", 0}, 0.5, 15s), 0s);
    EXPECT_EQ(carried({"n", "A", "hub/b", 0}, 0, 15s), 0s);
    EXPECT_EQ(carried({"n", "A", "hub/a", 0}, 0, 1h), 0s);
}

TEST(PrometheusAddress, IsAUrlOrAServiceAndNeverACredential) {
    EXPECT_EQ(PrometheusAddress::parse(" https://example.org/prom ").value().url, "https://example.org/prom");
    EXPECT_EQ(PrometheusAddress::parse("monitoring/server:80/prom/").value().proxyPath,
              "/api/v1/namespaces/monitoring/services/server:80/proxy/prom");
    for (const char* text : {"http://me:hunter2@example.org", "http://example.org/?token=hunter2", "me:hunter2@host",
                             "file:///hunter2", "hunter2:9090", "a/b:80/../hunter2", "a/hunter2"}) {
        EXPECT_THAT(errorOf(PrometheusAddress::parse(text)), AllOf(HasSubstr("Prometheus"), Not(HasSubstr("hunter2"))));
    }
}

} // namespace headroom::test
