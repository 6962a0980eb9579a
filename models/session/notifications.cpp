#include "session/notifications.h"

#include "explain/explain.h"

#include <fmt/format.h>

#include <ranges>

namespace headroom {
namespace {

std::map<std::string, Notification> troublesOf(const ClusterView& view) {
    std::map<std::string, Notification> troubles;
    for (const PendingPods& pending : view.analysis->pendingPods) {
        if (pending.diagnosis.outlook == Outlook::Never && !pending.isPlaceholder()) {
            troubles["pod " + pending.id] = {"A pod can never fit: " + pending.who(),
                                             explain(pending.diagnosis).summary};
        }
    }
    for (const GroupSummary& summary : view.analysis->groups) {
        if (std::ranges::count(summary.group->units, ScaleUp::Backoff, &ScalingUnit::scaleUp) > 0) {
            troubles["group " + summary.group->name] = {capitalised(summary.group->title()) + " is in backoff",
                                                        summary.state.detail + "."};
        }
    }
    for (const DaskSummary& cluster : view.clusters) {
        if (const Alert* alert = cluster.alert(AlertCode::LostResults)) {
            troubles["dask " + cluster.layout->id()] = {
                fmt::format("Dask cluster {} lost results", cluster.layout->id()), alert->detail};
        }
    }
    return troubles;
}

} // namespace

std::optional<Notification> NotificationFilter::next(const ClusterView& view) {
    if (view.analysis->snapshot().isLoading() && !m_hasLooked) {
        return std::nullopt;
    }
    const std::map<std::string, Notification> troubles = troublesOf(view);
    std::erase_if(m_waiting, [&](const auto& each) { return !troubles.contains(each.first); });
    for (const auto& [id, notification] : troubles) {
        if (m_lastSeen.insert_or_assign(id, view.now).second && m_hasLooked) {
            m_waiting[id] = notification;
        }
    }
    std::erase_if(m_lastSeen, [&](const auto& each) { return view.now - each.second > repeatPause; });
    m_hasLooked = true;
    if (m_waiting.empty() || (m_lastSent && view.now - *m_lastSent < leastPause)) {
        return std::nullopt;
    }
    m_lastSent = view.now;
    const auto news = std::exchange(m_waiting, {});
    Strings titles;
    std::ranges::transform(news | std::views::values, std::back_inserter(titles), &Notification::title);
    return news.size() == 1 ? news.begin()->second
                            : Notification{fmt::format("{} new problems", news.size()), listed(titles) + "."};
}

} // namespace headroom
