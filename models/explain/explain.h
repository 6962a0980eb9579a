#pragma once

#include "diagnosis/diagnosis.h"

namespace headroom {

struct FixText {
    std::string where; ///< The thing to change, as a noun: "the hub's profile", "DaemonSet kube-system/nvidia".
    std::string text;
    std::string snippet;
    std::string outcome; ///< What its replay showed. Empty where it has none.

    std::string sentences() const { return outcome.empty() ? text : text + " " + outcome; }
};

/// A diagnosis in words.
struct Explanation {
    std::string summary;
    FixText fix;
    Strings gaps;
};

Explanation explain(const Diagnosis& diagnosis);
/// For one of the pods that share it. It names that pod's hub user or Dask cluster, and its own claims.
Explanation explain(const Diagnosis& diagnosis, const Pod& pod);

std::string describe(const Gap& gap);
std::string describe(const FunnelStep& step);
/// The node that a verdict's figures are of: "a new m5.large node".
std::string describeSample(const GroupVerdict& verdict);
/// "8Gi of memory", "2 cpu", "1 nvidia.com/gpu": rounded only where the exact amount is untidy.
std::string describeAmount(std::string_view name, Quantity amount,
                           resource::Rounding rounding = resource::Rounding::Nearest);
/// A limit that an amount misses, with the gap where rounding would hide it: "4Gi (1 byte less)".
std::string describeLimit(std::string_view name, Quantity limit, Quantity amount);

} // namespace headroom
