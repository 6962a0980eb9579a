#include "formats/local_time.h"
#include "history/dask_event_store.h"
#include "history/database.h"
#include "history/sample_store.h"
#include "ledger/erase_user.h"
#include "ledger/spending.h"
#include "ledger/use_store.h"
#include "session/recorder.h"
#include "support/expect.h"
#include "support/scratch.h"
#include "support/servers.h"

#include <random>

namespace headroom::test {
namespace {

using namespace std::chrono_literals;
using testing::DoubleNear;

class LedgerTest : public testing::Test {
protected:
    /// A node of which `user` holds a quarter.
    void charge(Interval time, const std::string& user = "ana", Observer observer = Observer::Headroom) const {
        ChargeLog log;
        log.begin(time);
        log.addNode({{log.enter({Payer::Kind::Server,
                                 "hub",
                                 user,
                                 user,
                                 "Small",
                                 {{"app_kubernetes_io_name", user}},
                                 "g",
                                 m_machine}),
                      {0.25}}},
                    log.enter({.kind = Payer::Kind::Unrequested, .group = "g", .machine = m_machine}));
        ASSERT_TRUE(m_store.add(log, observer, m_now));
    }

    Spending spending(Interval range, const PriceSources& prices = {}) const {
        return readSpending(m_store, {range}, prices, m_now).value();
    }

    std::map<std::string, double> nodeHours(Interval range, const SpendQuery& query) const {
        std::map<std::string, double> found;
        for (const SpendRow& row : spending(range).rows(query)) {
            found[row.title()] = std::round(row.spend.hours.node * 1000) / 1000;
        }
        return found;
    }

    /// Makes the table's one page unreadable, and has that noticed.
    void spoil(const std::string& table) const {
        constexpr std::size_t pageSize = 4096;
        std::size_t page = 0;
        ASSERT_TRUE(
            Database::open(m_path).value()->select("SELECT rootpage FROM sqlite_master WHERE name = ?", {stored(table)},
                                                   [&](const QSqlQuery& row) { page = row.value(0).toULongLong(); }));
        m_scratch.write("db", contentsOf(m_path).replace((page - 1) * pageSize, pageSize, pageSize, '\xff'));
        ASSERT_TRUE(Database::write(m_path, [&](Database& database) { return database.verify(table.c_str()); }));
    }

    Time day(int number) const { return startOfDay(m_now, number); }

