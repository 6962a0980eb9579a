#pragma once

#include "analysis/alert.h"
#include "formats/json.h"

namespace headroom {

/// What `check` found of one context.
struct CheckedContext {
    enum class State { Ok, Attention, Unreachable };

    std::string name;
    State state = State::Unreachable;
    std::vector<Alert> findings;
    Strings unseen;
};

Json findingJson(const Alert& finding);
Json checkJson(const std::vector<CheckedContext>& contexts);
std::string checkText(const std::vector<CheckedContext>& contexts);
/// A message for an incoming webhook of Slack or Mattermost.
Json webhookJson(const std::string& context, const Alert& finding);

} // namespace headroom
