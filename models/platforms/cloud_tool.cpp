#include "platforms/cloud_tool.h"

#include <QString>

#include <cctype>

namespace headroom {

bool isPlainName(std::string_view name) {
    return !name.empty() && std::isalnum(static_cast<unsigned char>(name[0])) != 0 && !contains(name, "://");
}

std::string placeholderFor(const std::string& key) {
    return QString::fromStdString(key).toUpper().replace(u'-', u'_').toStdString();
}

void addFlag(Strings& words, const char* flag, std::optional<int> value) {
    addFlag(words, flag, value ? std::to_string(*value) : std::string());
}

void addFlag(Strings& words, const char* flag, const std::string& value) {
    if (!value.empty()) {
        words.insert(words.end(), {flag, value});
    }
}

} // namespace headroom
