#include "ui/dialogs/actions/open_action.h"

#include "ui/dialogs/actions/action_dialog.h"
#include "ui/dialogs/actions/bounds_form.h"
#include "ui/dialogs/actions/retire_form.h"
#include "ui/dialogs/actions/warm_up_form.h"

namespace headroom {
namespace {

/// Each gives null where the view does not have the request's object.
struct FormMaker {
    const ClusterView& view;
    const std::optional<Context>& context;
    Labels cloudNames;

    RequestForm* operator()(BoundsRequest request) const {
        request.cloud.insert(cloudNames.begin(), cloudNames.end());
        BoundsForm* form = boundsForm(request);
        if (form) {
            form->fill(request);
        }
        return form;
    }

    RequestForm* operator()(const RetireRequest& request) const {
        const DaskSummary* cluster = view.cluster(request.ns + "/" + request.cluster);
        if (!cluster) {
            return nullptr;
        }
        if (request.count || !request.workers.empty()) {
            return new RetireForm(*cluster, request);
        }
        return cluster->layout->unfinished
                   ? settledForm("Finish the retirement in " + request.cluster, "Finish", request, true)
                   : settledForm("Correct the replicas of " + request.cluster, "Set replicas", request, false);
    }

    RequestForm* operator()(const DrainRequest& request) const {
        return settledForm("Drain node " + request.node, "Drain", request, !view.clusters.empty());
    }

    RequestForm* operator()(const CordonRequest& request) const {
        const std::string verb = request.isCordoned ? "Cordon" : "Uncordon";
        return settledForm(verb + " node " + request.node, verb, request, false);
    }

    RequestForm* operator()(WarmUpRequest request) const {
        request.cloud.insert(cloudNames.begin(), cloudNames.end());
        return new WarmUpForm(request);
    }

    RequestForm* operator()(const EndWarmUpRequest& request) const {
        return settledForm("End warm-up " + request.name, "End it", request, false);
    }

    BoundsForm* boundsForm(const BoundsRequest& request) const {
        const ClusterModel& model = view.analysis->model;
        if (request.target == BoundsRequest::Target::Group) {
            const GroupInfo* group = model.group(request.name);
            return group ? new BoundsForm(*group, model, context) : nullptr;
        }
        if (request.target == BoundsRequest::Target::DaskCluster) {
            const DaskSummary* cluster = view.cluster(request.ns + "/" + request.name);
            return cluster ? new BoundsForm(*cluster) : nullptr;
        }
        const auto& all = model.snapshot().podAutoscalers;
        const auto found = std::ranges::find_if(
            all, [&](const auto& each) { return each->ns == request.ns && each->name == request.name; });
        return found == all.end() ? nullptr : new BoundsForm(**found);
    }
};

/// Those that were given for another server would aim a command at the wrong cluster.
Labels rememberedCloudNames(const Workspace& workspace) {
    const std::optional<Context>& context = workspace.target()->context;
    const ContextSettings& own = workspace.contextSettings();
    return context && context->cluster.server == own.cloudServer ? own.cloudNames : Labels();
}

} // namespace

void openAction(Workspace& workspace, const ActionRequest& request, QWidget* parent) {
    const auto view = workspace.view();
    if (RequestForm* form =
            view ? std::visit(FormMaker{*view, workspace.target()->context, rememberedCloudNames(workspace)}, request)
                 : nullptr) {
        (new ActionDialog(workspace, form, parent))->open();
    } else {
        Q_EMIT workspace.noticed(Severity::Neutral, "What that would change is no longer in the cluster.");
    }
}

} // namespace headroom
