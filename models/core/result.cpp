#include "core/result.h"

#include <fmt/format.h>

namespace headroom {

std::string_view stageName(Stage stage) {
    switch (stage) {
    case Stage::Usage: return "Usage";
    case Stage::File: return "File";
    case Stage::Plugin: return "Login plugin";
    case Stage::Dns: return "DNS";
    case Stage::Proxy: return "Proxy";
    case Stage::Connection: return "Connection";
    case Stage::Tls: return "TLS";
    case Stage::Unauthorized: return "401 Unauthorized";
    case Stage::Forbidden: return "403 Forbidden";
    case Stage::NotFound: return "404 Not Found";
    case Stage::Server: return "API server";
    case Stage::Scheduler: return "Dask scheduler";
    case Stage::Refused:
    case Stage::Outgrown: return "Refused";
    case Stage::Unconfirmed: return "Unconfirmed";
    }
    return {};
}

std::string Error::describe() const {
    return fmt::format("{}: {}{}{}", stageName(stage), message, remedy.empty() ? "" : "\n", remedy);
}

tl::unexpected<Error> failure(Stage stage, std::string message, std::string remedy) {
    return tl::make_unexpected(Error{stage, std::move(message), std::move(remedy)});
}

tl::unexpected<Error> cancelled() {
    return failure(Stage::Connection, "Cancelled.", "");
}

} // namespace headroom
