#include "ui/lab.h"
#include "ui/suites.h"
#include "ui/widgets/safe_text.h"
#include "ui/window_driver.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

using namespace Qt::StringLiterals;

constexpr auto nightsHub = R"(
{apiVersion: v1, kind: Node, metadata: {name: user-1, labels: {eks.amazonaws.com/nodegroup: user}},
 status: {capacity: {cpu: 4, memory: 8Gi, pods: 29}, conditions: [{type: Ready, status: 'True'}]}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 1000}
---
apiVersion: v1
kind: Secret
metadata: {name: hub, namespace: hub}
stringData:
  values.yaml: |
    singleuser:
      startTimeout: 6
      profileList:
      - {display_name: Small, kubespawner_override: {mem_guarantee: 3G, mem_limit: 3G}}
      - {display_name: Huge, kubespawner_override: {mem_guarantee: 20G, mem_limit: 20G}}
)";

std::string nightsServer(std::string_view user, std::string_view memory) {
    return fmt::format(
        "{{apiVersion: v1, kind: Pod, metadata: {{name: jupyter-{0}, namespace: hub, labels: {{component: "
        "singleuser-server}}, annotations: {{hub.jupyter.org/username: {0}}}}}, spec: {{containers: [{{name: "
        "notebook, image: lab, resources: {{limits: {{memory: {1}}}}}}}]}}}}",
        user, memory);
}

} // namespace

/// A night with only the recorder running, and the morning after.
class NightTest : public QObject {
    Q_OBJECT
public:
    explicit NightTest(Lab& lab) : m_lab(lab) {}

private Q_SLOTS:
    void threeServersComeToGrief() {
        QProcess recorder;
        recorder.setEnvironment({u"HOME="_s + qs(m_home.path()), u"XDG_DATA_HOME="_s + qs(m_home.path("share"))});
        recorder.setReadChannel(QProcess::StandardError);
        QVERIFY(m_lab.create(nightsHub));
        recorder.start(QCoreApplication::applicationDirPath() + u"/headroomctl"_s,
                       {u"record"_s, u"--kubeconfig"_s, qs(m_lab.path("kubeconfig"))});
        TRY_VERIFY(recorder.peek(4096).contains("Recording."));

        QVERIFY(m_lab.create(nightsServer("ana", "20Gi")) && m_lab.create(nightsServer("bo", "3Gi")) &&
                m_lab.create(nightsServer("cy", "3Gi")));
        QVERIFY(m_lab.kubectl(u"-n hub wait --for=condition=Ready pod/jupyter-bo pod/jupyter-cy"_s));
        QTest::qWait(Seconds(6) / std::chrono::milliseconds(1));
        QVERIFY(m_lab.kubectl(
            u"-n hub patch pod jupyter-bo --subresource=status --type=merge --patch-file=/dev/stdin"_s,
            fmt::format("status: {{containerStatuses: [{{name: notebook, image: lab, imageID: '', ready: false, "
                        "restartCount: 0, "
                        "state: {{terminated: {{exitCode: 137, reason: OOMKilled, finishedAt: '{}'}}}}}}]}}",
                        formatTime(currentTime()))));
        // As the hub does, with a server that has died or has timed out.
        QVERIFY(m_lab.kubectl(u"-n hub delete pod jupyter-ana jupyter-bo --grace-period=1"_s));
        QVERIFY(m_lab.create(
            "{apiVersion: v1, kind: Pod, metadata: {name: urgent, namespace: hub}, spec: {priorityClassName: "
            "urgent, containers: [{name: main, image: lab, resources: {limits: {memory: 7Gi}}}]}}"));
        QVERIFY(m_lab.kubectl(u"-n hub wait --for=condition=Ready pod/urgent"_s));
        QVERIFY(m_lab.kubectl(u"-n hub delete events --all"_s));
        TRY_VERIFY(recordedAsOver() == 3);
        recorder.kill();
        recorder.waitForFinished();
    }

    void theWindowExplainsEach() {
        QVERIFY(QDir().rename(qs(m_home.path("share/headroom")), qs(m_home.path("data"))));
        WindowDriver user(m_home, {.kubeconfig = m_lab.path("kubeconfig")});
        TRY_VERIFY(user.workspace.view() && user.workspace.view()->starts->users.size() == 3);
        user.seek(u"ana"_s);
        TRY_SHOWS(user, "Timed out: Too large");
        TRY_SHOWS(user, "Huge · group user");
        TRY_SHOWS(user, "20Gi of memory");
        user.type("filter", u"bo"_s);
        TRY_SHOWS(user, "It was killed for memory, with a limit of 3 GiB.");
        user.type("filter", u"cy"_s);
        TRY_SHOWS(user, "The scheduler preempted it, to make room on node user-1");

        user.click("Forget this user…");
        user.click("Forget");
        TRY_SHOWS(user, "Erased 1 start of cy.");
        TRY_VERIFY(user.workspace.view() && user.workspace.view()->starts->users == (Strings{"ana", "bo"}));
    }

private:
    std::ptrdiff_t recordedAsOver() const {
        const QFileInfoList files = QDir(qs(m_home.path("share/headroom/clusters"))).entryInfoList({u"*.sqlite"_s});
        return std::ranges::count_if(StartStore(files.at(0).filePath().toStdString()).read({}).value(), &Start::isOver);
    }

    Lab& m_lab;
    Scratch m_home;
};

int runNightTest(const QStringList& arguments) {
    return runOnLab<NightTest>(arguments);
}

} // namespace headroom::test

#include "night_test.moc"
