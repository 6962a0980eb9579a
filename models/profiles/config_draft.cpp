#include "profiles/config_draft.h"

#include "formats/text_file.h"
#include "profiles/diff.h"

#include <QFile>
#include <QFileInfo>
#include <QStringConverter>

#include <fmt/format.h>

namespace headroom {
namespace {

/// One byte more than the limit is enough for the parser to refuse it.
Result<std::string> readBytes(const std::string& path) {
    QFile file(QString::fromStdString(path));
    if (QFileInfo(file).isDir()) {
        return badFile(path, 0, "it is a folder", "Name a file.");
    }
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(editableSizeLimit + 1) : QByteArray();
    if (file.error() != QFileDevice::NoError) {
        return badFile(path, 0, lowered(file.errorString().toStdString()), "Check the path and its permissions.");
    }
    return bytes.toStdString();
}

/// Edits work on UTF-8. A file in UTF-16 is turned into that, with its mark, and back again when it is saved.
std::string recoded(const std::string& bytes, QStringConverter::Encoding from, QStringConverter::Encoding to) {
    if (from == to) {
        return bytes;
    }
    const QString text = QStringDecoder(from, QStringConverter::Flag::ConvertInitialBom)(bytes);
    return QByteArray(QStringEncoder(to)(text)).toStdString();
}

QStringConverter::Encoding encodingOf(const std::string& bytes) {
    return QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8);
}

Result<std::string> readAsUtf8(const std::string& path) {
    return readBytes(path).and_then([&](const std::string& bytes) -> Result<std::string> {
        if (bytes.size() > editableSizeLimit) {
            return bytes;
        }
        std::string text = recoded(bytes, encodingOf(bytes), QStringConverter::Utf8);
        if (recoded(text, QStringConverter::Utf8, encodingOf(bytes)) != bytes) {
            return badFile(path, 0, "it starts as UTF-16, but is cut short or goes on in another encoding",
                           "Save it as UTF-8.");
        }
        return text;
    });
}

bool isText(const std::string& bytes) {
    return bytes.size() <= editableSizeLimit && QByteArrayView(bytes).isValidUtf8() &&
           bytes.find('\0') == std::string::npos;
}

std::string userAt(const HubConfig& config, const Place& place) {
    for (const Profile& profile : config.profiles) {
        if (profile.place.layer != place.layer || !place.path.startsWith(profile.place.path)) {
            continue;
        }
        for (const ProfileOption& option : profile.options) {
            const auto choice = std::ranges::find_if(
                option.choices, [&](const Choice& each) { return place.path.startsWith(each.place.path); });
            if (choice != option.choices.end()) {
                return fmt::format("{} ({})", profile.name, choice->name);
            }
        }
        return profile.name;
    }
    return place.path.describe();
}

} // namespace

ConfigDraft::ConfigDraft(std::vector<ConfigText> texts, bool isReadOnly)
    : m_saved(std::move(texts)), m_steps{{m_saved}}, m_isReadOnly(isReadOnly) {
    reread();
}

Result<ConfigDraft> ConfigDraft::open(const Strings& paths) {
    std::vector<ConfigText> texts;
    std::set<QString> files;
    for (const std::string& path : paths) {
        const auto bytes = readAsUtf8(path);
        if (!bytes) {
            return tl::make_unexpected(bytes.error());
        }
        if (const auto tree = isText(*bytes) ? Result<std::deque<YamlNode>>() : parseYamlTree(*bytes, path); !tree) {
            return tl::make_unexpected(tree.error());
        }
        if (!files.insert(QFileInfo(QString::fromStdString(path)).canonicalFilePath()).second) {
            return badFile(path, 0, "it is named twice", "Name each layer once.");
        }
        texts.push_back({path, *bytes});
    }
    return ConfigDraft(std::move(texts), false);
}

ConfigDraft ConfigDraft::readOnly(ConfigText text) {
    return ConfigDraft({std::move(text)}, true);
}

Strings ConfigDraft::paths() const {
    Strings all;
    std::ranges::transform(m_saved, std::back_inserter(all), &ConfigText::path);
    return all;
}

