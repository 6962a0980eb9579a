#include "history/posted_store.h"

#include "history/database.h"

#include <QCryptographicHash>

namespace headroom {
namespace {

QVariant postedKey(const std::string& webhook, const std::string& finding) {
    return QCryptographicHash::hash(QByteArray::fromStdString(webhook + "\n" + finding), QCryptographicHash::Sha256);
}

/// With no file nothing is remembered, and the answer is its type's first value: for a claim, that it is granted.
template <class Work, class Answer = std::invoke_result_t<Work, Database&>>
Answer writePosted(const std::string& path, const Work& work) {
    return path.empty() ? Answer() : Database::write(path, work);
}

} // namespace

Result<PostedStore::Claim> PostedStore::claim(const std::string& finding, Time now) const {
    const QVariant key = postedKey(m_webhook, finding);
    return writePosted(m_path, [&](Database& database) {
        return database
            .run("INSERT INTO posted VALUES (?, ?, ?, 0, NULL) ON CONFLICT DO UPDATE SET claimed = excluded.claimed "
                 "WHERE NOT sent AND abs(excluded.claimed - claimed) >= ?",
                 {key, postedKey(m_webhook, ""), stored(now), stored(claimLength.count())})
            .and_then([&](const QSqlQuery& query) {
                Claim claim = query.numRowsAffected() > 0 ? Claim::Granted : Claim::Busy;
                return database
                    .select("SELECT 1 FROM posted WHERE digest = ? AND sent", {key},
                            [&](const QSqlQuery&) { claim = Claim::Posted; })
                    .map([&] { return claim; });
            });
    });
}

Result<void> PostedStore::confirm(const std::string& finding) const {
    return writePosted(m_path, [&](Database& database) {
        return database.change("UPDATE posted SET sent = 1 WHERE digest = ?", {postedKey(m_webhook, finding)});
    });
}

Result<void> PostedStore::notePresent(const Strings& findings, Time now) const {
    std::vector<QVariantList> keys;
    std::ranges::transform(findings, std::back_inserter(keys),
                           [this](const std::string& each) { return QVariantList{postedKey(m_webhook, each)}; });
    return writePosted(m_path, [&](Database& database) {
        return database.transact([&] {
            return database.change("DELETE FROM posted WHERE gone <= ?", {stored(now - repeatPause)})
                .and_then([&] {
                    return database.change("UPDATE posted SET gone = ? WHERE hook = ? AND gone IS NULL",
                                           {stored(now), postedKey(m_webhook, "")});
                })
                .and_then([&] { return database.changeEach("UPDATE posted SET gone = NULL WHERE digest = ?", keys); });
        });
    });
}

} // namespace headroom
