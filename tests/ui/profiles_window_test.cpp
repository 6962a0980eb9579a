#include "profiles/diff.h"
#include "support/cluster.h"
#include "support/profiles.h"
#include "ui/pages/profiles/yaml_view.h"
#include "ui/suites.h"
#include "ui/widgets/safe_text.h"
#include "ui/window_driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCheckBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QSpinBox>

namespace headroom::test {

using namespace Qt::StringLiterals;

namespace {

constexpr auto sharing =
    "\xef\xbb\xbfsingleuser:\r\n  profileList:\r\n  - display_name: <b>One</b>\r\n    kubespawner_override: &both\r\n"
    "      mem_guarantee: 1G\r\n  - display_name: Two\r\n    kubespawner_override: *both\r\n";

std::string incidentB() {
    return contentsOf(sourcePath("tests/data/cases/incident-b.nebari-config.yaml"));
}

QString verdictOf(const WindowDriver& user, const QString& profile) {
    return user.rows("Profiles").filter(profile).value(0).section(u" | "_s, 1, 1);
}

/// Over what the field holds, as after a click and Ctrl+A.
void retype(const WindowDriver& user, const char* field, const QString& text) {
    auto* line = user.find<QLineEdit>(field);
    QVERIFY2(line, field);
    line->selectAll();
    QTest::keyClick(line, Qt::Key_Backspace);
    QTest::keyClicks(line, text);
    QTest::keyClick(line, Qt::Key_Return);
}

QString yamlOf(const WindowDriver& user) {
    return user.find<YamlView>("YAML")->toPlainText();
}

void save(const WindowDriver& user) {
    user.click("Save");
    user.click("Go");
}

} // namespace

class ProfilesWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { failOnWarnings(); }

    void aHubWithNoProfilesShowsItsOneServer() {
        const Scratch home;
        WindowDriver user(home, {});
        user.window.openProfiles({home.write("values.yaml", "singleuser: {memory: {guarantee: 4G, limit: 2G}}\n")});
        user.clickPage(Page::Profiles);
        TRY_COMPARE(verdictOf(user, u"Default server"_s), u"Cannot run (Request above limit)"_s);
        QVERIFY(!user.find<QLineEdit>("Memory")->isEnabled());
    }

