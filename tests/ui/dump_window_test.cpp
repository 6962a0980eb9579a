#include "support/cluster.h"
#include "ui/dialogs/help/about_dialog.h"
#include "ui/pages/gpus/gpu_map.h"
#include "ui/pages/groups/group_form.h"
#include "ui/pages/overview/map_view.h"
#include "ui/pages/what_if/class_pane.h"
#include "ui/pages/what_if/pod_editor.h"
#include "ui/suites.h"
#include "ui/widgets/safe_text.h"
#include "ui/window_driver.h"

#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>
#include <QTabBar>
#include <QToolButton>
#include <QUrl>

namespace headroom::test {

using namespace Qt::StringLiterals;

constexpr auto twoContexts =
    "current-context: a\ncontexts: [{name: a, context: {cluster: a}}, {name: b, context: {cluster: b}}]\n"
    "clusters: [{name: a, cluster: {server: 'https://127.0.0.1:1'}}, {name: b, cluster: {server: "
    "'https://127.0.0.1:2'}}]";

class DumpWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { failOnWarnings(); }

    void opensTheExampleWhereThereIsNoKubeconfig() {
        const Scratch home;
        const WindowDriver user(home, {});
        TRY_SHOWS(user, "No kubeconfig was found");
        TRY_COMPARE(user.age(), u"Example, not live"_s);
        QVERIFY(user.rows("Attention").first().startsWith(u"Volume elsewhere"));
    }

    void theMapFillsNodesByHolderAndPutsPendingPodsBesideTheirGroup() {
        const Scratch home;
        const WindowDriver user(home, {});
        const ClusterMap& map = user.window.findChild<MapView*>()->map();
        TRY_VERIFY(!map.groups.empty());
        const auto group = [&](const char* name) {
            return *std::ranges::find(map.groups, name, &ClusterMap::Group::name);
        };
        QCOMPARE(group("user").nodes.size(), 4U);
        QCOMPARE(group("user").spare, 6);
        QCOMPARE(group("user").nodes[0].resource, "memory");
        QVERIFY(group("user").nodes[0].shares[static_cast<int>(ClusterMap::Tenant::Users)] > 0.9);
        QCOMPARE(group("dask").waiting.at(0).cause, Cause::GroupAtMax);
        std::int64_t waiting = 0;
        for (const ClusterMap::Group& each : map.groups) {
            std::ranges::for_each(each.waiting, [&](const auto& some) { waiting += some.pods; });
        }
        QCOMPARE(waiting, 17);
    }

    void aTaintIsShownAgainstTheTolerationsAndNotAsResourceBars() {
        const Scratch home;
        const WindowDriver user(home, {});
        user.clickPage(Page::Pending);
        TRY_SHOWS(user, "17 pods");
        user.clickRow("Pending", u"Taint not tolerated"_s);
        TRY_SHOWS(user, "Group gpu-t4 has the taint\nThe pod tolerates");
        TRY_SHOWS(user, "Nothing with that key");
        QVERIFY(!user.shown().contains(u"Request against"));
    }

    void anOverviewItemLeadsToItsPage() {
        const Scratch home;
        const WindowDriver user(home, {});
        TRY_SHOWS(user, "nodes in 12 groups");
        user.clickRow("Attention", u"No pod slot"_s);
        user.click("Open in Pending");
        QVERIFY(user.find<Table>("Pending"));
        TRY_SHOWS(user, "sets maxPods: 1");
        TRY_SHOWS(user, "Have a pod slot after DaemonSets 0 left, 10 fell");
    }

