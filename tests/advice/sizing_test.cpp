#include "advice/savings.h"
#include "history/sample_store.h"
#include "present/cost/sizing_parts.h"
#include "profiles/fields.h"
#include "support/expect.h"
#include "support/profiles.h"
#include "support/servers.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

using namespace std::chrono_literals;

class SizingTest : public testing::Test {
protected:
    static OpenConfig hubWith(const std::string& settings, const std::string& description = "Small") {
        OpenConfig open({fmt::format("singleuser:\n  profileList:\n    - display_name: Small\n      description: {}\n"
                                     "      kubespawner_override: {}\n",
                                     description, settings)});
        open.cluster.emplace(Cluster().node("n", "user").snapshot(), GroupHints());
        return open;
    }

    /// They all run through the same two days.
    void add(int count, double gibibytes, bool wasKilled = false) {
        for (int each = 0; each < count; ++each) {
            const std::string name = std::to_string(m_log.subjects.size());
            m_log.stretches[0].values.emplace_back(m_log.subjects.size(),
                                                   UseSample{std::llround(gibibytes * gibibyte), 0.1});
            m_log.subjects.push_back(
                {.id = name, .ns = "hub", .user = name, .profiles = {"Small"}, .wasKilled = wasKilled});
        }
    }

    Sizing sizingOf(const OpenConfig& open) const {
        const Scratch scratch;
        const UseStore store(scratch.path("db"));
        EXPECT_TRUE(store.add(m_log, Observer::Headroom));
        const Preflight preflight = open.check();
        return sizeFromUse(preflight, preflight.profiles[0].usual(), store.read(Period::last(retention, m_now)).value())
            .value();
    }

    Time m_now{1'772'452'800s};
    UseLog m_log{{}, {{{m_now - 48h, m_now}}}};
};

TEST_F(SizingTest, CoversNineteenInTwentyFillsTheNodeAndKeepsAHigherLimit) {
    add(19, 1.5);
    add(1, 6);
    OpenConfig open = hubWith("{cpu_guarantee: 0.5, mem_guarantee: 7G, mem_limit: 8G}");
    const Sizing sizing = sizingOf(open);
    const SuggestedSize size = sizing.suggestion.value();
    EXPECT_EQ(sizing.perNode, 2);
    EXPECT_EQ(size.perNode, 9);
    EXPECT_EQ(size.requests, amountsOf("{cpu: 440m, memory: 1820Mi}"));
    EXPECT_EQ(size.squeezed, 1);
    // Ten nodes become three.
    EXPECT_NEAR(size.usdSavedAMonth.value(), 7 * 0.192 * 730, 0.01);
    open.apply(applySize(open.check().profiles[0].usual(), size));
    EXPECT_THAT(open.text(), HasSubstr("{cpu_guarantee: 0.44, mem_guarantee: 1820M, mem_limit: 8G}"));
    EXPECT_EQ(sizingOf(open).verdict, Sizing::Verdict::Right);
}

TEST_F(SizingTest, ALimitThatMovesWithTheGuaranteeKillsNoPastServer) {
    add(39, 1);
    add(1, 4);
    const SuggestedSize size = sizingOf(hubWith("{mem_guarantee: 7G, mem_limit: 7G}")).suggestion.value();
    EXPECT_EQ(size.perNode, 3);
    EXPECT_EQ(size.squeezed, 0);
    EXPECT_FALSE(size.requests.has("cpu"));
}

TEST_F(SizingTest, AKilledServersPeakIsOnlyALowerBound) {
    add(11, 1);
    add(1, 4, true);
    const Sizing sizing = sizingOf(hubWith("{mem_guarantee: 4G, mem_limit: 4G}"));
    EXPECT_TRUE(sizing.suggestion.value().isLowerBound);
    EXPECT_EQ(sizing.suggestion->perNode, 3);
    EXPECT_LT(sizing.suggestion->usdSavedAMonth.value(), 0);
    EXPECT_THAT(adviceText(sizing), HasSubstr("the real need may be higher"));
}

TEST_F(SizingTest, GivesNoAdviceOnTooFewServersOrUsersOrForMoreThanANode) {
    const OpenConfig open = hubWith("{mem_guarantee: 7G}");
    add(9, 15);
    EXPECT_EQ(sizingOf(open).verdict, Sizing::Verdict::TooFew);
    add(1, 15);
    EXPECT_EQ(sizingOf(open).verdict, Sizing::Verdict::TooLarge);
    std::ranges::for_each(m_log.subjects, [](ServerUse& each) { each.user = "ana"; });
    EXPECT_EQ(sizingOf(open).verdict, Sizing::Verdict::TooFew);
}

TEST_F(SizingTest, MendsOnlyTheSizesThatAnEditOutdates) {
    const auto mended = [](const std::string& description) {
        OpenConfig open = hubWith("{cpu_guarantee: 2, cpu_limit: 4, mem_guarantee: 7.5G}", description);
        open.apply(assign({open.config(), open.config().profiles[0]}, {"mem_guarantee=2389M", "cpu_guarantee=0.5"}));
        const std::vector<StaleText> stale = open.draft.staleTexts();
        return stale.empty() ? "" : stale[0].mended;
    };
    EXPECT_EQ(mended("~8GB RAM, 2 CPUs, up to 4 cores"), "~2.3GB RAM, 0.5 CPUs, up to 4 cores");
    EXPECT_EQ(mended("7.5 GiB and 100 GB more"), "2.3 GiB and 100 GB more");
    EXPECT_EQ(mended("2 GPUs with 8 GB VRAM on r7g.large, and 8 GB of disk"), "");
}

TEST_F(SizingTest, CountsTheSavingOfAServerThatMatchesTwoProfilesOnce) {
    add(20, 1);
    std::ranges::for_each(m_log.subjects, [](ServerUse& each) { each.profiles = {"Small", "Twin"}; });
    const Scratch scratch;
    const UseStore store(scratch.path("db"));
    ASSERT_TRUE(store.add(m_log, Observer::Headroom));
    const auto saved = [&](const Strings& profiles) {
        const auto hub = std::make_shared<HubSettings>();
        for (const std::string& name : profiles) {
            hub->profiles.push_back({name, "", *Cluster().pending("p", "{memory: 7Gi}").snapshot()->pods.at(0)});
        }
        double usd = 0;
        for (const Saving& each : findSavings({}, store.read(Period::last(retention, m_now)).value(),
                                              *viewOf(hubCluster(), {{"hub", hub}}))) {
            usd += each.usd;
        }
        return usd;
    };
    EXPECT_GT(saved({"Small"}), 0);
    EXPECT_NEAR(saved({"Small", "Twin"}), saved({"Small"}), 1e-6);
}

TEST_F(SizingTest, ASavingAtAPriceThatIsOnlyAnUpperBoundIsOneToo) {
    add(20, 1);
    OpenConfig open = hubWith("{mem_guarantee: 7G}");
    EXPECT_FALSE(sizingOf(open).suggestion.value().isOverstated);
    open.cluster.emplace(
        Cluster().node("n", "user", "{metadata: {labels: {eks.amazonaws.com/capacityType: SPOT}}}").snapshot(),
        GroupHints());
    EXPECT_TRUE(sizingOf(open).suggestion.value().isOverstated);
}

} // namespace
} // namespace headroom::test
