#pragma once

#include "preflight/preflight.h"

namespace headroom {

struct Judgement {
    Fit fit = Fit::Unknown;
    std::string meantFor;
    std::vector<Landing> groups;
    ProfileFindings findings;
};

/// Puts the pods of profiles to whatIf(), and turns its answers into findings with repairs.
class Judge {
public:
    explicit Judge(const Basis& basis) : m_basis(basis) {}

    Judgement judge(const ResolvedProfile& resolved, Role role, const Pod& pod);
    /// What could not be seen in the cluster, over all the pods so far.
    const Strings& gaps() const { return m_gaps; }

private:
    const Basis& m_basis;
    /// By the whole pod: its limits and classes count too, under a LimitRange or a quota.
    std::vector<std::pair<Pod, Diagnosis>> m_known;
    Strings m_gaps;
};

} // namespace headroom
