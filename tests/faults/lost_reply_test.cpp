#include "actions/executor.h"
#include "actions/writes.h"
#include "support/fault_case.h"

namespace headroom::test {
namespace {

using Write = std::function<Result<void>(ClusterClient&)>;

const ObjectRef pod{Kind::Pod, "hub", "a", "uid-a"};

const std::map<std::string, Write> writes{
    {"patch",
     [](ClusterClient& cluster) {
         return patchObject(cluster, pod, Mode::Real, [](Json& object) {
             annotate(object, "written", "yes");
             return Result<void>();
         });
     }},
    {"delete", [](ClusterClient& cluster) { return deleteObject(cluster, pod, Mode::Real); }},
    {"evict", [](ClusterClient& cluster) { return evictPod(cluster, pod, Mode::Real).map([](const auto&) {}); }}};

class LostReplyFaults : public FaultCase {
protected:
    /// The pod always reads back unchanged, so only the reply can say that a write has landed.
    Outcome outcomeOf(const Write& write, const Answer& answer) {
        int sent = 0;
        when({}, [&](QTcpSocket& socket) {
            if (m_server.lastMethod == "GET") {
                FakeServer::reply(socket, 200, R"({"metadata":{"name":"a","uid":"uid-a","resourceVersion":"1"}})");
            } else {
                ++sent;
                answer(socket);
            }
        });
        const Result<void> done = withClient(write, m_stop.get_token());
        EXPECT_EQ(sent, 1);
        return done ? Outcome::Done : receiptOf(done.error()).outcome;
    }

    std::stop_source m_stop;
};

TEST_F(LostReplyFaults, AWriteWhoseReplyIsCutAtAnyByteIsSentOnceAndNeverCalledFailed) {
    for (const auto& [name, write] : writes) {
        const std::string whole = framed(Framing::Length, "{}");
        for (std::size_t length = 0; length <= whole.size(); ++length) {
            const std::string part = whole.substr(0, length);
            SCOPED_TRACE(name + " answered with " + part);
            const Outcome outcome = outcomeOf(write, [&](QTcpSocket& socket) { sendAndClose(socket, part); });
            EXPECT_TRUE(outcome == Outcome::Done ? contains(part, "200")
                                                 : outcome == Outcome::Unconfirmed && part != whole)
                << outcomeName(outcome);
        }
    }
}

TEST_F(LostReplyFaults, AProxysErrorAResetAndQuittingLeaveAWriteUnconfirmed) {
    for (const auto& [name, write] : writes) {
        SCOPED_TRACE(name);
        m_stop = {};
        EXPECT_EQ(outcomeOf(write, status(502)), Outcome::Unconfirmed);
        EXPECT_EQ(outcomeOf(write, status(504)), Outcome::Unconfirmed);
        EXPECT_EQ(outcomeOf(write, [](QTcpSocket& socket) { socket.abort(); }), Outcome::Unconfirmed);
        EXPECT_EQ(outcomeOf(write, [this](QTcpSocket&) { m_stop.request_stop(); }), Outcome::Unconfirmed);
    }
}

TEST_F(LostReplyFaults, ADeleteWhoseReplyIsLostIsDoneOnceTheObjectIsGone) {
    Strings methods;
    when({}, [&](QTcpSocket& socket) {
        methods.push_back(m_server.lastMethod);
        m_server.lastMethod == "GET" ? status(404)(socket) : socket.abort();
    });
    EXPECT_EQ(errorOf(withClient(writes.at("delete"))), "no error");
    EXPECT_THAT(methods, ElementsAre("DELETE", "GET"));
}

} // namespace
} // namespace headroom::test
