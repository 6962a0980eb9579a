#include "ctl/commands.h"
#include "ctl/many_contexts.h"
#include "ctl/terminal.h"
#include "ctl/webhook.h"
#include "history/database.h"
#include "session/recorder_lock.h"
#include "session/session.h"

#include <QSocketNotifier>

#include <fmt/format.h>

#include <csignal>
#include <fcntl.h>
#include <list>
#include <unistd.h>

namespace headroom {
namespace {

constexpr Seconds firstLoginPause{15};
// A login plugin may open a browser each time that it runs.
constexpr std::chrono::minutes longestLoginPause{30};

/// Records one context, and says when that starts and stops working.
class Recording {
public:
    Recording(const SessionOptions& options, const std::optional<Endpoint>& webhook)
        : m_name(options.live.value().context.name),
          m_namespace(options.live.value().reading.fallbackNamespace),
          m_lock(options.database()),
          m_session(options, {[this](const auto& view) { post(*view); },
                              [this](const ConnectionStatus& status) { follow(status); },
                              [this](const std::string& text) { say(text); }}) {
        m_session.setCalm(true);
        if (webhook) {
            m_webhook.emplace(*webhook, m_name, options.database(), [this](const std::string& text) { say(text); });
        }
        m_login.setSingleShot(true);
        QObject::connect(&m_login, &QTimer::timeout, &m_login, [this] { m_session.retry(); });
        if (!m_lock.take()) {
            say("Another recorder writes to the same history. Nothing is counted twice.");
        }
    }

private:
    void say(const std::string& text) const { warn(fmt::format("{} {}: {}", formatTime(currentTime()), m_name, text)); }

    void post(const ClusterView& view) {
        if (m_webhook && m_isConnected && !view.analysis->snapshot().isLoading()) {
            m_webhook->follow(view, m_namespace);
        }
    }

    void follow(const ConnectionStatus& status) {
        m_lock.take();
        m_isConnected = status.state == ConnectionStatus::State::Connected;
        if (m_webhook && status.error) {
            m_webhook->followOutage(*status.error);
        }
        std::string state = m_state;
        if (status.error) {
            state = fmt::format("Not recording, and trying again. {} {}", status.error->message, status.error->remedy);
        } else if (status.isCurrent) {
            state = "Recording.";
            m_pauses.reset();
        }
        if (std::exchange(m_state, state) != state) {
            say(state);
        }
        // The window would wait for its user to try again.
        if (status.waitsForUser && !m_login.isActive()) {
            m_login.start(m_pauses.next());
        }
    }

    std::string m_name;
    std::string m_namespace; ///< That of -n.
    std::string m_state;
    RecorderLock m_lock;
    Backoff m_pauses{firstLoginPause, longestLoginPause};
    QTimer m_login;
    bool m_isConnected = false;
    std::optional<Webhook> m_webhook;
    Session m_session;
};

/// A signal's handler may do little more than write to a pipe. A second signal ends the program at once.
void quitOnSignals() {
    static std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        return;
    }
    std::ranges::for_each(ends, [](int end) { fcntl(end, F_SETFD, FD_CLOEXEC); });
    auto* notifier = new QSocketNotifier(ends[0], QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, QCoreApplication::instance(), &QCoreApplication::quit);
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int caught) {
            std::signal(caught, SIG_DFL);
            std::ignore = write(ends[1], "", 1);
        });
    }
}

/// With --all-contexts, those that cannot be recorded hold their error, as long as one can be.
Result<std::vector<NamedContext>> contextsToRecord(const Invocation& call) {
    if (!call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump does not change, so there is nothing to record.",
                       "Read it with `headroomctl starts --from`.");
    }
    return namedContexts(call).and_then([&](std::vector<NamedContext> all) -> Result<std::vector<NamedContext>> {
        for (NamedContext& context : all) {
            context.options = context.options.and_then([](const SessionOptions& each) {
                return Database::open(each.database()).map([&](const auto&) { return each; });
            });
            if (!context.options && !call.has("all-contexts")) {
                return tl::make_unexpected(context.options.error());
            }
            if (!context.options) {
                warn(fmt::format("{} is left out. {}", context.name, context.options.error().message));
            }
        }
        if (!all.empty() && std::ranges::none_of(all, [](const auto& each) { return each.options.has_value(); })) {
            return tl::make_unexpected(all.back().options.error());
        }
        return all;
    });
}

Result<std::optional<Endpoint>> webhookOf(const Invocation& call) {
    const std::string url =
        call.has("webhook") ? call.value("webhook") : qEnvironmentVariable("HEADROOM_WEBHOOK").toStdString();
    if (url.empty() && !call.has("webhook")) {
        return std::nullopt;
    }
    return webhookEndpoint(url).map([](Endpoint endpoint) { return std::optional(std::move(endpoint)); });
}

Result<int> record(const Invocation& call) {
    return webhookOf(call).and_then([&](const std::optional<Endpoint>& webhook) {
        return contextsToRecord(call).map([&](const std::vector<NamedContext>& contexts) {
            std::list<Recording> recordings;
            std::list<Webhook> leftOut;
            for (const auto& [name, options] : contexts) {
                if (options) {
                    recordings.emplace_back(*options, webhook);
                } else if (webhook) {
                    // Silence would pass for health. With no history of its own, it is posted once in each run.
                    leftOut.emplace_back(*webhook, name, "", warn).followOutage(options.error(), Seconds(0));
                }
            }
            quitOnSignals();
            QCoreApplication::exec();
            return exitDone;
        });
    });
}

} // namespace

Subcommand recordCommand() {
    return {
        "record",
        record,
        "Record the same history as the window does, with no display, until it is stopped. --context may be repeated.",
        "record --context prod --context staging",
        {{"--all-contexts", "", "Record every context of the kubeconfig."},
         {"--webhook", "URL",
          "Post each new finding once to this incoming webhook of Slack or Mattermost. The variable HEADROOM_WEBHOOK "
          "does the same, and keeps it out of the process list."}}};
}

} // namespace headroom
