#pragma once

#include "actions/wish.h"
#include "engine/analysis.h"
#include "kube/cluster_client.h"

namespace headroom {

/// One field of an object. Null stands for a field that is absent.
struct FieldEdit {
    Json::json_pointer path;
    Json before;
    Json after;
};

struct PatchStep {
    ObjectRef object;
    std::vector<FieldEdit> edits;
    std::string result = "Patched"; ///< For the receipt.
};

enum class RetireRoute {
    None, ///< Only workers that have not started can go.
    Rpc,
    Http,
};

struct RetireStep {
    ObjectRef cluster;
    std::vector<ObjectRef> deployments;
    bool wasUnfinished = false;
    Strings alreadyGone; ///< Of that unfinished retirement.
    RetireRoute route = RetireRoute::None;
    std::optional<int> min; ///< The autoscaler's new bounds. Workers beyond the maximum are retired too.
    std::optional<int> max;
    bool allowsSpill = false;
};

struct GatewayStep {
    ObjectRef cluster;
    GatewayAccess access;
    std::optional<int> count; ///< Absent to adapt between the bounds.
    int min = 0;
    int max = 0;
    int size = 0; ///< That the count was worked out from.
};

/// Runs the user's own cloud tool, then waits for the autoscaler to report the new bounds.
struct CommandStep {
    Strings arguments;
    Labels variables;            ///< Those that the kubeconfig sets to choose a cloud account.
    Strings missing;             ///< The cloud's names that are not known, for which the arguments hold placeholders.
    Strings units;               ///< The group's entries in the autoscaler's status.
    std::string statusNamespace; ///< Set where the others are forbidden.
    int min = 0;
    int max = 0;
    bool isPerZone = false;

    /// As a shell needs it.
    std::string text() const;
};

struct EvictStep {
    ObjectRef node;
    std::vector<ObjectRef> pods;
};

struct Step {
    std::string description;
    std::variant<PatchStep, RetireStep, GatewayStep, CommandStep, EvictStep> work;
};

struct Change {
    std::string field;
    std::string before;
    std::string after;
};

/// Something to know before going ahead.
struct Note {
    Severity severity = Severity::Neutral;
    std::string text;
};

struct Right {
    std::string verb;
    std::string group;
    std::string resource; ///< With its subresource: "pods/eviction".
    std::string ns;
    std::string name;

    static Right on(std::string verb, const ObjectRef& object);
    /// "patch nodepools.karpenter.sh".
    std::string describe() const;
    bool operator==(const Right&) const = default;
};

/// A change to a cluster, as data. Only the executor carries one out.
struct Plan {
    std::string context;
    std::string title;
    std::chrono::system_clock::time_point made;
    std::vector<Change> changes;
    std::vector<Note> notes;
    std::vector<Right> rights;
    std::vector<Step> steps; ///< None where there is nothing to change.
    std::optional<BoundsWish> undo;

    /// Adds a change, unless the field stays as it is.
    void change(std::string field, const std::string& before, const std::string& after);
    void note(Severity severity, std::string text) { notes.push_back({severity, std::move(text)}); }
    void addPatch(ObjectRef object, std::vector<FieldEdit> edits);
    const CommandStep* command() const;
};

/// What a plan is made from.
struct Planning {
    ClusterClient& cluster;
    const Analysis& analysis;
    std::optional<Context> context; ///< Absent for a dump.
};

/// It reads from the cluster, and changes nothing. An error of the stage Refused says why it must not be done.
Result<Plan> makePlan(const Planning& planning, const Wish& wish);
/// The reference to an object that was read as `json`.
ObjectRef refTo(Kind kind, const Json& json);
tl::unexpected<Error> refuse(std::string message, std::string remedy);

} // namespace headroom
