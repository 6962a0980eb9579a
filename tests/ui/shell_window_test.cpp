#include "session/background.h"
#include "support/fake_server.h"
#include "ui/dialogs/actions/open_action.h"
#include "ui/suites.h"
#include "ui/widgets/desktop.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/step_chart.h"
#include "ui/window_driver.h"

#include <QAccessible>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSemaphore>
#include <QTextBlock>
#include <QTextBrowser>

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusServer>
#endif

namespace headroom::test {

using namespace Qt::StringLiterals;

/// Stands in for the desktop's notification service.
class Desktop : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList seen;

public Q_SLOTS:
    // NOLINTNEXTLINE(readability-identifier-naming)
    uint Notify(const QString& application, uint /*replaced*/, const QString& /*icon*/, const QString& summary,
                const QString& body, const QStringList& /*actions*/, const QVariantMap& /*hints*/, int /*timeout*/) {
        seen << application << summary << body;
        return 1;
    }
};

/// Takes any shortcut for itself, as a text field takes Ctrl+E on X11.
class GreedyField : public QLineEdit {
public:
    using QLineEdit::QLineEdit;

    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride) {
            event->accept();
            return true;
        }
        return QLineEdit::event(event);
    }
};

constexpr auto oneNode =
    R"({"kind":"NodeList","items":[{"metadata":{"name":"n"},"status":{"allocatable":{"cpu":"4"}}}]})";

/// The first context is the current one.
std::string kubeconfigFor(const FakeServer& server, const Strings& contexts) {
    Strings entries;
    for (const std::string& name : contexts) {
        entries.push_back(fmt::format("{{name: '{}', context: {{cluster: c}}}}", name));
    }
    return fmt::format("{{current-context: '{}', contexts: [{}], "
                       "clusters: [{{name: c, cluster: {{server: 'http://127.0.0.1:{}'}}}}]}}",
                       contexts.at(0), join(entries, ", "), server.serverPort());
}

class ShellWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        failOnWarnings();
        m_home = std::make_unique<Scratch>();
        restart();
    }
    void cleanup() { m_user.reset(); }

    void findsPagesUsersNodesAndActionsFromTheKeyboard() {
        m_user->seek(u"gpus"_s);
        QVERIFY(m_user->find<Table>("GPUs"));
        m_user->seek(u"user geo-01"_s);
        TRY_SHOWS(*m_user, "Starts and stops");
        m_user->seek(u"dask climate"_s);
        TRY_SHOWS(*m_user, "between 14 and 20");
        m_user->seek(u"retire seismic"_s);
        TRY_VERIFY(m_user->window.findChild<QDialog*>() && m_user->find<QPushButton>("Go"));
        TRY_SHOWS(*m_user, "Retire workers of");
        m_user->click("Cancel");
        m_user->seek(u"theme dark"_s);
        QCOMPARE(m_user->workspace.settings().theme, ThemeChoice::Dark);
    }

    void exportsFromTheKeyboardWhileAFieldHasTheFocus() {
        m_user->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_user->window));
        auto* field = new GreedyField(&m_user->window);
        field->show();
        field->setFocus();
        QTest::keyClick(field, Qt::Key_E, Qt::ControlModifier);
        TRY_VERIFY(m_user->find<QLineEdit>("File"));
        m_user->click("Cancel");
    }

    void exportsAReportAndAsksBeforeReplacingAFile() {
        const std::string file = m_home->write("report.pdf", "precious");
        m_user->click("Export");
        m_user->choose("Format", u"PDF"_s);
        QVERIFY(m_user->find<QLineEdit>("File")->text().endsWith(u".pdf"));
        m_user->choose("Format", u"CSV"_s); // The name that is typed then decides.
        m_user->type("File", qs(m_home->path("missing/report.pdf")));
        m_user->click("Go");
        TRY_SHOWS(*m_user, "cannot write it");
        const QWidget* dialog = m_user->find<QLineEdit>("File")->window();
        TRY_VERIFY(dialog->height() >= dialog->heightForWidth(dialog->width()));
        m_user->type("File", qs(file));
        m_user->click("Go");
        TRY_SHOWS(*m_user, "That file exists");
        QCOMPARE(contentsOf(file), "precious");
        m_user->click("Go");
        TRY_SHOWS(*m_user, "Saved /");
        QVERIFY(contentsOf(file).starts_with("%PDF"));
    }

    void marksTotalsAsPartialUntilEveryPodIsRead() {
        FakeServer server;
        QPointer<QTcpSocket> list;
        server.intercept = [&](const std::string& path, QTcpSocket& socket) {
            if (contains(path, "/nodes?limit")) {
                FakeServer::reply(socket, 200, oneNode);
            } else if (contains(path, "/pods?limit")) {
                list = &socket;
                socket.write("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"
                             R"({"kind":"PodList","items":[{"metadata":{"name":"a"},)"
                             R"("spec":{"nodeName":"n","containers":[{"resources":{"requests":{"cpu":"1"}}}]}})");
            }
            return contains(path, "/nodes?limit") || contains(path, "/pods?limit");
        };
        const Scratch home;
        const std::string config = kubeconfigFor(server, {"x"});
        const WindowDriver user(home, {.kubeconfig = home.write("config", config)});
        TRY_SHOWS(user, "CPU requested: ≥ 25%");
        TRY_SHOWS(user, "partial: pods are still loading");
        TRY_COMPARE(user.age(), u"Loading, 1 pod so far"_s);
        list->write("]}");
        list->disconnectFromHost();
        TRY_SHOWS(user, "CPU requested: 25%");
        QVERIFY(!user.shown().contains(u"still loading"));
    }

    void aLongContextNameGivesWayInANarrowWindow() {
        const Scratch home;
        const FakeServer server;
        const std::string config =
            kubeconfigFor(server, {"arn:aws:eks:eu-central-1:123456789012:cluster/research-hub-production"});
        WindowDriver user(home, {.kubeconfig = home.write("config", config)});
        user.window.resize(1024, 700);
        TRY_SHOWS(user, "Stuck pods, failing groups");
        const QWidget* bar = user.find<QWidget>("Context")->parentWidget();
        TRY_VERIFY(user.window.width() == 1024 && bar->minimumSizeHint().width() <= bar->width());
    }

    void aHiddenChartKeepsNothingOfTheLastCluster() {
        const Scratch home;
        const FakeServer server;
        const std::string config = kubeconfigFor(server, {"x", "other"});
        const WindowDriver user(home, {.kubeconfig = home.write("config", config)});
        const auto showsHistory = [&] {
            const auto* chart = user.find<StepChart>("Chart");
            return chart && std::ranges::any_of(chart->picture().curves,
                                                [](const doc::Curve& each) { return !each.timeline.empty(); });
        };
        user.clickPage(Page::Pending);
        TRY_VERIFY(showsHistory());
        user.clickPage(Page::Overview);
        user.choose("Context", u"other"_s);
        TRY_SHOWS(user, "Stuck pods, failing groups");
        user.clickPage(Page::Pending);
        QVERIFY(user.find<StepChart>("Chart") && !showsHistory());
    }

    void aChartIsDrawnAtOnceForAQuietWatchedCluster() {
        const Scratch home;
        const FakeServer server;
        WindowDriver user(home, {.kubeconfig = home.write("config", kubeconfigFor(server, {"x"}))});
        user.workspace.setWatched({{user.workspace.target()->id, true}});
        user.clickPage(Page::Pending);
        TRY_SHOWS(user, "Pending pods in all namespaces");
        user.choose("Context", u"Example cluster"_s);
        TRY_SHOWS(user, "17 pods");
        // With no later analysis, the switch alone has to draw it.
        user.choose("Context", u"x"_s);
        const QSignalBlocker quiet(user.workspace);
        TRY_COMPARE(user.find<StepChart>("Chart")->picture().curves.size(), 1U);
    }

    void anExportOutlivesAReconnect() {
        m_user->workspace.addDump({sourcePath("tests/data/cases/incident-b.yaml")});
        TRY_VERIFY(m_user->workspace.view());
        m_user->click("Export");
        m_user->type("File", qs(m_home->path("report.html")));
        m_user->click("Go");
        m_user->workspace.retry();
        TRY_SHOWS(*m_user, "Saved /");
        QVERIFY(QFile::exists(qs(m_home->path("report.html"))));
    }

    void aCancelledExportLeavesNoFile() {
        // With the pool's threads taken, the work cannot finish before the click.
        QSemaphore gate;
        QThreadPool& pool = backgroundPool();
        for (int thread = 0; thread < pool.maxThreadCount(); ++thread) {
            pool.start([&gate] { gate.acquire(); });
        }
        m_user->click("Export");
        m_user->type("File", qs(m_home->path("report.html")));
        m_user->click("Go");
        const bool showsProgress = m_user->shown().contains(u"Exporting");
        m_user->click("Cancel");
        gate.release(pool.maxThreadCount());
        pool.waitForDone();
        QVERIFY(showsProgress && !QFile::exists(qs(m_home->path("report.html"))));
    }

    void savesASnapshotThatOpensAgain() {
        const std::string file = m_home->path("snapshot.json");
        m_user->seek(u"save snapshot"_s);
        m_user->find<QCheckBox>("Replace user names")->setChecked(true);
        m_user->type("File", qs(file));
        m_user->click("Go");
        TRY_SHOWS(*m_user, "Saved /");
        m_user->workspace.addDump({file});
        TRY_SHOWS(*m_user, "nodes in 12 groups");
        QVERIFY(!m_user->rows("Attention").filter(u"hub user anon-"_s).isEmpty());
    }

    void copiesADiagnosisAndExportsATable() {
        m_user->clickPage(Page::Pending);
        m_user->type("filter", u"118687Mi"_s);
        m_user->click("Copy as Markdown");
        const QString markdown = QApplication::clipboard()->text();
        for (const QString& part :
             {u"### Too large (Never fits)"_s, u"1Mi more than fits"_s, u"```\nkubespawner_override:"_s,
              u"| large | yes |"_s, u"on Example cluster at 2026-03-02"_s}) {
            QVERIFY2(markdown.contains(part), qPrintable(part + markdown));
        }
        m_user->seek(u"table csv"_s);
        m_user->answerDialog(m_home->path("pending.csv"));
        const Strings lines = split(contentsOf(m_home->path("pending.csv")), "\r\n");
        QCOMPARE(lines.size(), 2U);
        QCOMPARE(lines[0], "Cause,Cause detail,Who,Who detail,Pods,Waiting (seconds),Meant for");
        QVERIFY(lines[1].starts_with("Too large,Never fits,"));
    }

    void remembersItsSizeColumnsAndFilters() {
        m_user->window.resize(790, 700);
        m_user->clickPage(Page::Groups);
        m_user->type("filter", u"gpu"_s);
        auto* table = m_user->find<Table>("Groups");
        table->sortByColumn(0, Qt::DescendingOrder);
        QList<int> widths(table->rows().columnCount(), 10);
        widths[0] = 100;
        table->setChosenWidths(widths);
        const QStringList rows = m_user->rows("Groups");
        const int height = m_user->window.height();
        m_user->window.close();

        restart();
        m_user->clickPage(Page::Groups);
        QCOMPARE(m_user->rows("Groups"), rows);
        QCOMPARE(m_user->window.height(), height);
        TRY_VERIFY(m_user->find<Table>("Groups")->columnWidth(0) > 5 * m_user->find<Table>("Groups")->columnWidth(1));
    }

    void eachPageFitsASmallScreenAndNamesAllThatTakesTheFocus() {
        m_user->window.openProfiles({sourcePath("resources/example/values.yaml")});
        TRY_VERIFY(!m_user->rows("Profiles").isEmpty());
        for (int page = 0; page <= static_cast<int>(Page::Clusters); ++page) {
            m_user->clickPage(static_cast<Page>(page));
            QTest::qWait(50);
            const QSize least = m_user->window.minimumSizeHint();
            QVERIFY2(least.width() <= 1024 && least.height() <= 700,
                     qPrintable(u"%1: %2x%3"_s.arg(page).arg(least.width()).arg(least.height())));
            for (QWidget* widget : m_user->window.findChildren<QWidget*>()) {
                if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy()) {
                    const QString name = widget->accessibleName() +
                                         QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
                    QVERIFY2(!name.isEmpty(),
                             qPrintable(u"%1: %2"_s.arg(page).arg(QLatin1String(widget->metaObject()->className()))));
                }
            }
        }
    }

    void tabReachesEveryButtonAndEachShowsItsFocus() {
        m_user->window.openProfiles({sourcePath("resources/example/values.yaml")});
        TRY_VERIFY(!m_user->rows("Profiles").isEmpty());
        m_user->window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&m_user->window));
        for (int page = 0; page <= static_cast<int>(Page::Clusters); ++page) {
            m_user->clickPage(static_cast<Page>(page));
            QTest::qWait(800);
            std::map<QWidget*, QImage> unreached;
            for (QAbstractButton* button : m_user->window.findChildren<QAbstractButton*>()) {
                // The keys do what the button in a text field does.
                if (button->isVisible() && button->isEnabled() && !qobject_cast<QLineEdit*>(button->parent())) {
                    unreached[button] = button->grab().toImage();
                }
            }
            for (int press = 0; press < 150 && !unreached.empty(); ++press) {
                QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
                if (const auto reached = unreached.extract(QApplication::focusWidget())) {
                    QVERIFY2(reached.key()->grab().toImage() != reached.mapped(),
                             qPrintable(reached.key()->objectName()));
                }
            }
            for (const auto& [button, look] : unreached) {
                QFAIL(qPrintable(u"%1: %2"_s.arg(page).arg(button->objectName())));
            }
        }
    }

    void remembersTheCloudsNamesForTheirServerAlone() {
        const Scratch home;
        FakeServer server;
        server.intercept = [](const std::string& path, QTcpSocket& socket) {
            if (contains(path, "/nodes?limit")) {
                FakeServer::reply(socket, 200,
                                  R"({"kind":"NodeList","items":[{"metadata":{"name":"n",)"
                                  R"("labels":{"eks.amazonaws.com/nodegroup":"g"}}}]})");
            }
            return contains(path, "/nodes?limit");
        };
        WindowDriver user(home, {.kubeconfig = home.write("config", kubeconfigFor(server, {"x"}))});
        TRY_SHOWS(user, "1 node in 1 group");
        const auto openBounds = [&] { openAction(user.workspace, BoundsRequest{.name = "g", .max = 5}, &user.window); };
        openBounds();
        user.type("Cluster", u"prod"_s);
        user.type("Region", u"eu-west-1"_s);
        TRY_SHOWS(user, "eu-west-1");
        user.click("Cancel");
        QVERIFY(user.workspace.contextSettings().cloudNames.empty());
        openBounds();
        user.type("Cluster", u"prod"_s);
        user.type("Region", u"eu-west-1"_s);
        TRY_SHOWS(user, "eu-west-1");
        user.click("Copy");
        user.click("Cancel");
        openBounds();
        QCOMPARE(user.find<QLineEdit>("Cluster")->text(), u"prod"_s);
        user.click("Cancel");
        QCOMPARE(SettingsFile(home.path("settings.json")).values().contexts.at(user.workspace.target()->id).cloudNames,
                 (Labels{{"cluster", "prod"}, {"region", "eu-west-1"}}));

        user.workspace.changeContextSettings([](ContextSettings& own) { own.cloudServer = "https://other.invalid"; });
        openBounds();
        QVERIFY(user.find<QLineEdit>("Cluster")->text().isEmpty());
    }

    void findsAProfile() {
        m_user->seek(u"profile a100 slice"_s);
        TRY_SHOWS(*m_user, "It lands on gpu-a100");
    }

    void helpOpensTheManualAndFollowsItsLinks() {
        m_user->seek(u"help manual"_s);
        auto* text = m_user->find<QTextBrowser>("Manual");
        QVERIFY(text && text->toPlainText().contains(u"example cluster"));
        const auto* pages = m_user->find<QListWidget>("Manual pages");
        for (int row = 0; row < pages->count(); ++row) {
            QVERIFY(!pages->item(row)->text().isEmpty());
        }
        Q_EMIT text->anchorClicked(QUrl(u"actions.md#draining-a-node"_s));
        QCOMPARE(pages->currentItem()->text(), u"Actions"_s);
        QVERIFY(text->cursorForPosition({30, 8}).block().text().startsWith(u"Draining a node"));
    }

    void aContextLogsInOnlyOnceItIsWatchedAndDelaysNoOther() {
        const Scratch home;
        const FakeServer server;
        const std::string config = fmt::format(
            "{{current-context: x, clusters: [{{name: c, cluster: {{server: 'http://127.0.0.1:{0}'}}}},"
            " {{name: tls, cluster: {{server: 'https://127.0.0.1:{0}'}}}}],"
            " contexts: [{{name: x, context: {{cluster: c}}}}, {{name: z, context: {{cluster: c}}}},"
            " {{name: sso, context: {{cluster: tls, user: sso}}}}],"
            " users: [{{name: sso, user: {{exec: {{apiVersion: client.authentication.k8s.io/v1, command: /bin/sh,"
            " args: [-c, ': >{1}; exec /bin/sleep 100']}}}}}}]}}",
            server.serverPort(), home.path("ran"));
        const WorkspaceOptions options{.kubeconfig = home.write("config", config)};
        auto user = std::make_unique<WindowDriver>(home, options);
        user->clickPage(Page::Clusters);
        TRY_COMPARE(user->rows("Watched").filter(u"(OK)"_s).size(), 1);
        QVERIFY(!QFile::exists(qs(home.path("ran"))));

        user->click("Watch clusters");
        auto* list = user->find<QListWidget>("Contexts");
        for (int row = 0; row < list->count(); ++row) {
            list->item(row)->setCheckState(Qt::Checked);
        }
        user->click("Watch");
        TRY_VERIFY(QFile::exists(qs(home.path("ran"))));
        user = nullptr;
        user = std::make_unique<WindowDriver>(home, options);
        user->clickPage(Page::Clusters);
        TRY_COMPARE(user->rows("Watched").filter(u"(OK)"_s).size(), 2);
        TRY_VERIFY(user->rows("Watched").first().startsWith(u"sso (Logging in) | – | ? | ? | ? | ? | ?"));

        const auto lists = server.podRequests.size();
        user->choose("Context", u"z"_s);
        QVERIFY(user->workspace.view() && user->workspace.view()->analysis->snapshot().context == "z");
        user->choose("Context", u"x"_s);
        user->choose("Context", u"x"_s);
        QVERIFY(user->workspace.view() && user->workspace.view()->analysis->snapshot().context == "x");
        QTest::qWait(300);
        QCOMPARE(server.podRequests.size(), lists);
    }

    void aWatchedClusterNotifiesWhileAnotherIsOpen() {
        const Scratch home;
        FakeServer server;
        server.intercept = [](const std::string& path, QTcpSocket& socket) {
            if (contains(path, "/nodes?limit")) {
                FakeServer::reply(socket, 200, oneNode);
            }
            return contains(path, "/nodes?limit");
        };
        WindowDriver user(home, {.kubeconfig = home.write("config", kubeconfigFor(server, {"x"}))});
        user.workspace.setWatched({{user.workspace.target()->id, true}});
        TRY_SHOWS(user, "Stuck pods, failing groups");
        TRY_VERIFY(server.podWatch && !user.workspace.analysis()->snapshot().isLoading());
        user.choose("Context", u"Example cluster"_s);
        Strings heard;
        connect(&user.workspace, &Workspace::notified, this, [&](const std::string& context, const Notification& news) {
            heard.push_back(context + ": " + news.title);
        });
        server.sendEvent("ADDED", R"({"metadata":{"name":"a","namespace":"hub","resourceVersion":"11"},)"
                                  R"("spec":{"containers":[{}],"affinity":{"nodeAffinity":)"
                                  R"({"requiredDuringSchedulingIgnoredDuringExecution":{}}}}})");
        user.clickPage(Page::Clusters);
        TRY_VERIFY(!user.rows("Watched").filter(u"x (Needs attention)"_s).isEmpty());
        QCOMPARE(heard, Strings{"x: A pod can never fit: pod a"});
    }

    void aNotificationReachesTheDesktopAsText() {
#ifdef QT_DBUS_LIB
        Desktop desktop;
        const QDBusServer server(u"unix:dir="_s + qs(m_home->path()));
        bool isServing = false;
        connect(&server, &QDBusServer::newConnection, this, [&](const QDBusConnection& peer) {
            isServing = QDBusConnection(peer).registerObject(u"/org/freedesktop/Notifications"_s, &desktop,
                                                             QDBusConnection::ExportAllSlots);
        });
        const QDBusConnection bus = QDBusConnection::connectToPeer(server.address(), u"desktop"_s);
        TRY_VERIFY(isServing);
        notifyDesktop(bus, u"A pod can never fit"_s, u"prod: <a href=x>"_s);
        TRY_COMPARE(desktop.seen, (QStringList{u"Headroom"_s, u"A pod can never fit"_s, u"prod: &lt;a href=x&gt;"_s}));
#else
        QSKIP("It is built without D-Bus.");
#endif
    }

private:
    void restart() {
        m_user.reset();
        m_user = std::make_unique<WindowDriver>(*m_home, WorkspaceOptions());
        TRY_SHOWS(*m_user, "nodes in 12 groups");
    }

    std::unique_ptr<Scratch> m_home;
    std::unique_ptr<WindowDriver> m_user;
};

int runShellTests(const QStringList& arguments) {
    ShellWindowTest test;
    return QTest::qExec(&test, arguments);
}

} // namespace headroom::test

#include "shell_window_test.moc"
