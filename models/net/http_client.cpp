#include "net/http_client.h"

#include "net/transfer.h"

#include <QSocketNotifier>
#include <QTimer>

#include <map>

namespace headroom {

/// Joins libcurl's multi handle to the event loop.
class HttpClient::Pump : public QObject, public std::enable_shared_from_this<Pump> {
public:
    Pump() : m_multi(newMultiHandle()) {
        curl_multi_setopt(m_multi, CURLMOPT_SOCKETFUNCTION, onSocket);
        curl_multi_setopt(m_multi, CURLMOPT_SOCKETDATA, this);
        curl_multi_setopt(m_multi, CURLMOPT_TIMERFUNCTION, onTimer);
        curl_multi_setopt(m_multi, CURLMOPT_TIMERDATA, this);
        m_timer.setSingleShot(true);
        connect(&m_timer, &QTimer::timeout, this, [this] { act(CURL_SOCKET_TIMEOUT, 0); });
        connect(&m_watchdog, &QTimer::timeout, this, [this] { endSilentTransfers(); });
        m_watchdog.start(Seconds(1));
    }

    ~Pump() override {
        while (!m_transfers.empty()) {
            remove(m_transfers.begin()->second);
        }
        curl_multi_cleanup(m_multi);
    }

    void add(const std::shared_ptr<Transfer>& transfer) {
        if (m_isInCurl) {
            m_deferred.emplace_back([this, transfer] { add(transfer); });
            return;
        }
        m_transfers[transfer->handle()] = transfer;
        curl_multi_add_handle(m_multi, transfer->handle());
    }

    void remove(const std::shared_ptr<Transfer>& transfer) {
        CURL* handle = transfer->handle();
        if (m_isInCurl) {
            m_deferred.emplace_back([this, transfer] { remove(transfer); });
        } else if (m_transfers.contains(handle)) {
            curl_multi_remove_handle(m_multi, handle);
            m_transfers.erase(handle);
        }
    }

private:
    struct DeleteLater {
        void operator()(QSocketNotifier* notifier) const {
            notifier->setEnabled(false);
            notifier->deleteLater();
        }
    };
    using Notifier = std::unique_ptr<QSocketNotifier, DeleteLater>;

    static int onSocket(CURL* /*handle*/, curl_socket_t socket, int wanted, void* self, void* /*socketData*/) {
        auto& pump = *static_cast<Pump*>(self);
        pump.watch(socket, QSocketNotifier::Read, wanted == CURL_POLL_IN || wanted == CURL_POLL_INOUT);
        pump.watch(socket, QSocketNotifier::Write, wanted == CURL_POLL_OUT || wanted == CURL_POLL_INOUT);
        return 0;
    }

    static int onTimer(CURLM* /*multi*/, long milliseconds, void* self) {
        QTimer& timer = static_cast<Pump*>(self)->m_timer;
        if (milliseconds < 0) {
            timer.stop();
        } else {
            timer.start(static_cast<int>(milliseconds));
        }
        return 0;
    }

    void watch(curl_socket_t socket, QSocketNotifier::Type type, bool wanted) {
        if (!wanted) {
            m_notifiers.erase({socket, type});
        } else if (Notifier& notifier = m_notifiers[{socket, type}]; !notifier) {
            notifier.reset(new QSocketNotifier(socket, type, this));
            const int event = type == QSocketNotifier::Read ? CURL_CSELECT_IN : CURL_CSELECT_OUT;
            connect(notifier.get(), &QSocketNotifier::activated, this, [this, socket, event] { act(socket, event); });
        }
    }

    std::vector<std::shared_ptr<Transfer>> running() const {
        std::vector<std::shared_ptr<Transfer>> transfers;
        transfers.reserve(m_transfers.size());
        for (const auto& [handle, transfer] : m_transfers) {
            transfers.push_back(transfer);
        }
        return transfers;
    }

    void act(curl_socket_t socket, int event) {
        const auto keepAlive = shared_from_this();
        int count = 0;
        m_isInCurl = true;
        curl_multi_socket_action(m_multi, socket, event, &count);
        m_isInCurl = false;
        std::ranges::for_each(std::exchange(m_deferred, {}), [](const auto& change) { change(); });
        for (const auto& transfer : running()) {
            transfer->deliver();
        }
        while (const CURLMsg* message = curl_multi_info_read(m_multi, &count)) {
            const CURLcode code = message->data.result;
            const auto transfer = m_transfers.at(message->easy_handle);
            remove(transfer);
            transfer->finish(code);
        }
    }

    void endSilentTransfers() {
        const auto keepAlive = shared_from_this();
        for (const auto& transfer : running()) {
            if (transfer->hasFallenSilent()) {
                remove(transfer);
                transfer->finish(CURLE_OPERATION_TIMEDOUT);
            }
        }
    }

    CURLM* m_multi;
    bool m_isInCurl = false; ///< Its callbacks may neither add nor remove a handle.
    std::vector<std::function<void()>> m_deferred;
    QTimer m_timer;
    QTimer m_watchdog;
    std::map<CURL*, std::shared_ptr<Transfer>> m_transfers;
    std::map<std::pair<curl_socket_t, QSocketNotifier::Type>, Notifier> m_notifiers;
};

HttpClient::HttpClient() : m_pump(std::make_shared<Pump>()) {}

HttpClient::~HttpClient() = default;

Call HttpClient::send(const Endpoint& endpoint, const Request& request, ReplyHandlers handlers) {
    auto transfer = std::make_shared<Transfer>(endpoint, request, std::move(handlers));
    m_pump->add(transfer);
    return {transfer.get(), [transfer, weakPump = std::weak_ptr(m_pump)](void*) {
                transfer->cancel();
                if (const auto pump = weakPump.lock()) {
                    pump->remove(transfer);
                }
            }};
}

} // namespace headroom
