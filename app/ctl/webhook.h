#pragma once

#include "analysis/alert.h"
#include "history/posted_store.h"
#include "net/http_client.h"

#include <QTimer>

namespace headroom {

/// The address is a credential, so no error repeats it.
Result<Endpoint> webhookEndpoint(const std::string& url);

/// Posts each of one cluster's findings once.
class Webhook {
public:
    using Say = std::function<void(const std::string&)>;

    Webhook(Endpoint endpoint, std::string context, const std::string& database, Say say);

    /// All that the cluster has now.
    void follow(std::vector<Alert> findings);
    /// What it had before may well be there still, so none of that counts as gone.
    void followOutage(const Error& error);

private:
    struct Entry {
        Alert finding;
        Time due;
        bool isPosted = false;
    };

    void postNext();
    void takeReply(const std::string& id, const Result<Reply>& reply);

    Endpoint m_endpoint;
    std::string m_context;
    PostedStore m_store;
    Say m_say;
    std::vector<Entry> m_entries; ///< Most urgent first.
    std::optional<Strings> m_present;
    std::string m_lastTrouble;
    HttpClient m_http;
    Call m_call;
    QTimer m_clock;
};

} // namespace headroom
