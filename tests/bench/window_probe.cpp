// The real window, worked by bench.py. Each line of input is an order, and is answered with one number.

#include "analysis/cost/cost_summary.h"
#include "kubeconfig/environment.h"
#include "options/source_options.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"
#include "ui/workspace/page_view.h"

#include <QApplication>
#include <QLineEdit>
#include <QSocketNotifier>
#include <QTabBar>

#include <iostream>
#include <numeric>
#include <ranges>

namespace headroom {
namespace {

/// The longest time for which the event loop did not get round to a timer.
class StallMeter {
public:
    StallMeter() {
        m_timer.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_timer, &QTimer::timeout, [this] { m_longest = std::max(m_longest, m_gap.restart()); });
    }

    void start() {
        m_longest = 0;
        m_gap.start();
        m_timer.start(2);
    }

    double stop() {
        m_timer.stop();
        return static_cast<double>(std::max(m_longest, m_gap.elapsed()));
    }

private:
    QTimer m_timer;
    QElapsedTimer m_gap;
    qint64 m_longest = 0;
};

void pause(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

class Probe {
public:
    Probe() : m_workspace({.settingsPath = settingsPath(), .dataFolder = dataFolder()}), m_window(m_workspace) {
        m_window.show();
        pause(100);
        m_meter.start();
        m_workspace.start(processEnvironment());
    }

    double obey(const std::string& order) {
        if (order == "first-screen") {
            waitFor([](const Analysis& analysis) { return analysis.total.has_value(); });
        } else if (order == "loaded") {
            return pendingOnceLoaded();
        } else if (order == "start-timing") {
            m_meter.start();
        } else if (order == "stop-timing") {
            return m_meter.stop();
        } else if (order == "tour") {
            tour();
        } else if (order == "open-profiles") {
            m_window.openProfiles({":/example/values.yaml"});
            pause(2000);
        } else if (order == "watch-all") {
            return watchAll();
        } else if (order == "switch") {
            const std::vector<Target>& targets = m_workspace.targets();
            m_workspace.open(std::string(targets.at(m_workspace.target()->id == targets[0].id ? 1 : 0).id));
        } else if (order == "analyse") {
            return secondsToAnalyse(false);
        } else if (order == "analyse-and-price") {
            return secondsToAnalyse(true);
        }
        return 0;
    }

private:
    /// Until it holds and has been drawn.
    void waitFor(const std::function<bool(const Analysis&)>& holds) {
        for (bool isMet = false; !isMet; pause(10)) {
            isMet = m_workspace.analysis() && holds(*m_workspace.analysis());
        }
    }

    double pendingOnceLoaded() {
        waitFor([](const Analysis& analysis) {
            return analysis.snapshot().source(Kind::Pod).state == SourceState::Live &&
                   std::ranges::all_of(analysis.snapshot().sources | std::views::values, &Source::isComplete);
        });
        const std::vector<PendingPods>& pendingPods = m_workspace.analysis()->pendingPods;
        return std::accumulate(pendingPods.begin(), pendingPods.end(), 0.0, [](double sum, const PendingPods& each) {
            return sum + static_cast<double>(each.pods.size());
        });
    }

    /// Returns how many have loaded, once all have.
    double watchAll() {
        std::map<std::string, bool> all;
        std::ranges::for_each(m_workspace.targets(), [&](const Target& each) { all[each.id] = !each.isDump(); });
        m_workspace.setWatched(all);
        m_window.showPage(Page::Clusters);
        waitFor([this](const Analysis&) {
            return std::ranges::all_of(m_workspace.links(), [](const Link* each) {
                return each->view() && each->view()->analysis->snapshot().source(Kind::Pod).isKnown();
            });
        });
        return static_cast<double>(m_workspace.links().size());
    }

    void tour() {
        for (const Page page : {Page::Groups, Page::Gpus, Page::Pending, Page::Users, Page::Workers, Page::Profiles,
                                Page::Cost, Page::Clusters, Page::Overview}) {
            m_window.showPage(page);
            pause(100);
            sortAndFilter();
            if (auto* breakdown = m_window.currentPage().findChild<QTabBar*>(qs("Breakdown"))) {
                // One row for each hub user makes the longest table.
                breakdown->setCurrentIndex(1);
                pause(500);
                sortAndFilter();
                breakdown->setCurrentIndex(0);
            }
        }
        m_window.showPage(Page::WhatIf);
        pause(700);
        m_window.currentPage().findChild<QTabBar*>(qs("Mode"))->setCurrentIndex(1);
        for (const char* requests : {"cpu=1", "cpu=1, nvidia.com/gpu=1"}) {
            m_window.currentPage().findChild<QLineEdit*>(qs("Requests"))->setText(qs(requests));
            pause(700);
        }
        sortAndFilter();
        m_window.showPage(Page::Overview);
    }

    void sortAndFilter() {
        for (Table* table : m_window.currentPage().findChildren<Table*>()) {
            for (int column = table->model()->columnCount() - 1; column >= -1; --column) {
                table->sortByColumn(column, Qt::DescendingOrder);
                pause(50);
            }
            table->selectRow(0);
            pause(100);
        }
        for (const char* words : {"1", "12", "12x", "12", ""}) {
            m_window.currentPage().findChild<QLineEdit*>(qs("filter"))->setText(qs(words));
            pause(100);
        }
    }

    double secondsToAnalyse(bool prices) const {
        QElapsedTimer timer;
        timer.start();
        const auto analysis =
            std::make_shared<const Analysis>(m_workspace.analysis()->model.sharedSnapshot(), GroupHints());
        if (prices) {
            buildView({analysis, analysis->snapshot().now, {}, m_workspace.view()->use});
        }
        return static_cast<double>(timer.elapsed()) / 1000;
    }

    StallMeter m_meter;
    Workspace m_workspace;
    MainWindow m_window;
};

} // namespace
} // namespace headroom

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    headroom::applyTheme(headroom::ThemeChoice::Light);
    headroom::Probe probe;
    QSocketNotifier input(0, QSocketNotifier::Read);
    QObject::connect(&input, &QSocketNotifier::activated, [&] {
        std::string order;
        if (std::getline(std::cin, order)) {
            std::cout << probe.obey(order) << '\n' << std::flush;
        } else {
            QApplication::quit();
        }
    });
    return QApplication::exec();
}
