#include "ctl/commands.h"
#include "ctl/reading.h"
#include "ctl/terminal.h"
#include "history/database.h"
#include "session/recorder_lock.h"
#include "session/session.h"

#include <QSocketNotifier>

#include <fmt/format.h>

#include <csignal>
#include <list>
#include <sys/socket.h>
#include <unistd.h>

namespace headroom {
namespace {

constexpr Seconds firstLoginPause{15};
// A login plugin may open a browser each time that it runs.
constexpr std::chrono::minutes longestLoginPause{30};

/// Records one context, and says when that starts and stops working.
class Recording {
public:
    explicit Recording(SessionOptions options)
        : m_name(options.live.value().context.name),
          m_lock(options.database()),
          m_session(std::move(options), {[](const auto&) {}, [this](const ConnectionStatus& status) { follow(status); },
                                         [this](const std::string& text) { say(text); }}) {
        m_login.setSingleShot(true);
        QObject::connect(&m_login, &QTimer::timeout, &m_login, [this] { m_session.retry(); });
        if (!m_lock.take()) {
            say("Another recorder writes to the same history. Nothing is counted twice.");
        }
    }

private:
    void say(const std::string& text) const { warn(fmt::format("{} {}: {}", formatTime(currentTime()), m_name, text)); }

    void follow(const ConnectionStatus& status) {
        m_lock.take();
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
    std::string m_state;
    RecorderLock m_lock;
    Backoff m_pauses{firstLoginPause, longestLoginPause};
    QTimer m_login;
    Session m_session;
};

/// A signal's handler may do little more than write to a socket. A second signal ends the program at once.
void quitOnSignals() {
    static std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return;
    }
    auto* notifier = new QSocketNotifier(ends[0], QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, QCoreApplication::instance(), &QCoreApplication::quit);
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int caught) {
            std::signal(caught, SIG_DFL);
            std::ignore = write(ends[1], "", 1);
        });
    }
}

Result<std::vector<SessionOptions>> contextsToRecord(const Invocation& call) {
    if (!call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump does not change, so there is nothing to record.",
                       "Read it with `headroomctl starts --from`.");
    }
    Strings names = call.values("context");
    if (call.has("all-contexts")) {
        if (!names.empty()) {
            return failure(Stage::Usage, "--all-contexts cannot go with --context.", "Give one of them.");
        }
        std::ranges::transform(loadKubeconfig(call.source).contexts, std::back_inserter(names), &Context::name);
    }
    std::vector<SessionOptions> all;
    Result<void> skipped;
    for (const std::string& name : names.empty() ? Strings{""} : names) {
        SourceOptions source = call.source;
        source.context = name;
        auto options = optionsOf(source).and_then([](SessionOptions found) {
            return Database::open(found.database()).map([&](const auto&) { return std::move(found); });
        });
        if (!options && !call.has("all-contexts")) {
            return tl::make_unexpected(options.error());
        }
        if (!options) {
            warn(fmt::format("{} is left out. {}", name, options.error().message));
            skipped = tl::make_unexpected(options.error());
            continue;
        }
        LiveOptions& live = options->live.value();
        // Nobody is there to type, and each context has a login of its own.
        live.exec = {.environment = live.exec.environment};
        live.reading.pacing.publish = Seconds(1);
        live.reading.pacing.calmDelay = Seconds(10);
        options->usePause = Seconds(60);
        if (std::ranges::none_of(
                all, [&](const SessionOptions& each) { return each.live->context.name == live.context.name; })) {
            all.push_back(std::move(*options));
        }
    }
    return all.empty() ? skipped.map([&] { return all; }) : all;
}

Result<int> record(const Invocation& call) {
    return contextsToRecord(call).map([](std::vector<SessionOptions> contexts) {
        std::list<Recording> recordings;
        std::ranges::for_each(contexts, [&](SessionOptions& each) { recordings.emplace_back(std::move(each)); });
        quitOnSignals();
        QCoreApplication::exec();
        return exitDone;
    });
}

} // namespace

Subcommand recordCommand() {
    return {
        "record",
        record,
        "Record the same history as the window does, with no display, until it is stopped. --context may be repeated.",
        "record --context prod --context staging",
        {{"--all-contexts", "", "Record every context of the kubeconfig."}}};
}

} // namespace headroom
