#pragma once

#include "analysis/cluster_view.h"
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

    /// With no `database`, it remembers only its own posts.
    Webhook(Endpoint endpoint, std::string context, const std::string& database, Say say);

    /// With an `ns`, the findings of other namespaces are left out.
    void follow(const ClusterView& view, const std::string& ns);
    /// What it had before may well be there still, so none of that counts as gone. It is posted after `patience`.
    void followOutage(const Error& error, Seconds patience = Seconds(60));

private:
    /// A finding, or one of those whom it holds up: somebody who is newly stuck is news, even for a known cause.
    struct Entry {
        std::string key;
        std::shared_ptr<const Alert> finding;
        Time due;
        bool isPosted = false;
    };

    void postNext();
    void post(const Alert& finding, Time now);
    void takeReply(const Strings& keys, const Result<Reply>& reply);

    Endpoint m_endpoint;
    std::string m_context;
    PostedStore m_store;
    Say m_say;
    std::vector<Entry> m_entries; ///< Most urgent first.
    std::optional<Strings> m_present;
    std::map<std::string, Time> m_quietUntil; ///< By finding, so that a class is not posted person by person.
    std::string m_lastTrouble;
    HttpClient m_http;
    Call m_call;
    QTimer m_clock;
};

} // namespace headroom
