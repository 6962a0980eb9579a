#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

#include <stop_token>

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace headroom {

/// Writes one file about the open cluster, away from the window's thread. Cancel leaves no file.
class ExportDialog : public QDialog {
public:
    ~ExportDialog() override;
    void reject() override;

protected:
    /// It runs on another thread, and gives the file's bytes.
    using Job = std::function<Result<std::string>(const std::stop_token&)>;

    ExportDialog(Workspace& workspace, std::string_view title, std::string_view kind, QWidget* parent);

    virtual Job job(bool hidesUsers) const = 0;
    /// Its rows go above the file's.
    QFormLayout& form() const { return *m_form; }
    void setExtension(std::string_view extension);
    virtual void takeExtension(const std::string& /*typed*/) {}
    Workspace& workspace() const { return m_workspace; }

private:
    void start();
    void finish(const Result<void>& outcome, const std::string& path);
    void setBusy(bool isBusy);

    Workspace& m_workspace;
    Target m_target;
    QWidget* m_fields;
    QFormLayout* m_form;
    QCheckBox* m_hidesUsers;
    QLineEdit* m_path;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_go;
    QString m_agreedPath; ///< A file that the user has agreed to replace.
    std::stop_source m_stop;
};

} // namespace headroom
