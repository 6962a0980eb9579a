#include "support/profiles.h"

#include "profiles/diff.h"

#include <fmt/format.h>

namespace headroom::test {
namespace {

ConfigDraft draftOf(const Scratch& scratch, const Strings& layers) {
    Strings paths;
    std::ranges::transform(layers, std::back_inserter(paths), [&](const std::string& text) {
        return scratch.write(fmt::format("layer{}.yaml", paths.size()), text);
    });
    return ConfigDraft::open(paths).value();
}

ProfileFindings findingsIn(const Preflight& preflight) {
    ProfileFindings all = preflight.findings;
    std::ranges::for_each(preflight.profiles, [&](const ProfileCheck& each) { addFindings(all, each.allFindings()); });
    return all;
}

} // namespace

OpenConfig::OpenConfig(const Strings& layers) : draft(draftOf(scratch, layers)) {}

Preflight OpenConfig::check() const {
    return checkProfiles(draft.config().value(),
                         cluster ? Basis::ofCluster(*cluster, config()) : Basis::ofFiles(config(), groups),
                         cluster ? &*cluster : nullptr);
}

Strings OpenConfig::findings() const {
    Strings all;
    std::ranges::transform(findingsIn(check()), std::back_inserter(all), [](const ProfileFinding& each) {
        return fmt::format("{} {} {}", findingLevel(each.severity), each.codeName(), each.line);
    });
    return all;
}

ProfileFinding OpenConfig::finding(std::string_view code) const {
    const ProfileFindings all = findingsIn(check());
    const auto found = std::ranges::find(all, code, &ProfileFinding::codeName);
    if (found == all.end()) {
        throw std::runtime_error(fmt::format("no {} among: {}", code, join(findings(), ", ")));
    }
    return *found;
}

PodRequirements OpenConfig::requirements() const {
    return check().profiles.at(0).allResolved.at(0).pod.value().requirements;
}

Strings OpenConfig::apply(const Result<ConfigChange>& change) {
    const std::string old = change ? text(change->layer) : "";
    const auto applied = change.and_then([&](const ConfigChange& each) { return draft.apply(each, Reach::Local); });
    return applied ? changedLines(unifiedDiff("", old, text(change->layer))) : Strings{applied.error().message};
}

Strings changedLines(const std::string& diff) {
    Strings lines = split(diff, "\n");
    std::erase_if(lines, [](const std::string& line) {
        return (!line.starts_with('+') && !line.starts_with('-')) || line.starts_with("+++ ") ||
               line.starts_with("--- ");
    });
    return lines;
}

} // namespace headroom::test
