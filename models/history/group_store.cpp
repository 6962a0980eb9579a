#include "history/group_store.h"

#include "history/database.h"
#include "history/template_json.h"

#include <QFile>

namespace headroom {

Result<GroupStore::Contents> GroupStore::load() const {
    if (!QFile::exists(QString::fromStdString(m_path))) {
        return Contents();
    }
    return Database::openToRead(m_path).and_then([](const auto& database) {
        return database->run("SELECT template FROM group_templates ORDER BY name, slot").map([&](QSqlQuery rows) {
            Contents contents{{}, database->notice()};
            while (rows.next()) {
                if (const auto json = parseJson(rows.value(0).toString().toStdString(), "")) {
                    contents.templates.push_back(templateFromJson(*json));
                }
            }
            return contents;
        });
    });
}

Result<void> GroupStore::save(const GroupTemplates& templates) const {
    return Database::open(m_path).and_then([&](const auto& database) {
        return database->transact([&]() -> Result<void> {
            for (const GroupTemplate& group : templates) {
                const auto saved = database->run(
                    "INSERT OR REPLACE INTO group_templates VALUES (?, ?, ?)",
                    {QString::fromStdString(group.name),
                     group.origin == Origin::Remembered ? QStringLiteral("node") : QStringLiteral("declaration"),
                     QString::fromStdString(printJson(templateToJson(group)))});
                if (!saved) {
                    return tl::make_unexpected(saved.error());
                }
            }
            return {};
        });
    });
}

Result<void> GroupStore::forget(const std::string& name) const {
    return Database::open(m_path).and_then([&](const auto& database) {
        return database->change("DELETE FROM group_templates WHERE name = ?", {QString::fromStdString(name)});
    });
}

} // namespace headroom
