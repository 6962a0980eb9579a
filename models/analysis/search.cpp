#include "analysis/search.h"

#include "starts/words.h"

#include <QString>

#include <fmt/format.h>

namespace headroom {
namespace {

using Sort = SearchHit::Kind;

class Search {
public:
    Search(const ClusterView& view, const Strings& words, std::size_t most)
        : m_view(view), m_model(view.analysis->model), m_words(words), m_most(most) {
        for (const PendingPods& pending : view.analysis->pendingPods) {
            std::ranges::for_each(pending.pods, [&](const Pod* pod) { m_pendingPods[pod] = &pending; });
        }
    }

    std::vector<SearchHit> run() {
        for (const GroupSummary& summary : m_view.analysis->groups) {
            const std::string& name = summary.group->name;
            if (takes(Sort::Group, name, "group " + name)) {
                m_found.push_back({Sort::Group, name, summary.state.word, "", {AlertSubject::Kind::Group, name}});
            }
            for (const NodeSummary& node : summary.nodes) {
                if (const std::string& own = node.nodeInfo->node->name; takes(Sort::Node, own, "node " + own)) {
                    m_found.push_back(
                        {Sort::Node, own, "In " + summary.group->title(), "", {AlertSubject::Kind::Node, own, name}});
                }
            }
        }
        for (const DaskSummary& cluster : m_view.clusters) {
            const std::string id = cluster.layout->id();
            if (takes(Sort::DaskCluster, cluster.layout->object().name,
                      fmt::format("dask cluster {} {}", id, cluster.owner))) {
                m_found.push_back({Sort::DaskCluster,
                                   id,
                                   cluster.owner,
                                   cluster.layout->object().ns,
                                   {AlertSubject::Kind::DaskCluster, id}});
            }
        }
        addUsers();
        std::ranges::for_each(m_model.snapshot().pods, [this](const auto& pod) { consider(*pod); });
        std::ranges::stable_sort(
            m_found, {}, [this](const SearchHit& each) { return std::pair(!includes(m_words, each.name), each.kind); });
        return std::move(m_found);
    }

private:
    bool takes(Sort kind, const std::string& name, std::string_view text) {
        const bool isTaken = (m_counts[kind] < m_most || includes(m_words, name)) && holdsWords(text, m_words);
        m_counts[kind] += isTaken ? 1 : 0;
        return isTaken;
    }

    void addUsers() {
        std::unordered_map<std::string_view, const Start*> latest;
        for (const auto& start : m_view.starts->starts) {
            if (start->kind == UserPod::Server) {
                latest[start->user] = start.get();
            }
        }
        for (const std::string& user : m_view.starts->users) {
            if (takes(Sort::User, user, "hub user " + user)) {
                const Start* start = latest[user];
                std::string detail =
                    start && !start->isOver() && start->hasRun ? "On node " + start->node : "No server";
                detail = start && !start->hasRun ? std::string(titleOf(start->outcome())) : detail;
                m_found.push_back({Sort::User, user, detail, start ? start->ns : "", {AlertSubject::Kind::User, user}});
            }
        }
    }

    void consider(const Pod& pod) {
        if (takes(Sort::Pod, pod.name, "pod " + pod.path())) {
            add(pod);
        }
    }

    void add(const Pod& pod) {
        if (const auto pending = m_pendingPods.find(&pod); pending != m_pendingPods.end()) {
            const Cause cause = pending->second->diagnosis.cause();
            m_found.push_back({Sort::Pod,
                               pod.path(),
                               fmt::format("Pending: {}", causeTitle(cause)),
                               pod.ns,
                               {AlertSubject::Kind::PendingPods, pending->second->id}});
        } else {
            const GroupInfo* group = m_model.groupOf(pod.nodeName);
            m_found.push_back({Sort::Pod,
                               pod.path(),
                               "On node " + pod.nodeName,
                               pod.ns,
                               {AlertSubject::Kind::Node, pod.nodeName, group ? group->name : ""}});
        }
    }

    const ClusterView& m_view;
    const ClusterModel& m_model;
    const Strings& m_words;
    std::size_t m_most;
    std::unordered_map<const Pod*, const PendingPods*> m_pendingPods;
    std::map<Sort, std::size_t> m_counts;
    std::vector<SearchHit> m_found;
};

} // namespace

bool holdsWords(std::string_view text, const Strings& words) {
    const QString wide = QString::fromUtf8(text);
    return std::ranges::all_of(words, [&](const std::string& word) {
        return wide.contains(QString::fromStdString(word), Qt::CaseInsensitive);
    });
}

std::vector<SearchHit> searchCluster(const ClusterView& view, const Strings& words, std::size_t most) {
    return Search(view, words, most).run();
}

} // namespace headroom
