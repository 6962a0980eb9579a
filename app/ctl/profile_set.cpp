#include "ctl/profile_edits.h"
#include "preflight/aiming.h"

#include <fmt/format.h>

namespace headroom {
namespace {

Result<ConfigChange> groupChange(const Invocation& call, const ProfileInputs& inputs, const Subject& subject) {
    const ClusterModel judged = inputs.check().basis.model;
    // A Nebari config may be aimed at a group that only the cluster has.
    const ClusterModel& model =
        inputs.cluster && !judged.group(call.value("group")) ? inputs.cluster->analysis->model : judged;
    const GroupInfo* group = model.group(call.value("group"));
    if (!group) {
        return failure(Stage::Usage, fmt::format("No group {} is in view.", call.value("group")),
                       "Name its source with --groups, --from or --context.");
    }
    return aimAt(subject.resolved(), *group, model);
}

Result<ConfigChange> sizeChange(const Invocation& call, const ProfileInputs& inputs, const Subject& subject) {
    const Preflight preflight = inputs.check();
    const ProfileCheck& profile = preflight.profiles.at(&subject.profile - subject.config.profiles.data());
    const auto picked = std::ranges::find_if(profile.allResolved, [&](const ResolvedCheck& each) {
        return includes(each.resolved.picks(), subject.choice);
    });
    const ResolvedCheck& check = picked == profile.allResolved.end() ? profile.usual() : *picked;
    const Landing* landing = check.landingOn(check.meantFor);
    if (!landing || !check.pod) {
        return failure(Stage::Usage, "It is not known which group the profile lands on.",
                       "Run profiles check to see why.");
    }
    return call.count("fit", 1).and_then([&](const std::optional<int>& count) {
        return sizeToFit(check.resolved, *check.pod, landing->verdict, count.value_or(1));
    });
}

/// Each part is worked out on the result of the last. The keys come last, as one of them may rename the profile.
Result<void> edit(const Invocation& call, ProfileInputs& inputs, const Strings& assignments) {
    using Part = std::function<Result<ConfigChange>(const Subject&)>;
    std::vector<Part> parts;
    if (call.has("group")) {
        parts.emplace_back([&](const Subject& subject) { return groupChange(call, inputs, subject); });
    }
    if (call.has("fit")) {
        parts.emplace_back([&](const Subject& subject) { return sizeChange(call, inputs, subject); });
    }
    parts.emplace_back([&](const Subject& subject) { return assign(subject, assignments); });
    Result<void> done;
    for (const Part& part : parts) {
        done =
            done.and_then([&] { return subjectOf(inputs.config(), call); })
                .and_then(part)
                .and_then([&](const ConfigChange& change) { return applyChange(call, inputs.files.value(), change); });
    }
    return done;
}

} // namespace

Result<int> setProfile(const Invocation& call) {
    // The first argument is a file even if its name holds an equals sign.
    const auto firstKey = std::find_if(call.arguments.begin() + (call.arguments.empty() ? 0 : 1), call.arguments.end(),
                                       [](const std::string& each) { return contains(each, "="); });
    const Strings assignments(firstKey, call.arguments.end());
    if (!call.has("profile") || (assignments.empty() && !call.has("group") && !call.has("fit"))) {
        return failure(Stage::Usage, "profiles set needs a profile, and something to set.",
                       "Write, for example: profiles set values.yaml --profile Small mem_guarantee=7G");
    }
    return ProfileInputs::gather(call, {call.arguments.begin(), firstKey}, true).and_then([&](ProfileInputs inputs) {
        const Preflight old = inputs.check();
        return concludeEdit(call, inputs, old, edit(call, inputs, assignments));
    });
}

} // namespace headroom
