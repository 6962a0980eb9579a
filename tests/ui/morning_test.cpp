#include "formats/yaml.h"
#include "ui/lab.h"
#include "ui/suites.h"
#include "ui/widgets/safe_text.h"
#include "ui/window_driver.h"

#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <fmt/format.h>

namespace headroom::test {
namespace {

using namespace Qt::StringLiterals;

constexpr auto gpuNode = R"(
apiVersion: v1
kind: Node
metadata: {name: gpu-1, labels: {eks.amazonaws.com/nodegroup: gpu, node.kubernetes.io/instance-type: g4dn.xlarge}}
spec: {taints: [{key: sku, value: gpu, effect: NoSchedule}]}
status: {capacity: {cpu: 4, memory: 16Gi, pods: 29, nvidia.com/gpu: 1}, conditions: [{type: Ready, status: 'True'}]}
)";

constexpr auto values = R"(singleuser:
  profileList:
  - display_name: Small
  - display_name: GPU  # one T4
    kubespawner_override:
      mem_guarantee: 8G
      extra_resource_limits: {nvidia.com/gpu: 1}
      node_selector: {eks.amazonaws.com/nodegroup: gpu}
)";

std::string notebook(std::string_view tolerations) {
    return fmt::format("{{apiVersion: v1, kind: Pod, metadata: {{name: jupyter-geo-01, namespace: hub, labels: "
                       "{{hub.jupyter.org/username: geo-01}}}}, "
                       "spec: {{nodeSelector: {{eks.amazonaws.com/nodegroup: gpu}}, tolerations: {}, containers: "
                       "[{{name: notebook, image: lab, "
                       "resources: {{requests: {{memory: 8Gi}}, limits: {{nvidia.com/gpu: 1}}}}}}]}}}}",
                       tolerations);
}

} // namespace

/// An operator's morning, in the real window on the lab.
class MorningTest : public QObject {
    Q_OBJECT
public:
    explicit MorningTest(Lab& lab) : m_lab(lab), m_user(m_home, {}) {}

private Q_SLOTS:
    void connects() {
        QVERIFY(m_lab.tell("start-dask climate 4") && m_lab.create(gpuNode) && m_lab.create(notebook("[]")));
        TRY_SHOWS(m_user, "No kubeconfig was found");
        m_user.seek(u"open kubeconfig"_s);
        m_user.answerDialog(m_lab.path("kubeconfig"));
        TRY_VERIFY(m_user.age().startsWith(u"Live"));
    }

    void findsWhyTheNotebookIsStuck() {
        TRY_SHOWS(m_user, "has the taint sku=gpu:NoSchedule");
        m_user.seek(u"pod jupyter-geo-01"_s);
        QVERIFY(m_user.find<Table>("Pending"));
        TRY_SHOWS(m_user, "Then it fits on node gpu-1");
    }

    void fixesItsProfile() {
        const std::string file = m_home.write("values.yaml", values);
        m_user.click("Open profile");
        TRY_SHOWS(m_user, "To find the profile of pod jupyter-geo-01");
        m_user.click("Open files…");
        m_user.answerDialog(file);
        TRY_VERIFY(m_user.find<QLineEdit>("Name"));
        TRY_COMPARE(m_user.find<QLineEdit>("Name")->text(), u"GPU"_s);
        QVERIFY(m_user.repair());
        TRY_SHOWS(m_user, "It lands on gpu, 1 to a node.");
        m_user.click("Save");
        m_user.click("Go");
        TRY_SHOWS(m_user, "helm upgrade");
        m_user.click("Close");

        // The real scheduler places a pod with the tolerations that were saved.
        const Json saved = parseDocument(contentsOf(file), file).value()["singleuser"]["profileList"][1];
        QVERIFY(m_lab.kubectl(u"-n hub delete pod jupyter-geo-01 --now"_s) &&
                m_lab.create(notebook(printJson(at(saved, "kubespawner_override", "tolerations")))));
        QVERIFY(m_lab.kubectl(u"-n hub wait --for=jsonpath={.spec.nodeName}=gpu-1 pod/jupyter-geo-01 --timeout=30s"_s));
    }

    void retiresTwoBusyWorkers() {
        QVERIFY(m_lab.tell("dask keep_busy"));
        m_user.seek(u"retire climate"_s);
        m_user.find<QSpinBox>("How many")->setValue(2);
        TRY_SHOWS(m_user, "will move to 2 other workers");
        m_user.go();
        TRY_SHOWS(m_user, "Waiting for 1 running task");
        QVERIFY(m_lab.tell("dask finish"));
        TRY_SHOWS(m_user, "The scheduler confirms that no result was lost");
        m_user.click("Cancel");
        QCOMPARE(m_lab.ask("dask size") + m_lab.ask("dask recomputed"), "(2, 2)0");
    }

    void raisesABound() {
        QVERIFY(m_lab.tell("dask adapt 2 4"));
        TRY_SHOWS(m_user, "Adaptive, between 2 and 4");
        m_user.seek(u"bounds climate"_s);
        m_user.find<QSpinBox>("Maximum")->setValue(8);
        m_user.go();
        TRY_SHOWS(m_user, "of the action log");
        m_user.click("Cancel");
        TRY_SHOWS(m_user, "Adaptive, between 2 and 8");
    }

    void exportsTheReportAChartAndASnapshot() {
        m_user.seek(u"chart png"_s);
        m_user.answerDialog(m_home.path("chart.png"));
        QVERIFY(QImage(qs(m_home.path("chart.png"))).width() > 800);

        const std::string report = exported(u"export report"_s, "report.html");
        for (const char* part : {"Workers of dask/climate</b><br><svg", "Retire 2 workers", "2–8", ">GPU<"}) {
            QVERIFY2(contains(report, part), part);
        }
        const std::string snapshot = exported(u"save snapshot"_s, "snapshot.json");
        QVERIFY(contains(snapshot, "jupyter-geo-01") && contains(snapshot, R"("schedulers":{"dask/climate")"));
        QVERIFY(!contains(report + snapshot, contentsOf(m_lab.path("admin.token"))));
    }

private:
    std::string exported(const QString& command, const std::string& name) {
        m_user.seek(command);
        m_user.type("File", qs(m_home.path(name)));
        m_user.click("Go");
        return QTest::qWaitFor([this] { return !m_user.find<QLineEdit>("File"); }, 30'000)
                   ? contentsOf(m_home.path(name))
                   : "";
    }

    Lab& m_lab;
    Scratch m_home;
    WindowDriver m_user;
};

int runMorningTest(const QStringList& arguments) {
    return runOnLab<MorningTest>(arguments);
}

} // namespace headroom::test

#include "morning_test.moc"
