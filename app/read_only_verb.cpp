#include "read_only_verb.h"

#include "core/enum_names.h"
#include "present/json_parts.h"
#include "present/text_output.h"
#include "reading.h"
#include "settings/read_only.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto writabilityNames = enumNames<Writability>("writable", "read-only", "unconfirmed");

Result<void> changeMarks(const Invocation& call, SettingsFile& settings) {
    const std::string& word = call.arguments[0];
    if (call.arguments.size() > 1 || !includes(Strings{"on", "off", "confirm"}, word)) {
        return failure(Stage::Usage, fmt::format("read-only does not take \"{}\".", join(call.arguments, " ")),
                       "Write read-only, read-only on, read-only off or read-only confirm.");
    }
    if (word == "confirm") {
        return settings.change(confirmMarks);
    }
    return chooseContext(call.source).and_then([&](const Context& context) {
        // The cluster's UID ties the mark to its other addresses. One that cannot be reached is marked all the same.
        const auto snapshot =
            optionsOf(call.source).and_then([](const SessionOptions& options) { return readSnapshot(options); });
        const MarkedContext marked = MarkedContext::of(context, snapshot ? snapshot->get() : nullptr);
        return settings.change([&](UserSettings& stored) { setReadOnly(stored, marked, word == "on"); });
    });
}

} // namespace

Result<int> verb::readOnly(const Invocation& call) {
    if (!call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump has no contexts.", "Leave out --from.");
    }
    SettingsFile settings(settingsPath());
    if (!settings.notice().empty()) {
        warn(settings.notice());
    }
    return (call.arguments.empty() ? Result<void>() : changeMarks(call, settings)).map([&] {
        std::vector<Strings> rows{{"CONTEXT", "STATE"}};
        Json contexts = Json::array();
        for (const Context& context : loadKubeconfig(call.source).contexts) {
            const std::string state(writabilityNames.of(writabilityOf(settings, MarkedContext::of(context))));
            rows.push_back({context.name, state});
            contexts.push_back({{"name", context.name}, {"state", state}});
        }
        call.print([&] { return Json{{"schema", jsonSchema}, {"contexts", contexts}}; }, [&] { return table(rows); });
        return exitDone;
    });
}

} // namespace headroom
