#include "actions/run.h"

namespace headroom {

Run::Run(ClusterClient& client, Clock& time, Environment variables, Seconds allowance, std::stop_token stop,
         Listener listener)
    : cluster(client),
      clock(time),
      environment(std::move(variables)),
      cancel(std::move(stop)),
      m_allowance(allowance),
      m_deadline(clock.now() + allowance),
      m_listener(std::move(listener)) {}

void Run::report(const std::string& item, Severity severity, std::string state) {
    const Progress progress{item, severity, std::move(state)};
    auto known = std::ranges::find(receipt.items, item, &Progress::item);
    if (known == receipt.items.end()) {
        known = receipt.items.insert(known, Progress());
    }
    if (std::exchange(*known, progress) != progress && m_listener) {
        m_listener(progress);
    }
}

void Run::say(const std::string& sentence) {
    receipt.message += receipt.message.empty() || sentence.empty() ? sentence : " " + sentence;
}

Result<void> Run::pause(std::chrono::milliseconds time) const {
    clock.sleep(time, cancel);
    if (cancel.stop_requested()) {
        return cancelled();
    }
    if (clock.now() > m_deadline) {
        return failure(Stage::Connection, "The deadline of " + formatDuration(m_allowance) + " passed.", "");
    }
    return {};
}

Seconds Run::timeLeft() const {
    return std::max(std::chrono::ceil<Seconds>(m_deadline - clock.now()), Seconds(0));
}

} // namespace headroom