    void anEditInTheFormChangesTheVerdictAndOneLine() {
        const Scratch home;
        const std::string file = home.write("nebari-config.yaml", incidentB());
        WindowDriver user(home, {});
        user.clickPage(Page::Profiles);
        TRY_SHOWS(user, "See where each profile lands");
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(qs(file))});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &dropped, {}, {});
        QDropEvent drop({5, 5}, Qt::CopyAction, &dropped, {}, {});
        QApplication::sendEvent(&user.window.currentPage(), &enter);
        QApplication::sendEvent(&user.window.currentPage(), &drop);
        TRY_SHOWS(user, "It lands on user, an estimated 2 to a node.");

        retype(user, "Memory", u"9G"_s);
        TRY_COMPARE(verdictOf(user, u"Small (D"_s), u"Cannot run (Request above limit)"_s);
        retype(user, "Memory", u"7.5G"_s);
        TRY_SHOWS(user, "It lands on user, an estimated 1 to a node.");
        QVERIFY(yamlOf(user).contains(u"mem_guarantee: 7.5G  # two users"));
        QCOMPARE(contentsOf(file), incidentB());

        user.click("Save");
        const Strings oneLine{"-      mem_guarantee: 6G  # two users to a node",
                              "+      mem_guarantee: 7.5G  # two users to a node"};
        QCOMPARE(changedLines(user.find<QPlainTextEdit>("Diff")->toPlainText().toStdString()), oneLine);
        user.click("Go");
        TRY_SHOWS(user, "nebari deploy --config");
        QCOMPARE(changedLines(unifiedDiff("", incidentB(), contentsOf(file))), oneLine);
        QCOMPARE(WindowDriver(home, {}).workspace.settings().recentProfiles, std::vector<Strings>{{file}});
    }

    void theExamplesStuckNotebookLeadsToItsProfile() {
        const Scratch home;
        WindowDriver user(home, {});
        user.clickPage(Page::Pending);
        TRY_VERIFY(!user.rows("Pending").isEmpty());
        user.clickRow("Pending", u"Taint not tolerated"_s);
        TRY_VERIFY(user.find<QAbstractButton>("Open profile"));
        user.find<QAbstractButton>("Open profile")->click();
        TRY_VERIFY(user.find<QLineEdit>("Memory") && user.find<QLineEdit>("Memory")->text() == u"10G");
        TRY_SHOWS(user, "One T4");
    }

    void aSizeFromUseIsOneClickAndOneDiff() {
        const Scratch home;
        const std::string before = contentsOf(sourcePath("resources/example/values.yaml"));
        const std::string file = home.path("data/example-values.yaml");
        WindowDriver user(home, {});
        user.clickPage(Page::Profiles);
        user.click("Try the example");
        TRY_SHOWS(user, "Peak memory of");
        TRY_VERIFY(user.find<QAbstractButton>("Use this size…"));
        user.click("Use this size…");
        TRY_VERIFY(user.find<QPlainTextEdit>("Diff"));
        QVERIFY(user.find<QPlainTextEdit>("Diff")->toPlainText().contains(u"mem_guarantee"));
        QCOMPARE(contentsOf(file), before);
        user.click("Go");
        TRY_VERIFY(contentsOf(file) != before);
        TRY_SHOWS(user, "Its size is right");
    }

    void aFixAndTheGroupFormEditTheSameFile() {
        const Scratch home;
        WindowDriver user(home, {});
        user.window.openProfiles({home.write("nebari-config.yaml", incidentB())});
        TRY_COMPARE(verdictOf(user, u"Heavy"_s), u"Cannot run (GPU driver missing)"_s);
        user.clickRow("Profiles", u"Heavy"_s);
        QVERIFY(user.repair());
        TRY_COMPARE(verdictOf(user, u"Heavy"_s), u"Fits"_s);
        user.click("Undo");
        QCOMPARE(yamlOf(user), qs(incidentB()));
        user.click("Redo");

        user.find<QTabBar>("Forms")->setCurrentIndex(1);
        user.choose("Node group", u"heavy-weight"_s);
        QVERIFY(user.find<QCheckBox>("GPU flag")->isChecked());
        retype(user, "Instance", u"m5.xlarge"_s);
        TRY_COMPARE(verdictOf(user, u"Heavy"_s), u"Cannot run (Too large)"_s);
        user.type("New group", u"big"_s);
        user.click("Append");
        QVERIFY(yamlOf(user).contains(u"      gpu: true\n    big:\n      instance: m5.xlarge\n"));
    }

    void typingYamlUpdatesTheFormAndKeepsLineEnds() {
        const Scratch home;
        const std::string file = home.write("values.yaml", sharing);
        WindowDriver user(home, {});
        user.window.openProfiles({file});
        TRY_SHOWS(user, "<b>One</b>");
        auto* yaml = user.find<YamlView>("YAML");
        yaml->goTo(5);
        QTest::keyClick(yaml, Qt::Key_Return);
        QTest::keyClicks(yaml, u"cpu_limit: ["_s);
        TRY_SHOWS(user, "Not valid YAML at column");
        save(user);
        TRY_SHOWS(user, "Not saved");
        user.click("Close");
        QTest::keyClick(yaml, Qt::Key_Backspace);
        QTest::keyClicks(yaml, u"2"_s);
        QCOMPARE(user.find<QLineEdit>("CPU limit")->text(), u"2"_s);
        save(user);
        QCOMPARE(QByteArray::fromStdString(contentsOf(file)),
                 QByteArray(sharing).replace("1G", "1G\r\n      cpu_limit: 2"));
    }

    void aSharedValueAsksWhomToChange() {
        const Scratch home;
        WindowDriver user(home, {});
        user.window.openProfiles({home.write("values.yaml", sharing)});
        TRY_COMPARE(user.rows("Profiles").size(), 2);
        user.clickRow("Profiles", u"Two"_s);
        retype(user, "Memory", u"3G"_s);
        TRY_SHOWS(user, "would also reach <b>One</b>");
        user.click("Cancel");
        QCOMPARE(user.find<QLineEdit>("Memory")->text(), u"1G"_s);
        retype(user, "Memory", u"3G"_s);
        user.click("Edit all users");
        QVERIFY(yamlOf(user).contains(u"3G\n  - display_name: Two\n    kubespawner_override: *both"));
        retype(user, "Memory", u"4G"_s);
        user.click("Make a local copy");
        QVERIFY(
            yamlOf(user).contains(u"3G\n  - display_name: Two\n    kubespawner_override:\n      mem_guarantee: 4G"));
    }

    void aSharedValueThatIsStillBeingTypedIsSettledBeforeSavingOrQuitting() {
        const Scratch home;
        WindowDriver user(home, {});
        user.window.openProfiles({home.write("values.yaml", sharing)});
        TRY_COMPARE(user.rows("Profiles").size(), 2);
        user.type("Memory", u"3G"_s);
        QVERIFY(!user.window.close());
        user.click("Cancel");
        user.type("Memory", u"3G"_s);
        user.find<QPushButton>("Save")->click();
        QVERIFY(!user.find<QPlainTextEdit>("Diff"));
        user.click("Edit all users");
        QVERIFY(user.find<QPlainTextEdit>("Diff")->toPlainText().contains(u"+      mem_guarantee: 3G"));
    }

    void aSharedValueThatIsStillBeingTypedStaysWithItsProfileInAMove() {
        const Scratch home;
        WindowDriver user(home, {});
        user.window.openProfiles({home.write("values.yaml", std::string(sharing) + "  - display_name: Three\r\n")});
        TRY_COMPARE(user.rows("Profiles").size(), 3);
        user.clickRow("Profiles", u"Two"_s);
        user.type("Memory", u"3G"_s);
        user.find<QAbstractButton>("Move down")->click();
        user.click("Make a local copy");
        QVERIFY(
            yamlOf(user).contains(u"Three\n  - display_name: Two\n    kubespawner_override:\n      mem_guarantee: 3G"));
    }

    void anotherClusterGetsNeitherTheVerdictsNorTheCommandOfTheLast() {
        const Scratch home;
        const auto dumpWithHubIn = [&](const std::string& ns) {
            return home.write(ns + ".json",
                              Cluster()
                                  .node("n", ns)
                                  .add("{apiVersion: apps/v1, kind: Deployment, metadata: {name: hub, namespace: " +
                                       ns + ", labels: {component: hub, release: r}}}")
                                  .text());
        };
        WindowDriver user(home, {.dumps = {dumpWithHubIn("staging")}});
        user.window.openProfiles({home.write("values.yaml", sharing)});
        TRY_SHOWS(user, "It lands on staging");
        retype(user, "Name", u"First"_s);
        save(user);
        TRY_SHOWS(user, "--namespace staging");
        user.click("Close");

        user.workspace.addDump({dumpWithHubIn("prod")});
        QVERIFY(user.rows("Profiles").isEmpty() && !user.shown().contains(u"It lands on staging"));
        TRY_SHOWS(user, "It lands on prod");
        retype(user, "Name", u"Second"_s);
        save(user);
        TRY_SHOWS(user, "--namespace NAMESPACE --version VERSION --kube-context CONTEXT");
    }

    void unsavedChangesSurviveAQuitAndAChangeOnDisk() {
        const Scratch home;
        const std::string file = home.write("nebari-config.yaml", incidentB());
        WindowDriver user(home, {});
        user.window.openProfiles({file});
        TRY_COMPARE(user.rows("Profiles").size(), 4);
        user.click("Duplicate");
        user.click("Move down");
        TRY_VERIFY(user.rows("Profiles").value(2).startsWith(u"Small (copy)"));
        QCOMPARE(user.find<QLineEdit>("Name")->text(), u"Small (copy)"_s);

        home.write("nebari-config.yaml", incidentB() + "# from git\n");
        QVERIFY(!user.window.close());
        user.click("Review and save…");
        user.click("Go");
        TRY_SHOWS(user, "it has changed on disk");
        user.click("Close");
        QVERIFY(user.window.isVisible() && yamlOf(user).contains(u"Small (copy)"));
        QCOMPARE(contentsOf(file), incidentB() + "# from git\n");
        user.window.close();
        user.click("Discard them");
        QVERIFY(!user.window.isVisible());
    }

    void aPendingPodOpensItsProfile() {
        const Scratch home;
        const WindowDriver user(home, {});
        user.clickPage(Page::Pending);
        TRY_VERIFY(!user.rows("Pending").isEmpty());
        user.clickRow("Pending", u"Too large"_s);
        user.click("Open profile");
        TRY_SHOWS(user, "1Mi more than fits");
        TRY_COMPARE(user.find<QLineEdit>("Name")->text(), u"Whole large node"_s);

        user.find<QSpinBox>("Pods to a node")->setValue(3);
        user.click("Size to fit");
        TRY_SHOWS(user, "It lands on large, 3 to a node.");
        user.choose("Group", u"dask"_s);
        TRY_SHOWS(user, "It lands on dask, 1 to a node.");
        QVERIFY(yamlOf(user).contains(u"key: k8s.dask.org/dedicated"));
    }
};

int runProfilesTests(const QStringList& arguments) {
    ProfilesWindowTest test;
    return QTest::qExec(&test, arguments);
}

} // namespace headroom::test

#include "profiles_window_test.moc"
