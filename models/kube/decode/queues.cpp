#include "kube/decode/queues.h"

#include "core/scrub.h"
#include "kube/decode/common.h"

namespace headroom::decode {

QueuedWorkload queuedWorkload(Field object) {
    auto result = record<QueuedWorkload>(object);
    // The pods of a group all own their Workload, and none controls it.
    for (const Field& owner : object["metadata"]["ownerReferences"].items()) {
        result.owners.push_back({owner["kind"].text(), owner["name"].text()});
    }
    result.queue = object["spec"]["queueName"].text();
    result.active = !object["spec"]["active"] || object["spec"]["active"].isTrue();
    for (const Field& check : object["status"]["admissionChecks"].items()) {
        if (check["state"].view() != "Ready") {
            result.openChecks.push_back({check["name"].text(), withoutUrlSecrets(check["message"].text()),
                                         check["state"].view() == "Rejected"});
        }
    }
    return result;
}

LocalQueue localQueue(Field object) {
    auto result = record<LocalQueue>(object);
    result.clusterQueue = object["spec"]["clusterQueue"].text();
    return result;
}

} // namespace headroom::decode
