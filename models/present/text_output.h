#pragma once

#include "present/json_output.h"
#include "present/terminal_text.h"

namespace headroom {

std::string contextsText(const Kubeconfig& config, const std::string& current);
std::string groupsText(const Analysis& analysis);
std::string gpusText(const Analysis& analysis);
std::string pendingText(const Analysis& analysis, const std::string& ns);
std::string fitText(const std::vector<Trial>& trials);
std::string snapshotText(const Analysis& analysis, const std::string& file);

} // namespace headroom