void ConfigDraft::reread() {
    m_config = HubConfig::read(texts(), m_hints).map([](HubConfig config) {
        return std::make_shared<const HubConfig>(std::move(config));
    });
}

void ConfigDraft::setHints(HubHints hints) {
    if (hints != m_hints) {
        m_hints = std::move(hints);
        reread();
    }
}

std::vector<StaleText> ConfigDraft::staleTexts() const {
    const auto saved = isModified() && m_config ? HubConfig::read(m_saved, m_hints) : cancelled();
    return saved ? findStaleTexts(*saved, **m_config) : std::vector<StaleText>();
}

std::string ConfigDraft::diff(std::size_t context) const {
    std::string all;
    for (std::size_t layer = 0; layer < m_saved.size(); ++layer) {
        all += unifiedDiff(m_saved[layer].path, m_saved[layer].bytes, texts()[layer].bytes, context);
    }
    return all;
}

Result<YamlDocument> ConfigDraft::changed(const ConfigChange& change, Reach reach) const {
    if (m_isReadOnly) {
        return failure(Stage::Refused, "The deployed profiles are read-only.", "Open the file that they come from.");
    }
    if (change.refusal) {
        return tl::make_unexpected(*change.refusal);
    }
    return m_config.and_then(
        [&](const auto& config) { return applyEdits(config->layers.at(change.layer), change.edits, reach); });
}

Result<Sharing> ConfigDraft::sharingOf(const ConfigChange& change) const {
    return changed(change, Reach::Local).map([&](const YamlDocument& local) {
        const auto all = changed(change, Reach::AllUsers);
        Sharing sharing{{}, all ? std::nullopt : std::optional(all.error())};
        for (const YamlPath& path : all ? differences(local.value(), all->value()) : std::vector<YamlPath>()) {
            appendUnique(sharing.users, userAt(**m_config, {change.layer, path}));
        }
        return sharing;
    });
}

Result<void> ConfigDraft::apply(const ConfigChange& change, Reach reach, const std::string& run) {
    return changed(change, reach).map([&](const YamlDocument& document) {
        setBytes(change.layer, document.bytes(), run);
    });
}

void ConfigDraft::setBytes(std::size_t layer, std::string bytes, const std::string& run) {
    if (m_isReadOnly || bytes == texts()[layer].bytes) {
        return;
    }
    Step next{texts(), run};
    next.texts[layer].bytes = std::move(bytes);
    m_now += run.empty() || m_steps[m_now].run != run ? 1 : 0;
    m_steps.resize(m_now);
    m_steps.push_back(std::move(next));
    reread();
}

void ConfigDraft::rewind(const std::string& run) {
    if (!run.empty() && m_steps[m_now].run == run) {
        m_steps.resize(m_now--);
        reread();
    }
}

void ConfigDraft::undo() {
    endRun();
    m_now -= canUndo() ? 1 : 0;
    endRun();
    reread();
}

void ConfigDraft::redo() {
    m_now += canRedo() ? 1 : 0;
    reread();
}

Result<void> ConfigDraft::save() {
    if (!m_config) {
        return tl::make_unexpected(m_config.error());
    }
    endRun();
    std::vector<std::size_t> layers;
    for (std::size_t layer = 0; layer < m_saved.size(); ++layer) {
        if (texts()[layer] == m_saved[layer]) {
            continue;
        }
        if (const auto onDisk = readAsUtf8(m_saved[layer].path); onDisk != m_saved[layer].bytes) {
            return badFile(m_saved[layer].path, 0,
                           onDisk ? "it has changed on disk since it was opened" : "it can no longer be read",
                           "Nothing was saved. Open it again, and repeat the edit.");
        }
        layers.push_back(layer);
    }
    for (const std::size_t layer : layers) {
        const auto& [path, bytes] = texts()[layer];
        const auto encoding = encodingOf(readBytes(path).value_or(""));
        if (auto written = writeTextFile(path, recoded(bytes, QStringConverter::Utf8, encoding)); !written) {
            return written;
        }
        m_saved[layer] = texts()[layer];
    }
    return {};
}

} // namespace headroom
