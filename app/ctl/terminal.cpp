#include "ctl/terminal.h"

#include "present/text_output.h"

#include <fmt/format.h>

#include <iostream>
#include <unistd.h>

namespace headroom {

bool wantsJson(const Invocation& call) {
    return call.value("o") == "json";
}

void printAnswer(const Invocation& call, const std::function<Json()>& asJson,
                 const std::function<std::string()>& asText, const Strings& gaps) {
    printTo(stdout, forTerminal(wantsJson(call) ? printJson(asJson(), 2) + "\n" : asText()));
    std::ranges::for_each(wantsJson(call) ? Strings() : gaps, warn);
}

void warn(std::string_view text) {
    printTo(stderr, forTerminal(fmt::format("headroomctl: {}\n", text)));
}

Flags withAskingFlags(Flags own) {
    own.insert(own.end(),
               {{"-y,--yes", "", "Go ahead without asking."}, {"--dry-run", "", "Show what would be done, and stop."}});
    return own;
}

Result<void> confirm(const Invocation& call) {
    if (call.has("yes")) {
        return {};
    }
    printTo(stderr, "Go ahead? [y/N] ");
    std::string answer;
    std::getline(std::cin, answer);
    printTo(stderr, isatty(STDIN_FILENO) == 1 ? "" : "\n");
    return includes(Strings{"y", "yes"}, lowered(trimmed(answer)))
               ? Result<void>()
               : failure(Stage::Refused, "Nothing was changed.", "Answer y, or pass --yes, to go ahead.");
}

} // namespace headroom
