#pragma once

#include "actions/run.h"
#include "present/document/parts.h"

namespace headroom {

Severity severityOf(Outcome outcome);

/// Why it cannot be done. Any line of the remedy after the first is something to copy.
void addObstacle(Document& document, const Error& error);
void addPlan(Document& document, const Plan& plan);
void addProgress(Document& document, const std::vector<Progress>& items);
Document receiptDetails(const Plan& plan, const Receipt& receipt);

} // namespace headroom
