#include "ui/pages/what_if/what_if_page.h"

#include "diagnosis/what_if.h"
#include "present/document/diagnosis_parts.h"
#include "present/wording.h"
#include "ui/pages/what_if/class_pane.h"
#include "ui/pages/what_if/pod_editor.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/safe_text.h"

#include <QComboBox>
#include <QSplitter>

#include <QStackedWidget>
#include <QTabBar>
#include <fmt/format.h>

namespace headroom {
namespace {

using Trials = Result<std::vector<Trial>>;

constexpr Milliseconds typingPause{150};

Result<std::vector<Manifest>> manifestsOf(const Draft& draft, const std::string& ns) {
    return draft.manifest ? readManifests(*draft.manifest, "YAML", ns)
                          : draft.pod.map([](const Pod& pod) { return std::vector<Manifest>{{"Pod", pod}}; });
}

Trials judgeDraft(const Draft& draft, const Analysis& analysis, const std::string& ns) {
    if (draft.manifest && trimmed(*draft.manifest).empty()) {
        return {};
    }
    return manifestsOf(draft, ns).map([&](const std::vector<Manifest>& all) {
        std::vector<Trial> trials;
        for (const Manifest& manifest : all) {
            const Pod pod = draft.isAdmitted ? tolerateResources(manifest.pod, analysis.snapshot())
                                             : admit(manifest.pod, analysis.snapshot());
            trials.push_back({{manifest.kind, pod, manifest.replicas},
                              whatIf(analysis.model, pod, manifest.replicas, !draft.isAdmitted)});
        }
        return trials;
    });
}

doc::Row verdictRow(const GroupVerdict& verdict) {
    Strings obstacles;
    for (const Cause cause : verdict.causes) {
        if (cause != Cause::ScalingUp) {
            obstacles.emplace_back(cause == Cause::Selector ? "Not selected" : causeTitle(cause));
        }
    }
    const bool isSelected = verdict.checks.at(Check::Selector) != Fit::No;
    doc::Cell answer =
        stateCell(isSelected ? severityOf(verdict.fit) : Severity::Neutral, verdict.fit == Fit::No ? "No" : "Unknown");
    if (verdict.fit == Fit::Yes) {
        answer = verdict.causes.empty() ? stateCell(Severity::Good, "Now")
                                        : stateCell(obstacles.empty() ? Severity::Progress : Severity::Warning,
                                                    obstacles.empty() ? "On a new node" : "Not yet");
    }
    return {verdict.name,
            {{verdict.name},
             answer,
             verdict.perNode ? countCell(verdict.perNode) : doc::Cell{notApplicable},
             {obstacles.empty() ? notApplicable : listed(obstacles)}}};
}

doc::Heading headingOf(const Trial& trial) {
    const Diagnosis& diagnosis = trial.diagnosis;
    const std::string subject = fmt::format("{} {}", trial.manifest.kind, trial.manifest.pod.path());
    if (const auto& count = diagnosis.replicas;
        count && count->seated() < count->wanted && count->certainty == Fit::Yes) {
        return {fmt::format("{} of {} pods fit", count->seated(), count->wanted), subject,
                severityOf(diagnosis.outlook), std::string(causeTitle(diagnosis.cause()))};
    }
    if (diagnosis.outlook == Outlook::Waiting) {
        return {"Lands on " + diagnosis.meantFor, subject, Severity::Good,
                diagnosis.cause() == Cause::ScalingUp ? "New node" : "Fits"};
    }
    return {std::string(causeTitle(diagnosis.cause())), subject, severityOf(diagnosis.outlook),
            outlookTitle(diagnosis.outlook)};
}

} // namespace

WhatIfPage::WhatIfPage(Workspace& workspace, std::function<std::shared_ptr<const HubConfig>()> files)
    : PageView(workspace, "What-if"),
      m_files(std::move(files)),
      m_mode(new QTabBar),
      m_class(new ClassPane(workspace)),
      m_editor(new PodEditor),
      m_choice(new QComboBox),
      m_table(new Table("Landing", {{"Group", 24}, {"Fits", 22}, {"To a node", 14, true}, {"Obstacles", 40}})) {
    auto* editor = new Panel(12);
    editor->column().addWidget(m_editor);
    QSplitter* content = makeSplitter(Qt::Vertical);
    content->addWidget(editor);
    content->addWidget(framed(m_table));
    content->setSizes({3300, 6700});
    auto* forms = new QStackedWidget;
    forms->addWidget(m_class);
    forms->addWidget(content);
    constexpr int classShare = 40;
    constexpr int podShare = 63;
    setContent(forms, m_table, classShare);
    m_mode->setObjectName(qs("Mode"));
    m_mode->setAccessibleName(qs("What to try"));
    m_mode->setDrawBase(false);
    m_mode->addTab(qs("A class"));
    m_mode->addTab(qs("A pod"));
    addTool(m_mode);
    connect(m_mode, &QTabBar::currentChanged, this, [this, forms](int mode) {
        forms->setCurrentIndex(mode);
        shareWidth(showsClass() ? classShare : podShare);
        m_class->forget();
        m_choice->hide();
        refresh();
    });
    connect(m_class, &ClassPane::answered, this, &WhatIfPage::presentClass);
    connect(m_class, &ClassPane::commandChosen, this, &PageView::commandChosen);
    connect(&workspace, &Workspace::viewChanged, this, [this] { showsClass() ? refresh() : void(); });
    m_choice->setAccessibleName(qs("Pod"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_choice->hide();
    addTool(m_choice);

    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &WhatIfPage::judge);
    connect(m_editor, &PodEditor::edited, this, [this] {
        m_selectsMeantGroup = true;
        m_judging.cancel();
        m_pause.start(typingPause);
    });
    connect(m_editor, &PodEditor::loadFailed, this, [this](const Error& error) {
        m_trials = tl::make_unexpected(error);
        presentTrials();
    });
    connect(m_choice, &QComboBox::activated, this, &WhatIfPage::presentTrials);
}

void WhatIfPage::startFrom(const Pod& pod) {
    m_editor->startFrom(pod);
    m_mode->setCurrentIndex(1);
}

std::optional<Vacancy> WhatIfPage::present(const Analysis& analysis) {
    if (auto vacancy = vacancyFor(analysis.snapshot().source(Kind::Node))) {
        return vacancy;
    }
    setFilterShown(!showsClass());
    if (showsClass()) {
        m_class->update(m_files(), [draft = m_editor->draft("default")]() -> std::optional<Pod> {
            const auto manifests = manifestsOf(draft, "default");
            if (!manifests || manifests->empty()) {
                return std::nullopt;
            }
            return manifests->front().pod;
        });
        setSubtitle("Whether a class gets its seats, how long it waits, and what it costs");
        presentClass();
        return std::nullopt;
    }
    if (m_judgedOn.lock().get() != &analysis || m_judgedIn != workspace().ns()) {
        judge();
    }
    setSubtitle("Where a pod would land, and how many fit on a node");
    presentTrials();
    return std::nullopt;
}

bool WhatIfPage::showsClass() const {
    return m_mode->currentIndex() == 0;
}

void WhatIfPage::presentClass() {
    if (showsClass()) {
        detail().present("class", m_class->answer());
    }
}

void WhatIfPage::forget() {
    m_class->forget();
    m_judging.cancel();
    m_judgedOn.reset();
    m_trials = {};
    m_editor->reset();
}

void WhatIfPage::judge() {
    const auto analysis = workspace().analysis();
    if (!analysis) {
        return;
    }
    m_judgedOn = analysis;
    m_judgedIn = workspace().ns();
    const std::string ns = workspace().ns().empty() ? "default" : workspace().ns();
    m_judging.refresh([analysis, ns, draft = m_editor->draft(ns)] { return judgeDraft(draft, *analysis, ns); },
                      [this](Trials trials) {
                          m_trials = std::move(trials);
                          presentTrials();
                      });
}

void WhatIfPage::presentTrials() {
    if (showsClass()) {
        return;
    }
    QStringList names;
    for (const Trial& trial : m_trials.value_or(std::vector<Trial>())) {
        names << qs(trial.manifest.kind + " " + trial.manifest.pod.name);
    }
    setEntries(*m_choice, names);
    m_choice->setVisible(names.size() > 1);
    if (names.isEmpty()) {
        m_table->setRows({});
        detail().present("", m_trials
                                 ? Document{doc::Paragraph{"The answer appears here as you type.", TextStyle::Muted}}
                                 : Document{doc::Heading{"Cannot read that", "", Severity::Critical, "Error"},
                                            doc::Paragraph{m_trials.error().message, TextStyle::Lead},
                                            doc::Paragraph{m_trials.error().remedy}});
        return;
    }

    const Trial& trial = m_trials->at(m_choice->currentIndex());
    const Diagnosis& diagnosis = trial.diagnosis;
    std::vector<GroupVerdict> groups = diagnosis.groups;
    std::ranges::stable_sort(groups, {}, [&](const GroupVerdict& each) {
        return std::tuple(each.name != diagnosis.meantFor, each.checks.at(Check::Selector) == Fit::No,
                          -static_cast<int>(each.fit), each.causes.size());
    });
    std::vector<doc::Row> rows;
    std::ranges::transform(groups, std::back_inserter(rows), verdictRow);
    m_table->setRows(std::move(rows));
    if (!m_pause.isActive() && std::exchange(m_selectsMeantGroup, false)) {
        const QSignalBlocker quiet(m_table);
        m_table->selectId(diagnosis.meantFor);
    }

    Document document{headingOf(trial)};
    addAnswer(document, diagnosis);
    if (const auto other = std::ranges::find(groups, m_table->selectedId(), &GroupVerdict::name);
        other != groups.end() && other->name != diagnosis.meantFor) {
        addRoomBars(document, *other);
        addFunnel(document, *other);
    }
    addEvidence(document, diagnosis);
    detail().present("trial", std::move(document));
}

} // namespace headroom