    void aButtonWithARequestOpensItsDialogFilledIn() {
        const Scratch home;
        WindowDriver user(home, {});
        TRY_SHOWS(user, "nodes in 12 groups");
        const auto press = [&](ActionRequest request) {
            user.window.currentPage().detail().present("",
                                                       {doc::Buttons{{{"Apply…", command::Act{std::move(request)}}}}});
            user.click("Apply…");
        };
        press(BoundsRequest{.name = "dask", .max = 5});
        QCOMPARE(user.find<QSpinBox>("Minimum")->value(), 0);
        QCOMPARE(user.find<QSpinBox>("Maximum")->value(), 5);
        user.click("Cancel");

        BoundsRequest limits{.name = "compute"};
        QVERIFY(addLimit(limits, "cpu=32") && addLimit(limits, "pods=50"));
        press(limits);
        QCOMPARE(user.find<QLineEdit>("cpu")->text(), u"32"_s);
        QCOMPARE(user.find<QLineEdit>("pods")->text(), u"50"_s);
        user.click("Cancel");

        press(CordonRequest{"n", false});
        TRY_SHOWS(user, "Uncordon node n");
        user.click("Cancel");
        press(BoundsRequest{.name = "gone"});
        TRY_SHOWS(user, "is no longer in the cluster");
    }

    void whatIsIdleLeadsToItsPage() {
        const Scratch home;
        const WindowDriver user(home, {});
        TRY_COMPARE(user.rows("Attention").filter(u"/h)"_s).size(), 5);
        QVERIFY(user.rows("Attention").filter(u"/h)"_s).first().startsWith(u"Left idle: Dask cluster seismic"));
        user.clickRow("Attention", u"bio-05"_s);
        TRY_SHOWS(user, "for at least 1 h 35 min");
        user.click("Open in GPUs");
        QVERIFY(user.find<Table>("GPUs")->selectedId().starts_with("gpu-t4"));
        TRY_SHOWS(user, "Measured load 0%");
    }

    void anOwnPriceIsUsedKeptAndTakenBack() {
        const Scratch home;
        for (const bool isRestart : {false, true}) {
            const WindowDriver user(home, {});
            user.clickPage(Page::Cost);
            TRY_SHOWS(user, "97.9% of the time observed");
            user.choose("Period", u"The present hour"_s);
            TRY_SHOWS(user, "list prices for us-east-1, of 2026-07-20");
            QCOMPARE(user.rows("Costs").first().contains(u"$21.96"), !isRestart);
            QCOMPARE(user.workspace.settings().notifies, isRestart);
            TRY_VERIFY(user.find<QAbstractButton>("Set prices…"));
            user.click("Set prices…");
            user.type("Price of p4d.24xlarge", u"cheap"_s);
            QVERIFY(!user.find<QAbstractButton>("Save settings")->isEnabled());
            user.type("Price of p4d.24xlarge", isRestart ? QString() : u"12.5"_s);
            user.find<QAbstractButton>("Desktop notifications")->click();
            user.click("Save settings");
            TRY_VERIFY(user.rows("Costs").first().contains(isRestart ? u"$21.96" : u"$12.50"));
        }
        QVERIFY(WindowDriver(home, {}).workspace.settings().prices == Prices());
    }

    void aboutCreditsEverySourceOfData() {
        const Scratch home;
        const WindowDriver user(home, {});
        (new AboutDialog(user.window.centralWidget()))->open();
        TRY_SHOWS(user, "General Public License");
        const QString notice = qs(contentsOf(sourcePath("NOTICE.md")));
        int sources = 0;
        for (const auto& match : QRegularExpression(uR"([|;] ([\w-]+/[\w-]+))"_s).globalMatch(notice)) {
            QVERIFY2(user.shown().contains(match.captured(1)), qPrintable(match.captured(1)));
            ++sources;
        }
        QCOMPARE(sources, 7);
    }

