#pragma once

#include "core/text.h"

#include <map>

namespace headroom {

/// Environment variables, passed as a value so that no thread changes the process's own.
using Environment = std::map<std::string, std::string, std::less<>>;

/// All that is needed to send a request to one API server. It holds credentials: never print it.
struct Endpoint {
    std::string server;
    std::string proxy; ///< Empty for a direct connection.
    std::string tlsServerName;
    bool insecure = false;
    bool compress = true;
    std::string authorityPem;
    std::string certificatePem;
    std::string keyPem;
    Strings headers;
};

} // namespace headroom
