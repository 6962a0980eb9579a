#include "profiles/fields.h"

#include "core/resources.h"
#include "formats/spawner_values.h"
#include "profiles/keys.h"
#include "profiles/setting_faults.h"

#include <fmt/format.h>

#include <array>
#include <ranges>

namespace headroom {
namespace {

/// The accelerator that the subject asks for already, or else NVIDIA's.
std::string gpuResourceOf(const ResolvedProfile& resolved) {
    const Json settings = resolved.settings();
    for (const auto& [name, amount] : entriesOf(at(settings, keysOf(resolved.mainRole()).limits))) {
        if (resource::isAccelerator(name)) {
            return name;
        }
    }
    return std::string(resource::nvidiaGpu);
}

/// Empty for a field that is not one of the spawner's or the gateway's settings.
YamlPath settingOf(const ResolvedProfile& resolved, FormField field) {
    const RoleKeys& keys = keysOf(resolved.mainRole());
    switch (field) {
    case FormField::Image: return {{"image"}};
    case FormField::CpuRequest: return {{keys.cpuRequest}};
    case FormField::CpuLimit: return {{keys.cpuLimit}};
    case FormField::MemoryRequest: return {{keys.memoryRequest}};
    case FormField::MemoryLimit: return {{keys.memoryLimit}};
    case FormField::Gpus: return keys.limits / gpuResourceOf(resolved);
    case FormField::Threads: return {{"worker_threads"}};
    default: return {};
    }
}

/// Whether the edits take away all that this value holds, and put nothing into it.
bool isEmptiedBy(const YamlEdits& edits, const Json& value, const YamlPath& path) {
    const auto removes = [&](const YamlEdit& each) {
        return each.action == YamlEdit::Action::Remove && each.path == path;
    };
    const auto fills = [&](const YamlEdit& each) {
        return each.action == YamlEdit::Action::Set && (each.path.startsWith(path) || path.startsWith(each.path));
    };
    if (std::ranges::any_of(edits, removes)) {
        return true;
    }
    bool isEmptied = value.is_structured() && !value.empty() && std::ranges::none_of(edits, fills);
    for (const auto& [key, child] : value.items()) {
        isEmptied = isEmptied && isEmptiedBy(edits, child, path / key);
    }
    return isEmptied;
}

/// The outermost value within the subject's settings that goes with the one at `path`.
YamlPath withEmptiedParents(const Subject& subject, const YamlEdits& edits, YamlPath path) {
    const YamlPath& own = subject.place().path;
    const auto writtenAt = [&](const YamlPath& whole) -> const Json& {
        return at(subject.body(), YamlPath{{whole.steps.begin() + std::ssize(own.steps), whole.steps.end()}});
    };
    while (path.parent() != own && path.parent() != own / "kubespawner_override" &&
           isEmptiedBy(edits, writtenAt(path.parent()), path.parent())) {
        path = path.parent();
    }
    return path;
}

/// Each path names a value as it stands before any of the edits, so those that shift other paths come last.
ConfigChange changeAtOnce(const Subject& subject, const YamlEdits& wanted) {
    const Json& document = subject.config.layers[subject.place().layer].value();
    YamlEdits edits;
    std::vector<YamlPath> items;
    for (auto edit = wanted.begin(); edit != wanted.end(); ++edit) {
        const auto replacesIt = [&](const YamlEdit& later) {
            return later.action == YamlEdit::Action::Set && edit->path.startsWith(later.path);
        };
        if (edit->action != YamlEdit::Action::Remove) {
            edits.push_back(*edit);
        } else if (std::none_of(edit, wanted.end(), replacesIt)) {
            const YamlPath path = withEmptiedParents(subject, wanted, edit->path);
            if (at(document, path.parent()).is_array()) {
                appendUnique(items, path);
            } else {
                edits.push_back(YamlEdit::remove(path));
            }
        }
    }
    std::ranges::sort(items, std::greater(),
                      [](const YamlPath& each) { return std::pair(each.steps.size(), parseCount(each.last())); });
    std::ranges::transform(items, std::back_inserter(edits), YamlEdit::remove);
    std::ranges::stable_partition(edits, [](const YamlEdit& each) { return each.action != YamlEdit::Action::Rename; });
    return changeTo(subject.config, subject.profile, std::move(edits));
}

tl::unexpected<Error> needsAName() {
    return failure(Stage::Usage, "It needs a name.", "Type one.");
}

Result<ConfigChange> rename(const Subject& subject, const std::string& name) {
    if (trimmed(name).empty()) {
        return needsAName();
    }
    const YamlPath& path = subject.place().path;
    if (subject.profile.kind == ProfileKind::JupyterLab) {
        return changeTo(subject.config, subject.profile, {YamlEdit::set(path / "display_name", name)});
    }
    return changeTo(subject.config, subject.profile,
                    name == subject.profile.name ? YamlEdits() : YamlEdits{{YamlEdit::Action::Rename, path, name}});
}

/// Below these, a key is a label or a resource, whose own name may hold dots.
bool holdsNames(std::string_view key) {
    constexpr std::array maps{"node_selector", "nodeSelector", "limits", "requests", "environment"};
    return includes(maps, key) || key.starts_with("extra_resource_") || key.ends_with("_labels") ||
           key.ends_with("_annotations");
}

YamlPath pathIn(std::string_view key) {
    YamlPath path;
    while (!key.empty()) {
        const bool isName = !path.steps.empty() && holdsNames(path.last());
        path.steps.emplace_back(isName ? key : before(key, "."));
        key = isName ? "" : after(key, ".");
    }
    return path;
}

Result<Json> valueIn(const std::string& text, const YamlPath& path, const Json& old, Dialect dialect) {
    constexpr std::array texts{"display_name", "description", "slug", "image", "default_url"};
    const bool isNamed = path.steps.size() > 1 && holdsNames(path.parent().last());
    const bool isAmount =
        isNamed && resource::isExtended(path.last()) && !contains(lowered(path.parent().last()), "selector");
    if (text != "null" && (includes(texts, path.last()) || (isNamed && (!isAmount || old.is_string())))) {
        return Json(text);
    }
    if (!contains("[{\"'", text.substr(0, 1))) {
        return plainValue(text, dialect);
    }
    return YamlDocument::parse(text, "the value of " + path.describe(), dialect).map(&YamlDocument::value);
}

Result<void> checkAssignment(const std::string& key, const Json& value, KeySet set, const RoleKeys& keys) {
    if (const std::string meant = isKnownKey(set, key) ? "" : keyResembling(set, key); !meant.empty()) {
        return failure(Stage::Usage, fmt::format("There is no setting {}, so it would be ignored.", key),
                       fmt::format("Write {}.", meant));
    }
    const bool isCores = key == keys.cpuRequest || key == keys.cpuLimit;
    const bool isBytes = key == keys.memoryRequest || key == keys.memoryLimit;
    if (!value.is_null() && ((isCores && !spawnerCores(value, false)) || (isBytes && !spawnerBytes(value)))) {
        return failure(Stage::Usage, fmt::format("{} cannot be {}: the spawn would fail.", key, printJson(value)),
                       isCores ? "Give a number of cores, such as 0.5."
                               : "Give a number with K, M, G or T, such as 7G. Here G is 2^30, and Gi is an error.");
    }
    return {};
}

/// The value may be only a part of its setting, so what it lacks is no fault.
std::optional<SettingFault> faultOfAssigning(const HubConfig& config, const YamlPath& path, Json value) {
    for (const std::string& step : path.steps | std::views::drop(1) | std::views::reverse) {
        value = parseCount(step) ? Json::array({value}) : Json::object({{step, value}});
    }
    if (auto fault = traitFault(config, path.steps[0], value)) {
        return fault;
    }
    for (const SettingFault& fault : fragmentFaults(path.steps[0], value)) {
        if (fault.type != SchemaFault::Type::Missing && fault.path.startsWith(path)) {
            return fault;
        }
    }
    return std::nullopt;
}

Result<YamlEdit> editFor(const Subject& subject, const std::string& assignment) {
    YamlPath path = pathIn(before(assignment, "="));
    const std::string text(after(assignment, "="));
    if (!contains(assignment, "=") || path.steps.empty() || includes(path.steps, "")) {
        return failure(Stage::Usage, fmt::format("\"{}\" is not KEY=VALUE.", excerpt(assignment, 80)),
                       "Write, for example, mem_guarantee=7G.");
    }
    const bool isLab = subject.profile.kind == ProfileKind::JupyterLab;
    if (!isLab && path.steps[0] == "display_name") {
        if (trimmed(text).empty()) {
            return needsAName();
        }
        return YamlEdit{YamlEdit::Action::Rename, subject.place().path, text};
    }
    if (isLab && path.steps.size() > 1 && path.steps[0] == "kubespawner_override") {
        path.steps.erase(path.steps.begin());
    }
    const bool isOwn =
        isLab && (isKnownKey(KeySet::HubProfile, path.steps[0]) || isKnownKey(KeySet::NebariProfile, path.steps[0]));
    const Stratum base = isOwn ? Stratum{subject.body(), subject.place()} : subject.resolved().strata().back();
    if (text.empty()) {
        return YamlEdit::remove(base.place.path / path);
    }
    const Role role =
        path.steps[0].starts_with("scheduler_") && !isLab ? Role::Scheduler : subject.resolved().mainRole();
    return valueIn(text, path, at(base.written, path), subject.config.layers[0].dialect())
        .and_then([&](const Json& value) {
            const auto checked =
                isOwn ? Result<void>()
                      : checkAssignment(path.steps[0], value, isLab ? KeySet::Spawner : KeySet::Gateway, keysOf(role));
            return checked.and_then([&]() -> Result<YamlEdit> {
                if (const auto fault = faultOfAssigning(subject.config, path, value)) {
                    return failure(Stage::Usage, fault->describe() + ".",
                                   "Set one of its keys, as in node_selector.dedicated=gpu, or give it as YAML.");
                }
                return YamlEdit::set(base.place.path / path, value);
            });
        });
}

} // namespace

std::string fieldText(const Subject& subject, FormField field) {
    if (field == FormField::Name) {
        return subject.choice ? subject.choice->name : subject.profile.name;
    }
    const ResolvedProfile resolved = subject.resolved();
    const Json* value = field == FormField::Description
                            ? findValue(subject.body(), {{"description"}})
                            : findValue(resolved.strata().back().written, settingOf(resolved, field));
    if (!value) {
        return "";
    }
    return value->is_null() && field != FormField::Description ? "null" : textOf(*value);
}

std::string inheritedText(const Subject& subject, FormField field) {
    const ResolvedProfile resolved = subject.resolved();
    const YamlPath setting = settingOf(resolved, field);
    return setting.steps.empty() ? "" : textOf(at(resolved.settings(resolved.strata().size() - 1), setting));
}

Result<ConfigChange> setField(const Subject& subject, FormField field, const std::string& text) {
    if (field == FormField::Name) {
        return rename(subject, text);
    }
    if (field == FormField::Description) {
        // Nebari requires one, even if it is empty.
        const YamlPath path = subject.place().path / "description";
        return changeTo(subject.config, subject.profile,
                        {text.empty() && !subject.config.nebari ? YamlEdit::remove(path) : YamlEdit::set(path, text)});
    }
    const ResolvedProfile resolved = subject.resolved();
    const Stratum& own = resolved.strata().back();
    const std::string typed(trimmed(text));
    std::vector settings{settingOf(resolved, field)};
    if (const YamlPath request = keysOf(resolved.mainRole()).requests / settings[0].last();
        field == FormField::Gpus && findValue(own.written, request)) {
        // Kubernetes wants the two equal.
        settings.push_back(request);
    }
    YamlEdits edits;
    for (const YamlPath& setting : settings) {
        const bool staysText =
            field == FormField::Image || (field == FormField::Gpus && at(own.written, setting).is_string());
        edits.push_back(typed.empty() ? YamlEdit::remove(own.place.path / setting)
                                      : YamlEdit::set(own.place.path / setting,
                                                      staysText ? Json(typed) : plainValue(typed, Dialect::Nebari)));
    }
    return changeAtOnce(subject, edits);
}

Result<ConfigChange> assign(const Subject& subject, const Strings& assignments) {
    YamlEdits edits;
    for (const std::string& assignment : assignments) {
        const auto edit = editFor(subject, assignment);
        if (!edit) {
            return tl::make_unexpected(edit.error());
        }
        edits.push_back(*edit);
    }
    return changeAtOnce(subject, edits);
}

} // namespace headroom
