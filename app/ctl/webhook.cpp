#include "ctl/webhook.h"

#include "analysis/vitals.h"
#include "kubeconfig/environment.h"
#include "present/check_output.h"

#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

// What passes by itself within this time is not worth a message.
constexpr Seconds findingPatience{5};

Strings keysOf(const Alert& finding, const Analysis& analysis) {
    const auto pending = std::ranges::find(analysis.pendingPods, finding.id, &PendingPods::id);
    if (pending == analysis.pendingPods.end() || pending->holders.empty()) {
        return {finding.id};
    }
    Strings keys;
    std::ranges::transform(pending->holders, std::back_inserter(keys), [&](const Holder& each) {
        return fmt::format("{} {} {}", causeCode(pending->diagnosis.cause()), pending->ns, each.describe());
    });
    return keys;
}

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

void Webhook::follow(const ClusterView& view, const std::string& ns) {
    std::map<std::string, Entry> known;
    std::ranges::for_each(std::exchange(m_entries, {}), [&](const Entry& each) { known.emplace(each.key, each); });
    Strings keys;
    for (Alert& each : findingsOf(view, ns)) {
        const auto finding = std::make_shared<const Alert>(std::move(each));
        for (const std::string& key : keysOf(*finding, *view.analysis)) {
            const Entry fresh{key, finding, currentTime() + findingPatience};
            m_entries.emplace_back(known.try_emplace(key, fresh).first->second).finding = finding;
            keys.push_back(key);
        }
    }
    if (std::exchange(m_present, keys) != keys) {
        std::ignore = m_store.notePresent(keys, currentTime());
    }
}

void Webhook::followOutage(const Error& error, Seconds patience) {
    // A plugin may print a token or a device code.
    const Error ofPlugin{Stage::Plugin, "Its login plugin failed.", "The recorder's own log has what it said."};
    const auto outage =
        std::make_shared<const Alert>(unreachableFinding(error.stage == Stage::Plugin ? ofPlugin : error));
    if (std::ranges::count(m_entries, outage->id, &Entry::key) == 0) {
        m_entries.insert(m_entries.begin(), {outage->id, outage, currentTime() + patience});
        if (m_present) {
            m_present->push_back(outage->id);
            std::ignore = m_store.notePresent(*m_present, currentTime());
        }
    }
}

void Webhook::postNext() {
    const Time now = currentTime();
    std::erase_if(m_quietUntil, [&](const auto& each) { return each.second <= now; });
    for (const Entry& entry : m_entries) {
        if (!m_call && !entry.isPosted && entry.due <= now && !m_quietUntil.contains(entry.finding->id)) {
            post(*entry.finding, now);
        }
    }
}

void Webhook::post(const Alert& finding, Time now) {
    Strings claimed;
    for (Entry& entry : m_entries) {
        if (entry.finding.get() == &finding && !entry.isPosted) {
            // With a disk that fails, a finding that is posted again after a restart is better than none.
            const auto claim = m_store.claim(entry.key, now).value_or(PostedStore::Claim::Granted);
            entry.isPosted = claim == PostedStore::Claim::Posted;
            entry.due = now + PostedStore::claimLength;
            if (claim == PostedStore::Claim::Granted) {
                claimed.push_back(entry.key);
            }
        }
    }
    if (claimed.empty()) {
        return;
    }
    const Request request{.silenceLimit = PostedStore::claimLength / 2,
                          .method = "POST",
                          .body = printJson(webhookJson(m_context, finding))};
    m_quietUntil[finding.id] = now + PostedStore::claimLength;
    m_call = m_http.send(m_endpoint, request,
                         {.onDone = [this, claimed](const Result<Reply>& reply) { takeReply(claimed, reply); }});
}

void Webhook::takeReply(const Strings& keys, const Result<Reply>& reply) {
    std::string trouble;
    if (reply && reply->isSuccess()) {
        std::ranges::for_each(keys, [this](const std::string& key) { std::ignore = m_store.confirm(key); });
        std::ranges::for_each(m_entries,
                              [&](Entry& each) { each.isPosted = each.isPosted || includes(keys, each.key); });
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
