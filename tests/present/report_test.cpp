#include "analysis/cost/cost_summary.h"
#include "history/action_log.h"
#include "history/sample_store.h"
#include "present/capacity/chapters.h"
#include "present/cost/spend_output.h"
#include "present/cost/spend_parts.h"
#include "present/document/writers.h"
#include "present/escaping.h"
#include "present/wording.h"
#include "support/dask.h"
#include "support/expect.h"
#include "support/headroomctl.h"
#include "support/scratch.h"

#include <QDir>
#include <QStandardPaths>

#include <fmt/format.h>

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

std::string reportOn(const std::string& dump, const std::string& format, const Strings& more = {}) {
    Strings arguments{"report", "--from", dump, "--format", format, "--output", "-"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Ending ending = headroomctl(arguments);
    EXPECT_EQ(ending.code, 0) << ending.err;
    return ending.out;
}

/// In the order in which it was drawn.
std::string textOfPdf(const std::string& bytes) {
    const Scratch scratch;
    QProcess reader;
    reader.start(QStringLiteral("pdftotext"),
                 {QStringLiteral("-raw"), QString::fromStdString(scratch.write("r.pdf", bytes)), QStringLiteral("-")});
    EXPECT_TRUE(reader.waitForFinished()) << "pdftotext is in poppler-utils";
    return reader.readAllStandardOutput().toStdString();
}

ReportOrder orderOn(const Cluster& cluster, ReportFormat format) {
    const auto analysis = std::make_shared<const Analysis>(cluster.analyse());
    return {.view = buildView({analysis, analysis->snapshot().now}), .format = format};
}

TEST(Report, NamesEveryPendingPodInEachFormat) {
    const Json pods = headroomctl({"pending", "--from", exampleDump(), "-o", "json"}).json()["pods"];
    ASSERT_GT(pods.size(), 15U);
    for (const std::string_view format : reportFormats.names) {
        std::string text = reportOn(exampleDump(), std::string(format));
        text = format == "pdf" ? textOfPdf(text) : text;
        EXPECT_THAT(text, AllOf(HasSubstr("cluster.json"), HasSubstr("2026-03-02"), HasSubstr("118686Mi"))) << format;
        for (const Json& pod : pods) {
            EXPECT_TRUE(contains(text, textOf(pod["name"]))) << format << " lacks " << pod["name"];
        }
    }
}

TEST(Report, HasNumberedPagesAndStableKeys) {
    EXPECT_THAT(textOfPdf(reportOn(exampleDump(), "pdf")), testing::ContainsRegex("Page 2 of [2-9]"));
    const Json json =
        parseJson(reportOn(exampleDump(), "json", {"--profiles", sourcePath("resources/example/values.yaml")}), "")
            .value();
    EXPECT_THAT(keysOf(json),
                testing::IsSupersetOf({"schema", "context", "time", "since", "unseen", "sections", "findings", "groups",
                                       "gpus", "pods", "clusters", "samples", "events", "profiles", "actions"}));
    EXPECT_EQ(json["profiles"][2]["findings"][0]["code"], "taint");
}

TEST(Report, GivesASpreadsheetOneTableOfPlainNumbersForEachSection) {
    const Strings tables = split(reportOn(exampleDump(), "csv", {"--sections", "gpus,cost"}), "\r\n\r\n");
    ASSERT_EQ(tables.size(), 3U);
    EXPECT_THAT(tables[0], AllOf(HasSubstr("\r\ngpus,"), Not(HasSubstr("\r\ncost,"))));
    EXPECT_THAT(split(before(tables[1], "\r\n"), ","), testing::IsSupersetOf({"per_hour_usd", "memory_used_gib"}));
    EXPECT_THAT(tables[1], Not(testing::ContainsRegex(",[$][0-9.]+,")));
    EXPECT_THAT(tables[2], testing::StartsWith("section,name,detail\r\n"));
}

TEST(Report, GivesTheCostsOfTheUsageCommand) {
    const Json allocation = headroomctl({"usage", "--from", exampleDump(), "-o", "json"}).json();
    EXPECT_EQ(parseJson(reportOn(exampleDump(), "json"), "").value()["cost"], allocation);
    const std::string text = reportOn(exampleDump(), "md", {"--sections", "cost"});
    EXPECT_THAT(text, HasSubstr(fmt::format("{:.2f}", allocation["total"]["usdPerHour"].get<double>())));
    EXPECT_THAT(text, HasSubstr(allocation["users"][0]["name"].get<std::string>()));
    EXPECT_THAT(text, HasSubstr(fmt::format("{:.2f}", allocation["otherPods"][0]["usdPerHour"].get<double>())));
    EXPECT_THAT(text, HasSubstr(allocation["priceLists"][0]["region"].get<std::string>()));
}

TEST(Report, LeavesNoFileWhereItCannotBeWrittenOrMade) {
    const Scratch scratch;
    const std::string dump = scratch.write("dump.json", contentsOf(exampleDump()));
    for (const auto& [arguments, cause] : std::vector<std::pair<Strings, std::string>>{
             {{"--output", scratch.path("missing/r.pdf")}, "cannot write it"},
             {{"--output", "/dev/full", "--format", "md"}, "cannot write it"},
             {{"--output", scratch.path("r.txt")}, "needs a format"},
             {{"--output", scratch.path("r.md"), "--sections", "pods"}, "no section"},
             {{"--output", scratch.path("r.md"), "--profiles", scratch.path("none.yaml")}, "none.yaml"},
             {{"--output", dump}, "that this command reads"}}) {
        Strings words{"report", "--from", dump};
        words.insert(words.end(), arguments.begin(), arguments.end());
        const Ending ending = headroomctl(words);
        EXPECT_EQ(ending.code, 2) << cause;
        EXPECT_THAT(ending.err, HasSubstr(cause));
    }
    EXPECT_EQ(QDir(QString::fromStdString(scratch.path())).entryList(QDir::Files | QDir::Hidden).size(), 1);
}

TEST(Report, SaysWhatWasForbiddenInsteadOfNone) {
    Cluster cluster;
    cluster.pending("a", "{cpu: 1}").forbid("nodes");
    EXPECT_THAT(makeReport(orderOn(cluster, ReportFormat::Markdown)),
                AllOf(HasSubstr("## GPUs\n\nUnknown: this account is forbidden to list nodes."),
                      Not(HasSubstr("No node has a GPU"))));
}

TEST(Report, KeepsClusterTextAsText) {
    Cluster cluster;
    cluster.node("n", "g").pending(
        "p", "{cpu: 99}",
        R"({metadata: {annotations: {hub.jupyter.org/username: '<img src=x onerror=a()>|[a](http://b)'}}, spec: {containers: [{name: c,
                                      env: [{name: TOKEN, value: swordfish}], resources: {requests: {cpu: 99}}}]}})");
    const std::string html = makeReport(orderOn(cluster, ReportFormat::Html));
    EXPECT_THAT(html, AllOf(HasSubstr("&lt;img src=x"), Not(HasSubstr("<img")), Not(HasSubstr("<script")),
                            Not(HasSubstr("<link"))));
    EXPECT_THAT(makeReport(orderOn(cluster, ReportFormat::Markdown)),
                HasSubstr("\\<img src=x onerror=a()\\>\\|\\[a\\](http:\u2060//b)"));
    EXPECT_THAT(html + makeReport(orderOn(cluster, ReportFormat::Data)), Not(HasSubstr("swordfish")));
}