    void filtersSortsAndGoesDownToANode() {
        const Scratch home;
        const WindowDriver user(home, {});
        user.clickPage(Page::Groups);
        TRY_COMPARE(user.rows("Groups").size(), 12);
        user.find<Table>("Groups")->sortByColumn(2, Qt::DescendingOrder);
        QVERIFY(user.rows("Groups").first().startsWith(u"user"));
        user.type("filter", u"SPOT"_s);
        QCOMPARE(user.rows("Groups").size(), 1);
        QCOMPARE(user.rows("Nodes").size(), 3);
        user.clickRow("Nodes", u"ip-10"_s);
        TRY_SHOWS(user, "Why it is still up");
        TRY_VERIFY(!user.shown().contains(u"Checking…"));
        TRY_SHOWS(user, "Dask cluster climate");
    }

    void showsWhoHoldsEachGpu() {
        const Scratch home;
        const WindowDriver user(home, {});
        user.clickPage(Page::Gpus);
        TRY_COMPARE(user.rows("GPUs").size(), 7);
        user.type("filter", u"seismic"_s);
        QCOMPARE(user.rows("GPUs"), QStringList{u"gpu-t4 (T4 · whole GPUs) | 8 | 8 | 7 | 5 | 2"_s});
        std::multiset<GpuMap::Use> uses;
        for (const GpuMap::Strip& strip : user.window.findChild<GpuMap*>()->strips()) {
            std::ranges::transform(strip.devices, std::inserter(uses, uses.end()), &GpuMap::Device::use);
        }
        using enum GpuMap::Use;
        QCOMPARE(uses, (std::multiset{Notebook, Notebook, Notebook, Dask, Dask, Free, Free, Unhealthy}));
        std::map<std::string, double> loads;
        for (const GpuMap::Strip& strip : user.window.findChild<GpuMap*>()->strips()) {
            std::ranges::for_each(strip.devices, [&](const auto& each) { loads[each.name] = each.load.value_or(-1); });
        }
        QCOMPARE(loads.at("free"), -1);
        QVERIFY(loads.at("bio-05") >= 0 && loads.at("bio-05") < quietGpuLoad);
    }

    void triesAChangeToAPendingPod() {
        const Scratch home;
        const WindowDriver user(home, {});
        user.clickPage(Page::Pending);
        TRY_SHOWS(user, "17 pods, and 2 placeholders");
        user.clickRow("Pending", u"Too large"_s);
        user.click("Try a change");
        TRY_SHOWS(user, "1Mi over");
        user.type("Requests", u"memory=20Gi"_s);
        TRY_SHOWS(user, "Lands on large");
        QCOMPARE(user.rows("Landing").first(), u"large | Now | 5 | –"_s);
        user.type("Requests", u"memory=20GB"_s);
        TRY_SHOWS(user, "\"memory=20GB\" cannot be read");
    }

    void rehearsesAClassAsItsHeadCountChanges() {
        const Scratch home;
        const WindowDriver user(home, {});
        user.clickPage(Page::WhatIf);
        TRY_VERIFY(user.workspace.view());
        user.find<QSpinBox>("Head count")->setValue(8);
        TRY_SHOWS(user, "8 of 8 seated");
        TRY_SHOWS(user, "on record");
        user.find<QSpinBox>("Head count")->setValue(80);
        TRY_SHOWS(user, "Raise the maximum of group user");
        QVERIFY(user.rows("Other groups").size() > 1);
        user.click("Export page…");
        user.answerDialog(home.path("class.html"));
        QVERIFY(contains(contentsOf(home.path("class.html")), "Nodes and their seats"));
        user.click("Warm up…");
        TRY_SHOWS(user, "Nodes held of user");
    }

    void whatIfFollowsTheNamespace() {
        const Scratch home;
        WindowDriver user(home, {});
        const auto chooseNamespace = [&](const char* name) {
            user.workspace.changeContextSettings([&](ContextSettings& own) { own.ns = name; });
        };
        Strings warmed;
        connect(user.window.findChild<ClassPane*>(), &ClassPane::commandChosen, this, [&](const Command& chosen) {
            warmed.push_back(std::get<WarmUpRequest>(std::get<command::Act>(chosen).request).ns);
        });
        user.clickPage(Page::WhatIf);
        TRY_SHOWS(user, "of 30 seated");
        chooseNamespace("course");
        user.click("Warm up…");
        TRY_SHOWS(user, "of 30 seated");
        user.click("Warm up…");
        QCOMPARE(warmed, Strings{"course"});
        user.click("Cancel");

        user.find<QTabBar>("Mode")->setCurrentIndex(1);
        TRY_SHOWS(user, "Pod course/new-pod");
        chooseNamespace("hub");
        TRY_SHOWS(user, "Pod hub/new-pod");
    }

