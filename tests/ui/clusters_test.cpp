#include "ui/lab.h"
#include "ui/suites.h"
#include "ui/window_driver.h"

namespace headroom::test {

using namespace Qt::StringLiterals;

/// The Clusters page on three real control planes.
class ClustersTest : public QObject {
    Q_OBJECT

public:
    explicit ClustersTest(Lab& lab) : m_lab(lab) {}

private Q_SLOTS:
    void isRightAboutACalmAStuckAndAFrozenCluster() {
        failOnWarnings();
        const Scratch home;
        WindowDriver user(home, {.kubeconfig = m_lab.path("kubeconfig")});
        const auto row = [&](const QString& name) { return user.rows("Watched").filter(name + u" ("_s).value(0); };
        QVERIFY(m_lab.tell("freeze"));
        for (const Target& target : user.workspace.targets()) {
            user.workspace.setWatched({{target.id, true}});
        }
        user.clickPage(Page::Clusters);
        TRY_COMPARE(row(u"calm"_s), u"calm (OK) | – | 1 | 0 | 1 | 0 | $0.19"_s);
        TRY_COMPARE(row(u"stuck"_s),
                    u"stuck (Needs attention) | Taint not tolerated: pod stuck | 2 | 0 | 1 | 0 | $0.19"_s);
        const QString unreachable = u"frozen (Unreachable) | No connection | ? | ? | ? | ? | ?"_s;
        TRY_COMPARE(row(u"frozen"_s), unreachable);

        QVERIFY(m_lab.tell("thaw"));
        TRY_COMPARE(row(u"frozen"_s), u"frozen (OK) | – | 1 | 0 | 1 | 0 | $0.19"_s);
        QVERIFY(m_lab.tell("freeze"));
        TRY_COMPARE(row(u"frozen"_s), unreachable);

        // It was never open, and has been recorded all along.
        const Link* stuck = user.workspace.links().back();
        QCOMPARE(readTrends(stuck->session()->database(), stuck->view()->analysis->snapshot()).pendingPods.back(), 2);
        user.clickRow("Watched", u"stuck ("_s);
        user.click("Open");
        QCOMPARE(user.rows("Attention"), QStringList{u"Taint not tolerated: pod stuck"_s});
    }

private:
    Lab& m_lab;
};

int runClustersTest(const QStringList& arguments) {
    return runOnLab<ClustersTest>(arguments, "three_clusters.py");
}

} // namespace headroom::test

#include "clusters_test.moc"
