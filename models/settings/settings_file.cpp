#include "settings/settings_file.h"

#include "core/enum_names.h"
#include "core/timestamp.h"
#include "formats/json.h"
#include "formats/text_file.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

#include <filesystem>
#include <fmt/format.h>

namespace headroom {
namespace {

constexpr int settingsFormat = 1;
constexpr auto themeNames = enumNames<ThemeChoice>("system", "light", "dark");

std::map<std::string, double, std::less<>> pricesOf(const Json& json) {
    std::map<std::string, double, std::less<>> prices;
    for (const auto& [type, price] : entriesOf(json)) {
        if (const auto amount = parseDecimal(textOf(price)); amount >= 0) {
            prices[type] = *amount;
        }
    }
    return prices;
}

UserSettings settingsOf(const Json& json) {
    UserSettings settings{themeNames.parse(textOf(at(json, "theme"))).value_or(ThemeChoice::System),
                          stringsOf(at(json, "kubeconfigs")), textOf(at(json, "lastContext"))};
    for (const auto& [name, entry] : entriesOf(at(json, "contexts"))) {
        const Json& mark = at(entry, "readOnly");
        const auto server = [&](std::string_view key) { return textOf(at(entry, "server", key)); };
        settings.contexts[name] = {
            !mark.is_null() && mark != false,    textOf(at(entry, "colour")),
            textOf(at(entry, "namespace")),      textOf(at(entry, "groupLabel")),
            textOf(at(entry, "prometheus")),     {server("url"), server("authority"), server("uid")},
            isTrue(at(entry, "watched")),        labelsOf(at(entry, "cloud", "names")),
            textOf(at(entry, "cloud", "server"))};
    }
    std::ranges::transform(itemsOf(at(json, "recentProfiles")), std::back_inserter(settings.recentProfiles), stringsOf);
    std::erase(settings.recentProfiles, Strings());
    settings.notifies = isTrue(at(json, "notifies"));
    settings.view = labelsOf(at(json, "view"));
    settings.prices = {pricesOf(at(json, "prices")), pricesOf(at(json, "spotPrices"))};
    settings.areMarksLost = isTrue(at(json, "marksLost"));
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
             {"marksLost", settings.areMarksLost ? Json(true) : Json()},
             {"recentProfiles", settings.recentProfiles}};
    for (const auto& [name, entry] : settings.contexts) {
        own["contexts"][name] = {{"readOnly", entry.readOnly},
                                 {"colour", entry.colour},
                                 {"namespace", entry.ns},
                                 {"groupLabel", entry.groupLabel},
                                 {"prometheus", entry.prometheus},
                                 {"watched", entry.isWatched},
                                 {"server", entry.server.url.empty() ? Json()
                                                                     : Json{{"url", entry.server.url},
                                                                            {"authority", entry.server.authority},
                                                                            {"uid", entry.server.uid}}}};
    }
    json.merge_patch(own);
    // A merge would keep the names and prices that were removed.
    for (const auto& [name, entry] : settings.contexts) {
        if (!entry.cloudNames.empty()) {
            json["contexts"][name]["cloud"] = {{"names", entry.cloudNames}, {"server", entry.cloudServer}};
        }
    }
    json["prices"] = settings.prices.onDemand;
    json["spotPrices"] = settings.prices.spot;
}

/// Why the marks cannot be read from it. Empty where they can.
std::string damageOf(const Result<Json>& json) {
    if (!json || !json->is_object()) {
        return json ? "they are not a JSON object" : excerpt(json.error().message);
    }
    const Json& contexts = at(*json, "contexts");
    const bool isWhole =
        contexts.is_null() || (contexts.is_object() && std::ranges::all_of(contexts, &Json::is_object));
    return isWhole ? "" : "their contexts are not JSON objects";
}

/// A damaged file is set aside, and `notice` says where. The one that takes its place records that its marks are lost.
Result<Json> readDocument(const std::string& path, std::string& notice) {
    // A link that leads nowhere, or a folder that may not be searched, is not the same as no file.
    if (std::error_code error;
        std::filesystem::symlink_status(path, error).type() == std::filesystem::file_type::not_found) {
        return Json::object();
    }
    QFile file(QString::fromStdString(path));
    const bool opens = QFileInfo(file).isFile() && file.size() <= configFileLimit && file.open(QIODevice::ReadOnly);
    const std::string name = QFileInfo(file).fileName().toStdString();
    auto json = readTextFile(path).and_then([&](const std::string& text) { return parseJson(text, name); });
    const std::string damage = damageOf(json);
    if (damage.empty() || !opens) {
        return json;
    }
    const std::string aside = fmt::format("{}.damaged-{}", path, currentTime().time_since_epoch().count());
    Json fresh{{"format", settingsFormat}, {"marksLost", true}};
    if (!file.copy(QString::fromStdString(aside)) || !writeTextFile(path, printJson(fresh, 2) + "\n")) {
        return badFile(path, 0, fmt::format("it is damaged ({}), and cannot be set aside", damage),
                       "Fix it, or move it away.");
    }
    notice = fmt::format(
        "The settings were damaged ({}), and are kept as {}. Check which contexts should be read-only.", damage, aside);
    return fresh;
}

} // namespace

SettingsFile::SettingsFile(std::string path) : m_path(std::move(path)) {
    const auto json = readDocument(m_path, m_notice);
    m_isReadable = json.has_value();
    if (json) {
        m_values = settingsOf(*json);
    } else {
        m_notice = json.error().message;
    }
}

void SettingsFile::rereadMarks() {
    const SettingsFile now(m_path);
    m_isReadable = now.m_isReadable;
    m_notice = now.m_notice;
    m_values.areMarksLost = now.m_values.areMarksLost;
    for (auto& [id, own] : m_values.contexts) {
        own.readOnly = own.readOnly && (m_hasUnsaved || !m_isReadable || m_values.areMarksLost);
    }
    for (const auto& [id, stored] : now.m_values.contexts) {
        if (stored.readOnly) {
            m_values.contexts[id].readOnly = true;
            m_values.contexts[id].server = stored.server;
        }
    }
}

Result<void> SettingsFile::change(const std::function<void(UserSettings&)>& edit) {
    edit(m_values);
    auto saved = readDocument(m_path, m_notice).and_then([&](Json json) {
        UserSettings stored = settingsOf(json);
        edit(stored);
        writeInto(json, stored);
        QDir().mkpath(QFileInfo(QString::fromStdString(m_path)).path());
        return writeTextFile(m_path, printJson(json, 2) + "\n");
    });
    m_hasUnsaved = m_hasUnsaved || !saved;
    return saved;
}

} // namespace headroom
