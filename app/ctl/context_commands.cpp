#include "core/enum_names.h"
#include "ctl/commands.h"
#include "ctl/reading.h"
#include "ctl/terminal.h"
#include "present/json_parts.h"
#include "present/text_output.h"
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
        return settings.change([&](UserSettings& stored) { setReadOnly(stored, marked, word == "on"); }).map([&] {
            if (const auto writable = checkWritable(settings, marked); word == "off" && !writable) {
                warn("Actions are still refused. " + writable.error().message + " " + writable.error().remedy);
            }
        });
    });
}

Result<int> listContexts(const Invocation& call) {
    if (!call.source.dumps.empty()) {
        return failure(Stage::Usage, "A dump has no contexts.", "Leave out --from.");
    }
    const auto config = loadKubeconfig(call.source);
    if (config.contexts.empty() && !config.faults.empty()) {
        return tl::make_unexpected(config.faults.front());
    }
    std::ranges::for_each(config.faults, [](const Error& fault) { warn(fault.describe()); });
    const std::string& current = call.source.context.empty() ? config.currentContext : call.source.context;
    if (!current.empty() && std::ranges::find(config.contexts, current, &Context::name) == config.contexts.end()) {
        warn(fmt::format("There is no context \"{}\".", current));
    }
    printAnswer(call, [&] { return contextsJson(config, current); }, [&] { return contextsText(config, current); });
    return exitDone;
}

Result<int> markReadOnly(const Invocation& call) {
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
        printAnswer(
            call, [&] { return Json{{"schema", jsonSchema}, {"contexts", contexts}}; }, [&] { return table(rows); });
        return exitDone;
    });
}

} // namespace

Subcommands contextCommands() {
    return {{"contexts", listContexts, "List the kubeconfig's contexts.", "contexts --kubeconfig prod.yaml"},
            {"read-only",
             markReadOnly,
             "List, set or clear the read-only marks, or confirm them after damage.",
             "read-only on --context prod",
             {},
             {Operands::Count::Any, "[on|off|confirm]"}}};
}

} // namespace headroom
