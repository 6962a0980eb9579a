#include "ctl/webhook.h"

#include "analysis/vitals.h"
#include "kubeconfig/environment.h"
#include "present/check_output.h"

#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

// What passes by itself within these times is not worth a message.
constexpr Seconds findingPatience{5};
constexpr Seconds outagePatience{60};

constexpr auto idOfEntry = [](const auto& entry) -> const std::string& { return entry.finding.id; };

} // namespace

Result<Endpoint> webhookEndpoint(const std::string& url) {
    const QUrl parsed(QString::fromStdString(url), QUrl::StrictMode);
    if (!parsed.isValid() || parsed.host().isEmpty() || (parsed.scheme() != u"https" && parsed.scheme() != u"http")) {
        return failure(Stage::Usage, "The webhook is not an http or https address.",
                       "Copy the address of an incoming webhook from Slack or Mattermost.");
    }
    return Endpoint{.server = url, .proxy = proxyFor(url, processEnvironment())};
}

Webhook::Webhook(Endpoint endpoint, std::string context, const std::string& database, Say say)
    : m_endpoint(std::move(endpoint)),
      m_context(std::move(context)),
      m_store(database, m_endpoint.server),
      m_say(std::move(say)) {
    QObject::connect(&m_clock, &QTimer::timeout, &m_clock, [this] { postNext(); });
    // Slack takes one message a second.
    m_clock.start(Seconds(1));
}

void Webhook::follow(std::vector<Alert> findings) {
    std::vector<Entry> entries;
    Strings ids;
    for (Alert& finding : findings) {
        const auto known = std::ranges::find(m_entries, finding.id, idOfEntry);
        ids.push_back(finding.id);
        entries.push_back(known == m_entries.end() ? Entry{{}, currentTime() + findingPatience} : *known);
        entries.back().finding = std::move(finding);
    }
    m_entries = std::move(entries);
    if (std::exchange(m_present, ids) != ids) {
        std::ignore = m_store.notePresent(ids, currentTime());
    }
}

void Webhook::followOutage(const Error& error) {
    const Alert outage = unreachableFinding(error);
    if (std::ranges::count(m_entries, outage.id, idOfEntry) == 0) {
        m_entries.insert(m_entries.begin(), {outage, currentTime() + outagePatience});
        if (m_present) {
            m_present->push_back(outage.id);
            std::ignore = m_store.notePresent(*m_present, currentTime());
        }
    }
}

void Webhook::postNext() {
    const Time now = currentTime();
    for (Entry& entry : m_entries) {
        if (m_call || entry.isPosted || entry.due > now) {
            continue;
        }
        // With a disk that fails, a finding that is posted again after a restart is better than none.
        const auto claim = m_store.claim(entry.finding.id, now).value_or(PostedStore::Claim::Granted);
        entry.isPosted = claim == PostedStore::Claim::Posted;
        entry.due = now + PostedStore::claimLength;
        if (claim == PostedStore::Claim::Granted) {
            m_call = m_http.send(
                m_endpoint,
                {.silenceLimit = PostedStore::claimLength / 2,
                 .method = "POST",
                 .body = printJson(webhookJson(m_context, entry.finding))},
                {.onDone = [this, id = entry.finding.id](const Result<Reply>& reply) { takeReply(id, reply); }});
        }
    }
}

void Webhook::takeReply(const std::string& id, const Result<Reply>& reply) {
    std::string trouble;
    if (reply && reply->isSuccess()) {
        std::ignore = m_store.confirm(id);
        if (const auto entry = std::ranges::find(m_entries, id, idOfEntry); entry != m_entries.end()) {
            entry->isPosted = true;
        }
    } else {
        trouble = reply ? fmt::format("The webhook answered with status {}.", reply->status)
                        : fmt::format("The webhook cannot be reached ({}).", stageName(reply.error().stage));
    }
    if (std::exchange(m_lastTrouble, trouble) != trouble && !trouble.empty()) {
        m_say(trouble + " Trying again. Check its address.");
    }
    m_call.reset();
}

} // namespace headroom
