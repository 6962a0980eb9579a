#pragma once

#include "analysis/cluster_view.h"
#include "core/enum_names.h"
#include "ledger/spending.h"
#include "preflight/preflight.h"
#include "present/namespace_filter.h"

namespace headroom {

class Anonymiser;

enum class ReportFormat { Html, Pdf, Markdown, Csv, Data };
/// In the order of the report.
enum class ReportSection {
    Summary,
    Findings,
    Groups,
    Gpus,
    Pending,
    Starts,
    Workers,
    Cost,
    History,
    Profiles,
    Actions
};

/// Each is also its file's extension.
inline constexpr auto reportFormats = enumNames<ReportFormat>("html", "pdf", "md", "csv", "json");
inline constexpr auto reportSections = enumNames<ReportSection>(
    "summary", "findings", "groups", "gpus", "pending", "starts", "workers", "cost", "history", "profiles", "actions");

std::string_view sectionTitle(ReportSection section);
std::set<ReportSection> allReportSections();

/// What a report is made from, and what it is to hold.
struct ReportOrder {
    std::shared_ptr<const ClusterView> view;   ///< With its spending, if there is a section on cost.
    std::shared_ptr<const Preflight> profiles; ///< Null where no file is open.
    std::string database;                      ///< Empty for a dump.
    std::string ns;
    Strings cautions; ///< What the data itself cannot say, such as that it is stale.

    ReportFormat format = ReportFormat::Html;
    std::set<ReportSection> sections = allReportSections();
    std::optional<Period> period; ///< Absent for the last day.
    PriceSources prices;
    std::string label;                      ///< A key of pods' labels to break the cost down by, if any.
    std::shared_ptr<Anonymiser> anonymiser; ///< The one that `view` has been through, if any. See anonymised().
    std::shared_ptr<const RecentStarts> originalStarts; ///< Those of the view before that.
    std::optional<std::string> originalNs;

    Period chosenPeriod() const { return period.value_or(Period::last(std::chrono::days(1), view->now)); }
    bool lists(std::string_view own) const { return passesFilter(own, ns); }
    bool hasCosts() const {
        return sections.contains(ReportSection::Summary) || sections.contains(ReportSection::Cost);
    }
};

/// The bytes of the file. For a PDF there must be a QGuiApplication; any thread may call it.
std::string makeReport(const ReportOrder& order);

} // namespace headroom
