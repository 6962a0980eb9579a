#include "options/source_options.h"

#include "groups/declared/group_file.h"

#include <QStandardPaths>

namespace headroom {

Result<ViewOptions> SourceOptions::readViewOptions() const {
    GroupTemplates all;
    for (const std::string& file : groupFiles) {
        auto groups = readGroupFile(file);
        if (!groups) {
            return tl::make_unexpected(groups.error());
        }
        std::ranges::move(*groups, std::back_inserter(all));
    }
    return ViewOptions{std::move(all), groupLabel, prices, prometheus};
}

std::string dataFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() + "/headroom";
}

std::string settingsPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation).toStdString() +
           "/headroom/settings.json";
}

} // namespace headroom
