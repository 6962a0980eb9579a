#include "explain/explain.h"
#include "formats/spawner_values.h"
#include "preflight/gaps.h"
#include "preflight/lint.h"
#include "profiles/spawn.h"

#include <fmt/format.h>

#include <set>

namespace headroom {
namespace {

/// What the writer of "4Gi", "4 GB", "4g" or "4" most likely meant.
std::optional<Quantity> meantBytes(const Json& value) {
    std::string text = textOf(value);
    std::erase(text, ' ');
    const std::size_t unit = text.find_first_not_of("0123456789.");
    if (unit == std::string::npos) {
        // Between a count of gigabytes and a count of bytes, the unit is anyone's guess.
        const double number = parseDecimal(text).value_or(-1);
        if (number <= static_cast<double>(kibibyte)) {
            return spawnerBytes(text + "G");
        }
        return spawnerBytes(number < static_cast<double>(mebibyte) ? Json() : Json(number));
    }
    const std::string rest = lowered(text.substr(unit + 1));
    return rest.empty() || rest == "i" || rest == "b" || rest == "ib"
               ? spawnerBytes(text.substr(0, unit) + capitalised(text.substr(unit, 1)))
               : std::nullopt;
}

std::optional<ProfileFinding> lintAmount(const ResolvedProfile& resolved, const std::string& key, const Json& value,
                                         bool isCores) {
    const HubConfig& config = resolved.config();
    const Place place = resolved.placeOf({{key}});
    const bool isLab = resolved.mainRole() == Role::Notebook;
    // Nebari's schema reads the profile's own amounts before KubeSpawner does.
    const bool isTyped = config.nebari && resolved.writerOf({{key}}) == 0;
    const std::string opening =
        fmt::format("{} is {}, which {} refuses", place.path.last() == key ? key : place.path.describe(),
                    excerpt(printJson(value), 40), isLab ? "KubeSpawner" : "Dask Gateway");
    const auto finding = [&](Severity severity, const std::string& message, const std::optional<Json>& meant) {
        return findingAt(config, place, LintCode::BadQuantity, severity, message,
                         meant ? settingTo(resolved, place, *meant) : Repair());
    };
    if (isCores) {
        const auto meant = Quantity::parse(textOf(value));
        return spawnerCores(value, isTyped)
                   ? std::nullopt
                   : std::optional(finding(
                         Severity::Critical, opening + ": it takes only a number of cores, without quotes.",
                         meant > Quantity() ? std::optional(spellCores(meant.value_or(Quantity()))) : std::nullopt));
    }
    const auto bytes = spawnerBytes(value);
    const auto meant = meantBytes(value);
    const auto spelled = meant ? std::optional(spellBytes(*meant, {})) : std::nullopt;
    if (bytes && bytes->isPositive() && *bytes < Quantity::fromMebibytes(1) && value.is_number()) {
        return finding(isTyped ? Severity::Critical : Severity::Warning,
                       fmt::format("{} is {} with no unit, which means bytes.", key, textOf(value)), spelled);
    }
    if (!bytes) {
        return finding(Severity::Critical, opening + ": it takes a number with K, M, G or T, where G is 2^30 bytes.",
                       spelled);
    }
    if (isTyped && value.is_number()) {
        return finding(Severity::Critical,
                       fmt::format("{} is a number, and Nebari takes only a string such as 4G.", key), spelled);
    }
    return std::nullopt;
}

/// Where the request and the limit of a resource are written.
std::pair<YamlPath, YamlPath> settingsFor(const ResolvedProfile& resolved, Role role, const std::string& name) {
    const RoleKeys& keys = keysOf(role);
    const auto either = [&](const YamlPath& map, const std::string& cores, const std::string& bytes) {
        const bool isPlain = !resolved.writerOf(map / name) && (name == resource::cpu || name == resource::memory);
        return isPlain ? YamlPath{{name == resource::cpu ? cores : bytes}} : map / name;
    };
    return {either(keys.requests, keys.cpuRequest, keys.memoryRequest),
            either(keys.limits, keys.cpuLimit, keys.memoryLimit)};
}

ProfileFindings lintLimits(const ResolvedProfile& resolved, Role role, const Container& container) {
    const HubConfig& config = resolved.config();
    const Json settings = resolved.settings();
    ProfileFindings findings;
    for (const auto& [name, request] : container.requests) {
        const bool mustEqual = resource::isExtended(name);
        const Quantity limit = container.limits[name];
        if (mustEqual ? request == limit : request <= limit || !container.limits.has(name)) {
            continue;
        }
        const auto [requestKey, limitKey] = settingsFor(resolved, role, name);
        const auto level = std::max(resolved.writerOf(requestKey), resolved.writerOf(limitKey));
        const Place limitPlace = resolved.strata()[level.value_or(0)].place / limitKey;
        const Hub& hub = config.hubs[resolved.profile().hub];
        const bool isAssumed =
            role == Role::Notebook && (!hub.hooks.empty() || (hub.mayLackLayers && !resolved.sourceOf(requestKey)));
        const bool isSpelledAlike = requestKey.steps.size() == limitKey.steps.size();
        findings.push_back(findingAt(
            config,
            resolved.writerOf(limitKey) > resolved.writerOf(requestKey) ? resolved.placeOf(limitKey)
                                                                        : resolved.placeOf(requestKey),
            LintCode::RequestAboveLimit, isAssumed ? Severity::Warning : Severity::Critical,
            fmt::format("It requests {} of {}{} and {}, so the API server refuses the pod{}.",
                        resource::spoken(name, request), name, resolved.sourceOf(requestKey) ? "" : " by default",
                        container.limits.has(name) ? "limits it to " + describeLimit(name, limit, request)
                                                   : "sets no limit for it",
                        mustEqual ? ": for this resource the two must be equal" : ""),
            isSpelledAlike && !at(settings, requestKey).is_null()
                ? settingTo(resolved, limitPlace, at(settings, requestKey))
                : Repair()));
    }
    for (const auto& [name, limit] : container.limits) {
        if (resource::isExtended(name) && limit != Quantity::fromUnits(limit.units())) {
            const Place place = resolved.placeOf(keysOf(role).limits / name);
            findings.push_back(
                findingAt(config, place, LintCode::BadQuantity, Severity::Critical,
                          fmt::format("{} is {}, and Kubernetes takes only whole ones.", name, limit.toDouble()),
                          settingTo(resolved, place, limit.units())));
        }
    }
    return findings;
}

std::optional<ProfileFinding> lintSelector(const ResolvedProfile& resolved, Role role, const Pod& pod) {
    const YamlPath& key = keysOf(role).selector;
    const auto level = resolved.writerOf(key);
    const Json& written = level ? at(resolved.strata()[*level].written, key) : at(resolved.profile().body, key);
    Strings asked;

    for (const auto& [label, value] : entriesOf(written)) {
        if (!value.is_null() && Json(labelValue(pod.requirements.nodeSelector, label)) != value) {
            asked.push_back(label + "=" + textOf(value));
        }
    }
    if (asked.empty()) {
        return std::nullopt;
    }
    const std::string actual =
        pod.requirements.nodeSelector.empty() ? "no selector" : listed(describeLabels(pod.requirements.nodeSelector));
    const auto& nebari = resolved.config().nebari;
    const std::string why =
        role == Role::Notebook
            ? "extra_pod_config has a nodeSelector of its own, which replaces node_selector. Keep one of the two."
            : fmt::format(
                  "Before 2022.11.1 the gateway's default selector wins over a profile's, and this config is {}. "
                  "No setting changes that: upgrade to Nebari 2022.11.1 or later.",
                  nebari && !nebari->version.isNull() ? "of " + nebari->version.toString().toStdString() : "older");
    const auto pods = std::array{"pod gets", "workers get", "scheduler gets"}.at(static_cast<std::size_t>(role));
    return findingAt(resolved.config(), resolved.placeOf(key), LintCode::SelectorIgnored,
                     role == Role::Notebook ? Severity::Warning : Severity::Critical,
                     fmt::format("The profile selects {}, but its {} {}. {}", listed(asked), pods, actual, why));
}

std::optional<ProfileFinding> lintTolerations(const ResolvedProfile& resolved, const Pod& pod) {
    const YamlPath key{{"tolerations"}};
    const auto level = resolved.writerOf(key);
    if (!level || resolved.config().nebari) {
        return std::nullopt;
    }
    // The chart's two defaults are one taint in two spellings, of which a cluster uses one.
    const auto canonical = [](std::string name) {
        std::ranges::replace(name, '_', '/');
        return name;
    };
    Json list = asList(at(resolved.settings(), key));
    Strings dropped;
    for (const Json& each : asList(at(resolved.settings(*level), key))) {
        const std::string name = textOf(at(each, "key"));
        if (std::ranges::none_of(pod.requirements.tolerations, [&](const Toleration& kept) {
                return kept.key.empty() || canonical(kept.key) == canonical(name);
            })) {
            dropped.push_back(name);
            list.push_back(each);
        }
    }
    if (dropped.empty()) {
        return std::nullopt;
    }
    const Place place = resolved.placeOf(key);
    return findingAt(
        resolved.config(), place, LintCode::TolerationsReplaced, Severity::Warning,
        fmt::format("A tolerations list replaces the chart's, so the pod no longer tolerates {}.", listed(dropped)),
        {"Add them to the list", changeTo(resolved.config(), resolved.profile(), {YamlEdit::set(place.path, list)})});
}

/// Where the container of this name is written.
Place placeOfContainer(const ResolvedProfile& resolved, Role role, const std::string& name) {
    const Json settings = resolved.settings();
    for (const std::string list : {"extra_containers", "init_containers"}) {
        for (const auto& [step, container] : at(settings, list).items()) {
            if (at(container, "name") == name) {
                return resolved.placeOf({{list, step}});
            }
        }
    }
    return resolved.placeOf({{role == Role::Notebook ? "extra_pod_config" : keysOf(role).selector.steps[0]}});
}

bool isResourceName(const std::string& name) {
    return contains(name, "/") || name.starts_with("hugepages-") || name == resource::cpu || name == resource::memory ||
           name == resource::disk;
}

/// What the API server asks of each container. The main one's limits are judged apart, since those can be repaired.
ProfileFindings lintContainers(const ResolvedProfile& resolved, Role role, const Pod& pod, const Container& main) {
    ProfileFindings findings;
    std::set<std::string> names;
    for (const Container& container : pod.containers) {
        const auto refuse = [&](LintCode code, const std::string& problem, const std::string& name) {
            const YamlPath limit = keysOf(role).limits / name;
            const YamlPath own = resolved.sourceOf(limit) ? limit : keysOf(role).requests / name;
            findings.push_back(findingAt(resolved.config(),
                                         &container == &main ? resolved.placeOf(own)
                                                             : placeOfContainer(resolved, role, container.name),
                                         code, Severity::Critical,
                                         fmt::format("Container {} {}, so the API server refuses the pod.",
                                                     excerpt(container.name, 63), problem)));
        };
        if (!names.insert(container.name).second) {
            refuse(LintCode::Invalid, "has the same name as another", "");
        }
        Resources amounts = container.requests;
        amounts.fillFrom(container.limits);
        for (const auto& [name, amount] : amounts) {
            const bool isAbove = container.limits.has(name) && amount > container.limits[name];
            if (!isResourceName(name)) {
                refuse(LintCode::Invalid,
                       fmt::format("asks for {}, which is not a full resource name such as nvidia.com/gpu",
                                   excerpt(name, 60)),
                       name);
            } else if (&container != &main &&
                       (resource::isExtended(name) ? amount != container.limits[name] : isAbove)) {
                refuse(LintCode::RequestAboveLimit,
                       fmt::format("requests {} of {} and has a limit of {}", resource::spoken(name, amount), name,
                                   describeLimit(name, container.limits[name], amount)),
                       name);
            }
        }
    }
    return findings;
}

/// From chart 3.0 at the latest, escalation is forbidden unless it is asked for.
std::optional<ProfileFinding> lintPrivilege(const ResolvedProfile& resolved) {
    const Json settings = resolved.settings();
    const Hub& hub = resolved.config().hubs[resolved.profile().hub];
    const bool isForbidden = settings.contains("allow_privilege_escalation")
                                 ? settings["allow_privilege_escalation"] == false
                                 : resolved.config().mergesMaps == true;
    const Json security =
        at(manifestOf(resolved, Role::Notebook), YamlPath{{"spec", "containers", "0", "securityContext"}});
    if (!isForbidden || at(security, "privileged") != true || at(security, "allowPrivilegeEscalation") == true ||
        at(settings, "extra_container_config").contains("securityContext") ||
        !isWhollyInView(resolved.config(), hub, "scalation")) {
        return std::nullopt;
    }
    return findingAt(resolved.config(), resolved.placeOf({{"privileged"}}), LintCode::Invalid, Severity::Critical,
                     "It is privileged without allow_privilege_escalation: true, so the API server refuses the pod.");
}

std::optional<ProfileFinding> lintOverruled(const ResolvedProfile& resolved, Role role) {
    const RoleKeys& keys = keysOf(role);
    for (const auto& [name, key] :
         {std::pair(resource::memory, keys.memoryRequest), {resource::cpu, keys.cpuRequest}}) {
        if (const auto winner = resolved.overruling(role, name);
            winner && resolved.writerOf({{key}}) && role == Role::Notebook) {
            return findingAt(resolved.config(), resolved.placeOf({{key}}), LintCode::Invalid, Severity::Warning,
                             fmt::format("{} has no effect: {} replaces it.", key, winner->describe()));
        }
    }
    return std::nullopt;
}

} // namespace

Repair settingTo(const ResolvedProfile& resolved, const Place& place, const Json& value) {
    const YamlEdits edits{YamlEdit::set(place.path, value)};
    const bool isOwn =
        place.layer == resolved.profile().place.layer && place.path.startsWith(resolved.profile().place.path);
    return {fmt::format("Set {} to {}", contains(place.path.describe(), "limit") ? "the limit" : "it", textOf(value)),
            isOwn ? changeTo(resolved.config(), resolved.profile(), edits) : ConfigChange{place.layer, edits}};
}

ProfileFindings lintAmounts(const ResolvedProfile& resolved, Role role) {
    const RoleKeys& keys = keysOf(role);
    const Json settings = resolved.settings();
    ProfileFindings findings;
    for (const std::string& key : {keys.cpuRequest, keys.cpuLimit, keys.memoryRequest, keys.memoryLimit}) {
        const Json& value = at(settings, key);
        if (const auto finding =
                value.is_null() && (role == Role::Notebook || key == keys.cpuLimit || key == keys.memoryLimit)
                    ? std::nullopt
                    : lintAmount(resolved, key, value, key == keys.cpuRequest || key == keys.cpuLimit)) {
            findings.push_back(*finding);
        }
    }
    for (const YamlPath& map : {keys.requests, keys.limits}) {
        for (const auto& [name, value] : entriesOf(at(settings, map))) {
            if (!value.is_null() && Quantity::parse(textOf(value)) < Quantity()) {
                findings.push_back(findingAt(
                    resolved.config(), resolved.placeOf(map / name), LintCode::BadQuantity, Severity::Critical,
                    fmt::format("{} is {}, which is not a Kubernetes quantity such as 1 or 8Gi.", excerpt(name, 80),
                                excerpt(printJson(value), 40))));
            }
        }
    }
    return findings;
}

ProfileFindings lintPod(const ResolvedProfile& resolved, Role role, const Pod& pod) {
    const Container& main = *std::ranges::find(pod.containers, ContainerRole::Main, &Container::role);
    ProfileFindings findings = lintLimits(resolved, role, main);
    addFindings(findings, lintContainers(resolved, role, pod, main));
    addFindings(findings, role == Role::Notebook ? lintMounts(resolved) : ProfileFindings());
    for (const auto& finding : {lintSelector(resolved, role, pod), lintOverruled(resolved, role),
                                role == Role::Notebook ? lintPrivilege(resolved) : std::nullopt,
                                role == Role::Notebook ? lintTolerations(resolved, pod) : std::nullopt}) {
        if (finding) {
            findings.push_back(*finding);
        }
    }
    return findings;
}

} // namespace headroom
