#pragma once

#include "core/result.h"

#include <QSqlDatabase>
#include <QSqlQuery>

#include <functional>

namespace headroom {

/// One cluster's SQLite file, brought up to the current schema. It belongs to the thread that opens it.
class Database {
public:
    /// A damaged file is set aside and a new one started; `notice` then says where the old one is.
    static Result<std::unique_ptr<Database>> open(const std::string& path);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    Result<QSqlQuery> run(const char* sql, const QVariantList& values = {});
    /// Commits where `work` succeeds, and otherwise changes nothing.
    Result<void> transact(const std::function<Result<void>()>& work);
    const std::string& notice() const { return m_notice; }

private:
    explicit Database(std::string path);
    Result<void> prepare();
    Result<void> setAside();

    std::string m_path;
    std::string m_notice;
    QSqlDatabase m_connection;
    bool m_isDamaged = false;
};

/// The file for one cluster. Tunnels to different clusters can share a loopback address, so there the context counts
/// too.
std::string databasePath(const std::string& dataFolder, const std::string& server, const std::string& context);

} // namespace headroom
