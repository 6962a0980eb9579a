#pragma once

#include "present/document/parts.h"

namespace headroom {

/// "Never fits", "Blocked".
std::string outlookTitle(Outlook outlook);
/// The summary, the request against the node, and the fix.
void addAnswer(Document& document, const Diagnosis& diagnosis);
/// The group-by-check matrix, and the funnel of the group that the pod was meant for.
void addEvidence(Document& document, const Diagnosis& diagnosis);
void addFunnel(Document& document, const GroupVerdict& verdict);
void addRoomBars(Document& document, const GroupVerdict& verdict);
doc::Heading headingOf(const PendingPods& pending);

} // namespace headroom
