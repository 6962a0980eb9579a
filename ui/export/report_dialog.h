#pragma once

#include "present/capacity/report.h"
#include "ui/export/export_dialog.h"

class QComboBox;

namespace headroom {

class ProfileEditor;

class ReportDialog : public ExportDialog {
    Q_OBJECT

public:
    ReportDialog(Workspace& workspace, const ProfileEditor& profiles, QWidget* parent);

private:
    Job job(bool hidesUsers) const override;
    void takeExtension(const std::string& typed) override;

    const ProfileEditor& m_profiles;
    QComboBox* m_format;
    QComboBox* m_range;
    std::map<ReportSection, QCheckBox*> m_sections;
};

} // namespace headroom
