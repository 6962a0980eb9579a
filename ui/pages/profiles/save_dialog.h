#pragma once

#include "profiles/config_draft.h"
#include "profiles/releases.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace headroom {

class DetailPane;

/// Shows the diff, saves, and then shows the command that deploys the change. It is accepted once it has saved.
class SaveDialog : public QDialog {
public:
    SaveDialog(const ConfigDraft& draft, QWidget* parent, std::function<Result<DeployCommand>()> save,
               const std::function<void(const std::vector<StaleText>&)>& mend);

    void reject() override { m_isSaved ? accept() : QDialog::reject(); }

private:
    void showOutcome(const Result<DeployCommand>& outcome);
    void saveCopy();

    std::vector<ConfigText> m_texts;
    QLabel* m_title;
    DetailPane* m_outcome;
    QPushButton* m_cancel;
    QPushButton* m_save;
    bool m_isSaved = false;
};

} // namespace headroom
