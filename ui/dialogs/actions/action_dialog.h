#pragma once

#include "actions/action_runner.h"
#include "present/document/document.h"
#include "ui/dialogs/actions/request_form.h"
#include "ui/workspace/workspace.h"

#include <QDeadlineTimer>
#include <QDialog>

class QLabel;
class QPushButton;

namespace headroom {

class DetailPane;
class WaiverList;

/// Takes one action from its form to its plan, its progress and its receipt.
class ActionDialog : public QDialog {
    Q_OBJECT
public:
    /// It takes the form, and deletes itself when it closes.
    ActionDialog(Workspace& workspace, RequestForm* form, QWidget* parent);
    ~ActionDialog() override;

    /// While the action runs, this cancels it, and the dialog stays for the receipt.
    void reject() override;

private:
    enum class Phase { Planning, Running, Over };
    struct Proposal {
        std::optional<Plan> plan;
        std::optional<Error> obstacle;
        Labels cloudNames; ///< Those that the plan was made with.
    };

    QLayout* makeFooter();
    void showInPane(const std::string& subject, Document document);
    void rememberCloudNames();
    ActionContext context() const;
    void followWorkspace();
    void outdate();
    void propose();
    void takeProposal(Proposal proposal);
    void start();
    void takeProgress(const Progress& progress);
    void finish(const Receipt& receipt);
    void showTimeLeft();

    Workspace& m_workspace;
    RequestForm* m_form;
    DetailPane* m_pane;
    WaiverList* m_waivers;
    QLabel* m_status;
    QSpinBox* m_minutes;
    QPushButton* m_cancel;
    QPushButton* m_go;

    Phase m_phase = Phase::Planning;
    Target m_target;
    Proposal m_proposal;
    std::string m_growth; ///< Why the last plan that was confirmed is shown again.
    std::vector<Progress> m_progress;
    std::stop_source m_task;
    QDeadlineTimer m_deadline;
    QTimer m_typingPause;
    QTimer m_clock;
    std::unique_ptr<ActionRunner> m_runner;
};

} // namespace headroom
