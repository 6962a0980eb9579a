#include "ui/pages/what_if/pod_editor.h"

#include "formats/text_file.h"
#include "ui/widgets/field_parsing.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QDragEnterEvent>
#include <QFormLayout>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::int64_t largestManifest = 2 * mebibyte;

/// It asks before it takes a paste.
class LimitedTextEdit : public QPlainTextEdit {
public:
    explicit LimitedTextEdit(std::function<bool(const QString&)> accepts) : m_accepts(std::move(accepts)) {}

private:
    void insertFromMimeData(const QMimeData* source) override {
        if (m_accepts(source->text())) {
            QPlainTextEdit::insertFromMimeData(source);
        }
    }

    std::function<bool(const QString&)> m_accepts;
};

} // namespace

PodEditor::PodEditor()
    : m_origin(makeParagraph("", TextStyle::Muted)),
      m_requests(new QLineEdit),
      m_selector(new QLineEdit),
      m_tolerations(new QLineEdit),
      m_manifest(new LimitedTextEdit([this](const QString& text) { return fitsLimit(text); })) {
    setDocumentMode(true);
    setAcceptDrops(true);
    tabBar()->setDrawBase(false);

    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(2, 12, 2, 2);
    form->setHorizontalSpacing(14);
    form->setVerticalSpacing(9);
    form->addRow(m_origin);
    for (const auto& [label, field, example] :
         {std::tuple("Requests", m_requests, "cpu=2, memory=8Gi, nvidia.com/gpu=1"),
          {"Node selector", m_selector, "dedicated=gpu"},
          {"Tolerations", m_tolerations, "sku=gpu:NoSchedule, or * for all"}}) {
        field->setObjectName(qs(label));
        field->setPlaceholderText(qs(example));
        field->setAcceptDrops(false);
        form->addRow(qs(label), field);
        connect(field, &QLineEdit::textChanged, this, &PodEditor::edited);
    }
    m_manifest->setObjectName(qs("Manifest"));
    m_manifest->setAccessibleName(qs("Manifest"));
    m_manifest->setFont(fontFor(TextStyle::Code));
    m_manifest->setPlaceholderText(qs("Paste or drop a Pod, Deployment, StatefulSet, Job, CronJob or DaskCluster."));
    m_manifest->setAcceptDrops(false);
    slimScrollBars(*m_manifest);
    addTab(page, qs("Form"));
    addTab(m_manifest, qs("YAML"));
    connect(m_manifest, &QPlainTextEdit::textChanged, this, &PodEditor::edited);
    connect(this, &QTabWidget::currentChanged, this, &PodEditor::edited);
    m_requests->setText(qs("cpu=2, memory=8Gi"));
    reset();
}

void PodEditor::reset() {
    if (std::exchange(m_base, std::nullopt)) {
        fill({});
    }
    m_origin->setText(qs("Describe a pod. Nothing is sent to the cluster."));
}

void PodEditor::startFrom(const Pod& pod) {
    m_base = pod;
    m_origin->setText(
        qs(fmt::format("A copy of {}, with its volumes and affinity. Nothing is sent to the cluster.", pod.path())));
    fill(pod.requirements);
    setCurrentIndex(0);
    Q_EMIT edited();
}

void PodEditor::fill(const PodRequirements& requirements) {
    Strings requests;
    std::ranges::transform(requirements.requests, std::back_inserter(requests), [](const auto& each) {
        return each.first + "=" + resource::exact(each.first, each.second);
    });
    for (const auto& [field, text] : {std::pair(m_requests, join(requests, ", ")),
                                      {m_selector, join(describeLabels(requirements.nodeSelector), ", ")},
                                      {m_tolerations, spellAll(requirements.tolerations)}}) {
        field->setText(qs(text));
        field->setCursorPosition(0);
    }
}

void PodEditor::loadFile(const std::string& path) {
    const auto text = readTextFile(path, largestManifest);
    if (!text) {
        Q_EMIT loadFailed(text.error());
        return;
    }
    // Through the cursor, so that undo brings back what was there.
    m_manifest->selectAll();
    m_manifest->insertPlainText(qs(*text));
    setCurrentWidget(m_manifest);
}

Draft PodEditor::draft(const std::string& ns) const {
    if (currentWidget() == m_manifest) {
        return {m_manifest->toPlainText().toStdString()};
    }
    Pod pod = m_base.value_or(Pod{{"new-pod", ns}});
    pod.holder = holderOf(pod);
    pod.nodeName.clear();
    pod.deleting = false;
    return {std::nullopt,
            parseResources(m_requests->text())
                .and_then([&](const Resources& requests) {
                    pod.containers = {{"main", "", ContainerRole::Main, requests}};
                    pod.overhead = pod.podRequests = pod.podLimits = {};
                    pod.requirements.requests = effectiveRequests(pod);
                    return parseLabels(m_selector->text());
                })
                .and_then([&](const Labels& selector) {
                    pod.requirements.nodeSelector = selector;
                    return parseTolerations(m_tolerations->text());
                })
                .map([&](const Tolerations& tolerations) {
                    pod.requirements.tolerations = tolerations;
                    return pod;
                }),
            m_base.has_value()};
}

bool PodEditor::fitsLimit(const QString& text) {
    if (text.size() > largestManifest) {
        Q_EMIT loadFailed({Stage::File,
                           fmt::format("That text is larger than the limit of {} MiB.", largestManifest / mebibyte),
                           "Give only the pod or workload."});
    }
    return text.size() <= largestManifest;
}

void PodEditor::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasText());
}

void PodEditor::dropEvent(QDropEvent* event) {
    if (const QUrl url = event->mimeData()->urls().value(0); url.isLocalFile()) {
        loadFile(url.toLocalFile().toStdString());
    } else {
        setCurrentWidget(m_manifest);
        if (fitsLimit(event->mimeData()->text())) {
            m_manifest->selectAll();
            m_manifest->insertPlainText(event->mimeData()->text());
        }
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace headroom
