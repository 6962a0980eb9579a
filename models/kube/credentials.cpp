#include "kube/credentials.h"

#include "kube/api_client.h"

#include <future>

namespace headroom {

Credentials credentialsOf(Login& login) {
    return [&login](const std::optional<Endpoint>& refused, const std::stop_token& stop) -> Result<Endpoint> {
        const auto promise = std::make_shared<std::promise<Result<Endpoint>>>();
        auto answer = promise->get_future();
        QMetaObject::invokeMethod(
            &login,
            [&login, refused, promise] {
                if (refused) {
                    login.noteRefused(*refused, refusal({.status = 401}, ""));
                }
                login.authorize([promise](const Result<Endpoint>& endpoint) { promise->set_value(endpoint); });
            },
            Qt::QueuedConnection);
        while (answer.wait_for(std::chrono::milliseconds(15)) != std::future_status::ready) {
            if (stop.stop_requested()) {
                return cancelled();
            }
        }
        return answer.get();
    };
}

Credentials credentialsOfDump() {
    return [](const std::optional<Endpoint>&, const std::stop_token&) {
        return failure(Stage::Refused, "This is a dump, so nothing can be changed.", "Open the cluster itself.");
    };
}

} // namespace headroom
