#include "ui/dialogs/export/report_dialog.h"

#include "present/anonymise/anonymous_order.h"
#include "ui/dialogs/export/capture.h"
#include "ui/widgets/safe_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGridLayout>

#include <fmt/format.h>

namespace headroom {

ReportDialog::ReportDialog(Workspace& workspace, std::function<ProfilesToReport()> profiles, QWidget* parent)
    : ExportDialog(workspace, "Export a capacity report", "report", parent),
      m_profiles(std::move(profiles)),
      m_format(new QComboBox),
      m_range(new PeriodBox) {
    m_format->setObjectName(qs("Format"));
    m_format->addItems({qs("HTML"), qs("PDF"), qs("Markdown"), qs("CSV"), qs("JSON")});
    m_range->setNow(workspace.view()->now);
    m_range->choose(std::chrono::days(1));
    const bool hasPast = workspace.session()->hasHistory();
    m_range->setEnabled(hasPast);

    auto* boxes = new QGridLayout;
    for (const ReportSection section : allReportSections()) {
        const bool isPast = section == ReportSection::History || section == ReportSection::Actions;
        const bool isOffered = section == ReportSection::Profiles ? m_profiles().check != nullptr : hasPast || !isPast;
        auto* box = m_sections[section] = new QCheckBox(qs(sectionTitle(section)));
        box->setObjectName(box->text());
        box->setEnabled(isOffered);
        box->setChecked(isOffered);
        box->setToolTip(isOffered
                            ? QString()
                            : plainTip(isPast ? "A dump has no past." : "Open a file on the Profiles page first."));
        boxes->addWidget(box, boxes->count() / 3, boxes->count() % 3);
    }
    form().insertRow(0, qs("Format"), m_format);
    form().insertRow(1, qs("Sections"), boxes);
    form().insertRow(2, qs("Period"), m_range);
    QWidget* previous = m_format;
    for (const auto& [section, box] : m_sections) {
        setTabOrder(std::exchange(previous, box), box);
    }
    setTabOrder(previous, m_range);
    setTabOrder(m_range, findChild<QCheckBox*>(qs("Replace user names")));
    m_format->setFocus();

    connect(m_format, &QComboBox::currentIndexChanged, this,
            [this](int position) { setExtension(reportFormats.names.at(position)); });
    setExtension(reportFormats.names[0]);
}

void ReportDialog::takeExtension(const std::string& typed) {
    if (const auto format = reportFormats.parse(typed)) {
        const QSignalBlocker keepName(m_format);
        m_format->setCurrentIndex(static_cast<int>(*format));
    }
}

ExportDialog::Job ReportDialog::job(bool hidesUsers) const {
    ReportOrder order{.view = workspace().view(),
                      .database = workspace().session()->database(),
                      .ns = workspace().ns(),
                      .format = static_cast<ReportFormat>(m_format->currentIndex()),
                      .period = m_range->period(workspace().view()->now),
                      .prices = {workspace().settings().prices}};
    std::erase_if(order.sections, [this](ReportSection each) { return !m_sections.at(each)->isChecked(); });
    if (const ConnectionStatus& status = workspace().status();
        !workspace().target()->isDump() && !status.isCurrent && status.confirmed) {
        order.cautions.push_back(fmt::format(
            "The connection is lost. This is the cluster as it was {} ago.",
            formatDuration(std::chrono::floor<Seconds>(std::chrono::system_clock::now() - *status.confirmed))));
    }
    const auto profiles = order.sections.contains(ReportSection::Profiles) ? m_profiles() : ProfilesToReport();
    if (profiles.check && profiles.isModified) {
        order.cautions.emplace_back("The profiles are checked with changes that have not been saved.");
    }
    return [order, check = profiles.check, capture = hidesUsers ? captureJob(workspace()) : nullptr](
               const std::stop_token& stop) -> Result<std::string> {
        ReportOrder whole = order;
        whole.profiles = check ? check() : nullptr;
        if (!capture) {
            return makeReport(whole);
        }
        return capture(stop)
            .and_then([&](const Capture& each) { return anonymised(whole, each.cluster, each.text); })
            .map(makeReport);
    };
}

} // namespace headroom
