#pragma once

#include "diagnosis/inquiry.h"

namespace headroom {

/// Diagnoses pods against one survey, and replays their fixes. It is for one thread.
class Diagnoser {
public:
    explicit Diagnoser(const Survey& survey) : m_survey(survey) {}

    Diagnosis diagnose(const Pod& pod, Circumstances circumstances);

private:
    Diagnosis replay(NodeVerdicts& earlier, const Patch& patch, const Circumstances& circumstances,
                     const std::string& group);

    const Survey& m_survey;
    std::map<std::string, Survey> m_patched;
};

} // namespace headroom
