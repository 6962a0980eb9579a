#pragma once

#include "profiles/change.h"
#include "profiles/resolved_profile.h"

namespace headroom {

/// What a form edits: a profile, or one of its choices. It points into its config.
struct Subject {
    const HubConfig& config;
    const Profile& profile;
    const Choice* choice = nullptr;

    const Place& place() const { return choice ? choice->place : profile.place; }
    const Json& body() const { return choice ? choice->body : profile.body; }
    /// Its last stratum is the subject's own.
    ResolvedProfile resolved() const {
        return {config, profile, choice ? std::vector{choice} : std::vector<const Choice*>()};
    }
};

enum class FormField { Name, Description, Image, CpuRequest, CpuLimit, MemoryRequest, MemoryLimit, Gpus, Threads };

/// As the subject itself writes it.
std::string fieldText(const Subject& subject, FormField field);
/// What holds where the subject leaves it out.
std::string inheritedText(const Subject& subject, FormField field);
/// Empty text removes the key. An amount is written as it is typed, and judged by the checks.
Result<ConfigChange> setField(const Subject& subject, FormField field, const std::string& text);
/// Making it the default takes that from the others.
ConfigChange setDefault(const Subject& subject, bool isDefault);
/// Takes "mem_guarantee=7G" or "node_selector.dedicated=gpu". With no value, it removes the key.
Result<ConfigChange> assign(const Subject& subject, const Strings& assignments);

/// A small profile at the end of its list.
ConfigChange addProfile(const HubConfig& config, ProfileKind kind, std::size_t hub);
/// Beside the subject if that is a choice, and otherwise in the profile's first option, or in a new one.
ConfigChange addChoice(const Subject& subject);
ConfigChange duplicate(const Subject& subject);
ConfigChange removal(const Subject& subject);
/// It has no edits where the subject is already at that end.
ConfigChange moveBy(const Subject& subject, int direction);

} // namespace headroom
