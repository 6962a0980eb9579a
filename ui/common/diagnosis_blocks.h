#pragma once

#include "ui/common/blocks.h"

namespace headroom {

/// "Never fits", "Blocked".
std::string outlookTitle(Outlook outlook);
/// The summary, the request against the node, and the fix.
void addAnswer(Blocks& blocks, const Diagnosis& diagnosis);
/// The group-by-check matrix, and the funnel of the group that the pod was meant for.
void addEvidence(Blocks& blocks, const Diagnosis& diagnosis);
void addFunnel(Blocks& blocks, const GroupVerdict& verdict);
void addRoomBars(Blocks& blocks, const GroupVerdict& verdict);
block::Heading headingOf(const PendingPods& pending);

} // namespace headroom
