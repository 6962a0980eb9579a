#include "profiles/steering.h"

#include "formats/spawner_values.h"
#include "profiles/spawn.h"

#include <fmt/format.h>

namespace headroom {
namespace {

class Steering {
public:
    Steering(const ResolvedProfile& resolved, Role role, Level level)
        : m_resolved(resolved), m_role(role), m_keys(keysOf(role)), m_level(level), m_settings(resolved.settings()) {}

    void select(const Labels& wanted) {
        const std::size_t level = levelFor(m_keys.selector);
        const bool merges = m_role == Role::Notebook && m_resolved.mergesMaps();
        const Labels inherited = merges ? labelsOf(at(m_resolved.settings(level), m_keys.selector)) : Labels();
        const Json& own = at(m_resolved.strata()[level].written, m_keys.selector);
        Json selector = Json::object();
        for (const auto& [key, value] : wanted) {
            if (own.contains(key) || labelValue(inherited, key) != value || !inherited.contains(key)) {
                selector[key] = value;
            }
        }
        for (const auto& [key, value] : inherited) {
            // A null takes an inherited key away.
            if (!wanted.contains(key)) {
                selector[key] = nullptr;
            }
        }
        set(level, m_keys.selector, selector);
    }

    void tolerate(const Tolerations& added) {
        const std::size_t level = levelFor(m_keys.tolerations);
        const Json* own = findValue(m_resolved.strata()[level].written, m_keys.tolerations);
        // A list replaces the one beneath it, so a new one repeats that. Nebari adds its own to a profile's.
        const bool repeats = !own && (level > 0 || !m_resolved.config().nebari);
        Json list = asList(repeats ? at(m_resolved.settings(level), m_keys.tolerations)
                                   : at(m_resolved.strata()[level].written, m_keys.tolerations));
        std::ranges::transform(added, std::back_inserter(list), tolerationJson);
        set(level, m_keys.tolerations, list);
    }

    /// The pod's total may hold other containers, so the main one changes by as much as the total does.
    void request(const std::string& name, Quantity total, Quantity wanted) {
        const bool isCpu = name == resource::cpu;
        if (!isCpu && name != resource::memory) {
            requestOther(name, wanted);
            return;
        }
        const auto read = [&](const Json& value) {
            return (isCpu ? spawnerCores(value, true) : spawnerBytes(value)).value_or(Quantity());
        };
        const YamlPath requestKey{{isCpu ? m_keys.cpuRequest : m_keys.memoryRequest}};
        const YamlPath limitKey{{isCpu ? m_keys.cpuLimit : m_keys.memoryLimit}};
        const Quantity limit = read(at(m_settings, limitKey));
        const Quantity old = read(at(m_settings, requestKey)).isPositive() ? read(at(m_settings, requestKey)) : limit;
        const Quantity amount = std::max(old + wanted - total, Quantity());
        const std::size_t level = levelFor(requestKey);
        const auto spelled = [&](const YamlPath& key) {
            return isCpu ? spellCores(amount) : spellBytes(amount, at(m_settings, key));
        };
        set(level, requestKey, spelled(requestKey));
        // A limit that equalled the request was meant to.
        if (limit.isPositive() && (limit < amount || (limit == old && m_resolved.writerOf(limitKey) == level))) {
            set(std::max(level, levelFor(limitKey)), limitKey, spelled(limitKey));
        }
    }

    ConfigChange finish() { return changeTo(m_resolved.config(), m_resolved.profile(), std::move(m_edits)); }

private:
    std::size_t levelFor(const YamlPath& setting) const {
        return m_level == Level::Top ? m_resolved.strata().size() - 1 : m_resolved.writerOf(setting).value_or(0);
    }

    void set(std::size_t level, const YamlPath& setting, Json value) {
        const YamlPath path = m_resolved.strata()[level].place.path / setting;
        const bool saysNothing = value.is_object() && value.empty() && m_resolved.mergesMaps();
        m_edits.push_back(saysNothing ? YamlEdit::remove(path) : YamlEdit::set(path, std::move(value)));
    }

    void requestOther(const std::string& name, Quantity wanted) {
        for (const YamlPath& map : {m_keys.limits, m_keys.requests}) {
            const YamlPath setting = map / name;
            const Json& old = at(m_settings, setting);
            const bool isNeeded = map == (resource::isExtended(name) ? m_keys.limits : m_keys.requests);
            // The resource of a new key follows the others of its map, such as the one that it replaces.
            const std::size_t level = m_level == Level::Top || !old.is_null()
                                          ? levelFor(setting)
                                          : std::max(levelFor(map), levelFor(m_keys.selector));
            if (!wanted.isPositive() && !old.is_null()) {
                m_edits.push_back(YamlEdit::remove(m_resolved.strata()[level].place.path / setting));
            } else if (wanted.isPositive() && (isNeeded || !old.is_null())) {
                set(level, setting,
                    old.is_string() || resource::isBytes(name) ? Json(resource::exact(name, wanted))
                                                               : Json(wanted.units()));
            }
        }
    }

    const ResolvedProfile& m_resolved;
    Role m_role;
    const RoleKeys& m_keys;
    Level m_level;
    Json m_settings;
    YamlEdits m_edits;
};

} // namespace

Result<ConfigChange> steer(const ResolvedProfile& resolved, Role role, const PodRequirements& from,
                           const PodRequirements& to, Level level) {
    PodRequirements rest = to;
    rest.nodeSelector = from.nodeSelector;
    rest.tolerations = from.tolerations;
    rest.requests = from.requests;
    constexpr auto remedy = "Change that in the YAML.";
    if (rest != from) {
        return failure(Stage::Refused, "More than the selector, tolerations and requests must change.", remedy);
    }
    Resources named = from.requests;
    named.fillFrom(to.requests);
    Strings changed{to.nodeSelector == from.nodeSelector ? "" : "nodeSelector",
                    to.tolerations == from.tolerations ? "" : "tolerations"};
    std::ranges::transform(named, std::back_inserter(changed), [&](const auto& each) {
        return from.requests[each.first] == to.requests[each.first] ? "" : each.first;
    });
    for (const std::string& what : changed) {
        if (const auto winner = what.empty() ? std::nullopt : resolved.overruling(role, what)) {
            return failure(Stage::Refused, fmt::format("{} would replace what is written.", winner->describe()),
                           remedy);
        }
    }
    Steering steering(resolved, role, level);
    if (to.nodeSelector != from.nodeSelector) {
        steering.select(to.nodeSelector);
    }
    Tolerations added = to.tolerations;
    std::erase_if(added, [&](const Toleration& each) { return includes(from.tolerations, each); });
    if (!added.empty()) {
        steering.tolerate(added);
    }
    for (const auto& [name, amount] : named) {
        if (from.requests[name] != to.requests[name]) {
            steering.request(name, from.requests[name], to.requests[name]);
        }
    }
    return steering.finish();
}

} // namespace headroom
