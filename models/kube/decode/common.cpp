#include "kube/decode/common.h"

#include "core/dask.h"

#include "core/scrub.h"
#include "core/warm_up.h"
#include <array>

namespace headroom::decode {
namespace {

std::optional<Effect> effectOf(Field field) {
    const auto effect = parseEffect(field.text());
    if (!effect && !field.text().empty()) {
        field.reject("NoSchedule, PreferNoSchedule or NoExecute");
    }
    return effect;
}

} // namespace

void fillObject(Object& record, Field object) {
    const Field metadata = object["metadata"];
    record.name = metadata["name"].text();
    record.ns = metadata["namespace"].text();
    record.uid = metadata["uid"].text();
    record.labels = metadata["labels"].labels();
    record.created = metadata["creationTimestamp"].time();
    record.deleting = static_cast<bool>(metadata["deletionTimestamp"]);
    for (const Field& annotation : metadata["annotations"].entries()) {
        if (isKeptAnnotation(annotation.key())) {
            record.annotations.emplace(annotation.key(), annotation.text());
        }
    }
    for (const Field& owner : metadata["ownerReferences"].items()) {
        if (owner["controller"].isTrue()) {
            record.controller = Owner{owner["kind"].text(), owner["name"].text()};
        }
    }
    for (const Field& condition : object["status"]["conditions"].items()) {
        const std::string status = lowered(condition["status"].text());
        record.conditions.push_back(
            {condition["type"].text(),
             status == "true" || status == "false" ? std::optional(status == "true") : std::nullopt,
             condition["reason"].text(), withoutUrlSecrets(condition["message"].text()),
             condition["lastTransitionTime"].time()});
    }
}

bool isKeptAnnotation(std::string_view key) {
    constexpr std::array<std::string_view, 15> prefixes{retirementAnnotation,
                                                        warmUpKey,
                                                        "cluster-autoscaler.kubernetes.io/",
                                                        "capacity.cluster-autoscaler.kubernetes.io/",
                                                        "karpenter.sh/do-not-",
                                                        "cluster.x-k8s.io/owner-",
                                                        "cluster.x-k8s.io/cluster-namespace",
                                                        "machine.openshift.io/machine",
                                                        "hub.jupyter.org/username",
                                                        "hub.jupyter.org/servername",
                                                        "storageclass.kubernetes.io/is-default-class",
                                                        "volume.kubernetes.io/selected-node",
                                                        "volume.beta.kubernetes.io/storage-class",
                                                        "pv.kubernetes.io/bind-completed",
                                                        "kubernetes.io/config.mirror"};
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return key.starts_with(prefix); }) ||
           contains(key, "/cluster-api-autoscaler-node-group-");
}

Requirements requirements(Field expressions) {
    Requirements result;
    for (const Field& expression : expressions.items()) {
        const auto op = parseOperator(expression["operator"].view());
        if (!op) {
            expression["operator"].reject("In, NotIn, Exists, DoesNotExist, Gt or Lt");
        }
        result.push_back({expression["key"].text(), *op, expression["values"].strings()});
    }
    return result;
}

LabelSelector labelSelector(Field selector) {
    if (!selector) {
        return std::nullopt;
    }
    Requirements result = requirementsOf(selector["matchLabels"].labels());
    std::ranges::move(requirements(selector["matchExpressions"]), std::back_inserter(result));
    return result;
}

NodeAffinity nodeAffinity(Field selector) {
    NodeAffinity terms;
    for (const Field& term : selector["nodeSelectorTerms"].items()) {
        terms.push_back({requirements(term["matchExpressions"]), requirements(term["matchFields"])});
    }
    if (selector && terms.empty()) {
        // A selector without terms matches no node, and so does one empty term.
        terms.emplace_back();
    }
    return terms;
}

Taints taints(Field list) {
    Taints result;
    for (const Field& taint : list.items()) {
        result.push_back(
            {taint["key"].text(), taint["value"].text(), effectOf(taint["effect"]).value_or(Effect::NoSchedule)});
    }
    return result;
}

Tolerations tolerations(Field list) {
    const std::vector<Field> entries = list.items();
    Tolerations result;
    result.reserve(entries.size());
    for (const Field& toleration : entries) {
        const std::string op = toleration["operator"].text();
        const auto comparison = parseComparison(op);
        if (!op.empty() && op != "Exists" && !comparison) {
            toleration["operator"].reject("Equal or Exists");
        }
        result.push_back({toleration["key"].text(),
                          op == "Exists" ? std::nullopt : std::optional(toleration["value"].text()),
                          effectOf(toleration["effect"]), comparison.value_or(Toleration::Comparison::Equal)});
    }
    return result;
}

} // namespace headroom::decode
