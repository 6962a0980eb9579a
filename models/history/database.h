#pragma once

#include "core/result.h"
#include "core/timestamp.h"

#include <QFile>
#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

#include <functional>

namespace headroom {

/// One cluster's SQLite file, brought up to the current schema. It belongs to the thread that opens it.
class Database {
public:
    /// Opens the file and runs `work`. Where the file proves damaged, it is set aside, a new one gets what can be read
    /// of it, and `work` runs again on that; `notice` then says where the old one is.
    template <class Work>
    static auto write(const std::string& path, const Work& work) {
        return open(path).and_then([&](const auto& database) { return database->recovering(work); });
    }
    /// The same for work that only reads. It gives an empty answer where there is no file, and also works on a full or
    /// read-only disk, where SQLite cannot make the files that it keeps beside this one.
    template <class Work, class Answer = std::invoke_result_t<Work, Database&>>
    static Answer read(const std::string& path, const Work& work) {
        if (!QFile::exists(QString::fromStdString(path))) {
            return {};
        }
        return openToRead(path).and_then([&](const auto& database) { return database->recovering(work); });
    }
    static Result<std::unique_ptr<Database>> open(const std::string& path);
    /// As it is, however damaged.
    static Result<std::unique_ptr<Database>> openDamaged(const std::string& path);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    Result<QSqlQuery> run(const char* sql, const QVariantList& values = {});
    /// Fails unless every row could be read.
    Result<void> select(const char* sql, const QVariantList& values,
                        const std::function<void(const QSqlQuery&)>& onRow);
    /// Reads the whole table, to find the damage that a query would not: that which only makes rows vanish.
    Result<void> verify(const char* table);
    /// Runs a statement that returns no rows.
    Result<void> change(const char* sql, const QVariantList& values = {});
    /// The same for each list of values, with the statement compiled once.
    Result<void> changeEach(const char* sql, const std::vector<QVariantList>& rows);
    /// Commits where `work` succeeds, and otherwise changes nothing.
    Result<void> transact(const std::function<Result<void>()>& work);
    const std::string& notice() const { return m_notice; }

private:
    explicit Database(std::string path);
    static Result<std::unique_ptr<Database>> openToRead(const std::string& path);

    template <class Work>
    auto recovering(const Work& work) {
        auto answer = work(*this);
        return answer || !m_isDamaged ? answer : recover().and_then([&] { return work(*this); });
    }

    Result<void> prepare();
    Result<void> recover();
    /// Makes a whole new file at `path` from this damaged one, which will be kept as `aside`.
    Result<void> salvageInto(const std::string& path, const std::string& aside) const;
    tl::unexpected<Error> fault(const QSqlQuery& query);
    tl::unexpected<Error> fault(const std::string& cause) const;

    std::string m_path;
    std::uint64_t m_inode = 0; ///< Of the file that it opened, which another copy of Headroom may replace.
    std::string m_notice;
    QSqlDatabase m_connection;
    bool m_isDamaged = false;
    bool m_isPreparing = false;
    bool m_wasCutOff = false; ///< Before its first page ends, which SQLite takes for a new file.
};

QVariant stored(Time time);
QVariant stored(std::int64_t count);
QVariant stored(std::string_view text);
Time timeAt(const QSqlQuery& row, int column);
std::string textAt(const QSqlQuery& row, int column);

/// The file for one cluster. Tunnels to different clusters can share a loopback address, so there the context counts
/// too.
std::string databasePath(const std::string& dataFolder, const std::string& server, const std::string& context);

} // namespace headroom
