#include "ui/dialogs/actions/action_dialog.h"
#include "ui/lab.h"
#include "ui/suites.h"
#include "ui/widgets/step_chart.h"
#include "ui/window_driver.h"

#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>

#define TRY_LONG(condition) QTRY_VERIFY2_WITH_TIMEOUT(condition, qPrintable(m_user->shown()), 60'000)

namespace headroom::test {

using namespace Qt::StringLiterals;

/// The real window on real Dask.
class WorkersWindowTest : public QObject {
    Q_OBJECT
public:
    explicit WorkersWindowTest(Lab& lab) : m_lab(lab) {}

private Q_SLOTS:
    void init() { m_home = std::make_unique<Scratch>(); }
    void cleanup() { m_user.reset(); }

    void aChosenBusyWorkerRetiresWithNothingRecomputed() {
        QVERIFY(m_lab.tell("start-dask busy 3") && m_lab.tell("dask keep_busy"));
        open();
        TRY_LONG(m_user->rows("Workers").filter(u"| Busy |"_s).size() == 3);
        QVERIFY(m_user->rows("Workers").first().endsWith(u"| 10 | 1"));
        const QString chosen = m_user->rows("Workers").at(1).section(u' ', 0, 0);
        m_user->clickRow("Workers", chosen);
        m_user->click("Retire…");
        TRY_SHOWS(*m_user, "will move to 2 other workers");
        m_user->go();
        TRY_SHOWS(*m_user, "Waiting for 1 running task");
        QVERIFY(m_lab.tell("dask finish"));
        TRY_SHOWS(*m_user, "The scheduler confirms that no result was lost");
        m_user->click("Cancel");
        QCOMPARE(m_lab.ask("dask recomputed"), "0");
        TRY_LONG(m_user->rows("Workers").size() == 2 && m_user->rows("Workers").filter(chosen).isEmpty());
        m_user->clickRow("Clusters", u"busy"_s);
        TRY_SHOWS(*m_user, "was retired");
        TRY_LONG(events(DaskEventKind::Retired) == 1);
        // Long enough for a departure to be marked a second time.
        QTest::qWait(7000);
        QCOMPARE(events(DaskEventKind::Retired), 1);
        QCOMPARE(events(DaskEventKind::Left) + events(DaskEventKind::Lost), 0);
    }

    void aRetirementThatWasCutOffIsOfferedAtTheNextStart() {
        QVERIFY(m_lab.tell("start-dask cut 2") && m_lab.tell("dask keep_busy"));
        open();
        TRY_LONG(m_user->rows("Workers").filter(u"| Busy |"_s).size() == 2);
        m_user->click("Retire workers…");
        m_user->go();
        TRY_SHOWS(*m_user, "Waiting for 1 running task");
        open();
        TRY_SHOWS(*m_user, "A retirement in Dask cluster dask/cut was started and has not finished");
        QVERIFY(m_lab.tell("dask finish"));
        QTest::mouseClick(m_user->find<QWidget>("Unfinished")->findChild<QPushButton*>(), Qt::LeftButton);
        m_user->go();
        TRY_SHOWS(*m_user, "Retired 1 worker of dask/cut");
        QCOMPARE(m_lab.ask("dask size"), "(1, 1)");
        QCOMPARE(m_lab.ask("dask recomputed"), "0");
    }

    void aRetirementOutlivesAChangeToTheKubeconfig() {
        QVERIFY(m_lab.tell("start-dask steady 2") && m_lab.tell("dask keep_busy"));
        open();
        TRY_LONG(m_user->rows("Workers").filter(u"| Busy |"_s).size() == 2);
        m_user->click("Retire workers…");
        m_user->go();
        TRY_SHOWS(*m_user, "Waiting for 1 running task");
        const QSignalSpy reconnects(&m_user->workspace, &Workspace::opened);
        QVERIFY(m_lab.kubectl(u"config set-context --current --namespace=dask"_s));
        TRY_LONG(!reconnects.isEmpty());
        QVERIFY(m_lab.tell("dask finish"));
        TRY_SHOWS(*m_user, "Retired 1 worker of dask/steady");
        QCOMPARE(m_lab.ask("dask recomputed"), "0");
    }

