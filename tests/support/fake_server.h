#pragma once

#include "core/text.h"

#include <QPointer>
#include <QTcpServer>
#include <QTcpSocket>

#include <fmt/format.h>

namespace headroom::test {

/// A stand-in API server on loopback, for the faults that a real one will not produce on demand.
/// It has no objects but the pods that a test gives it.
class FakeServer : public QTcpServer {
public:
    /// Returns true where it has dealt with the request.
    using Interceptor = std::function<bool(const std::string& path, QTcpSocket& socket)>;

    FakeServer() {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] {
            while (QTcpSocket* socket = nextPendingConnection()) {
                connect(socket, &QTcpSocket::readyRead, this, [this, socket] { serve(*socket); });
            }
        });
    }

    static std::string pod(const std::string& name, int version) {
        return fmt::format(R"({{"metadata":{{"name":"{}","namespace":"hub","resourceVersion":"{}"}}}})", name, version);
    }

    static void reply(QTcpSocket& socket, int status, std::string_view body, std::string_view headers = "") {
        socket.write(fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\n{}\r\n{}", status, headers, body).c_str());
        socket.disconnectFromHost();
    }

    std::string podList() const {
        return fmt::format(R"({{"kind":"PodList","metadata":{{"resourceVersion":"10"}},"items":[{}]}})",
                           join(pods, ","));
    }
    void sendEvent(std::string_view type, std::string_view object) const {
        podWatch->write(fmt::format("{{\"type\":\"{}\",\"object\":{}}}\n", type, object).c_str());
    }

    Strings pods;
    Strings podRequests;
    std::string groups;
    std::string lastMethod;
    Interceptor intercept;
    QPointer<QTcpSocket> podWatch;

private:
    void serve(QTcpSocket& socket) {
        if (!socket.peek(socket.bytesAvailable()).contains("\r\n\r\n")) {
            return;
        }
        const std::string request = socket.readAll().toStdString();
        const std::string path(before(after(request, " "), " "));
        lastMethod = before(request, " ");
        const bool isForPods = contains(path, "/pods?");
        if (isForPods) {
            podRequests.push_back(path);
        }
        if (intercept && intercept(path, socket)) {
            return;
        }
        if (path == "/apis") {
            reply(socket, 200, fmt::format(R"({{"kind":"APIGroupList","groups":[{}]}})", groups));
        } else if (contains(path, "watch=true")) {
            socket.write("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n");
            podWatch = isForPods ? &socket : podWatch.get();
        } else {
            reply(socket, 200,
                  isForPods ? podList() : R"({"kind":"List","metadata":{"resourceVersion":"1"},"items":[]})");
        }
    }
};

} // namespace headroom::test