    void costShowsNothingOfAnotherPeriodWhileItAddsUp() {
        const Scratch home;
        const WindowDriver user(home, {});
        user.clickPage(Page::Cost);
        TRY_SHOWS(user, "97.9% of the time observed");
        user.choose("Period", user.find<QComboBox>("Period")->itemText(1));
        QVERIFY(!user.shown().contains(u'$') && !user.shown().contains(u"of the time observed"));
        TRY_SHOWS(user, "of the time observed");
    }

    void aSubjectThatHasGoneLeavesNoOtherInItsPlace() {
        const Scratch home;
        WindowDriver user(home, {.dumps = {home.write("dump.json", Cluster().node("n1", "g").text())}});
        TRY_SHOWS(user, "1 node in 1 group");
        QVERIFY(user.window.showSubject({AlertSubject::Kind::Node, "n1", "g"}));
        QVERIFY(!user.window.showSubject({AlertSubject::Kind::Node, "n2", "g"}));
        QCOMPARE(user.find<Table>("Nodes")->selectedId(), "");
        QVERIFY(!user.window.showSubject({AlertSubject::Kind::Group, "gone"}));
    }

    void judgesADroppedManifest() {
        const Scratch home;
        const WindowDriver user(home, {});
        user.clickPage(Page::WhatIf);
        user.find<QTabBar>("Mode")->setCurrentIndex(1);
        TRY_SHOWS(user, "Lands on");
        const auto dropFile = [&](const std::string& text) {
            QMimeData data;
            data.setUrls({QUrl::fromLocalFile(qs(home.write("job.yaml", text)))});
            QDragEnterEvent enter({}, Qt::CopyAction, &data, {}, {});
            QDropEvent drop({}, Qt::CopyAction, &data, {}, {});
            QApplication::sendEvent(user.window.findChild<PodEditor*>(), &enter);
            QApplication::sendEvent(user.window.findChild<PodEditor*>(), &drop);
        };
        dropFile("kind: Job\nmetadata: {name: j}\nspec: {template: {spec: {containers: [{name: c}], "
                 "nodeSelector: {eks.amazonaws.com/nodegroup: dask}}}}");
        TRY_SHOWS(user, "k8s.dask.org/dedicated=worker:NoSchedule, which the pod does not tolerate");
        dropFile(std::string(3 << 20, '#'));
        TRY_SHOWS(user, "larger than the limit of 2 MiB");
        QMimeData text;
        text.setText(QString(3 << 20, u'#'));
        QDragEnterEvent enter({}, Qt::CopyAction, &text, {}, {});
        QDropEvent drop({}, Qt::CopyAction, &text, {}, {});
        QApplication::sendEvent(user.window.findChild<PodEditor*>(), &enter);
        QApplication::sendEvent(user.window.findChild<PodEditor*>(), &drop);
        TRY_SHOWS(user, "That text is larger than the limit");
        QVERIFY(user.window.findChild<PodEditor*>()->draft("").manifest.value().starts_with("kind: Job"));
    }

