#include "ui/dialogs/actions/action_dialog.h"

#include "core/overloaded.h"
#include "session/background.h"
#include "ui/dialogs/actions/plan_details.h"
#include "ui/dialogs/actions/waiver_list.h"
#include "ui/widgets/detail_pane.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"

#include <QPushButton>
#include <QScreen>
#include <QSpinBox>

#include <fmt/format.h>

namespace headroom {

ActionDialog::ActionDialog(Workspace& workspace, RequestForm* form, QWidget* parent)
    : QDialog(parent),
      m_workspace(workspace),
      m_form(form),
      m_pane(new DetailPane),
      m_waivers(new WaiverList),
      m_status(makeLabel("", TextStyle::Muted)),
      m_minutes(new QSpinBox),
      m_cancel(new QPushButton(qs("Cancel"))),
      m_go(new QPushButton(qs(form->verb()))),
      m_target(*workspace.target()) {
    setWindowTitle(qs(form->title()));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(680, 0);

    auto* header = new QVBoxLayout;
    header->setSpacing(2);
    header->addWidget(makeParagraph(form->title(), TextStyle::Title));
    header->addWidget(makeParagraph("In context " + workspace.target()->label, TextStyle::Muted));
    auto* column = dialogLayout<QVBoxLayout>(this);
    column->addLayout(header);
    column->addWidget(form);
    column->addWidget(m_pane, 1);
    column->addWidget(m_waivers);
    column->addLayout(makeFooter());

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(300);
    connect(&m_typingPause, &QTimer::timeout, this, &ActionDialog::propose);
    connect(&m_clock, &QTimer::timeout, this, &ActionDialog::showTimeLeft);
    connect(form, &RequestForm::changed, this, &ActionDialog::outdate);
    connect(m_cancel, &QPushButton::clicked, this, &ActionDialog::reject);
    // Some people only ever copy the command, and run it elsewhere.
    connect(m_pane, &DetailPane::snippetCopied, this, [this](const std::string& text) {
        const CommandStep* step = m_proposal.plan ? m_proposal.plan->command() : nullptr;
        if (m_phase == Phase::Planning && step && step->text() == text) {
            rememberCloudNames();
        }
    });
    connect(m_go, &QPushButton::clicked, this, &ActionDialog::start);
    connect(m_waivers, &WaiverList::changed, this, &ActionDialog::outdate);
    connect(&workspace, &Workspace::opened, this, &ActionDialog::followWorkspace);
    connect(&workspace, &Workspace::marksChanged, this, &ActionDialog::outdate);
    connect(&workspace, &Workspace::statusChanged, this, [this, wasCurrent = context().isCurrent]() mutable {
        if (std::exchange(wasCurrent, context().isCurrent) != context().isCurrent) {
            outdate();
        }
    });
    form->setFocus();
    outdate();
    propose();
}

ActionDialog::~ActionDialog() {
    m_task.request_stop();
}

QLayout* ActionDialog::makeFooter() {
    m_minutes->setAccessibleName(qs("Deadline"));
    m_minutes->setRange(1, 24 * 60);
    m_minutes->setValue(static_cast<int>(defaultDeadline.count()));
    m_minutes->setPrefix(qs("Wait at most "));
    m_minutes->setSuffix(qs(" min"));
    m_minutes->setToolTip(
        plainTip("If it is not done by then, it stops at a safe point. What it has done stays done."));
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_cancel->setObjectName(qs("Cancel"));
    m_go->setObjectName(qs("Go"));
    m_go->setProperty(primaryProperty, true);
    auto* footer = new QHBoxLayout;
    footer->setSpacing(8);
    footer->addWidget(m_minutes);
    footer->addWidget(m_status, 1);
    // Enter in a field must not change a production cluster.
    for (QPushButton* button : {m_cancel, m_go}) {
        button->setAutoDefault(false);
        footer->addWidget(button);
    }
    return footer;
}

// It only grows, so that its buttons do not jump up and down with each key that is typed.
void ActionDialog::showInPane(const std::string& subject, Document document) {
    constexpr int tallest = 700;
    m_pane->present(subject, std::move(document));
    layout()->activate();
    const int wanted = height() - m_pane->height() + m_pane->neededHeight();
    const int growth = std::max(std::min(wanted, tallest) - height(), 0);
    if (isVisible() && growth > 0) {
        move(x(), std::max(y() - growth / 2, screen()->availableGeometry().top()));
    }
    resize(width(), height() + growth);
}

void ActionDialog::rememberCloudNames() {
    if (!m_proposal.cloudNames.empty() && m_target.context && m_workspace.reaches(m_target)) {
        m_workspace.changeContextSettings([&, server = m_target.context->cluster.server](ContextSettings& own) {
            own.cloudNames = m_proposal.cloudNames;
            own.cloudServer = server;
        });
    }
}

ActionContext ActionDialog::context() const {
    ActionContext now = m_workspace.context();
    now.deadline = std::chrono::minutes(m_minutes->value());
    return now;
}

// A running action has a connection of its own, and a receipt stays to be read.
void ActionDialog::followWorkspace() {
    if (m_workspace.reaches(m_target)) {
        outdate();
    } else if (m_phase == Phase::Planning) {
        QDialog::reject();
    }
}

void ActionDialog::outdate() {
    if (m_phase == Phase::Planning) {
        m_task.request_stop();
        m_go->setEnabled(false);
        m_status->setText(qs("Checking…"));
        m_typingPause.start();
    }
}

void ActionDialog::propose() {
    m_typingPause.stop();
    auto request = m_form->request();
    if (!request || !m_workspace.analysis()) {
        takeProposal({.obstacle = request ? std::nullopt : std::optional(request.error())});
        request ? outdate() : void();
        return;
    }
    m_go->setProperty(dangerProperty, holdsAny<DrainRequest, RetireRequest>(*request));
    if (Consent* consent = consentOf(*request)) {
        *consent = {.allowsSpill = m_form->allowsSpill(), .waivers = m_waivers->ticked()};
    }
    m_task = m_workspace.session()->run(
        [this, self = QPointer<QObject>(this), request = *request, now = context(), analysis = m_workspace.analysis(),
         context = m_workspace.target()->context](const Credentials& credentials, const std::stop_token& stop) {
            ClusterClient cluster(credentials, stop);
            const auto plan = makePlan({cluster, *analysis, context}, request);
            const auto checked = plan.and_then(
                [&](const Plan& each) { return each.steps.empty() ? Result<void>() : checkPlan(each, cluster, now); });
            const auto* bounds = std::get_if<BoundsRequest>(&request);
            const Proposal proposal{plan ? std::optional(*plan) : std::nullopt,
                                    checked ? std::nullopt : std::optional(checked.error()),
                                    bounds ? bounds->cloud : Labels()};
            postToMain(self, [=, this] {
                if (!stop.stop_requested()) {
                    takeProposal(proposal);
                }
            });
        });
}

void ActionDialog::takeProposal(Proposal proposal) {
    m_proposal = std::move(proposal);
    const auto& plan = m_proposal.plan;
    const auto& obstacle = m_proposal.obstacle;
    if (obstacle && obstacle->stage == Stage::Outgrown) {
        outdate();
        return;
    }
    Document document;
    if (!m_growth.empty()) {
        document.emplace_back(doc::Items{{{Severity::Warning, m_growth, "This is the new plan."}}});
    }
    m_waivers->present(plan ? plan->waivers : std::vector<Waiver>());
    if (obstacle) {
        addObstacle(document, *obstacle);
    }
    if (plan) {
        addPlan(document, *plan);
    }
    showInPane("plan", std::move(document));
    const bool isReady = plan && !obstacle && !plan->steps.empty();
    m_go->setEnabled(isReady);
    m_status->setText(qs(isReady && !plan->rights.empty() ? "Rights and dry run passed" : ""));
}

void ActionDialog::start() {
    m_phase = Phase::Running;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_form, m_waivers, m_minutes, m_go}) {
        widget->hide();
    }
    showInPane("progress", {doc::Paragraph{"Checking once more…", TextStyle::Muted}});
    m_deadline.setRemainingTime(context().deadline);
    m_clock.start(Seconds(1));
    showTimeLeft();
    const QPointer<QObject> self(this);
    m_runner = std::make_unique<ActionRunner>(
        m_workspace.liveOptions().value(), m_proposal.plan.value(), context(),
        ActionRunner::Listener{
            [=, this](const Progress& progress) { postToMain(self, [=, this] { takeProgress(progress); }); },
            [=, this](const Receipt& receipt) { postToMain(self, [=, this] { finish(receipt); }); }});
}

