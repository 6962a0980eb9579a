// Does what no command does alone. It prints one figure to a line.

#include "analysis/analysis.h"
#include "formats/text_file.h"
#include "history/sample_store.h"
#include "kube/dump.h"
#include "present/class/class_output.h"
#include "present/cost/spend_output.h"
#include "present/starts/start_parts.h"
#include "session/ledger_recorder.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFileInfo>

#include <fmt/format.h>

namespace headroom {
namespace {

void require(const Result<void>& outcome) {
    if (!outcome) {
        throw std::runtime_error(outcome.error().message);
    }
}

double medianSeconds(const std::function<void()>& work) {
    std::array<double, 5> times{};
    for (double& time : times) {
        QElapsedTimer timer;
        timer.start();
        work();
        time = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    }
    std::ranges::sort(times);
    return times[2];
}

/// Stores a month of copies of the dump's starts, one in twenty of them failed, and opens one user's timeline.
void month(const Analysis& analysis, const std::string& path) {
    constexpr int startsADay = 2000;
    const auto recent = StartTracker("", StartTracker::Mode::Read).observe(analysis.model, analysis.pendingPods, {});
    const Time now = analysis.snapshot().now;
    const StartStore store(path);
    for (int day = 0; day < retention.count(); ++day) {
        StartList starts;
        for (int user = 0; user < startsADay; ++user) {
            const bool fails = (user + day) % 20 == 0;
            Start start = **std::ranges::find(recent->starts, !fails, &Start::hasRun);
            const Time began = now - retention + std::chrono::days(day) + Seconds(user * 40);
            start.id = fmt::format("{:08x}-0000-4000-8000-{:012x}", std::hash<int>()(user) * 2654435761U % 0xffffffffU,
                                   day * startsADay + user);
            start.user = fmt::format("user-{}", user);
            start.profiles = {"A notebook of the usual size"};
            start.began = began;
            start.ending = Start::Ending::Watched;
            start.ended = start.seen = began + Seconds(fails ? 300 : 7200);
            if (!fails) {
                const Time ready = began + Seconds(20);
                start.reached = {began, began, began, began, began, began, began, ready, ready, ready};
                start.stops = {{Stop::Sign::Deleted, start.seen, 0, true}};
            }
            starts.push_back(std::make_shared<const Start>(std::move(start)));
        }
        if (const auto written = store.write(starts); !written) {
            throw std::runtime_error(written.error().message);
        }
    }
    fmt::print("{}\n", static_cast<double>(QFileInfo(QString::fromStdString(path)).size()) / 1e6);
    fmt::print("{}\n", medianSeconds([&] {
                   const StartListing listing{store.read({now - retention, "user-7"}, recent->starts).value(), recent,
                                              now - retention, now};
                   if (listing.starts.size() != retention.count() || timelineParts(listing, formatTime).empty()) {
                       throw std::runtime_error("The timeline is not whole.");
                   }
               }));
}

/// A thousand users of one profile, on the cluster as it is and on an empty one.
void rehearsal(const Analysis& analysis) {
    constexpr int users = 1000;
    const auto& pods = analysis.snapshot().pods;
    const auto isOfGrowingPool = [](const auto& pod) {
        return pod->userPod == UserPod::Server &&
               labelValue(pod->requirements.nodeSelector, "cloud.google.com/gke-nodepool") == "large";
    };
    const ClassPlan plan{.ns = "hub",
                         .attendance = {{{"Large", "", **std::ranges::find_if(pods, isOfGrowingPool)}, users}},
                         .arrival = std::chrono::minutes(10),
                         .boot = std::chrono::minutes(4)};
    for (const bool startsEmpty : {false, true}) {
        ClassPlan own = plan;
        own.startsEmpty = startsEmpty;
        std::int64_t seated = 0;
        fmt::print("{}\n", medianSeconds([&] { seated = rehearse(analysis.model, {}, own).seated; }));
        fmt::print("{}\n", seated);
    }
}

/// Stores two months in which 2,000 users each had a server for some hours of every day, and adds up the second.
void costs(const Analysis& analysis, const std::string& path) {
    constexpr int users = 2000;
    const Time now = analysis.snapshot().now;
    const ChargeStore store(path);
    for (Time day = now - 2 * retention; day < now; day += std::chrono::days(1)) {
        ChargeLog log;
        for (int hour = 0; hour < 24; ++hour) {
            log.begin({day + std::chrono::hours(hour), day + std::chrono::hours(hour + 1)});
            for (int user = hour / 4; user < users; user += 6) {
                const std::string name = fmt::format("user-{}", user);
                const Labels labels{
                    {"hub.jupyter.org/username", name}, {"team", std::to_string(user % 40)}, {"app", "jupyterhub"}};
                log.charge(log.enter({Payer::Kind::Server, "hub", name, name, "Small", labels, "user", {"r5.xlarge"}}),
                           {0.25});
            }
        }
        require(store.add(log, Observer::Headroom, now));
    }
    const auto view = buildView({std::make_shared<const Analysis>(analysis.model.sharedSnapshot(), GroupHints()), now});
    fmt::print("{}\n", static_cast<double>(QFileInfo(QString::fromStdString(path)).size()) / 1e6);
    fmt::print("{}\n", medianSeconds([&] {
                   const CostReview review = reviewCosts(path, Period::last(retention, now), {}, *view);
                   if (breakdownsOf(review.spending, "", "team").size() != 5 || review.spending.users("") != users ||
                       !review.change()) {
                       throw std::runtime_error("The month is not whole.");
                   }
               }));
}

/// Plays a file of dumps through the recorder, each from its start to its end by a clock of its own.
void replay(const std::string& file, const std::string& database) {
    LedgerRecorder recorder(database, std::chrono::hours(2));
    for (const std::string& line : split(readTextFile(file).value(), "\n")) {
        const Json step = jsonOrNull(line);
        ClusterSnapshot snapshot = readDumpText(step.at("dump").dump(), file).value();
        snapshot.now = Time(Seconds(step.at("start").get<std::int64_t>()));
        const Time end(Seconds(step.at("end").get<std::int64_t>()));
        GroupHints hints;
        step.at("prices").get_to(hints.prices.onDemand);
        const auto view = buildView(
            {.analysis = std::make_shared<const Analysis>(std::make_shared<const ClusterSnapshot>(snapshot), hints),
             .now = snapshot.now,
             .use = snapshot.use});
        for (; view->now < end; view->now += Seconds(20)) {
            require(recorder.record(*view));
        }
    }
    require(recorder.flush());
}

} // namespace
} // namespace headroom

int main(int argc, char** argv) {
    using namespace headroom;
    const QCoreApplication application(argc, argv);
    const Strings words(argv + 1, argv + argc);
    if (words.at(0) == "replay") {
        replay(words.at(1), words.at(2));
        return 0;
    }
    const Analysis analysis(std::make_shared<const ClusterSnapshot>(readDump({words.at(1)}).value()), {});
    if (words.at(0) == "month") {
        month(analysis, words.at(2));
    } else if (words.at(0) == "costs") {
        costs(analysis, words.at(2));
    } else {
        rehearsal(analysis);
    }
}
