#include "history/action_log.h"
#include "support/small_disk.h"
#include "ui/lab.h"
#include "ui/suites.h"
#include "ui/widgets/step_chart.h"
#include "ui/window_driver.h"

#include <QDeadlineTimer>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QXYSeries>

#include <fmt/format.h>

namespace headroom::test {
namespace {

using namespace Qt::StringLiterals;

std::string node(std::string_view name, std::string_view group, int cpus) {
    return fmt::format(
        "---\n{{apiVersion: v1, kind: Node, metadata: {{name: {}, labels: {{eks.amazonaws.com/nodegroup: {}}}}}, "
        "status: {{capacity: {{cpu: {}, memory: 8Gi, pods: 110}}, conditions: [{{type: Ready, status: 'True'}}]}}}}\n",
        name, group, cpus);
}

std::string pod(std::string_view name, std::string_view ns, int cpus) {
    return fmt::format("---\n{{apiVersion: v1, kind: Pod, metadata: {{name: {}, namespace: {}}}, spec: {{containers: "
                       "[{{name: main, image: app, resources: {{requests: {{cpu: {}}}}}}}]}}}}\n",
                       name, ns, cpus);
}

} // namespace

/// The real window on the real API server and scheduler.
class LabWindowTest : public QObject {
    Q_OBJECT
public:
    explicit LabWindowTest(Lab& lab) : m_lab(lab) {}

private Q_SLOTS:
    void init() {
        m_home = std::make_unique<Scratch>();
        QVERIFY(m_lab.create(node("small-1", "small", 2)));
    }

    void cleanup() {
        QVERIFY(m_lab.kubectl(u"delete pods,nodes --all -A --wait=false --now"_s) &&
                m_lab.kubectl(u"wait --for=delete pods --all -A --timeout=30s"_s));
    }

    void aPodShowsAsPendingWithinTwoSecondsAndLeavesWhenANodeIsAdded() {
        const auto user = open();
        TRY_SHOWS(*user, "No pod is pending");
        QVERIFY(m_lab.create(pod("jupyter-a", "hub", 3)));
        const QDeadlineTimer deadline(Seconds(2));
        TRY_SHOWS(*user, "Insufficient cpu");
        TRY_SHOWS(*user, "requests 3 cpu, which is 1 more than fits on node small-1");
        QVERIFY(!deadline.hasExpired());
        QVERIFY(user->age().startsWith(u"Live"));

        QVERIFY(m_lab.create(node("large-1", "large", 8)));
        TRY_SHOWS(*user, "No pod is pending");
        user->clickPage(Page::Groups);
        QVERIFY(user->rows("Groups").first().contains(u"| 3 / 8 |"));
    }

    void theSelectionSurvivesUpdatesAndTheNamespaceFilters() {
        QVERIFY(m_lab.create(pod("first", "hub", 3) + pod("second", "hub", 4)));
        const auto user = open();
        TRY_COMPARE(user->rows("Pending").size(), 2);
        user->clickRow("Pending", u"second"_s);
        QVERIFY(m_lab.kubectl(u"-n hub delete pod first"_s) &&
                m_lab.create(pod("third", "default", 5) + pod("fourth", "default", 6)));
        TRY_COMPARE(user->rows("Pending").size(), 3);
        TRY_SHOWS(*user, "requests 4 cpu");
        user->choose("Namespace", u"default"_s);
        QCOMPARE(user->rows("Pending").size(), 2);
    }

    void aNamespaceOnlyAccountSeesItsPodsAndNothingOfTheLastContext() {
        QVERIFY(m_lab.create(pod("mine", "hub", 3) + pod("theirs", "default", 4)));
        auto user = open();
        TRY_COMPARE(user->rows("Pending").size(), 2);

        user->choose("Context", u"lab-hub-only"_s);
        QVERIFY(!user->shown().contains(u"small-1") && !user->age().startsWith(u"Live"));
        for (const Table* table : user->window.findChildren<Table*>()) {
            QCOMPARE(table->rows().rowCount(), 0);
        }
        TRY_SHOWS(*user, "FailedScheduling");
        TRY_SHOWS(*user, "because this account is forbidden to list nodes");
        QCOMPARE(user->rows("Pending").filter(u"mine"_s), user->rows("Pending"));
        user->clickPage(Page::Groups);
        TRY_SHOWS(*user, "Nodes are forbidden");
        user->clickPage(Page::Overview);
        TRY_SHOWS(*user, "CPU requested: Unknown");

        user.reset();
        QCOMPARE(open()->workspace.target()->label, "lab-hub-only");
    }