TEST(Escaping, LeavesNothingForASpreadsheetOrMarkdownToRun) {
    EXPECT_EQ(csvTable({{"=1+1", " @a", "-3", "-a", "a,\"b\"", "\tx"}}),
              "'=1+1,' @a,-3,'-a,\"a,\"\"b\"\"\",\uFFFDx\r\n");
    EXPECT_EQ(markdownText("# a_b _c_\n1. @d"), "\\# a_b \\_c\\_ 1. @\u2060d");
    EXPECT_EQ(markdownText("1. x"), "1\\. x");
    EXPECT_EQ(markdownCode("a\n```\nb"), "````\na\n```\nb\n````\n");
}

TEST(Report, ChartsTheChosenRangeWithItsGapsAndListsItsActions) {
    const Scratch scratch;
    ReportOrder order = orderOn(Cluster().node("n", "g"), ReportFormat::Html);
    const Time now = order.view->now;
    order.database = scratch.path("history.sqlite");
    order.period = Period::last(1h, order.view->now);
    const Timeline nodes{{now - 3h, now - 2h, 9, 9, 9},
                         {now - 60min, now - 45min, 1, 1, 1},
                         {now - 45min, now - 30min, 2, 2, 2},
                         {now - 15min, now, 4, 4, 4}};
    ASSERT_TRUE(SampleStore(order.database)
                    .write({{{Metric::Nodes, "g"}, nodes}, {{Metric::Nodes, "calm"}, {{now - 1h, now, 1, 1, 1}}}}));
    for (const auto& [title, age] : {std::pair("Old", 5h), {"Recent", 0h}}) {
        ASSERT_TRUE(ActionLog(order.database).begin({.time = now - age, .context = "c", .title = title, .plan = "p"}));
    }
    const std::string html = makeReport(order);
    EXPECT_EQ(split(html, "<svg").size(), 2U);
    EXPECT_THAT(html, HasSubstr(R"(d="M36.0 103.0H205.0V76.0H374.0M543.0 22.0H712.0")"));
    order.format = ReportFormat::Markdown;
    EXPECT_THAT(makeReport(order), AllOf(HasSubstr("| Nodes of g | 1 | 4 | 4 | 45 min |"), HasSubstr("| Recent |"),
                                         Not(HasSubstr("| Old |"))));
}

