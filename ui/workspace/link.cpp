#include "ui/workspace/link.h"

#include "session/background.h"

namespace headroom {

Link::Link(Target target, const std::optional<SessionOptions>& options, std::optional<Error> fault, Listener listener)
    : m_target(std::move(target)), m_listener(std::move(listener)) {
    if (!options) {
        m_status = {ConnectionStatus::State::Lost, std::move(fault), true};
        return;
    }
    m_live = options->live;
    const auto takeView = [this](const std::shared_ptr<const ClusterView>& view) {
        const bool isNewAnalysis = !m_view || m_view->analysis != view->analysis;
        m_view = view;
        m_listener.onView(*this, isNewAnalysis);
    };
    const auto takeStatus = [this](const ConnectionStatus& status) {
        m_status = status;
        m_listener.onStatus(*this);
    };
    m_session = std::make_unique<Session>(
        *options,
        Session::Listener{takeView, takeStatus, [this](const std::string& text) { m_listener.onNotice(*this, text); }});
}

const Trends& Link::trends() {
    if (m_view && m_session->hasHistory() && m_trendsExpire.hasExpired() && !m_view->analysis->snapshot().isLoading()) {
        m_trendsExpire.setRemainingTime(std::chrono::minutes(5));
        inBackground(
            m_session.get(),
            [database = m_session->database(), analysis = m_view->analysis] {
                return readTrends(database, analysis->snapshot());
            },
            [this](const Trends& read) {
                m_trends = read;
                m_listener.onTrends(*this);
            });
    }
    return m_trends;
}

std::optional<Notification> Link::takeNews() {
    return m_view && m_live ? m_news.next(*m_view) : std::nullopt;
}

} // namespace headroom
