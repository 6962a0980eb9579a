#include "history/action_log.h"
#include "history/sample_store.h"
#include "kube/dump.h"
#include "kube/snapshot_writer.h"
#include "present/anonymise/anonymiser.h"
#include "present/anonymise/anonymous_order.h"
#include "support/cluster.h"
#include "support/expect.h"
#include "support/headroomctl.h"
#include "support/scratch.h"

#include <QDirIterator>
#include <QUrl>

#include <fmt/format.h>

#include <random>

namespace headroom::test {
namespace {

struct Orders {
    ReportOrder plain;
    ReportOrder hidden;
    std::string hiddenSnapshot;
};

Orders ordersFor(const std::string& dump, const std::string& database = "", const GroupHints& hints = {}) {
    SnapshotWriter writer;
    const auto snapshot = std::make_shared<const ClusterSnapshot>(readDumpText(dump, "dump", writer.tap()).value());
    const auto view = buildView(
        {std::make_shared<const Analysis>(snapshot, hints), snapshot->now, snapshot->schedulers, snapshot->use});
    const ReportOrder order{.view = view, .database = database, .format = ReportFormat::Data};
    const std::string text = writer.text(*snapshot);
    return {order, anonymised(order, *snapshot, text).value(), Anonymiser(*snapshot).snapshot(text)};
}

/// Every number, truth value and code of a report, in an order that does not hang on names.
std::multiset<std::string> answersIn(const ReportOrder& order) {
    const Strings codes{"cause", "causes", "outlook",  "nextObstacle", "fit",
                        "state", "code",   "provider", "kind",         "severity"};
    std::multiset<std::string> answers;
    const std::function<void(const Json&, const std::string&)> collect = [&](const Json& value,
                                                                             const std::string& key) {
        for (const auto& [own, child] : entriesOf(value)) {
            collect(child, own);
        }
        std::ranges::for_each(itemsOf(value), [&](const Json& item) { collect(item, key); });
        // An action keeps only its title and outcome.
        if (value.is_array() && key != "plan" && key != "receipt") {
            answers.insert(fmt::format("{} has {}", key, value.size()));
        } else if (value.is_number() || value.is_boolean() || (value.is_string() && includes(codes, key))) {
            answers.insert(key + "=" + printJson(value));
        }
    };
    collect(jsonOrNull(makeReport(order)), "");
    return answers;
}

void expectSameAnswers(const Orders& orders, const std::string& about) {
    Strings differences;
    std::ranges::set_symmetric_difference(answersIn(orders.plain), answersIn(orders.hidden),
                                          std::back_inserter(differences));
    EXPECT_THAT(differences, IsEmpty()) << about;
}

TEST(Anonymising, ChangesNoAnswerOnAnyDump) {
    Strings dumps{exampleDump()};
    for (const std::string& folder :
         {sourcePath("tests/data/cases"), sourcePath("tests/data/safety"), sharedPath("field")}) {
        for (QDirIterator files(QString::fromStdString(folder), QDir::Files, QDirIterator::Subdirectories);
             !folder.empty() && files.hasNext();) {
            dumps.push_back(files.next().toStdString());
        }
    }
    std::erase_if(dumps, [](const std::string& path) { return !readDump({path}); });
    ASSERT_GE(dumps.size(), 14U);
    for (const std::string& path : dumps) {
        expectSameAnswers(ordersFor(contentsOf(path)), path);
    }
}

/// A cluster in which `user` has named all that can be named, and `gone` has left traces.
std::string clusterOf(const std::string& user, const std::string& word, const std::string& gone) {
    const std::string encoded = QUrl::toPercentEncoding(QString::fromStdString(user), {}, ".").toStdString();
    const std::string owned = fmt::format(
        "metadata: {{namespace: 'ns-{0}', labels: {{hub.jupyter.org/username: '{0}', 'team.example/{0}': '{0}'}}, "
        "annotations: {{hub.jupyter.org/username: '{1}', hub.jupyter.org/servername: 'of-{0}'}}}}",
        word, user);
    const std::string group = "pool-" + word;
    Cluster cluster;
    cluster
        .node("node-" + word, group,
              fmt::format("{{spec: {{taints: [{{key: 'for-{0}', value: '{0}', effect: NoSchedule}}]}}}}", word))
        .node("n", "user")
        .scaled(group, 1, 1)
        .scaled("user", 1, 1)
        .running("jupyter-" + word, "n", "{cpu: 3}", "{" + owned + "}")
        .pending(fmt::format("jupyter-{0}--of-{0}", word), "{cpu: 3}", "{" + owned + "}")
        .pending("job-" + word, "{cpu: 1}",
                 fmt::format("{{spec: {{nodeSelector: {{eks.amazonaws.com/nodegroup: '{}'}}}}}}", group))
        .running(
            "pull", "n", "{cpu: 0}",
            fmt::format(
                "{{spec: {{containers: [{{name: '{0}', image: 'quay.io/{0}/lab:{0}'}}]}}, status: {{phase: Pending, "
                "containerStatuses: [{{name: '{0}', state: {{waiting: {{reason: CreateContainerConfigError, message: "
                "'cannot open /home/{1}/data for {2}, of {3} or {4}'}}}}}}]}}}}",
                word, encoded, QString::fromStdString(word).toUpper().toStdString(), user, gone))
        .claim("claim-" + gone, "a")
        .event("Pod", "jupyter-" + gone, "Killing", "Stopping /srv/" + gone)
        .add(fmt::format(
            "{{apiVersion: kubernetes.dask.org/v1, kind: DaskCluster, metadata: {{name: 'run-{}', namespace: hub}}}}",
            word))
        .add(fmt::format(
            "{{apiVersion: gateway.dask.org/v1alpha1, kind: DaskCluster, metadata: {{name: g, namespace: hub}}, "
            "spec: {{username: '{}', options: {{profile: 'for {}'}}}}}}",
            user, word));
    return cluster.text();
}

TEST(Anonymising, LeavesNoPlantedName) {
    std::mt19937 random(12); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    const auto draw = [&](std::string_view letters, std::size_t length) {
        std::string drawn(length, ' ');
        std::ranges::generate(drawn, [&] { return letters[random() % letters.size()]; });
        return drawn;
    };
    for (int round = 0; round < 24; ++round) {
        const std::string_view letters = round % 3 == 0 ? "123456789" : "aeiouylmnrst";
        const std::string word = draw(letters, 7 + round % 4);
        const std::string gone = draw(letters, 8);
        const std::string family = draw("aeiouylmnrst", 8);
        const std::string user = round % 3 == 1 ? fmt::format("{}.{}@{}.edu", capitalised(word), family, family) : word;
        const Scratch scratch;
        const Time now = Cluster().snapshot()->now;
        const std::string database = scratch.path("db");
        ASSERT_TRUE(
            SampleStore(database).write({{{Metric::DesiredWorkers, "hub/old-" + gone}, {{now, now, 1, 2, 2}}}}));
        ASSERT_TRUE(DaskEventStore(database).add(
            {{"hub/old-" + gone, now, DaskEventKind::Lost, gone + "-1", 1, gone + "-1 went"}}));
        ASSERT_TRUE(ActionLog(database).begin(
            {0, now, "of-" + word, "Retire 1 worker of hub/old-" + gone, gone, "", Outcome::Done, gone}));
        Orders orders = ordersFor(clusterOf(user, word, gone), database,
                                  {.declared = {{.name = "for-" + word, .source = "/home/" + word}}});
        expectSameAnswers(orders, user);
        std::string all = orders.hiddenSnapshot;
        for (const ReportFormat format :
             {ReportFormat::Data, ReportFormat::Html, ReportFormat::Markdown, ReportFormat::Csv}) {
            orders.hidden.format = format;
            all += makeReport(orders.hidden);
        }
        for (const std::string& planted : {word, gone, family}) {
            EXPECT_FALSE(contains(lowered(all), planted)) << user << ": " << excerpt(after(lowered(all), planted));
        }
    }
}

TEST(Anonymising, ChangesNoAnswerWhereAUserIsCalledAfterAWordOfTheCluster) {
    for (const char* name : {"max", "min", "user", "default", "node", "gpu", "worker", "pending", "cpu", "1", "110"}) {
        const Orders orders = ordersFor(clusterOf(name, name, "left"));
        expectSameAnswers(orders, name);
        EXPECT_THAT(orders.hiddenSnapshot, AllOf(Not(HasSubstr(fmt::format("jupyter-{}", name))),
                                                 Not(HasSubstr(fmt::format("username\":\"{}\"", name)))));
    }
    EXPECT_THAT(ordersFor(clusterOf("max", "max", "left")).hiddenSnapshot,
                AllOf(Not(HasSubstr("/max/")), Not(HasSubstr("run-max"))));
}

TEST(Anonymising, ReplacesAnOrdinaryWordThatIsAUsersName) {
    for (const char* name : {"said", "ocean", "gates", "2345678m", "MaxWest"}) {
        const Orders orders = ordersFor(clusterOf(name, name, "left"));
        expectSameAnswers(orders, name);
        EXPECT_FALSE(contains(lowered(orders.hiddenSnapshot), lowered(name))) << name;
    }
}

TEST(Anonymising, ReplacesTheWordsOfAUserWhoHasLeft) {
    const Scratch scratch;
    const Time began = Cluster().snapshot()->now - std::chrono::hours(1);
    const Stop crash{.sign = Stop::Sign::Crashed, .time = began + Seconds(600), .message = "cannot open /home/ocean"};
    ASSERT_TRUE(StartStore(scratch.path("db"))
                    .write({std::make_shared<const Start>(Start{.id = "gone",
                                                                .ns = "of-ocean",
                                                                .pod = "jupyter-ana-ocean",
                                                                .user = "ana.ocean",
                                                                .name = "ocean",
                                                                .began = began,
                                                                .hasRun = true,
                                                                .seen = crash.time,
                                                                .ending = Start::Ending::Watched,
                                                                .ended = crash.time,
                                                                .stops = {crash}})}));
    const Orders orders = ordersFor(Cluster().node("n", "user").text(), scratch.path("db"));
    EXPECT_THAT(makeReport(orders.plain), HasSubstr("of-ocean"));
    EXPECT_THAT(makeReport(orders.hidden), AllOf(HasSubstr("anon-1"), Not(HasSubstr("ocean"))));
}

TEST(Anonymising, KeepsTheWordsOfMachines) {
    const auto inCategory = "{spec: {template: {spec: {requirements: [{key: karpenter.k8s.aws/instance-category, "
                            "operator: In, values: [hpc]}]}}}}";
    const auto shared = "{metadata: {labels: {cloud.google.com/gke-gpu-sharing-strategy: time-sharing, "
                        "cloud.google.com/gke-max-shared-clients-per-gpu: '2'}}}";
    expectSameAnswers(ordersFor(Cluster()
                                    .pool("p", "[]", inCategory)
                                    .gpuNode("n", "g", "{nvidia.com/gpu: 2}", shared)
                                    .pending("p", "{cpu: 20}")
                                    .text()),
                      "");
}

TEST(Anonymising, CoversTheProfilesAndTheNamespaceOfAReport) {
    const Scratch scratch;
    const std::string values =
        scratch.write("ottilie.yaml", "singleuser: {profileList: [{display_name: For Ottilie, kubespawner_override: "
                                      "{node_selector: {owner: ottilie}}}]}");
    for (const char* format : {"json", "html"}) {
        const Ending ending = headroomctl({"report", "--from", exampleDump(), "--anonymise", "-n", "hub", "--profiles",
                                           values, "--format", format, "--output", "-"});
        EXPECT_THAT(lowered(ending.out), AllOf(HasSubstr("jupyter-anon-"), HasSubstr("selector"),
                                               Not(HasSubstr("ottilie")), Not(HasSubstr("geo-0"))));
    }
}

TEST(Anonymising, KnowsEachSpellingAndSparesTheClustersOwnWords) {
    const Scratch scratch;
    Cluster cluster;
    cluster.node("n", "user").event("Pod", "jupyter-gone--lab", "Killing", "Stopping hub/jupyter-gone--lab");
    cluster.pending("jupyter-a-b-campus-org---1f2e3d4c", "{cpu: 9}",
                    "{metadata: {labels: {hub.jupyter.org/username: a-2eb-40campus-2eorg}, annotations: "
                    "{hub.jupyter.org/username: a.b@campus.org}}}");
    cluster.pending("jupyter-user", "{cpu: 8}",
                    "{metadata: {labels: {hub.jupyter.org/username: user}}, spec: {nodeSelector: "
                    "{eks.amazonaws.com/nodegroup: user}}}");
    const std::string text =
        headroomctl({"snapshot", "--from", scratch.write("d.json", cluster.text()), "--anonymise", "--output", "-"})
            .out;
    for (const char* name : {"campus", "gone", "jupyter-user", R"(username":"user)"}) {
        EXPECT_FALSE(contains(text, name)) << name << excerpt(after(text, name));
    }
    EXPECT_EQ(split(text, R"(nodegroup":"user")").size(), 3U);
}

} // namespace
} // namespace headroom::test