TEST(Report, GivesEachPendingPodItsOwnClaimInASpreadsheet) {
    Cluster cluster = Cluster().node("a", "g");
    for (const std::string user : {"ana", "bo"}) {
        cluster.claim("claim-" + user, "b")
            .pending("jupyter-" + user, "{cpu: 1}",
                     "{spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: claim-" + user + "}}]}}");
    }
    ReportOrder order = orderOn(cluster, ReportFormat::Csv);
    order.sections = {ReportSection::Pending};
    const std::string sheet = makeReport(order);
    EXPECT_THAT(std::string(before(after(sheet, "jupyter-bo"), "\r\n")),
                AllOf(HasSubstr("claim-bo"), Not(HasSubstr("claim-ana"))));
}

TEST(Report, CountsOnlyTheStartsAndStopsOfItsPeriod) {
    const Scratch scratch;
    ReportOrder order = orderOn(Cluster(), ReportFormat::Data);
    const Time from = order.view->now - 9h;
    order.database = scratch.path("db");
    order.period = Period{{from, from + 2h}};
    const auto over = [](const std::string& id, Time began, Time ended, const Stops& stops) {
        return std::make_shared<const Start>(Start{.id = id,
                                                   .began = began,
                                                   .hasRun = !stops.empty(),
                                                   .seen = ended,
                                                   .ending = Start::Ending::Watched,
                                                   .ended = ended,
                                                   .stops = stops});
    };
    const Stops kills{{Stop::Sign::OomKilled, from + 1h, 0}, {Stop::Sign::OomKilled, from + 3h, 1}};
    ASSERT_TRUE(StartStore(order.database)
                    .write({over("earlier", from - 1min, from + 4min, {}), over("killed", from, from + 3h, kills)}));
    const Json json = jsonOrNull(makeReport(order));
    EXPECT_EQ(json["stops"].size(), 1U);
    EXPECT_EQ(json["summary"]["starts"], 1);
    EXPECT_EQ(json["summary"]["failedStarts"], 0);
}

TEST(Report, MarksEachCostOfSpotNodesAsAnUpperBound) {
    ReportOrder order = orderOn(Cluster(), ReportFormat::Csv);
    order.database = "never read";
    Past past;
    past.costs.spending = {
        .period = Period::last(1h, order.view->now), .observed = 1h, .total = {.usd = 9, .isOverstated = true}};
    past.costs.savings = {{.name = "g", .usd = 7, .isOverstated = true}};
    EXPECT_EQ(summaryJson(order, past)["usdUpperBound"], true);
    EXPECT_THAT(toCsv({doc::Chapter{"summary"}, spendTiles(past.costs, "")}), HasSubstr(",9,upper bound,"));
    Document chapter = costParts(order, past);
    chapter.insert(chapter.begin(), doc::Chapter{"cost"});
    EXPECT_THAT(toCsv(chapter), HasSubstr(",7,upper bound"));
    Json costs;
    addSpending(costs, past.costs, "", "");
    EXPECT_EQ(costs["savings"][0]["usdUpperBound"], true);
    EXPECT_EQ(spendNotes(past.costs, "hub").size(), spendNotes(past.costs).size() + 1);
}

TEST(Report, GivesEveryLimitOfAPoolInUnitsToRead) {
    const Analysis analysis =
        Cluster().pool("k", "[m5.xlarge]", "{spec: {limits: {cpu: 64, memory: 118687Mi}}}").analyse();
    EXPECT_EQ(boundsText(*analysis.groups.at(0).group), "cpu ≤ 64, memory ≤ 116 GiB");
}

TEST(Report, OfOneNamespaceListsNoActionOfAnother) {
    const Scratch scratch;
    ReportOrder order = orderOn(Cluster(), ReportFormat::Data);
    order.database = scratch.path("db");
    order.ns = "ours";
    for (const char* ns : {"ours", "theirs", ""}) {
        ASSERT_TRUE(ActionLog(order.database)
                        .begin({.time = order.view->now,
                                .title = std::string("In ") + ns,
                                .receipt = "Left theirs/pod",
                                .ns = ns}));
    }
    const Json actions = jsonOrNull(makeReport(order))["actions"];
    ASSERT_EQ(actions.size(), 2U);
    EXPECT_EQ(std::pair(actions[0]["receipt"], actions[1]["title"]), std::pair(Json::array(), Json("In ours")));
}

} // namespace
} // namespace headroom::test
