#pragma once

#include "present/anonymise/pseudonyms.h"
#include "present/capacity/report.h"
#include "present/document/document.h"
#include "settings/settings_file.h"

namespace headroom {

struct Past;

/// The same order, on the cluster as it is analysed under pseudonyms. `text` is the snapshot of `cluster`.
Result<ReportOrder> anonymised(ReportOrder order, const ClusterSnapshot& cluster, std::string_view text);
DaskEvent anonymised(DaskEvent event, Pseudonyms& pseudonyms);

/// Only the cause is left of its diagnosis, as the evidence quotes names of all kinds.
std::shared_ptr<const Start> anonymised(Start start, Pseudonyms& pseudonyms);

/// Of its labels, it keeps only that one.
Payer anonymised(Payer payer, const std::string& label, Pseudonyms& pseudonyms);

/// All but its costs, whose payers are renamed as they are read.
void anonymise(Past& past, Pseudonyms& pseudonyms);
/// Profiles are judged from their files, so theirs is the one chapter that is anonymised afterwards.
void anonymise(Document& chapter, const Preflight& preflight, Pseudonyms& pseudonyms);

} // namespace headroom
