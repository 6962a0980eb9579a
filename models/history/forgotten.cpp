#include "history/forgotten.h"

#include "core/text.h"
#include "history/database.h"

#include <QCryptographicHash>

namespace headroom {
namespace {

std::string digestOf(const std::string& user) {
    return QCryptographicHash::hash(QByteArray::fromStdString(lowered(user)), QCryptographicHash::Sha256)
        .toHex()
        .toStdString();
}

} // namespace

Result<Forgotten> Forgotten::read(Database& database) {
    Forgotten forgotten;
    return database
        .select("SELECT digest, time FROM forgotten", {},
                [&](const QSqlQuery& row) { forgotten.m_byDigest[textAt(row, 0)] = timeAt(row, 1); })
        .map([&] { return std::move(forgotten); });
}

Result<void> Forgotten::add(Database& database, const std::string& user, Time now) {
    return database.change("INSERT OR REPLACE INTO forgotten VALUES (?, ?)", {stored(digestOf(user)), stored(now)});
}

bool Forgotten::covers(const std::string& user, Time time) const {
    const auto found = m_byDigest.empty() || user.empty() ? m_byDigest.end() : m_byDigest.find(digestOf(user));
    return found != m_byDigest.end() && time <= found->second;
}

} // namespace headroom