void ActionDialog::takeProgress(const Progress& progress) {
    const auto known = std::ranges::find(m_progress, progress.item, &Progress::item);
    (known == m_progress.end() ? m_progress.emplace_back() : *known) = progress;
    Document document;
    addProgress(document, m_progress);
    showInPane("progress", std::move(document));
}

void ActionDialog::showTimeLeft() {
    const auto left = std::chrono::ceil<Seconds>(m_deadline.remainingTimeAsDuration()).count();
    m_status->setText(qs(!m_cancel->isEnabled() ? "Stopping safely…"
                                                : fmt::format("Stops safely in {}:{:02}", left / 60, left % 60)));
}

void ActionDialog::finish(const Receipt& receipt) {
    m_clock.stop();
    m_runner.reset();
    if (receipt.isOutgrown && m_cancel->isEnabled()) {
        m_phase = Phase::Planning;
        m_growth = receipt.message;
        m_progress.clear();
        for (QWidget* widget : std::initializer_list<QWidget*>{m_form, m_minutes, m_go}) {
            widget->show();
        }
        followWorkspace();
        return;
    }
    m_phase = Phase::Over;
    if (receipt.outcome != Outcome::Refused && receipt.outcome != Outcome::Failed) {
        rememberCloudNames();
    }
    m_status->clear();
    m_cancel->setText(qs("Close"));
    m_cancel->setEnabled(true);
    m_cancel->setFocus();
    showInPane("receipt", receiptDetails(*m_proposal.plan, receipt));
}

void ActionDialog::reject() {
    m_task.request_stop();
    if (m_phase != Phase::Running) {
        QDialog::reject();
        return;
    }
    m_runner->cancel();
    m_cancel->setEnabled(false);
    showTimeLeft();
}

} // namespace headroom
