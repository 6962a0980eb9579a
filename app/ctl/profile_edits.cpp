#include "ctl/profile_edits.h"

#include "core/shell.h"
#include "ctl/commands.h"
#include "ctl/terminal.h"
#include "present/json_parts.h"
#include "present/text_output.h"

#include <fmt/format.h>

namespace headroom {
namespace {

void warnOfNewFindings(const Preflight& old, const Preflight& changed) {
    for (std::size_t index = 0; index < std::min(old.profiles.size(), changed.profiles.size()); ++index) {
        const ProfileFindings known = old.profiles[index].allFindings();
        for (const ProfileFinding& finding : changed.profiles[index].allFindings()) {
            if (finding.severity != Severity::Neutral &&
                std::ranges::count(known, finding.message, &ProfileFinding::message) == 0) {
                warn(fmt::format("{}: {} in {}: {}", findingLevel(finding.severity), finding.codeName(),
                                 changed.profiles[index].profile->name, finding.message));
            }
        }
    }
}

Result<void> mendTexts(const Invocation& call, ConfigDraft& draft) {
    Result<void> done;
    for (const StaleText& stale : draft.staleTexts()) {
        if (call.has("mend-description")) {
            done = done.and_then([&] { return draft.apply(stale.change, Reach::Local); });
        } else {
            warn(fmt::format(R"(Users would still read "{}". --mend-description makes that "{}".)", excerpt(stale.text),
                             excerpt(stale.mended)));
        }
    }
    return done;
}

} // namespace

Result<Subject> subjectOf(const HubConfig& config, const Invocation& call) {
    return profileNamed(config, call.value("profile")).and_then([&](const Profile* profile) -> Result<Subject> {
        Strings known;
        for (const ProfileOption& option : profile->options) {
            for (const Choice& choice : option.choices) {
                if (known.emplace_back(option.key + "=" + choice.key) == call.value("choice")) {
                    return Subject{config, *profile, &choice};
                }
            }
        }
        if (call.has("choice")) {
            return failure(Stage::Usage, fmt::format("That profile has no choice {}.", call.value("choice")),
                           known.empty() ? "It has no choices." : fmt::format("It has {}.", listed(known, 12)));
        }
        return Subject{config, *profile};
    });
}

Result<void> applyChange(const Invocation& call, ConfigDraft& draft, const ConfigChange& change) {
    const bool isForAll = call.has("all-users");
    if (const Strings users = draft.sharingOf(change).value_or(Sharing()).users; !users.empty()) {
        warn(fmt::format("The value is shared with {}. {}", listed(users),
                         isForAll ? "It changes for them too."
                                  : "This profile gets its own copy; --all-users changes it for all."));
    }
    return draft.apply(change, isForAll ? Reach::AllUsers : Reach::Local).and_then([&] {
        return draft.config().map([](const auto&) {});
    });
}

Result<int> concludeEdit(const Invocation& call, ProfileInputs& inputs, const Preflight& old,
                         const Result<void>& edited, Json answer) {
    ConfigDraft& draft = inputs.files.value();
    if (const auto done = edited.and_then([&] { return mendTexts(call, draft); }); !done) {
        if (done.error().stage != Stage::Refused) {
            return tl::make_unexpected(done.error());
        }
        warn(done.error().describe());
        return exitCannotRun;
    }
    // The lines around a change may hold a secret, and this output ends up in logs.
    const std::string diff = draft.diff(0);
    printTo(wantsJson(call) ? stderr : stdout, forTerminal(diff.empty() ? "Nothing changes.\n" : diff));
    std::ignore = std::fflush(stdout);
    warnOfNewFindings(old, inputs.check());

    const bool writes = !diff.empty() && !call.has("dry-run");
    const auto allowed = call.source.readOnly
                             ? failure(Stage::Refused, "Nothing was changed.", "Leave out --read-only.")
                             : Result<void>();
    const auto saved = writes ? allowed.and_then([&] { return confirm(call); }).and_then([&] { return draft.save(); })
                              : Result<void>();
    const DeployCommand deploy = deployCommand(inputs.config(), inputs.hub);
    if (!saved) {
        warn(saved.error().describe());
    } else if (writes) {
        warn(fmt::format("Saved. Deploy it with: {}\n{}", shellCommand(deploy.words), deploy.caution));
    }
    const std::string_view outcome = call.has("dry-run") ? "planned" : "done";
    answer.update({{"schema", jsonSchema},
                   {"outcome", saved ? outcome : "refused"},
                   {"diff", diff},
                   {"deploy", shellCommand(deploy.words)}});
    printTo(stdout, wantsJson(call) ? forTerminal(printJson(answer, 2)) + "\n" : "");
    return saved ? exitDone : exitCannotRun;
}

} // namespace headroom