    void aPlanThatHasGrownIsShownAgain() {
        QVERIFY(m_lab.tell("start-dask growing 1") && m_lab.tell("dask adapt 1 3"));
        open();
        TRY_SHOWS(*m_user, "Adaptive, between 1 and 3");
        m_user->click("Bounds…");
        m_user->find<QSpinBox>("Maximum")->setValue(1);
        TRY_SHOWS(*m_user, "Rights and dry run passed");
        QVERIFY(m_lab.tell("dask pause_autoscaler") && m_lab.tell("dask scale 2") &&
                m_lab.tell("dask await_workers 2"));
        m_user->go();
        TRY_SHOWS(*m_user, "The cluster has gained 1 worker since the plan was made");
        TRY_SHOWS(*m_user, "move the results off 1 worker");
        QCOMPARE(m_lab.ask("dask size"), "(2, 2)");
    }

    void boundsAreSetRefusedAndRevertedFromTheLog() {
        QVERIFY(m_lab.tell("start-dask bounded 1") && m_lab.tell("dask adapt 1 3"));
        open();
        TRY_SHOWS(*m_user, "Adaptive, between 1 and 3");
        m_user->click("Bounds…");
        m_user->find<QSpinBox>("Minimum")->setValue(4);
        TRY_SHOWS(*m_user, "The minimum, 4, would be above the maximum, 3");
        QVERIFY(!m_user->find<QPushButton>("Go")->isEnabled());
        m_user->find<QSpinBox>("Minimum")->setValue(1);
        m_user->find<QSpinBox>("Maximum")->setValue(5);
        m_user->go();
        TRY_SHOWS(*m_user, "Entry 1 of the action log");
        m_user->click("Cancel");
        TRY_SHOWS(*m_user, "Adaptive, between 1 and 5");

        m_user->window.findChild<QAction*>(u"Action log"_s)->trigger();
        TRY_SHOWS(*m_user, "Maximum: 3 → 5");
        m_user->click("Revert…");
        m_user->go();
        TRY_SHOWS(*m_user, "Adaptive, between 1 and 3");

        open();
        TRY_SHOWS(*m_user, "Adaptive, between 1 and 3");
        m_user->click("Read-only");
        m_user->click("Bounds…");
        m_user->find<QSpinBox>("Maximum")->setValue(6);
        TRY_SHOWS(*m_user, "Context lab is read-only");
        QVERIFY(!m_user->find<QPushButton>("Go")->isEnabled());
    }

    void aThrashingClusterIsChartedAndFlaggedAndRememberedAfterARestart() {
        QVERIFY(m_lab.tell("start-dask restless 3"));
        open();
        for (const int replicas : {3, 1, 2, 1, 2, 1}) {
            QVERIFY(m_lab.tell(("dask scale " + std::to_string(replicas)).c_str()));
            TRY_LONG(m_user->shown().contains(u"%1 desired, 0 pending, %1 running, %1 connected"_s.arg(replicas)));
            QTest::qWait(1500);
        }
        TRY_SHOWS(*m_user, "Its size changed direction 4 times");
        TRY_LONG(events(DaskEventKind::Lost) >= 2);
        TRY_SHOWS(*m_user, "was deleted, and 10 results went with it");

        open();
        TRY_SHOWS(*m_user, "Its size changed direction 4 times");
        TRY_LONG(events(DaskEventKind::Scaled) == 5);
        const auto& curves = m_user->find<StepChart>("Chart")->picture().curves;
        for (const doc::Curve& curve : {curves.at(0), curves.at(1)}) {
            std::vector<std::int64_t> steps;
            std::ranges::transform(curve.timeline, std::back_inserter(steps), &Span::last);
            QVERIFY2(steps.size() >= 6 && steps.front() == 3 && steps.back() == 1, curve.name.c_str());
        }
        m_user->clickPage(Page::Overview);
        QVERIFY(!m_user->rows("Attention").filter(u"Thrashing: Dask cluster restless"_s).isEmpty());
    }

private:
    void open() {
        m_user.reset();
        m_user = std::make_unique<WindowDriver>(*m_home, WorkspaceOptions(),
                                                Environment{{"KUBECONFIG", m_lab.path("kubeconfig")}});
        m_user->clickPage(Page::Workers);
    }

    int events(DaskEventKind kind) const {
        const auto* chart = m_user->find<StepChart>("Chart");
        return chart ? static_cast<int>(std::ranges::count(chart->picture().events, kind, &DaskEvent::kind)) : -1;
    }

    Lab& m_lab;
    std::unique_ptr<Scratch> m_home;
    std::unique_ptr<WindowDriver> m_user;
};

int runWorkersTests(const QStringList& arguments) {
    return runOnLab<WorkersWindowTest>(arguments);
}

} // namespace headroom::test

#include "workers_window_test.moc"
