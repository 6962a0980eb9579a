#pragma once

#include "support/fault_case.h"

namespace headroom::test {

/// A connection to the stand-in, and all that it has shown.
class LiveCase : public FaultCase {
protected:
    void connect() {
        const auto take = [this](const std::shared_ptr<const ClusterSnapshot>& snapshot) {
            m_snapshot = snapshot;
            m_everShown.insert(shown());
            m_poolStates.insert(snapshot->source(Kind::NodePool).state);
        };
        m_cluster.emplace(options(), LiveCluster::Listener{take, [this](const auto& status) { m_status = status; }});
    }

    void connectAndWatch() {
        m_server.pods = {FakeServer::pod("a", 1)};
        connect();
        ASSERT_TRUE(eventually([this] { return m_server.podWatch && shown() == "live a"; }));
    }

    /// The state of the pods, then their names.
    std::string shown() const {
        if (!m_snapshot) {
            return "";
        }
        Strings words{std::string(stateName(m_snapshot->source(Kind::Pod).state))};
        std::ranges::transform(m_snapshot->pods, std::back_inserter(words), &Pod::name);
        return join(words, " ");
    }

    bool comesToShow(const std::string& expected) const {
        return eventually([&] { return shown() == expected; });
    }

    bool poolsComeToBe(SourceState state) const {
        return eventually([&] { return m_snapshot && m_snapshot->source(Kind::NodePool).state == state; });
    }

    Strings everShownLive() const {
        Strings live;
        std::ranges::copy_if(m_everShown, std::back_inserter(live),
                             [](const std::string& each) { return each.starts_with("live"); });
        return live;
    }

    std::shared_ptr<const ClusterSnapshot> m_snapshot;
    std::set<std::string> m_everShown;
    std::set<SourceState> m_poolStates;
    ConnectionStatus m_status;
    std::optional<LiveCluster> m_cluster;
};

} // namespace headroom::test