    void importsOrDescribesAGroupAtZero() {
        const Scratch home;
        WindowDriver user(home, {.dumps = {sourcePath("tests/data/cases/incident-b.yaml")}});
        user.clickPage(Page::Groups);
        TRY_COMPARE(user.rows("Groups").size(), 4);
        user.clickRow("Groups", u"heavy-weight"_s);
        user.click("Describe its nodes…");
        user.type("Instance type", u"g4dn.xlarge"_s);
        user.type("Labels", u"dedicated=heavy-weight"_s);
        user.find<QSpinBox>("Pods per node")->setValue(17);
        user.workspace.open(std::string(user.workspace.target()->id));
        user.window.findChild<GroupForm*>()->accept();
        TRY_COMPARE(user.workspace.declaredGroups().size(), 1U);
        user.clickRow("Groups", u"heavy-weight"_s);
        TRY_SHOWS(user, "Described by you");
        user.click("Describe its nodes…");
        QCOMPARE(user.find<QSpinBox>("Pods per node")->value(), 17);
        qobject_cast<QDialog*>(user.find<QSpinBox>("Pods per node")->window())->reject();
        user.clickPage(Page::Pending);
        TRY_SHOWS(user, "GPU plugin missing");

        user.workspace.importGroups(home.write("main.tf", ""));
        TRY_SHOWS(user, "terraform show -json");
        user.workspace.importGroups(sourcePath("tests/data/cases/incident-b.nebari-config.yaml"));
        TRY_SHOWS(user, "does not set gpu: true");
        QVERIFY2(!QFile::exists(qs(home.path("data"))), "a dump stores nothing");
    }

    void namesTheFaultInABadDump() {
        const Scratch home;
        const WindowDriver user(home, {.dumps = {home.write("bad.yaml", "kind: Pod\n\tx")}});
        TRY_SHOWS(user, "bad.yaml:2");
    }

    void keepsClusterTextAsText() {
        const Scratch home;
        const WindowDriver user(home, {.dumps = {home.write("d", Cluster()
                                                                     .node("a", "g")
                                                                     .pending("<b>p</b>", "{cpu: 9}")
                                                                     .event("Pod", "<b>p</b>", "X", "<img src=x>")
                                                                     .text())}});
        user.clickPage(Page::Pending);
        TRY_SHOWS(user, "<img src=x>");
        for (const QLabel* label : user.window.findChildren<QLabel*>()) {
            QVERIFY2(!label->isVisible() || label->textFormat() == Qt::PlainText, qPrintable(label->text()));
        }
        QVERIFY(
            user.find<Table>("Pending")->model()->index(0, 1).data(Qt::ToolTipRole).toString().contains(u"&lt;b&gt;p"));
    }

    void remembersAnAddedKubeconfigAndItsMarks() {
        const Scratch home;
        const std::string config = home.write(
            "edge", "clusters: [{name: c, cluster: {server: 'https://127.0.0.1:1', insecure-skip-tls-verify: "
                    "true}}]\ncontexts: [{name: edge, context: {cluster: c}}, {name: torn, context: {cluster: gone}}]");
        {
            WindowDriver user(home, {});
            user.workspace.addKubeconfig(config);
            user.click("Read-only");
            user.find<QToolButton>("Colour")->findChild<QMenu*>()->actions().at(1)->trigger();
        }
        const WindowDriver user(home, {});
        QCOMPARE(user.workspace.target()->label, "edge");
        QVERIFY(user.find<QToolButton>("Read-only")->isChecked());
        QCOMPARE(user.workspace.contextSettings().colour, "#e5484d");
        TRY_SHOWS(user, "TLS not verified");
        TRY_SHOWS(user, "Cannot connect");
        user.choose("Context", u"torn"_s);
        TRY_SHOWS(user, "names the cluster \"gone\"");
        QVERIFY(!user.find<QToolButton>("Read-only")->isChecked());
    }

