#pragma once

#include "formats/json.h"
#include "planning/words.h"
#include "present/document/document.h"

namespace headroom {

/// A class, and how it would go.
struct ClassReport {
    ClassPlan plan;
    Rehearsal rehearsal;
    std::vector<Alternative> alternatives;

    static ClassReport of(const ClusterModel& model, const RecentStarts& recent, ClassPlan plan);
};

Json classJson(const ClassReport& report);
std::string classText(const ClassReport& report);
/// The answer, its pictures, and what it leans on.
Document classParts(const ClassReport& report);
/// A row for the class as planned, and one for each other group.
doc::Table comparisonOf(const ClassReport& report);
/// A page of its own, for somebody who does not run the cluster.
std::string classPage(const ClassReport& report, const ClusterSnapshot& snapshot, const Strings& gaps);

} // namespace headroom
