#include "preflight/preflight.h"

#include "preflight/doubts.h"
#include "preflight/judge.h"
#include "preflight/lint.h"
#include "preflight/running.h"

#include <fmt/format.h>

namespace headroom {
namespace {

RecipeCheck checkRecipe(const Recipe& recipe, Judge& judge, const std::string& ns) {
    const HubConfig& config = recipe.config();
    RecipeCheck check{recipe, Fit::Yes};
    for (const Stratum& stratum : recipe.strata()) {
        addRemarks(check.remarks, lintSettingKeys(config, recipe.profile(), stratum));
    }
    Remarks placed;
    for (const Role role : recipe.mainRole() == Role::Notebook ? std::vector{Role::Notebook}
                                                               : std::vector{Role::Worker, Role::Scheduler}) {
        Remarks refusals = lintShapes(recipe);
        addRemarks(refusals, lintAmounts(recipe, role));
        addRemarks(check.remarks, refusals);
        if (hasGravity(refusals, Gravity::Error)) {
            continue;
        }
        const auto pod = podOf(recipe, role, ns);
        if (!pod || std::ranges::count(pod->containers, ContainerRole::Main, &Container::role) == 0) {
            addRemarks(check.remarks, {remarkAt(config, recipe.profile().place, Flaw::Invalid, Gravity::Error,
                                                "The API server would refuse its pod: " +
                                                    (pod ? "it has no container." : pod.error().message))});
            continue;
        }
        addRemarks(check.remarks, lintPod(recipe, role, *pod));
        Judgement judgement = judge.judge(recipe, role, *pod);
        check.fit = std::min(check.fit, judgement.fit);
        addRemarks(placed, judgement.remarks);
        if (role != Role::Scheduler) {
            check.pod = *pod;
            check.meantFor = judgement.meantFor;
            check.groups = std::move(judgement.groups);
        }
    }
    if (const Remarks doubts = doubtsAbout(recipe, ns); !doubts.empty()) {
        // The arithmetic is still shown, as what would hold if nothing interfered.
        check.fit = Fit::Unknown;
        std::ranges::for_each(placed, [](Remark& each) { each.gravity = std::max(each.gravity, Gravity::Warning); });
        std::ranges::for_each(check.groups,
                              [](Landing& each) { each.fit = each.isSelected() ? Fit::Unknown : each.fit; });
        addRemarks(placed, doubts);
    }
    addRemarks(check.remarks, placed);
    return check;
}

ProfileCheck checkProfile(const HubConfig& config, const Profile& profile, Judge& judge, const std::string& ns) {
    ProfileCheck check{&profile, Fit::Yes, {}, lintKeys(config, profile)};
    std::set<const Choice*> picked;
    for (const Recipe& recipe : recipesOf(config, profile)) {
        RecipeCheck& each = check.recipes.emplace_back(checkRecipe(recipe, judge, ns));
        each.fit =
            hasGravity(each.remarks, Gravity::Error) || hasGravity(check.shared, Gravity::Error) ? Fit::No : each.fit;
        check.fit = std::min(check.fit, each.fit);
        picked.insert(recipe.picks().begin(), recipe.picks().end());
    }
    for (const ProfileOption& option : profile.options) {
        for (const Choice& choice : option.choices) {
            if (!picked.contains(&choice)) {
                addRemarks(check.shared,
                           lintSettingKeys(config, profile, Recipe(config, profile, {&choice}).strata().back()));
            }
        }
    }
    const Remarks open = doubtsAbout(config, profile);
    addRemarks(check.shared, open);
    check.fit = hasGravity(check.shared, Gravity::Error) ? Fit::No
                                                         : std::min(check.fit, open.empty() ? Fit::Yes : Fit::Unknown);
    return check;
}

} // namespace

std::optional<double> Landing::unusedShare(std::string_view resource) const {
    return unused.has(resource) && verdict.room[resource].isPositive()
               ? std::optional(unused[resource].toDouble() / verdict.room[resource].toDouble())
               : std::nullopt;
}

std::optional<double> Landing::usdPerHour() const {
    return verdict.usdPerHour && verdict.perNode > 0
               ? std::optional(*verdict.usdPerHour / static_cast<double>(verdict.perNode.value_or(1)))
               : std::nullopt;
}

const Landing* RecipeCheck::landingOn(std::string_view group) const {
    const auto found = std::ranges::find_if(groups, [&](const Landing& each) { return each.verdict.name == group; });
    return found == groups.end() ? nullptr : &*found;
}

const RecipeCheck& ProfileCheck::usual() const {
    return *std::ranges::max_element(recipes, {}, [](const RecipeCheck& each) {
        return std::ranges::count_if(each.recipe.picks(), &Choice::isDefault);
    });
}

Remarks ProfileCheck::allRemarks() const {
    Remarks all = shared;
    std::ranges::for_each(recipes, [&](const RecipeCheck& each) { addRemarks(all, each.remarks); });
    std::ranges::stable_sort(all, {}, &Remark::gravity);
    return all;
}

bool Preflight::finds(Gravity gravity) const {
    return hasGravity(remarks, gravity) || std::ranges::any_of(profiles, [&](const ProfileCheck& each) {
               return hasGravity(each.allRemarks(), gravity);
           });
}

Preflight checkProfiles(std::shared_ptr<const HubConfig> config, Basis basis, const Survey* running,
                        const std::string& ns) {
    Preflight preflight{std::move(config), std::move(basis)};
    const HubConfig& own = *preflight.config;
    const std::string fallback = own.nebari ? own.nebari->ns : "default";
    preflight.remarks = lintNebari(own);
    preflight.notes = own.notes;
    if (own.profiles.empty()) {
        const bool isEmpty =
            std::ranges::all_of(own.layers, [](const YamlDocument& each) { return each.value().empty(); });
        preflight.remarks.push_back({isEmpty ? decltype(Remark::code)(Flaw::Invalid) : Cause::Unknown, Gravity::Warning,
                                     isEmpty
                                         ? "The file is empty, so nothing was checked."
                                         : "No profile is listed, so nothing was checked. Any that the hub's Python "
                                           "makes cannot be read."});
    }
    Judge judge(preflight.basis);
    for (const Profile& profile : own.profiles) {
        ProfileCheck& check = preflight.profiles.emplace_back(
            checkProfile(own, profile, judge, ns.empty() || own.nebari ? fallback : ns));
        if (running && profile.kind == ProfileKind::DaskWorker) {
            addRemarks(check.shared, misplacedWorkers(own, profile, *running));
        }
    }
    for (const Strings& notes :
         {own.profiles.empty() ? Strings() : preflight.basis.notes, notesOnLayers(own), judge.caveats()}) {
        preflight.notes.insert(preflight.notes.end(), notes.begin(), notes.end());
    }
    return preflight;
}

} // namespace headroom