    void followsAnotherWindowsMarkAndAsksForLostOnes() {
        const Scratch home;
        const WorkspaceOptions options{.kubeconfig = home.write("config", twoContexts)};
        const WindowDriver first(home, options);
        const WindowDriver second(home, options);
        second.click("Read-only");
        TRY_VERIFY(first.find<QToolButton>("Read-only")->isChecked());

        home.write("settings.json", "{");
        const WindowDriver third(home, options);
        TRY_SHOWS(third, "refused until you confirm the marks");
        QTest::mouseClick(third.find<QWidget>("Marks")->findChild<QPushButton*>(), Qt::LeftButton);
        third.find<QListWidget>("Contexts")->item(0)->setCheckState(Qt::Checked);
        third.click("Confirm");
        QVERIFY(third.workspace.isReadOnly() && !third.find<QWidget>("Marks"));
        third.choose("Context", u"b"_s);
        QVERIFY(!third.workspace.isReadOnly() && !third.workspace.markDoubt());
    }

    void noStrayKeySwitchesTheContext() {
        const Scratch home;
        WindowDriver user(home, {.kubeconfig = home.write("config", twoContexts)});
        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
        auto* contexts = user.find<QComboBox>("Context");
        contexts->setFocus();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_End, Qt::Key_PageDown, Qt::Key_B}) {
            QTest::keyClick(contexts, key);
            QCOMPARE(user.workspace.target()->label, "a");
        }
        user.choose("Context", u"Example cluster"_s);
        TRY_SHOWS(user, "nodes in 12 groups");
        contexts->setFocus();
        QTest::keyClick(contexts, Qt::Key_4, Qt::ControlModifier);
        TRY_VERIFY(QApplication::focusWidget() == user.window.currentPage().currentTable());
    }

    void showsWhatARunningLoginPluginSays() {
        const Scratch home;
        home.write("login", "#!/bin/sh\necho 'Enter the code ABCD-1234' >&2; exec /bin/sleep 60");
        const WindowDriver user(
            home, {.kubeconfig = home.write(
                       "config",
                       "current-context: x\nclusters: [{name: c, cluster: {server: 'https://127.0.0.1:1'}}]\ncontexts: "
                       "[{name: x, context: {cluster: c, user: u}}]\nusers: [{name: u, user: {exec: {apiVersion: "
                       "client.authentication.k8s.io/v1, command: ./login}}}]")});
        TRY_SHOWS(user, "Enter the code ABCD-1234");
    }

    void listsThousandsOfUsersAndTheirCostInTheBackground() {
        Cluster cluster;
        cluster.node("n", "user");
        for (std::size_t user = 0; user <= manyRows; ++user) {
            const std::string name = "u" + std::to_string(user);
            cluster.running(name, "n", "{cpu: 1m}",
                            "{metadata: {labels: {component: singleuser-server, hub.jupyter.org/username: " + name +
                                "}}}");
        }
        const Scratch home;
        WindowDriver user(home, {.dumps = {home.write("dump.json", cluster.text())}});
        TRY_SHOWS(user, "1 node in 1 group");
        user.window.showSubject({AlertSubject::Kind::User, "u500"});
        QVERIFY(user.rows("Users").isEmpty());
        TRY_COMPARE(user.find<Table>("Users")->selectedId(), "u500");
        QCOMPARE(user.rows("Users").size(), manyRows + 2);
        user.type("filter", u"u10"_s);
        TRY_COMPARE(user.find<Table>("Users")->selectedId(), "u10");
        user.clickPage(Page::Cost);
        auto* breakdown = user.find<QTabBar>("Breakdown");
        breakdown->setCurrentIndex(1);
        breakdown->setCurrentIndex(0);
        QTest::qWait(300);
        QCOMPARE(user.rows("Costs").size(), 1);
        breakdown->setCurrentIndex(1);
        TRY_COMPARE(user.rows("Costs").size(), manyRows + 1);
        user.type("filter", u"U1000"_s);
        QCOMPARE(user.rows("Costs").size(), 1);
        TRY_SHOWS(user, "u1000");
    }
};

int runDumpTests(const QStringList& arguments) {
    DumpWindowTest tests;
    return QTest::qExec(&tests, arguments);
}

} // namespace headroom::test

#include "dump_window_test.moc"
