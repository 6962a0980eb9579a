#include "history/database.h"

#include "core/text.h"
#include "formats/text_file.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLockFile>
#include <QScopedValueRollback>
#include <QSqlError>
#include <QStorageInfo>
#include <QUrl>
#include <QUuid>

#include <fmt/format.h>

#include "history/salvage.h"
#include <array>
#include <filesystem>
#include <sys/stat.h>

namespace headroom {
namespace {

/// Entry N takes the schema from version N to N + 1. Released entries never change.
constexpr std::array migrations{
    "CREATE TABLE group_templates (name TEXT NOT NULL, slot TEXT NOT NULL, template TEXT NOT NULL, PRIMARY KEY (name, "
    "slot))",
    "CREATE TABLE spans (metric TEXT, subject TEXT, start INTEGER, finish INTEGER NOT NULL, low INTEGER NOT NULL, high "
    "INTEGER NOT NULL, last INTEGER NOT NULL, PRIMARY KEY (metric, subject, start)) WITHOUT ROWID",
    "CREATE TABLE marks (subject TEXT NOT NULL, time INTEGER NOT NULL, kind TEXT NOT NULL, worker TEXT NOT NULL, count "
    "INTEGER NOT NULL, text TEXT NOT NULL);"
    /**/ "CREATE INDEX marks_by_subject ON marks (subject, time);"
    /**/ "CREATE TABLE actions (id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, context TEXT NOT NULL, "
    "title TEXT NOT NULL, plan TEXT NOT NULL, undo TEXT NOT NULL, outcome TEXT NOT NULL, receipt TEXT NOT NULL)",
    // Until version 3, an action's namespace stood only in its title, which then ended in NAMESPACE/NAME.
    "ALTER TABLE actions ADD COLUMN namespace TEXT NOT NULL DEFAULT '';"
    /**/ "UPDATE actions SET namespace = substr(title, 1, instr(title, '/') - 1) WHERE instr(title, '/') > 0;"
    /**/ "UPDATE actions SET namespace = substr(namespace, length(rtrim(namespace, replace(namespace, ' ', ''))) + 1);"
    /**/ "CREATE TABLE salvaged_whole (file TEXT NOT NULL, name TEXT NOT NULL)",
    "CREATE TABLE starts (id TEXT NOT NULL UNIQUE, user TEXT NOT NULL COLLATE NOCASE, changed INTEGER NOT NULL, "
    "cold_since INTEGER, body TEXT NOT NULL);"
    /**/ "CREATE INDEX starts_by_user ON starts (user, changed);"
    /**/ "CREATE INDEX starts_by_change ON starts (changed);"
    /**/ "CREATE INDEX cold_starts ON starts (cold_since) WHERE cold_since NOT NULL;"
    /**/ "CREATE TABLE forgotten (digest TEXT NOT NULL UNIQUE, time INTEGER NOT NULL)",
    "CREATE TABLE observed (track TEXT NOT NULL, source TEXT NOT NULL, start INTEGER NOT NULL, finish INTEGER NOT "
    "NULL);"
    /**/ "CREATE UNIQUE INDEX observed_by_finish ON observed (track, finish);"
    /**/ "CREATE TABLE payers (id INTEGER PRIMARY KEY, digest BLOB UNIQUE, user TEXT NOT NULL COLLATE NOCASE, body "
    "TEXT "
    "NOT NULL);"
    /**/ "CREATE TABLE charge_days (day INTEGER, payer INTEGER, finish INTEGER NOT NULL, node REAL NOT NULL, gpu REAL "
    "NOT "
    "NULL, measured REAL NOT NULL, busy REAL NOT NULL, PRIMARY KEY (day, payer)) WITHOUT ROWID;"
    /**/ "CREATE TABLE charge_hours (day INTEGER, hour INTEGER, payer INTEGER, node REAL NOT NULL, gpu REAL NOT NULL, "
    "measured REAL NOT NULL, busy REAL NOT NULL, PRIMARY KEY (day, hour, payer)) WITHOUT ROWID;"
    /**/ "CREATE TABLE prices (type TEXT NOT NULL, spot INTEGER NOT NULL, gpus INTEGER NOT NULL, since INTEGER NOT "
    "NULL, "
    "usd REAL NOT NULL, own INTEGER NOT NULL, upper_bound INTEGER NOT NULL, UNIQUE (type, spot, gpus, since));"
    /**/ "CREATE TABLE server_use (id TEXT NOT NULL UNIQUE, user TEXT NOT NULL COLLATE NOCASE, finish INTEGER NOT "
    "NULL, "
    "body TEXT NOT NULL);"
    /**/ "CREATE INDEX server_use_by_finish ON server_use (finish);"
    /**/ "CREATE TABLE start_totals (time INTEGER NOT NULL, namespace TEXT NOT NULL, starts INTEGER NOT NULL, failed "
    "INTEGER NOT NULL, UNIQUE (time, namespace))",
    "CREATE TABLE posted (digest BLOB NOT NULL UNIQUE, hook BLOB NOT NULL, claimed INTEGER NOT NULL, sent INTEGER NOT "
    "NULL, gone INTEGER)",
};

constexpr qint64 smallestPage = 512;
constexpr int sqliteError = 1;
constexpr int sqliteCorrupt = 11;
constexpr int sqliteNotADatabase = 26;
// SQLite needs 32 KiB for the index of its journal, and gives back what it could not use.
constexpr qint64 leastRoom = 64 * 1024;

constexpr auto versionQuery = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version";

std::size_t versionIn(QSqlQuery query) {
    return query.next() ? query.value(0).toULongLong() : 0;
}

/// Why nothing can be written at `path`, which SQLite calls only an I/O error. Empty where no reason is known.
std::string diskTrouble(const std::string& path) {
    QFileInfo place(QFileInfo(QString::fromStdString(path)).absoluteFilePath());
    while (!place.exists() && !place.isRoot()) {
        place.setFile(place.path());
    }
    const QStorageInfo disk(place.filePath());
    if (disk.isValid() && disk.isReadOnly()) {
        return "its disk is read-only";
    }
    if (disk.bytesTotal() > 0 && disk.bytesAvailable() < leastRoom) {
        return "its disk is full";
    }
    const bool isWritable = place.isWritable() && (place.isDir() || QFileInfo(place.path()).isWritable());
    return isWritable ? "" : "this account may not write there";
}

/// The history names people. SQLite gives the files that it makes beside this one the same rights.
void keepToOwner(const std::string& path) {
    using std::filesystem::perms;
    std::error_code ignored;
    std::filesystem::permissions(path, perms::group_all | perms::others_all, std::filesystem::perm_options::remove,
                                 ignored);
}

std::uint64_t inodeOf(const std::string& path) {
    struct stat status = {};
    return ::stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

QString repairLockOf(const std::string& path) {
    return QString::fromStdString(path + ".repair");
}

/// Runs `work` once no other thread or program repairs the file, and keeps them from it meanwhile.
Result<void> withRepairLock(const std::string& path, const std::function<Result<void>()>& work) {
    constexpr int longestWaitMs = 10'000;
    QLockFile lock(repairLockOf(path));
    // Only the end of its process makes it stale, and never its age.
    lock.setStaleLockTime(0);
    if (lock.tryLock(longestWaitMs)) {
        return work();
    }
    const std::string trouble = diskTrouble(path);
    return trouble.empty()
               ? badFile(path, 0, "it is damaged, and is being repaired", "Try again in a minute.")
               : badFile(path, 0, "it is damaged, and " + trouble, "Check that its folder is writable and has room.");
}

void removeWithJournal(const std::string& path) {
    for (const char* suffix : {"-wal", "-shm", "-journal", ""}) {
        QFile::remove(QString::fromStdString(path + suffix));
    }
}

/// At no moment is there no file at `path`, which another program would take for an empty history.
Result<void> replaceKeeping(const std::string& path, const std::string& fresh, const std::string& aside) {
    std::error_code error;
    std::filesystem::create_hard_link(path, aside, error);
    if (error) {
        std::filesystem::copy_file(path, aside, error);
    }
    for (const char* suffix : {"-wal", "-shm"}) {
        if (!error && QFile::exists(QString::fromStdString(path + suffix))) {
            std::filesystem::rename(path + suffix, aside + suffix, error);
        }
    }
    if (!error) {
        std::filesystem::rename(fresh, path, error);
    }
    return error ? badFile(path, 0, "it is damaged, and cannot be set aside", "Move it away yourself.")
                 : Result<void>();
}

} // namespace

Database::Database(std::string path)
    : m_path(std::move(path)),
      m_connection(QSqlDatabase::addDatabase(QStringLiteral("QSQLITE"), QUuid::createUuid().toString())) {
    const QFileInfo file(QString::fromStdString(m_path));
    m_wasCutOff = file.exists() && file.size() < smallestPage && diskTrouble(m_path).empty();
    m_connection.setDatabaseName(file.filePath());
    m_connection.setConnectOptions(QStringLiteral("QSQLITE_BUSY_TIMEOUT=5000"));
}

Database::~Database() {
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

Result<std::unique_ptr<Database>> Database::open(const std::string& path) {
    const QString folder = QFileInfo(QString::fromStdString(path)).path();
    QDir().mkpath(folder);
    keepToOwner(folder.toStdString());
    // What is written to a file during its repair would be left behind in it.
    auto ready =
        QFile::exists(repairLockOf(path)) ? withRepairLock(path, [] { return Result<void>(); }) : Result<void>();
    std::unique_ptr<Database> database(new Database(path));
    ready = ready.and_then([&] { return database->prepare(); });
    if (!ready && database->m_isDamaged) {
        ready = database->recover();
    }
    return ready.map([&] { return std::move(database); });
}

Result<std::unique_ptr<Database>> Database::openDamaged(const std::string& path) {
    std::unique_ptr<Database> database(new Database(path));
    QSqlDatabase& connection = database->m_connection;
    connection.setConnectOptions(connection.connectOptions() + QStringLiteral(";QSQLITE_OPEN_READONLY"));
    if (!connection.open()) {
        return database->fault(connection.lastError().databaseText().toStdString());
    }
    // With this, SQLite also reads a file that is shorter than its header says.
    return database->change("PRAGMA writable_schema = ON").map([&] { return std::move(database); });
}

Result<std::unique_ptr<Database>> Database::openToRead(const std::string& path) {
    auto usual = open(path);
    if (usual || diskTrouble(path).empty()) {
        return usual;
    }
    // A journal may hold the newest changes, and an exclusive lock lets SQLite index it in memory.
    const bool hasJournal = QFileInfo(QString::fromStdString(path + "-wal")).size() > 0;
    std::unique_ptr<Database> database(new Database(path));
    QSqlDatabase& connection = database->m_connection;
    connection.setConnectOptions(connection.connectOptions() + QStringLiteral(";QSQLITE_OPEN_URI"));
    connection.setDatabaseName(
        QString::fromStdString("file:" + QByteArray::fromStdString(path).toPercentEncoding().toStdString() +
                               (hasJournal ? "" : "?immutable=1")));
    const bool isReadable = connection.open() && database->change("PRAGMA locking_mode = EXCLUSIVE") &&
                            database->run(versionQuery).map(versionIn).value_or(SIZE_MAX) <= migrations.size();
    return isReadable ? std::move(database) : std::move(usual);
}

Result<void> Database::prepare() {
    const QScopedValueRollback preparing(m_isPreparing, true);
    m_inode = inodeOf(m_path);
    if (!m_connection.open()) {
        return fault("cannot open it: " + m_connection.lastError().databaseText().toStdString());
    }
    m_inode = m_inode == 0 ? inodeOf(m_path) : m_inode;
    for (const char* suffix : {"", "-wal", "-shm"}) {
        keepToOwner(m_path + suffix);
    }
    const auto readVersion = [this] { return run(versionQuery).map(versionIn); };
    const auto version = readVersion();
    if (!version || *version == migrations.size()) {
        return version.map([](const auto&) {});
    }
    if (*version > migrations.size()) {
        return badFile(m_path, 0, "a newer Headroom wrote it, so this one leaves it alone", "Use the newer Headroom.");
    }
    std::ignore = run("PRAGMA journal_mode = WAL");
    // Another copy may be migrating too, so the version is read again under the lock.
    return transact([&] {
        return readVersion().and_then([this](std::size_t from) {
            Result<void> done;
            for (; done && from < migrations.size(); ++from) {
                const std::string script = fmt::format("{};PRAGMA user_version = {}", migrations.at(from), from + 1);
                for (const std::string& statement : split(script, ";")) {
                    done = done.and_then([&] { return change(statement.c_str()); });
                }
            }
            return done;
        });
    });
}

Result<void> Database::recover() {
    m_connection.close();
    const auto repair = [this]() -> Result<void> {
        // Another thread or program was first.
        if (inodeOf(m_path) != m_inode) {
            return {};
        }
        const std::string aside = damagedName(m_path);
        const std::string fresh = m_path + ".salvage";
        removeWithJournal(fresh);
        auto done = salvageInto(fresh, aside).and_then([&] { return replaceKeeping(m_path, fresh, aside); });
        removeWithJournal(fresh);
        return done.map([&] {
            m_notice = fmt::format("{} was damaged. It is kept as {}, and a new one holds what could be read of it.",
                                   m_path, aside);
        });
    };
    return withRepairLock(m_path, repair).and_then([this] {
        m_wasCutOff = false;
        return prepare();
    });
}

Result<void> Database::salvageInto(const std::string& path, const std::string& aside) const {
    Database fresh(path);
    return fresh.prepare()
        .and_then([&] {
            // Rows that do not fit the tables never will, unlike those that a full disk refuses.
            const QScopedValueRollback preparing(fresh.m_isPreparing, true);
            const auto copied = m_wasCutOff ? Result<void>() : salvage(m_path, aside, fresh);
            return fresh.m_isDamaged ? Result<void>() : copied;
        })
        .and_then([&] { return fresh.change("PRAGMA wal_checkpoint(TRUNCATE)"); });
}

Result<QSqlQuery> Database::run(const char* sql, const QVariantList& values) {
    QSqlQuery query(m_connection);
    query.setForwardOnly(true);
    if (query.prepare(QString::fromUtf8(sql))) {
        std::ranges::for_each(values, [&](const QVariant& value) { query.addBindValue(value); });
        if (query.exec()) {
            return query;
        }
    }
    return fault(query);
}

Result<void> Database::select(const char* sql, const QVariantList& values,
                              const std::function<void(const QSqlQuery&)>& onRow) {
    return run(sql, values).and_then([&](QSqlQuery rows) -> Result<void> {
        while (rows.next()) {
            onRow(rows);
        }
        return rows.lastError().isValid() ? fault(rows) : Result<void>();
    });
}

Result<void> Database::verify(const char* table) {
    bool isSound = !m_wasCutOff;
    return select(fmt::format("PRAGMA integrity_check({})", table).c_str(), {},
                  [&](const QSqlQuery& row) { isSound = isSound && row.value(0) == QStringLiteral("ok"); })
        .and_then([&] {
            m_isDamaged = !isSound;
            return isSound ? Result<void>() : fault("it is damaged");
        });
}

tl::unexpected<Error> Database::fault(const QSqlQuery& query) {
    const int code = query.lastError().nativeErrorCode().toInt() & 0xFF;
    // The statements are fixed, so a plain error means that the tables are not what the version says.
    m_isDamaged = code == sqliteCorrupt || code == sqliteNotADatabase || (code == sqliteError && m_isPreparing);
    return fault(query.lastError().databaseText().toStdString());
}

tl::unexpected<Error> Database::fault(const std::string& cause) const {
    const std::string trouble = diskTrouble(m_path);
    return badFile(m_path, 0, trouble.empty() ? cause : fmt::format("{} ({})", trouble, cause),
                   "Check that its folder is writable and has room.");
}

Result<void> Database::change(const char* sql, const QVariantList& values) {
    return run(sql, values).map([](const QSqlQuery&) {});
}

Result<void> Database::changeEach(const char* sql, const std::vector<QVariantList>& rows) {
    QSqlQuery query(m_connection);
    const bool isDone =
        query.prepare(QString::fromUtf8(sql)) && std::ranges::all_of(rows, [&](const QVariantList& row) {
            std::ranges::for_each(row, [&](const QVariant& value) { query.addBindValue(value); });
            return query.exec();
        });
    return isDone ? Result<void>() : fault(query);
}

Result<void> Database::transact(const std::function<Result<void>()>& work) {
    auto done = change("BEGIN IMMEDIATE").and_then(work).and_then([this] { return change("COMMIT"); });
    if (!done) {
        const bool wasDamaged = m_isDamaged;
        std::ignore = run("ROLLBACK");
        m_isDamaged = wasDamaged;
    }
    return done;
}

QVariant stored(Time time) {
    return static_cast<qlonglong>(time.time_since_epoch().count());
}

QVariant stored(std::int64_t count) {
    return static_cast<qlonglong>(count);
}

QVariant stored(std::string_view text) {
    // A null QString would be stored as NULL.
    return text.empty() ? QStringLiteral("") : QString::fromUtf8(text);
}

Time timeAt(const QSqlQuery& row, int column) {
    return Time(Seconds(row.value(column).toLongLong()));
}

std::string textAt(const QSqlQuery& row, int column) {
    return row.value(column).toString().toStdString();
}

std::string databasePath(const std::string& dataFolder, const std::string& server, const std::string& context) {
    const QUrl url = QUrl(QString::fromStdString(server)).adjusted(QUrl::RemoveUserInfo | QUrl::StripTrailingSlash);
    const bool isLoopback = url.host() == u"localhost" || url.host().startsWith(u"127.") || url.host() == u"::1";
    const QByteArray identity =
        url.toEncoded() + (isLoopback ? " " + QByteArray::fromStdString(context) : QByteArray());
    return fmt::format("{}/clusters/{}.sqlite", dataFolder,
                       QCryptographicHash::hash(identity, QCryptographicHash::Sha256).toHex().left(16).toStdString());
}

} // namespace headroom
