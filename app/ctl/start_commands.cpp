#include "ctl/commands.h"
#include "ctl/reading.h"
#include "ctl/terminal.h"
#include "ledger/erase_user.h"
#include "ledger/use_store.h"
#include "present/json_parts.h"
#include "present/starts/starts_output.h"
#include "profiles/config_draft.h"
#include "profiles/hub_settings.h"

#include <fmt/format.h>

namespace headroom {
namespace {

/// They stand for the hub of --namespace, or else for every one that the cluster has.
Result<HubsSettings> givenHubs(const Invocation& call, const Analysis& analysis) {
    if (!call.has("profiles")) {
        return {};
    }
    return ConfigDraft::open(call.values("profiles")).and_then([&](const ConfigDraft& draft) {
        return draft.config().map([&](const auto& config) {
            HubsSettings hubs;
            const auto settings = std::make_shared<const HubSettings>(settingsOf(*config, call.source.ns));
            for (const std::string& ns : call.source.ns.empty() ? analysis.namespaces : Strings{call.source.ns}) {
                hubs[ns] = settings;
            }
            return hubs;
        });
    });
}

struct StartSource {
    std::string context;
    std::shared_ptr<const RecentStarts> recent = std::make_shared<const RecentStarts>();
    Time now = currentTime();
    Strings unseen;
};

Result<StartSource> lookForStarts(const Invocation& call, const SessionOptions& options) {
    const auto analysis = readAnalysis(options, warn);
    // What was recorded needs no connection, and last night's trouble may be why there is none.
    if (!analysis && options.live && QFile::exists(QString::fromStdString(options.database()))) {
        return StartSource{.context = options.live->context.name,
                           .unseen = {"Only what was recorded is shown. " + analysis.error().message}};
    }
    return analysis.and_then([&](const std::shared_ptr<const Analysis>& found) {
        return givenHubs(call, *found).map([&](HubsSettings hubs) {
            const ClusterSnapshot& snapshot = found->snapshot();
            return StartSource{snapshot.context, readStarts(options, *found, std::move(hubs)), snapshot.now,
                               found->gaps};
        });
    });
}

Result<int> listStarts(const Invocation& call) {
    const auto range = call.duration("since", std::chrono::days(1));
    const auto options = range.and_then([&](Seconds) { return optionsOf(call.source); });
    return options.and_then([&](const SessionOptions& each) { return lookForStarts(call, each); })
        .and_then([&](StartSource source) {
            const StartStore store(options->database());
            const Time since = source.now - *range;
            return store.read({since, call.value("user"), call.source.ns}, source.recent->starts)
                .map([&](StartList starts) {
                    if (const auto whole = store.checkWhole(since); !whole) {
                        source.unseen.push_back(whole.error().message);
                    }
                    const StartListing listing{std::move(starts), source.recent, since, source.now};
                    const auto asJson = [&] {
                        Json json = startsJson(listing);
                        json.update({{"schema", jsonSchema},
                                     {"context", source.context},
                                     {"time", formatTime(source.now)},
                                     {"since", formatTime(since)},
                                     {"unseen", source.unseen}});
                        return json;
                    };
                    printAnswer(call, asJson, [&] { return startsText(listing); }, source.unseen);
                    return exitDone;
                });
        });
}

Result<int> forgetUser(const Invocation& call) {
    const std::string user = call.value("user");
    if (trimmed(user).empty()) {
        return failure(Stage::Usage, "forget needs a user.", "Name one with --user NAME.");
    }
    if (!call.source.ns.empty()) {
        return failure(Stage::Usage, "forget erases a name in every namespace.", "Leave out -n.");
    }
    return storedContext(call.source).and_then([&](const Context& context) {
        const StartStore store(databaseOf(context));
        return store.read({Time(), user}).and_then([&](const StartList& starts) -> Result<int> {
            const PastUse use = UseStore(databaseOf(context)).read({Time(), currentTime()}).value_or(PastUse());
            const std::string what = fmt::format(
                "{} and the use of {} of {} in {}", counted(std::ssize(starts), "start"),
                counted(std::ranges::count(use.servers, user, &ServerUse::user), "server"), user, context.name);
            const bool isDry = call.has("dry-run");
            if (!isDry) {
                warn(fmt::format("This erases {}, with their stops and the history of their Dask clusters, and takes "
                                 "the name off their costs. It cannot be undone.",
                                 what));
                if (const auto agreed = confirm(call); !agreed) {
                    warn(agreed.error().message);
                    return exitCannotRun;
                }
            }
            return (isDry ? Result<std::int64_t>(std::ssize(starts))
                          : eraseUser(databaseOf(context), user, currentTime()))
                .map([&](std::int64_t count) {
                    printAnswer(
                        call,
                        [&] {
                            return Json{{"schema", jsonSchema},
                                        {"context", context.name},
                                        {"user", user},
                                        {"starts", count},
                                        {"outcome", isDry ? "planned" : "done"}};
                        },
                        [&] { return fmt::format("{} {}.\n", isDry ? "It would erase" : "Erased", what); });
                    return exitDone;
                });
        });
    });
}

} // namespace

Subcommands startCommands() {
    return {{"starts",
             listStarts,
             "List the starts and stops of servers and Dask workers, with why each failed or ended.",
             "starts --user ana --since 7d",
             {{"--since", "TIME", "How far back to go, as in 90s, 10m, 6h or 7d. The default is 24h."},
              {"--user", "NAME", "Show only this user's."},
              {"--profiles", "FILE",
               "Take the hub's profiles and timeouts from this file. May be repeated, for layers in Helm's order."}}},
            {"forget", forgetUser, "Erase one user's starts, stops, use and Dask history from this computer.",
             "forget --user ana", withAskingFlags({{"--user", "NAME", "The user's name, as the hub has it."}})}};
}

} // namespace headroom
