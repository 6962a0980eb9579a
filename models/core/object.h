#pragma once

#include "core/labels.h"
#include "core/timestamp.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace headroom {

struct Owner {
    std::string kind;
    std::string name;

    auto operator<=>(const Owner&) const = default;
};

struct Condition {
    std::string type;
    std::optional<bool> holds; ///< Absent for the status Unknown.
    std::string reason;
    std::string message;
    std::optional<Time> since;

    bool operator==(const Condition&) const = default;
};

/// What every record of a Kubernetes object has.
struct Object {
    std::string name;
    std::string ns;
    std::string uid; ///< Dumps may leave it out.
    Labels labels;
    Labels annotations; ///< Only those that an answer depends on.
    std::optional<Time> created;
    bool deleting = false;
    std::optional<Owner> controller;
    std::vector<Condition> conditions;

    bool operator==(const Object&) const = default;

    /// "namespace/name", or the name alone for a cluster-wide object.
    std::string path() const { return ns.empty() ? name : ns + "/" + name; }

    const Condition* condition(std::string_view type) const {
        const auto found = std::ranges::find(conditions, type, &Condition::type);
        return found == conditions.end() ? nullptr : &*found;
    }

    /// The condition of this type, where it is present and not True.
    const Condition* unmet(std::string_view type) const {
        const Condition* found = condition(type);
        return found && found->holds != true ? found : nullptr;
    }
};

/// Immutable records that snapshots share, ordered by namespace and name.
template <class T>
using Records = std::vector<std::shared_ptr<const T>>;

template <class T>
auto locateRecord(const Records<T>& records, std::string_view name, std::string_view ns) {
    using Key = std::pair<std::string_view, std::string_view>;
    const auto found = std::ranges::lower_bound(records, Key(ns, name), {},
                                                [](const auto& each) { return Key(each->ns, each->name); });
    return found != records.end() && (*found)->name == name && (*found)->ns == ns ? found : records.end();
}

template <class T>
const T* findRecord(const Records<T>& records, std::string_view name, std::string_view ns = {}) {
    const auto found = locateRecord(records, name, ns);
    return found == records.end() ? nullptr : found->get();
}

template <class T>
std::shared_ptr<const T> shareRecord(const Records<T>& records, std::string_view name, std::string_view ns = {}) {
    const auto found = locateRecord(records, name, ns);
    return found == records.end() ? nullptr : *found;
}

} // namespace headroom