    Scratch m_scratch;
    std::string m_path = m_scratch.path("db");
    ChargeStore m_store{m_path};
    Machine m_machine{"own-type"};
    Time m_now{1'772'452'800s};
};

using HoursByName = std::map<std::string, double>;

TEST_F(LedgerTest, NoMomentCountsTwiceWhoeverStoresItAndInWhateverOrder) {
    std::mt19937 random(4); // NOLINT(cert-msc32-c, cert-msc51-cpp, bugprone-random-generator-seed)
    std::vector<bool> isSeen(3000);
    const Time origin = day(-4);
    for (int turn = 0; turn < 40; ++turn) {
        const int start = static_cast<int>(random() % 2900);
        const int length = static_cast<int>(random() % 100);
        std::fill_n(isSeen.begin() + start, length, true);
        charge({origin + start * 1min, origin + (start + length) * 1min}, "ana",
               turn % 2 == 0 ? Observer::Headroom : Observer::Prometheus);
    }
    const Spending all = spending({day(-5), m_now});
    EXPECT_EQ(all.observed, std::ranges::count(isSeen, true) * 1min);
    EXPECT_NEAR(all.total.hours.node, hoursIn(all.observed), 1e-9);
    EXPECT_GT(all.fromPrometheus, 0s);
    EXPECT_LT(all.fromPrometheus, all.observed);
}

TEST_F(LedgerTest, APeriodThatCutsADayTakesItsHoursOrElseItsShare) {
    for (const int back : {-3, -50}) {
        charge({day(back), day(back) + 6h}, "ana");
        charge({day(back) + 6h, day(back) + 8h}, "ben");
    }
    EXPECT_EQ(nodeHours({day(-3) + 5h + 30min, m_now}, {Breakdown::User}),
              (HoursByName{{"ana", 0.125}, {"ben", 0.5}, {"Unrequested room", 1.875}}));
    EXPECT_EQ(nodeHours({day(-50) + 4h, day(-40)}, {Breakdown::User}),
              (HoursByName{{"ana", 0.75}, {"ben", 0.25}, {"Unrequested room", 3}}));
}

TEST_F(LedgerTest, ALabelIsFoundAsPrometheusSpellsItAndANamespaceHidesTheOthers) {
    charge({day(-1), day(-1) + 4h});
    const Interval all{day(-2), m_now};
    EXPECT_EQ(nodeHours(all, {Breakdown::Label, "app.kubernetes.io/name"}),
              (HoursByName{{"ana", 1}, {"Unrequested room", 3}}));
    EXPECT_EQ(nodeHours(all, {Breakdown::Label, "team"}),
              (HoursByName{{"Without the label", 1}, {"Unrequested room", 3}}));
    EXPECT_EQ(nodeHours(all, {Breakdown::User, "", "other"}),
              (HoursByName{{"Other namespaces", 1}, {"Unrequested room", 3}}));
    EXPECT_EQ(metricSpelling("eks.amazonaws.com/capacityType"), "eks_amazonaws_com_capacity_type");
}

TEST_F(LedgerTest, APriceCountsFromItsDayAndTheFirstOwnOneCorrectsThePast) {
    const Interval all{day(-10), m_now};
    charge({day(-9), day(-9) + 10h});
    charge({day(-3), day(-3) + 10h});
    EXPECT_FALSE(spending(all).total.isPriced());
    const auto note = [&](double usd, Time time, std::optional<Cloud> list = std::nullopt) {
        ASSERT_TRUE(m_store.notePrices({{m_machine, {usd, false, list}}}, time));
    };
    note(9, day(-9), Cloud::Aws);
    EXPECT_NEAR(spending(all).total.usd, 180, 1e-6);
    note(100, day(-6) + 1h);
    note(1, day(-6) + 2h);
    EXPECT_NEAR(spending(all).total.usd, 20, 1e-6);
    note(2, day(-3) + 20h);
    EXPECT_NEAR(spending(all).total.usd, 30, 1e-6);
    EXPECT_THAT(spending(all).repriced, ElementsAre("own-type"));
    EXPECT_NEAR(spending(all, {{{{"own-type", 50}}}}).total.usd, 30, 1e-6);
    EXPECT_NEAR(spending(all, {{}, {{Time(), {{{"own-type", 4}}}}}}).total.usd, 80, 1e-6);
    EXPECT_NEAR(spending(all, {{}, {{day(-4), {{{"own-type", 4}}}}}}).total.usd, 50, 1e-6);
}

TEST_F(LedgerTest, AChangeAllowsForSmallGapsAndIsUnknownWithLargeOnes) {
    const PriceSources prices{{{{"own-type", 1}}}};
    charge({m_now - 200h, m_now - 110h});
    charge({m_now - 100h, m_now - 50h});
    const auto change = [&] {
        return changeBetween(spending({m_now - 200h, m_now - 100h}, prices), spending({m_now - 100h, m_now}, prices));
    };
    EXPECT_EQ(change(), std::nullopt);
    charge({m_now - 50h, m_now});
    EXPECT_THAT(change(), testing::Optional(DoubleNear(0, 1e-9)));
}

TEST_F(LedgerTest, KeepsThirteenMonths) {
    const Time oldest = startOfMonth(m_now, -13);
    charge({oldest - 5h, oldest + 7h});
    ASSERT_TRUE(m_store.compact(m_now));
    const Spending kept = spending({oldest - 100h, m_now});
    EXPECT_EQ(kept.observed, 7h);
    EXPECT_NEAR(kept.total.hours.node, 7, 1e-9);
}

TEST_F(LedgerTest, AForgottenUsersHoursStayUnderNoNameEvenIfTheyAreFilledInLater) {
    charge({day(-3), day(-3) + 4h}, "secret-name");
    UseLog use{{{"id", "hub", "secret-name"}}, {{{day(-3), day(-2)}, {{0, {gibibyte}}}}}};
    ASSERT_TRUE(UseStore(m_path).add(use, Observer::Headroom));
    ASSERT_TRUE(eraseUser(m_path, "Secret-Name", m_now));
    charge({day(-5), day(-5) + 4h}, "secret-name", Observer::Prometheus);
    use.stretches[0].start = day(-5);
    ASSERT_TRUE(UseStore(m_path).add(use, Observer::Prometheus));
    EXPECT_EQ(nodeHours({day(-9), m_now}, {Breakdown::User}),
              (HoursByName{{forgottenName, 2}, {"Unrequested room", 6}}));
    EXPECT_FALSE(contains(contentsOf(m_path), "secret-name"));
}

TEST_F(LedgerTest, AForgottenUsersDaskClustersGoUnlessAnotherHadTheSameName) {
    ChargeLog log;
    log.begin({day(-1), m_now});
    for (const auto& [name, user] : {std::pair("secret-climate", "ana"), {"demo", "ana"}, {"demo", "ben"}}) {
        log.charge(log.enter({Payer::Kind::Dask, "hub", name, user}), {1});
        const std::string id = std::string("hub/") + name;
        ASSERT_TRUE(DaskEventStore(m_path).add({{id, m_now}}));
        ASSERT_TRUE(SampleStore(m_path).write({{{Metric::Workers, id}, {{m_now, m_now, 1, 1, 1}}}}));
    }
    ASSERT_TRUE(m_store.add(log, Observer::Headroom, m_now));
    ASSERT_TRUE(eraseUser(m_path, "Ana", m_now));
    EXPECT_FALSE(contains(contentsOf(m_path), "secret-climate"));
    EXPECT_EQ(DaskEventStore(m_path).read("hub/demo", Time()).value().size(), 1);
}

TEST_F(LedgerTest, HoursWhoseCoverageWasLostAreNotChargedAgain) {
    for (const int back : {-3, -50}) {
        charge({day(back), day(back) + 4h});
    }
    spoil("observed");
    for (const int back : {-3, -50}) {
        charge({day(back), day(back) + 6h}, "ana", Observer::Prometheus);
    }
    EXPECT_NEAR(spending({day(-4), m_now}).total.hours.node, 6, 1e-9);
    EXPECT_NEAR(spending({day(-51), day(-40)}).total.hours.node, 4, 1e-9);
}

TEST_F(LedgerTest, ANewUserInheritsNoChargesOfALostOne) {
    charge({day(-3), day(-3) + 4h});
    spoil("payers");
    charge({day(-2), day(-2) + 4h}, "ben");
    EXPECT_EQ(nodeHours({day(-4), m_now}, {Breakdown::User}).at("ben"), 1);
}

TEST_F(LedgerTest, ARecorderWritesWhatIsLeftWhenItEnds) {
    const auto analysis =
        std::make_shared<const Analysis>(Cluster().node("a", "user").running("p", "a", "{}").snapshot(), GroupHints());
    {
        Recorder recorder(m_path);
        recorder.record(*buildView({analysis, m_now - 10s}));
        recorder.record(*buildView({analysis, m_now - 7s}));
    }
    EXPECT_EQ(spending({day(-1), m_now}).observed, 3s);
}

TEST_F(LedgerTest, AServerGetsNoReadingFromBeforeItsPod) {
    UsageMetrics use;
    use.pods["hub/jupyter-ana"] = amountsOf("{cpu: 1, memory: 5Gi}");
    const auto reading = std::make_shared<const UsageMetrics>(use);
    LedgerRecorder recorder(m_path);
    for (const auto& [time, patch] : {std::pair(100, "{}"),
                                      {110, "{metadata: {uid: next, creationTimestamp: @105}}"},
                                      {120, "{metadata: {uid: next, creationTimestamp: @105}}"}}) {
        ClusterSnapshot snapshot = *hubCluster().add(runningServer("ana", patch)).snapshot();
        snapshot.now = second(time);
        ASSERT_TRUE(recorder.record(*buildView({.analysis = std::make_shared<const Analysis>(
                                                    std::make_shared<const ClusterSnapshot>(snapshot), GroupHints()),
                                                .now = snapshot.now,
                                                .use = reading})));
    }
    EXPECT_THAT(UseStore(m_path).read({day(-1), m_now}).value().servers,
                ElementsAre(testing::Field(&ServerUse::id, "uid-ana")));
}

TEST_F(LedgerTest, TheRecorderChargesOnlyWhatItSawAndMeasuresEachServer) {
    Cluster cluster;
    cluster.node("a", "user")
        .node("b", "user")
        .running("jupyter-ana", "a", "{cpu: 1, memory: 8Gi}",
                 "{metadata: {namespace: hub, labels: {hub.jupyter.org/username: ana}}}");
    const auto analysis = std::make_shared<const Analysis>(cluster.snapshot(), GroupHints());
    LedgerRecorder recorder(m_path);
    for (const Time start : {m_now - 5h, m_now - 2h}) {
        for (int tick = 0; tick <= 120; ++tick) {
            UsageMetrics use;
            use.pods["hub/jupyter-ana"] = amountsOf(tick == 60 ? "{cpu: 3, memory: 5Gi}" : "{cpu: 200m, memory: 1Gi}");
            ASSERT_TRUE(recorder.record(*buildView(
                {.analysis = analysis, .now = start + tick * 30s, .use = std::make_shared<const UsageMetrics>(use)})));
        }
    }
    ASSERT_TRUE(recorder.flush());
    const Interval all{m_now - 6h, m_now};
    EXPECT_EQ(spending(all).observed, 2h);
    EXPECT_EQ(nodeHours(all, {Breakdown::User}), (HoursByName{{"ana", 1}, {"Unrequested room", 1}, {"Idle nodes", 2}}));
    EXPECT_NEAR(spending(all).total.usd, 4 * 0.192, 1e-6);
    const ServerUse server = UseStore(m_path).read(all).value().servers.at(0);
    EXPECT_EQ(server.measured, 2h);
    EXPECT_EQ(server.peakMemory, 5 * gibibyte);
    EXPECT_THAT(server.coresAt(0.95), testing::Optional(DoubleNear(0.2, 0.005)));
    EXPECT_THAT(server.coresAt(1), testing::Optional(DoubleNear(3, 0.075)));
}

TEST_F(LedgerTest, APriceFromOneDayOnLeavesTheDaysBefore) {
    charge({day(-3), day(-3) + 1h});
    charge({day(-1), day(-1) + 1h});
    PriceSources prices{{}, {{day(-1), {{{m_machine.type, 7}}}}}};
    const Spend alone = spending({day(-3), day(0)}, prices).total;
    EXPECT_NEAR(alone.usd, 7, 1e-6);
    EXPECT_NEAR(alone.unpricedHours, 1, 1e-6);
    prices.own.onDemand[m_machine.type] = 2;
    EXPECT_NEAR(spending({day(-3), day(0)}, prices).total.usd, 9, 1e-6);
}

TEST_F(LedgerTest, ReadsAMonthAsPeopleTypeIt) {
    const Period february = Period::monthOf(day(-10), m_now);
    for (const char* text : {"2026-02", " 2026-2", "2/2026", "02.2026", "feb 2026", "FEBRUARY  2026", "Last"}) {
        EXPECT_EQ(Period::parseMonth(text, m_now).value_or(Period()), february) << text;
    }
    EXPECT_EQ(february.previous().title(), "January 2026");
    EXPECT_EQ(Period::monthOf(m_now, m_now).previous().length(), Period::monthOf(m_now, m_now).length());
    EXPECT_THAT(errorOf(Period::parseMonth("2026-13", m_now)), HasSubstr("is not a month"));
    EXPECT_THAT(errorOf(Period::parseMonth("2026-04", m_now)), HasSubstr("has not begun"));
    EXPECT_THAT(errorOf(Period::parseMonth("2025-01", m_now)), HasSubstr("older than"));
}

TEST_F(LedgerTest, OpensItsSampleWhole) {
    const std::string path = m_scratch.copySample("cluster-6.sqlite", "sample");
    const Period all = Period::last(90 * 24h, m_now);
    const Spending found = readSpending(ChargeStore(path), all, {}, m_now).value();
    EXPECT_EQ(found.observed, 2h);
    EXPECT_NEAR(found.total.usd, 4 * 0.192, 1e-6);
    EXPECT_EQ(found.rows({Breakdown::User}).at(0).id(), "hub/ana");
    EXPECT_EQ(UseStore(path).read(all).value().servers.at(0).peakMemory, 5 * gibibyte);
}

} // namespace
} // namespace headroom::test
