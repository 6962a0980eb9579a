#pragma once

#include "formats/json.h"
#include "options/console.h"
#include "options/program.h"

#include <functional>

namespace headroom {

bool wantsJson(const Invocation& call);
/// Prints the answer in the format that was asked for. What could not be seen is in the JSON, or follows the text.
void printAnswer(const Invocation& call, const std::function<Json()>& asJson,
                 const std::function<std::string()>& asText, const Strings& gaps = {});
void warn(std::string_view text);

/// `own`, and then the flags of every command that asks before it changes something.
Flags withAskingFlags(Flags own);
/// Asks whether to go ahead, unless --yes has said so.
Result<void> confirm(const Invocation& call);

} // namespace headroom
