#pragma once

#include "core/cluster_snapshot.h"
#include "kube/field.h"

#include <map>

namespace headroom {

using Record = std::shared_ptr<const Object>;

struct ByPath {
    bool operator()(const Record& a, const Record& b) const {
        return std::tie(a->ns, a->name) < std::tie(b->ns, b->name);
    }
};

/// Each record, with the resourceVersion that it was read from.
using RecordSet = std::map<Record, std::string, ByPath>;

/// How one kind of object is found, read and published.
struct KindInfo {
    Kind kind;
    std::string_view name;
    std::string_view group;
    std::string_view plural;
    bool namespaced;
    /// Null for an object that no answer depends on. Throws BadField.
    Record (*decode)(Field);
    void (*publish)(const RecordSet&, ClusterSnapshot&);
    std::string_view fieldSelector;
    std::string_view onlyVersion; ///< Set where its API group's preferred version does not have it.
    std::string_view labelSelector;

    /// As kubectl and RBAC name it.
    std::string resource() const;
    std::string apiVersion(std::string_view version) const;
};

const std::vector<KindInfo>& allKinds();
const KindInfo& infoOf(Kind kind);
const KindInfo* findKind(std::string_view apiVersion, std::string_view name);

/// The name that an object is stored under, whether or not it can be decoded.
Record identityOf(const KindInfo& kind, Field object);

} // namespace headroom
