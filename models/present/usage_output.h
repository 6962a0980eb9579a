#pragma once

#include "analysis/cost/cost_summary.h"
#include "formats/json.h"

namespace headroom {

/// `ns` filters the accounts of pods and what is idle. Groups and the total count every namespace.
Json costsJson(const Analysis& analysis, const CostSummary& costs, const std::string& ns);
std::string costsText(const CostSummary& costs, const std::string& ns);

/// "$1.20"; "≥ $1.20" where a part has no price, and "?" where none has.
std::string costText(const Cost& cost);
/// The same marks in a word: "lower bound", "upper bound", "rough" or "estimate". Empty where it is unknown.
std::string boundName(const Cost& cost);
/// "≥ ", "≤ ", "≈ " or nothing.
std::string boundMark(const Cost& cost);
/// For a sentence: "about $1.20", "at least $1.20" or "at most $1.20".
std::string costPhrase(const Cost& cost);
/// "3.2 GiB"; "≥ 3.2 GiB" where a part is not measured, and "?" where none is.
std::string usedText(const Account& account, std::string_view name);
std::string requestedText(const Account& account, std::string_view name);
/// "62%"; "?" where it is not measured, and a dash where there is no GPU.
std::string gpuLoadText(const Account& account);
/// "11 / 16 GiB".
std::string gpuMemoryText(const GpuUsage& use);
/// "3 nodes", "12 pods".
std::string membersText(const Account& account);

} // namespace headroom
