#pragma once

#include "present/capacity/report.h"
#include "ui/dialogs/export/export_dialog.h"
#include "ui/widgets/period_box.h"

namespace headroom {

/// The files that the Profiles page has open, as they are now.
struct ProfilesToReport {
    std::function<std::shared_ptr<const Preflight>()> check; ///< For any thread. Empty where none can be read.
    bool isModified = false;
};

class ReportDialog : public ExportDialog {
public:
    ReportDialog(Workspace& workspace, std::function<ProfilesToReport()> profiles, QWidget* parent);

private:
    Job job(bool hidesUsers) const override;
    void takeExtension(const std::string& typed) override;

    std::function<ProfilesToReport()> m_profiles;
    QComboBox* m_format;
    PeriodBox* m_range;
    std::map<ReportSection, QCheckBox*> m_sections;
};

} // namespace headroom
