#pragma once

#include "formats/json.h"
#include "starts/start.h"

namespace headroom::storage {

Json write(const PastDiagnosis& past);
void read(const Json& json, PastDiagnosis& past);

} // namespace headroom::storage