    void aRestartOfTheApiServerShowsAsStaleAndThenHeals() {
        QVERIFY(m_lab.create(pod("before", "hub", 3)));
        const auto user = open();
        TRY_SHOWS(*user, "requests 3 cpu");
        QVERIFY(m_lab.tell("stop-api-server"));
        QTRY_VERIFY_WITH_TIMEOUT(user->age().startsWith(u"Stale"), 2000);
        TRY_SHOWS(*user, "This is old data. Connection");
        QCOMPARE(user->rows("Pending").size(), 1);

        QVERIFY(m_lab.tell("start-api-server"));
        QVERIFY(m_lab.kubectl(u"-n hub delete pod before"_s) && m_lab.create(pod("after", "hub", 4)));
        TRY_SHOWS(*user, "requests 4 cpu");
        QCOMPARE(user->rows("Pending").size(), 1);
        TRY_VERIFY(user->age().startsWith(u"Live") && !user->shown().contains(u"old data"));
    }

    void aDefinitionComesAndGoesAndARightIsWithdrawn() {
        QVERIFY(m_lab.kubectl(u"create clusterrolebinding wide --clusterrole=cluster-admin --user=hub-only"_s));
        const WindowDriver user(*m_home, {.context = "lab-hub-only"}, {{"KUBECONFIG", m_lab.path("kubeconfig")}});
        user.clickPage(Page::Groups);
        QTRY_COMPARE_WITH_TIMEOUT(user.rows("Groups").size(), 1, 45'000);
        QVERIFY(m_lab.create("{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: "
                             "nodepools.karpenter.sh}, spec: {group: karpenter.sh, scope: Cluster, names: {kind: "
                             "NodePool, plural: nodepools}, versions: [{name: v1, served: true, storage: true, schema: "
                             "{openAPIV3Schema: {type: object}}}]}}") &&
                m_lab.kubectl(u"wait --for=condition=Established crd/nodepools.karpenter.sh"_s) &&
                m_lab.create("{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: spot}}"));
        TRY_COMPARE(user.rows("Groups").size(), 2);
        QVERIFY(m_lab.kubectl(u"delete crd nodepools.karpenter.sh"_s));
        TRY_COMPARE(user.rows("Groups").size(), 1);

        // The server checks rights only when a watch begins, which for nodes is after 15 s of silence.
        QVERIFY(m_lab.kubectl(u"delete clusterrolebinding wide"_s));
        TRY_SHOWS(user, "Nodes are forbidden");
        QVERIFY(user.rows("Groups").isEmpty());
    }

    void aDrainEvictsOnlyThePodsThatAreTicked() {
        QVERIFY(m_lab.create(pod("first", "hub", 1) + pod("second", "hub", 1)));
        const auto user = open();
        QVERIFY(m_lab.kubectl(u"wait -n hub --for=condition=Ready pods --all --timeout=30s"_s));
        TRY_SHOWS(*user, "No pod is pending");
        user->seek(u"drain small-1"_s);
        TRY_SHOWS(*user, "hub/first will stay, as no controller would start it again");
        user->find<QListWidget>("Waivers")->item(0)->setCheckState(Qt::Checked);
        TRY_SHOWS(*user, "hub/first will be evicted");
        user->go();
        TRY_SHOWS(*user, "Headroom has left hub/second on it");
    }

    void closingDuringAnActionOnAFrozenApiServerIsPrompt() {
        auto user = open();
        TRY_SHOWS(*user, "No pod is pending");
        user->seek(u"drain small-1"_s);
        TRY_SHOWS(*user, "Rights and dry run passed");
        const ActionLog log(user->workspace.session()->database());
        QVERIFY(m_lab.tell("freeze-api-server"));
        const auto thaw = qScopeGuard([this] { m_lab.tell("thaw-api-server"); });
        user->click("Go");
        TRY_COMPARE(log.read().value().size(), 1U);

        const QDeadlineTimer deadline(Seconds(9));
        user.reset();
        QVERIFY(!deadline.hasExpired());
        QCOMPARE(log.read()->front().outcome, Outcome::Failed);
    }

    void onAFullDiskItWorksOnAndSaysSo() {
        if (!SmallDisk::isAvailable()) {
            QSKIP("It needs a mount namespace: run it through tests/support/own-mounts.");
        }
        const SmallDisk disk;
        disk.fill();
        WindowDriver user(disk, {}, {{"KUBECONFIG", m_lab.path("kubeconfig")}});
        TRY_SHOWS(user, "Settings will last only until you quit");
        TRY_SHOWS(user, "its disk is full");
        user.seek(u"drain small-1"_s);
        TRY_SHOWS(user, "Rights and dry run passed");
        user.click("Go");
        TRY_SHOWS(user, "has stored the change. The action log could not be written");
    }

    void historyIsChartedAndIsThereAfterARestart() {
        const auto peakOf = [](const WindowDriver& user) {
            double peak = -1;
            for (const QAbstractSeries* series : user.find<StepChart>(nullptr)->chart()->series()) {
                for (const QPointF& corner : qobject_cast<const QXYSeries*>(series)->points()) {
                    peak = std::max(peak, corner.y());
                }
            }
            return peak;
        };
        auto user = open();
        TRY_SHOWS(*user, "No pod is pending");
        QVERIFY(m_lab.create(pod("a", "hub", 3) + pod("b", "hub", 3)));
        TRY_COMPARE(peakOf(*user), 2);
        QTest::qWait(2500);
        QVERIFY(m_lab.kubectl(u"-n hub delete pod a b"_s));
        TRY_SHOWS(*user, "No pod is pending");

        user.reset();
        user = open();
        TRY_SHOWS(*user, "No pod is pending");
        TRY_COMPARE(peakOf(*user), 2);
        auto* chart = user->find<StepChart>(nullptr);
        QTest::mousePress(chart->viewport(), Qt::LeftButton, {}, {100, 40});
        QTest::mouseRelease(chart->viewport(), Qt::LeftButton, {}, {200, 40});
        TRY_COMPARE(peakOf(*user), -1);
        QVERIFY(chart->readingAt(currentTime() - Seconds(250)).empty());
        user->choose("Range", u"30 days"_s);
        TRY_COMPARE(peakOf(*user), 2);
    }

    void aFailedLoginWaitsForAClickAndAChangedKubeconfigIsReread() {
        const std::string plugin = m_home->write(
            "login",
            fmt::format(
                "#!/bin/sh\ncd {}; echo >> runs; [ -f allowed ] || {{ echo 'session expired' >&2; exit 1; }}\necho "
                "'{{\"apiVersion\": \"client.authentication.k8s.io/v1\", \"status\": {{\"token\": \"{}\"}}}}'",
                m_home->path(), contentsOf(m_lab.path("admin.token"))));
        const auto configWith = [&](std::string_view more) {
            return m_home->write(
                "config",
                fmt::format(
                    "current-context: sso\ncontexts: [{{name: sso, context: {{cluster: lab, user: sso}}}}{}]\nusers: "
                    "[{{name: sso, user: {{exec: {{apiVersion: client.authentication.k8s.io/v1, command: {}}}}}}}]",
                    more, plugin));
        };
        const WindowDriver user(*m_home, {}, {{"KUBECONFIG", configWith("") + ":" + m_lab.path("kubeconfig")}});
        TRY_SHOWS(user, "session expired");
        m_home->write("allowed", "");
        QTest::qWait(3000);
        QCOMPARE(contentsOf(m_home->path("runs")).size(), 1U);
        QTest::mouseClick(user.window.currentPage().findChild<Placeholder*>()->findChild<QPushButton*>(),
                          Qt::LeftButton);
        TRY_SHOWS(user, "1 node in 1 group");

        configWith(", {name: added, context: {cluster: lab}}");
        TRY_COMPARE(user.workspace.targets().front().label, "added");
    }

    void aPodThatCannotStartShowsItsLog() {
        QVERIFY(m_lab.create(node("logs-1", "small", 2) +
                             "---\n{apiVersion: v1, kind: Pod, metadata: {name: crashing, namespace: hub, labels: "
                             "{lab.headroom/held: 'true'}}, spec: {nodeName: logs-1, initContainers: [{name: setup, "
                             "image: app}], containers: [{name: main, image: app}]}}"));
        QVERIFY(m_lab.kubectl(u"patch node logs-1 --subresource=status --patch-file=/dev/stdin"_s,
                              fmt::format("status: {{addresses: [{{type: InternalIP, address: 127.0.0.1}}], "
                                          "daemonEndpoints: {{kubeletEndpoint: {{Port: {}}}}}}}",
                                          contentsOf(m_lab.path("kubelet.port")))));
        QVERIFY(m_lab.kubectl(u"-n hub patch pod crashing --subresource=status --patch-file=/dev/stdin"_s,
                              "status: {initContainerStatuses: [{name: setup, restartCount: 4, state: {waiting: "
                              "{reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 2}}}]}"));
        const auto user = open();
        TRY_SHOWS(*user, "CrashLoopBackOff after 4 restarts, with exit code 2");
        TRY_SHOWS(*user, "stand-in log of container setup in hub/crashing");
    }

    void theDeployedProfilesAreReadOnRequestAndComparedWithAFile() {
        const std::string values = "{hub: {cookieSecret: swordfish}, singleuser: {profileList: [{display_name: Small, "
                                   "kubespawner_override: {mem_guarantee: 2G}}]}}";
        QVERIFY(m_lab.create(fmt::format("{{apiVersion: v1, kind: Secret, metadata: {{name: hub, namespace: hub}}, "
                                         "stringData: {{values.yaml: '{}'}}}}",
                                         values)));
        const auto user = open();
        TRY_SHOWS(*user, "No pod is pending");
        user->choose("Namespace", u"hub"_s);
        user->clickPage(Page::Profiles);
        Q_EMIT user->window.findChild<QMenu*>(u"Open menu"_s)->aboutToShow();
        user->window.findChild<QAction*>(u"Deployed"_s)->trigger();
        TRY_SHOWS(*user, "It lands on small, 4 to a node.");
        const auto* yaml = user->find<QPlainTextEdit>("YAML");
        QVERIFY(yaml->isReadOnly() && user->find<QLineEdit>("Memory")->isReadOnly());
        QVERIFY(yaml->toPlainText().contains(u"2G") && !yaml->toPlainText().contains(u"swordfish"));

        user->window.openProfiles({m_home->write("values.yaml", values)});
        TRY_SHOWS(*user, "It is deployed as it is written.");
        Q_EMIT user->window.findChild<QMenu*>(u"Open menu"_s)->aboutToShow();
        user->window.findChild<QAction*>(u"Dry run"_s)->trigger();
        TRY_SHOWS(*user, "The API server tried 1 of 1 pod in a dry run.");
        user->type("Memory", u"3G"_s);
        TRY_SHOWS(*user, "mem_guarantee is 3G in the file, and 2G in the cluster.");
        user->choose("Context", u"lab-hub-only"_s);
        TRY_VERIFY(!user->shown().contains(u"in the cluster."));
        QCOMPARE(user->find<QLineEdit>("Memory")->text(), u"3G"_s);
    }

private:
    std::unique_ptr<WindowDriver> open() const {
        auto user = std::make_unique<WindowDriver>(*m_home, WorkspaceOptions(),
                                                   Environment{{"KUBECONFIG", m_lab.path("kubeconfig")}});
        user->clickPage(Page::Pending);
        return user;
    }

    Lab& m_lab;
    std::unique_ptr<Scratch> m_home;
};

int runLabTests(const QStringList& arguments) {
    return runOnLab<LabWindowTest>(arguments);
}

} // namespace headroom::test

#include "lab_window_test.moc"
