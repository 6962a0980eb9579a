#include "history/settings_file.h"

#include "core/enum_names.h"
#include "core/timestamp.h"
#include "formats/json.h"
#include "formats/text_file.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int settingsFormat = 1;
constexpr auto themeNames = enumNames<ThemeChoice>("system", "light", "dark");

UserSettings settingsOf(const Json& json) {
    UserSettings settings{themeNames.parse(textOf(at(json, "theme"))).value_or(ThemeChoice::System),
                          stringsOf(at(json, "kubeconfigs")), textOf(at(json, "lastContext"))};
    for (const auto& [name, entry] : entriesOf(at(json, "contexts"))) {
        settings.contexts[name] = {isTrue(at(entry, "readOnly")), textOf(at(entry, "colour")),
                                   textOf(at(entry, "namespace")), textOf(at(entry, "groupLabel")),
                                   textOf(at(entry, "prometheus"))};
    }
    std::ranges::transform(itemsOf(at(json, "recentProfiles")), std::back_inserter(settings.recentProfiles), stringsOf);
    std::erase(settings.recentProfiles, Strings());
    settings.notifies = isTrue(at(json, "notifies"));
    settings.view = labelsOf(at(json, "view"));
    for (const auto& [type, price] : entriesOf(at(json, "prices"))) {
        if (const auto amount = parseDecimal(textOf(price)); amount >= 0) {
            settings.prices[type] = *amount;
        }
    }
    return settings;
}

/// Keys that this version does not know stay as they are.
void writeInto(Json& json, const UserSettings& settings) {
    Json own{{"format", std::max(integerOf(at(json, "format")).value_or(0), settingsFormat)},
             {"theme", themeNames.of(settings.theme)},
             {"kubeconfigs", settings.kubeconfigs},
             {"lastContext", settings.lastContext},
             {"notifies", settings.notifies},
             {"view", settings.view},
             {"recentProfiles", settings.recentProfiles}};
    for (const auto& [name, entry] : settings.contexts) {
        own["contexts"][name] = {{"readOnly", entry.readOnly},
                                 {"colour", entry.colour},
                                 {"namespace", entry.ns},
                                 {"groupLabel", entry.groupLabel},
                                 {"prometheus", entry.prometheus}};
    }
    json.merge_patch(own);
    // A merge would keep the prices that were removed.
    json["prices"] = settings.prices;
}

/// A file that is not JSON is set aside, and `notice` says where.
Result<Json> readDocument(const std::string& path, std::string& notice) {
    if (!QFile::exists(QString::fromStdString(path))) {
        return Json::object();
    }
    return readTextFile(path).and_then([&](const std::string& text) -> Result<Json> {
        auto json = parseJson(text, QFileInfo(QString::fromStdString(path)).fileName().toStdString());
        if (json && json->is_object()) {
            return json;
        }
        const std::string aside = fmt::format("{}.damaged-{}", path, currentTime().time_since_epoch().count());
        if (!QFile::rename(QString::fromStdString(path), QString::fromStdString(aside))) {
            return badFile(path, 0, "it is damaged, and cannot be set aside", "Move it away yourself.");
        }
        notice =
            fmt::format("The settings were damaged ({}), and are kept as {}. Check which contexts should be read-only.",
                        json ? "they are not a JSON object" : excerpt(json.error().message), aside);
        return Json::object();
    });
}

} // namespace

SettingsFile::SettingsFile(std::string path) : m_path(std::move(path)) {
    if (const auto json = readDocument(m_path, m_notice)) {
        m_values = settingsOf(*json);
    } else {
        m_notice = json.error().message;
    }
}

Result<void> SettingsFile::change(const std::function<void(UserSettings&)>& edit) {
    edit(m_values);
    return readDocument(m_path, m_notice).and_then([&](Json json) {
        UserSettings stored = settingsOf(json);
        edit(stored);
        writeInto(json, stored);
        QDir().mkpath(QFileInfo(QString::fromStdString(m_path)).path());
        return writeTextFile(m_path, printJson(json, 2) + "\n");
    });
}

} // namespace headroom
