#pragma once

#include "kube/cluster_client.h"
#include "kube/live_cluster.h"
#include "support/expect.h"
#include "support/fake_server.h"
#include "support/scratch.h"

#include <QTest>

#include <future>

namespace headroom::test {

/// The three ways in which HTTP/1.1 says where a body ends.
enum class Framing { Close, Length, Chunks };
inline constexpr std::array framings{Framing::Close, Framing::Length, Framing::Chunks};

/// A whole reply, as it goes over the wire.
inline std::string framed(Framing framing, const std::string& body) {
    const std::string head = "HTTP/1.1 200 OK\r\nConnection: close\r\n";
    if (framing == Framing::Chunks) {
        return fmt::format("{}Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{}\r\n0\r\n\r\n", head, body.size(), body);
    }
    return head + (framing == Framing::Length ? fmt::format("Content-Length: {}\r\n", body.size()) : "") + "\r\n" +
           body;
}

inline void sendAndClose(QTcpSocket& socket, const std::string& bytes) {
    socket.write(bytes.data(), std::ssize(bytes));
    socket.disconnectFromHost();
}

/// A stand-in API server, and a context for it whose login plugin counts its runs.
class FaultCase : public testing::Test {
protected:
    using Answer = std::function<void(QTcpSocket&)>;

    LiveOptions options() const {
        const std::string plugin = m_scratch.write("login", R"(#!/bin/sh
echo >> "$0.runs"
echo '{"apiVersion": "client.authentication.k8s.io/v1", "status": {"token": "t"}}')");
        const KubeconfigFiles files{{m_scratch.write(
            "config", fmt::format("clusters: [{{name: c, cluster: {{server: '{}'}}}}]\n"
                                  "contexts: [{{name: x, context: {{cluster: c, user: u, namespace: hub}}}}]\n"
                                  "users: [{{name: u, user: {{exec: {{apiVersion: client.authentication.k8s.io/v1, "
                                  "command: {}}}}}}}]",
                                  url(), plugin))}};
        return {files, Kubeconfig::load(files).select("x").value(), {}, {m_pacing}};
    }

    std::string url() const { return fmt::format("http://127.0.0.1:{}", m_server.serverPort()); }
    std::size_t logins() const { return contentsOf(m_scratch.path("login.runs")).size(); }

    /// From now on, `answer` deals with each request whose path has all these parts.
    void when(Strings parts, Answer answer) {
        m_server.intercept = [parts = std::move(parts), answer = std::move(answer)](const std::string& path,
                                                                                    QTcpSocket& socket) {
            const bool matches = std::ranges::all_of(parts, [&](const auto& part) { return contains(path, part); });
            matches ? answer(socket) : void();
            return matches;
        };
    }

    static Answer status(int code, const std::string& headers = "") {
        return [=](QTcpSocket& socket) { FakeServer::reply(socket, code, R"({"message":"no"})", headers); };
    }

    /// Blocking requests need a thread of their own, as the server runs on this one.
    template <class Work>
    auto withClient(const Work& work, const std::stop_token& stop = {}) const {
        QEventLoop loop;
        auto result = std::async(std::launch::async, [&, endpoint = Endpoint{url()}] {
            ClusterClient cluster([&](const auto&, const auto&) { return endpoint; }, stop);
            auto done = work(cluster);
            QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
            return done;
        });
        loop.exec();
        return result.get();
    }

    /// Unlike QTest::qWaitFor, it looks again as soon as anything happens.
    static bool eventually(const std::function<bool()>& holds) {
        const QDeadlineTimer deadline(Seconds(20));
        QTimer waker;
        waker.start(5);
        while (!holds()) {
            if (deadline.hasExpired()) {
                return false;
            }
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
        return true;
    }

    Scratch m_scratch;
    FakeServer m_server;
    Pacing m_pacing{.heartbeat = Milliseconds(100),
                    .firstRetry = Milliseconds(20),
                    .longestRetry = Milliseconds(100),
                    .publish = Milliseconds(0)};
};

} // namespace headroom::test
