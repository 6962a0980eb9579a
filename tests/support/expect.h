#pragma once

#include "diagnosis/diagnosis.h"
#include "explain/explain.h"
#include "support/cluster.h"

#include <gmock/gmock.h>

namespace headroom::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// `verdict` is the cause and outlook, as in "taint never". Each mention must be in the summary or the fix.
inline testing::AssertionResult says(const Diagnosis& diagnosis, std::string_view verdict,
                                     const Strings& mentions = {}) {
    const std::string actual =
        std::string(causeCode(diagnosis.cause())) + " " + std::string(outlookName(diagnosis.outlook));
    const Explanation said = explain(diagnosis);
    const std::string words = said.summary + " " + said.fix.sentences() + "\n" + said.fix.snippet;
    if (actual == verdict &&
        std::ranges::all_of(mentions, [&](const std::string& each) { return contains(words, each); })) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << actual << ": " << words;
}

template <class T>
std::string errorOf(const Result<T>& result) {
    return result ? "no error" : result.error().describe();
}

} // namespace headroom::test
