#pragma once

#include "core/endpoint.h"
#include "core/result.h"

#include <curl/curl.h>

namespace headroom {

/// Names the stage at which a request failed, and what to do about it. `proxyStatus` is a proxy's answer to CONNECT.
Error transportError(CURLcode code, std::string_view detail, long proxyStatus, const Endpoint& endpoint);

} // namespace headroom
