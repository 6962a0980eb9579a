#include "profiles/fields.h"
#include "profiles/readers.h"

#include <fmt/format.h>

namespace headroom {
namespace {

using Action = YamlEdit::Action;

/// The subject and those beside it, in the file's order.
std::vector<Subject> siblingsOf(const Subject& subject) {
    std::vector<Subject> siblings;
    if (subject.choice) {
        for (const Choice& each :
             std::ranges::find(subject.profile.options, subject.choice->option, &ProfileOption::key)->choices) {
            siblings.push_back({subject.config, subject.profile, &each});
        }
        return siblings;
    }
    for (const Profile& each : subject.config.profiles) {
        if (each.kind == subject.profile.kind && each.hub == subject.profile.hub) {
            siblings.push_back({subject.config, each});
        }
    }
    return siblings;
}

/// "New", then "New 2".
std::string unused(const std::string& wanted, std::string_view separator,
                   const std::function<bool(const std::string&)>& isTaken) {
    std::string name = wanted;
    for (int number = 2; isTaken(name); ++number) {
        name = fmt::format("{}{}{}", wanted, separator, number);
    }
    return name;
}

std::string unusedName(const HubConfig& config, const std::string& wanted) {
    return unused(wanted, " ", [&](const std::string& name) {
        return std::ranges::count(config.profiles, name, &Profile::name) > 0;
    });
}

std::string unusedKey(const HubConfig& config, std::size_t hub, const Place& map, const std::string& wanted) {
    const std::vector<Place> parts = readers::placesInLayers(config, hub, map);
    return unused(wanted, "-", [&](const std::string& key) {
        return std::ranges::any_of(
            parts, [&](const Place& each) { return at(config.layers[each.layer].value(), each.path).contains(key); });
    });
}

/// The first file, other than the subject's own, that writes a part of this value.
std::optional<std::string> otherWriterOf(const Subject& subject, const YamlPath& path) {
    const std::size_t own = subject.place().layer;
    for (const Place& each : readers::placesInLayers(subject.config, subject.profile.hub, {own, path})) {
        if (each.layer != own) {
            return fileNameIn(subject.config.layers[each.layer].name());
        }
    }
    return std::nullopt;
}

/// A change is to one layer, so it cannot delete or reorder what another layer writes too.
ConfigChange changeInOneLayer(const Subject& subject, YamlEdits edits) {
    ConfigChange change = changeTo(subject.config, subject.profile, std::move(edits));
    for (const YamlEdit& edit : change.edits) {
        const YamlPath path = edit.action == Action::MoveDown ? edit.path.parent() : edit.path;
        if (const auto other = otherWriterOf(subject, path); other && edit.action != Action::Set) {
            change.refusal = Error{Stage::Refused,
                                   fmt::format("{} sets {}, and this edit is to {} alone.", *other, path.describe(),
                                               fileNameIn(subject.config.layers[change.layer].name())),
                                   "Make it in the YAML of each file."};
        }
    }
    return change;
}

bool isInList(const Subject& subject) {
    const Place& place = subject.place();
    return subject.profile.isBuiltIn ? subject.profile.kind == ProfileKind::JupyterLab
                                     : at(subject.config.layers[place.layer].value(), place.path.parent()).is_array();
}

} // namespace

ConfigChange setDefault(const Subject& subject, bool isDefault) {
    YamlEdits edits;
    for (const Subject& each : siblingsOf(subject)) {
        const bool isSubject = &each.body() == &subject.body();
        const YamlPath path = subject.place().path.parent() / each.place().path.last() / "default";
        if (isSubject && isDefault) {
            edits.push_back(YamlEdit::set(path, true));
        } else if ((isSubject || isDefault) && isYes(at(each.body(), "default"))) {
            edits.push_back(YamlEdit::remove(path));
        }
    }
    return changeInOneLayer(subject, std::move(edits));
}

ConfigChange addProfile(const HubConfig& config, ProfileKind kind, std::size_t hub) {
    const Place list = config.listOf(kind, hub);
    if (kind == ProfileKind::DaskWorker) {
        const Json body{{"worker_cores", 1},
                        {"worker_cores_limit", 1},
                        {"worker_memory", "4G"},
                        {"worker_memory_limit", "4G"},
                        {"worker_threads", 1}};
        return changeToList(config, kind, list.layer,
                            {YamlEdit::set(list.path / unusedName(config, "New worker"), body)});
    }
    const Json body{{"display_name", unusedName(config, "New profile")},
                    {"description", "1 CPU and 4 GB of memory"},
                    {"kubespawner_override",
                     {{"cpu_guarantee", 1}, {"cpu_limit", 1}, {"mem_guarantee", "4G"}, {"mem_limit", "4G"}}}};
    const Json& written = at(config.layers[list.layer].value(), list.path);
    if (written.is_object()) {
        return {list.layer, {YamlEdit::set(list.path / unusedKey(config, hub, list, "new-profile"), body)}};
    }
    Json all = written.is_null() && config.nebari ? readers::builtInProfiles(kind) : Json(itemsOf(written));
    all.push_back(body);
    return {list.layer, {YamlEdit::set(list.path, all)}};
}

ConfigChange addChoice(const Subject& subject) {
    const Profile& profile = subject.profile;
    const Json body{{"display_name", "New choice"}, {"kubespawner_override", Json::object()}};
    if (profile.options.empty()) {
        return changeTo(subject.config, profile,
                        {YamlEdit::set(profile.place.path / "profile_options" / "size",
                                       {{"display_name", "Size"}, {"choices", {{"new-choice", body}}}})});
    }
    const Place choices = profile.place / "profile_options" /
                          (subject.choice ? subject.choice->option : profile.options[0].key) / "choices";
    return changeTo(
        subject.config, profile,
        {YamlEdit::set(choices.path / unusedKey(subject.config, profile.hub, choices, "new-choice"), body)});
}

ConfigChange duplicate(const Subject& subject) {
    const HubConfig& config = subject.config;
    const Place& place = subject.place();
    const std::string name = unusedName(config, fieldText(subject, FormField::Name) + " (copy)");
    if (subject.profile.kind == ProfileKind::DaskWorker) {
        return changeTo(config, subject.profile, {{Action::Duplicate, place.path, name}});
    }
    const std::string step =
        isInList(subject)
            ? std::to_string(parseCount(place.path.last()).value_or(0) + 1)
            : unusedKey(config, subject.profile.hub, {place.layer, place.path.parent()}, place.path.last() + "-copy");
    const YamlPath copy = place.path.parent() / step;
    // The bytes of one layer may be only a part of it.
    YamlEdits edits{otherWriterOf(subject, place.path) ? YamlEdit::set(copy, subject.body())
                                                       : YamlEdit{Action::Duplicate, place.path, step},
                    YamlEdit::set(copy / "display_name", name), YamlEdit::remove(copy / "default")};
    if (subject.body().contains("slug")) {
        const std::vector<Subject> siblings = siblingsOf(subject);
        edits.push_back(YamlEdit::set(
            copy / "slug", unused(textOf(subject.body()["slug"]) + "-copy", "-", [&](const std::string& slug) {
                return std::ranges::any_of(siblings,
                                           [&](const Subject& each) { return at(each.body(), "slug") == slug; });
            })));
    }
    return changeTo(config, subject.profile, std::move(edits));
}

ConfigChange removal(const Subject& subject) {
    YamlPath path = subject.place().path;
    // An option with no choice would fail every spawn, so it goes with its last.
    if (subject.choice && siblingsOf(subject).size() == 1) {
        path = subject.profile.options.size() == 1 ? subject.profile.place.path / "profile_options"
                                                   : path.parent().parent();
    }
    return changeInOneLayer(subject, {YamlEdit::remove(path)});
}

ConfigChange moveBy(const Subject& subject, int direction) {
    const std::vector<Subject> siblings = siblingsOf(subject);
    const auto position =
        std::ranges::find(siblings, &subject.body(), [](const Subject& each) { return &each.body(); }) -
        siblings.begin();
    const auto upper = direction < 0 ? position - 1 : position;
    if (upper < 0 || upper + 1 >= std::ssize(siblings)) {
        return {};
    }
    const YamlPath path = subject.place().path.parent() / siblings[upper].place().path.last();
    ConfigChange change = changeInOneLayer(subject, {{Action::MoveDown, path}});
    if (!subject.choice && subject.profile.kind == ProfileKind::JupyterLab && !isInList(subject)) {
        change.refusal = Error{Stage::Refused, "These profiles are a map, which KubeSpawner sorts by its keys.",
                               "Rename the keys in the YAML."};
    }
    return change;
}

} // namespace headroom
