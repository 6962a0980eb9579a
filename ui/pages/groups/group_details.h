#pragma once

#include "present/document/parts.h"

namespace headroom {

Document groupDetails(const GroupSummary& summary, const Analysis& analysis);
/// It tries the node's pods on every other node, so it is not for the main thread.
Document stillUpParts(const NodeSummary& summary, const GroupInfo& group, const Analysis& analysis);
/// Only the pods of `ns` are listed, where one is given.
Document nodeDetails(const NodeSummary& summary, const Document& stillUp, const Analysis& analysis,
                     const std::string& ns);

} // namespace headroom
