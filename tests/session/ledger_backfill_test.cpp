#include "ledger/charge_store.h"
#include "ledger/use_store.h"
#include "session/hub_watch.h"
#include "session/ledger_backfill.h"
#include "session/recorder_lock.h"
#include "support/fault_case.h"
#include "support/servers.h"

#include <QUrlQuery>

namespace headroom::test {
namespace {

/// A Prometheus that knows one node in the hour before a Cluster's "now".
class LedgerBackfill : public FaultCase {
protected:
    struct Exported {
        std::string metric; ///< It answers the queries that name this.
        std::string labels;
        double value = 1;
        int from = 0;
        int to = 3601;
    };

    LedgerBackfill() {
        m_server.intercept = [this](const std::string& path, QTcpSocket& socket) {
            const QUrlQuery query(QString::fromStdString(std::string(after(path, "?"))));
            FakeServer::reply(socket, 200, printJson({{"status", "success"}, {"data", {{"result", answer(query)}}}}));
            return true;
        };
    }

    void addServer(const std::string& uid, const std::string& escaped, int from, int to) {
        const std::string who = fmt::format("namespace: hub, pod: jupyter-{}, uid: {}", escaped, uid);
        m_series.push_back({"resource_requests", "{" + who + ", node: a, resource: memory}", 1e9, from, to});
        m_series.push_back({"kube_pod_labels", fmt::format("{{{}, label_component: singleuser-server, "
                                                           "label_hub_jupyter_org_username: {}}}",
                                                           who, escaped)});
    }

    void addMemory(const std::string& escaped, double bytes, int from, int to) {
        m_series.push_back({"container_memory", "{namespace: hub, pod: jupyter-" + escaped + "}", bytes, from, to});
    }

    std::map<std::string, ServerUse> fill(const Cluster& objects = hubCluster()) const {
        const Analysis analysis = objects.analyse();
        EXPECT_TRUE(withClient([&](ClusterClient& cluster) {
            Prometheus prometheus({url()}, cluster);
            return fillLedger(prometheus, analysis.model, {}, m_path, m_hour);
        }));
        std::map<std::string, ServerUse> byId;
        const PastUse use = UseStore(m_path).read(m_hour).value();
        std::ranges::for_each(use.servers, [&](const ServerUse& each) { byId[each.id] = each; });
        return byId;
    }

    std::string m_path = m_scratch.path("db");
    Interval m_hour{second(0), second(3600)};
    std::vector<Exported> m_series{
        {"count_over_time", "{}"}, {"time() -", "{}"}, {"count by (node) (kube_node_info", "{node: a}"}};

private:
    Json answer(const QUrlQuery& query) const {
        const auto number = [&](const char* key) { return query.queryItemValue(QLatin1String(key)).toLongLong(); };
        const std::string expression = query.queryItemValue(QStringLiteral("query"), QUrl::FullyDecoded).toStdString();
        std::map<std::string, Json> byLabels;
        for (const Exported& each : m_series) {
            if (!contains(expression, each.metric)) {
                continue;
            }
            Json& series = byLabels[each.labels];
            series["metric"] = yaml(each.labels);
            series["value"] = Json::array({0, std::to_string(each.value)});
            for (auto time = number("start"); time > 0 && time <= number("end"); time += number("step")) {
                if (Interval{second(each.from), second(each.to)}.holds(Time(Seconds(time)))) {
                    series["values"].push_back(Json::array({time, std::to_string(each.value)}));
                }
            }
        }
        Json result = Json::array();
        std::ranges::for_each(byLabels, [&](const auto& each) { result.push_back(each.second); });
        return result;
    }
};

TEST_F(LedgerBackfill, KnowsAUserByTheRealName) {
    for (const char* escaped : {"ana-2eb", "bo-c---1a2b3c4d", "cy-d---5e6f7a8b"}) {
        addServer(escaped, escaped, 0, 3600);
        addMemory(escaped, 1, 0, 3600);
    }
    const auto servers = fill(hubCluster().claim("claim-bo", "a",
                                                 "{metadata: {labels: {hub.jupyter.org/username: bo-c---1a2b3c4d}, "
                                                 "annotations: {hub.jupyter.org/username: Bo.C}}}"));
    EXPECT_EQ(servers.at("ana-2eb").user, "ana.b");
    EXPECT_EQ(servers.at("bo-c---1a2b3c4d").user, "Bo.C");
    EXPECT_EQ(servers.at("cy-d---5e6f7a8b").user, "cy-d---5e6f7a8b");
}

TEST_F(LedgerBackfill, GivesAKilledServerItsLimitAndTheNextOneNothingOfIt) {
    addServer("killed", "ana", 0, 1800);
    addServer("next", "ana", 1800, 3600);
    addMemory("ana", 3000, 0, 2100);
    addMemory("ana", 500, 2100, 3600);
    const std::string killed = "{namespace: hub, pod: jupyter-ana, uid: killed}";
    m_series.insert(m_series.end(), {{"last_terminated_reason", killed}, {"resource_limits", killed, 8000}});
    const auto servers = fill();
    EXPECT_EQ(servers.at("killed").peakMemory, 8000);
    EXPECT_EQ(servers.at("next").peakMemory, 500);
}

TEST_F(LedgerBackfill, LeavesTheLastMinutesToARecorderThatRuns) {
    const auto filled = [&] {
        fill();
        return ChargeStore(m_path).coverage(m_hour).value().observedIn(m_hour);
    };
    {
        RecorderLock lock(m_path);
        ASSERT_TRUE(lock.take());
        EXPECT_EQ(filled(), Seconds(3000));
    }
    EXPECT_EQ(filled(), Seconds(3600));
}

using HubWatching = FaultCase;

TEST_F(HubWatching, HasNotReadAHubWhoseSecretFailedForNow) {
    int requests = 0;
    HubWatch watch([endpoint = Endpoint{url()}](const auto&, const auto&) { return endpoint; }, [] {});
    const auto failWith = [&](int code) {
        when({"/secrets/"}, [&requests, code](QTcpSocket& socket) {
            ++requests;
            status(code)(socket);
        });
    };
    // A new hub pod is read at once, and the second reading begins only once the first is over.
    int pods = 0;
    const auto follow = [&] {
        watch.follow(hubCluster()
                         .running(fmt::format("hub-{}", ++pods), "a", "{}",
                                  "{metadata: {labels: {app: jupyterhub, component: hub}}}")
                         .snapshot());
    };
    failWith(500);
    ASSERT_TRUE(eventually([&] {
        follow();
        return requests >= 3;
    }));
    EXPECT_FALSE(watch.hasRead());
    failWith(403);
    EXPECT_TRUE(eventually([&] {
        follow();
        return watch.hasRead();
    }));
}

} // namespace
} // namespace headroom::test
