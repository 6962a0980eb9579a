#pragma once

#include "diagnosis/diagnosis.h"

namespace headroom::test {

/// At least one diagnosis for each alternative of Evidence, and more where its words branch. `odd` is appended to the
/// names and messages that a cluster would supply.
std::vector<Diagnosis> sampleDiagnoses(const std::string& odd = "");

} // namespace headroom::test
