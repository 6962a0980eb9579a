#pragma once

#include "actions/request.h"
#include "analysis/analysis.h"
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
    std::optional<int> min; ///< The autoscaler's new bounds.
    std::optional<int> max;
    std::optional<int> keep; ///< The size of the default group that those bounds call for.
    Consent consent;
};

struct GatewayStep {
    ObjectRef cluster;
    GatewayAccess access;
    std::optional<int> count; ///< Absent to adapt between the bounds.
    int min = 0;
    int max = 0;
    int size = 0; ///< The replicas that the plan was made for.
    Consent consent;
};

/// Runs the user's own cloud tool, then waits for the autoscaler to report the new bounds.
struct CommandStep {
    Strings arguments;
    Labels variables; ///< Those that the kubeconfig sets to choose a cloud account.
    Strings missing;  ///< The cloud's names that are not known, for which the arguments hold placeholders.
    Labels selector;  ///< Of the group's nodes.
    std::vector<ScalingUnit> units; ///< The group's entries in the autoscaler's status.
    std::string statusNamespace;    ///< Set where the others are forbidden.
    std::optional<int> min;         ///< Absent where the command leaves it as it is.
    std::optional<int> max;
    bool isPerZone = false;
    bool repeatsMin = false;        ///< The user did not ask for `min`, which is the one in `units`.
    std::optional<int> largestSize; ///< With more nodes than this, it would end some that the plan did not count.
    bool endsNodes = false;         ///< The cloud picks them, so no node of the group may hold work.

    /// As a shell needs it.
    std::string text() const;
};

struct EvictStep {
    ObjectRef node;
    std::vector<ObjectRef> pods;
    Consent consent;
};

/// Stops a plan whose workload has grown beyond the size that it was made for.
struct SizeCheckStep {
    ObjectRef object;
    Json::json_pointer replicas;
    int most = 0;
};

/// Creates objects in their order. Each after the first is owned by the first, which goes again if one of them fails.
struct CreateStep {
    std::vector<std::pair<ObjectRef, Json>> objects;
    std::optional<Time> firstRun; ///< Of a CronJob among them, which misses a run that is due before it is made.
};

/// With all that it owns.
struct DeleteStep {
    ObjectRef object;
};

struct Step {
    std::string description;
    std::variant<PatchStep, RetireStep, GatewayStep, CommandStep, EvictStep, SizeCheckStep, CreateStep, DeleteStep>
        work;
    bool isCheckedLate = false; ///< Only at its turn, so that it cannot prevent the steps before it.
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

/// A risk that the plan avoids unless the user accepts it.
struct Waiver {
    std::string key; ///< For `Consent`.
    std::string label;

    bool operator==(const Waiver&) const = default;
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
    std::optional<BoundsRequest> undo;
    std::optional<EndWarmUpRequest> ending; ///< It reverts a warm-up, and goes before `undo`.
    std::vector<Waiver> waivers;
    std::optional<Error> refusal; ///< It stands until one of the waivers is given.
    std::string remainder;        ///< What is left for later, as a sentence for the receipt.
    std::string ns;               ///< Of what it changes. Empty for a node or a group.

    /// Adds a change, unless the field stays as it is.
    void change(std::string field, const std::string& before, const std::string& after);
    void note(Severity severity, std::string text) { notes.push_back({severity, std::move(text)}); }
    /// Offers a waiver, and returns whether the user has given it.
    bool offer(const Consent& consent, const std::string& key, std::string label);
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
Result<Plan> makePlan(const Planning& planning, const ActionRequest& request);
/// The reference to an object that was read as `json`.
ObjectRef refTo(Kind kind, const Json& json);
tl::unexpected<Error> refuse(std::string message, std::string remedy);
/// The error that has the plan made and shown again.
tl::unexpected<Error> outgrown(const std::string& change);

} // namespace headroom
