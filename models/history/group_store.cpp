#include "history/group_store.h"

#include "history/database.h"
#include "history/template_json.h"

namespace headroom {

Result<GroupStore::Contents> GroupStore::load() const {
    return Database::read(m_path, [](Database& database) {
        Contents contents{{}, database.notice()};
        const auto take = [&](const QSqlQuery& row) {
            if (const auto json = parseJson(row.value(0).toString().toStdString(), "")) {
                contents.templates.push_back(templateFromJson(*json));
            }
        };
        return database.select("SELECT template FROM group_templates ORDER BY name, slot", {}, take).map([&] {
            return std::move(contents);
        });
    });
}

Result<void> GroupStore::save(const GroupTemplates& templates) const {
    return Database::write(m_path, [&](Database& database) {
        return database.transact([&]() -> Result<void> {
            for (const GroupTemplate& group : templates) {
                const auto saved = database.run(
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
    return Database::write(m_path, [&](Database& database) {
        return database.change("DELETE FROM group_templates WHERE name = ?", {QString::fromStdString(name)});
    });
}

} // namespace headroom
