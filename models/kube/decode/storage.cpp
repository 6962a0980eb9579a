#include "kube/decode/storage.h"

#include "core/scrub.h"
#include "kube/decode/common.h"

#include <array>

namespace headroom::decode {
namespace {

/// An in-tree volume plugin, and the CSI driver that Kubernetes now hands its volumes to.
struct Migration {
    std::string_view source;
    std::string_view handleField;
    std::string_view provisioner;
    std::string_view driver;
};

constexpr std::array<Migration, 4> migrations{{
    {"awsElasticBlockStore", "volumeID", "kubernetes.io/aws-ebs", "ebs.csi.aws.com"},
    {"gcePersistentDisk", "pdName", "kubernetes.io/gce-pd", "pd.csi.storage.gke.io"},
    {"azureDisk", "diskURI", "kubernetes.io/azure-disk", "disk.csi.azure.com"},
    {"cinder", "volumeID", "kubernetes.io/cinder", "cinder.csi.openstack.org"},
}};

std::string storageClassOf(const Object& record, Field spec) {
    const std::string* annotated = findLabel(record.annotations, "volume.beta.kubernetes.io/storage-class");
    return annotated ? *annotated : spec["storageClassName"].text();
}

} // namespace

VolumeClaim volumeClaim(Field object) {
    auto result = record<VolumeClaim>(object);
    const Field spec = object["spec"];
    const std::string_view phase = object["status"]["phase"].view();
    result.volumeName = spec["volumeName"].text();
    result.storageClass = storageClassOf(result, spec);
    result.selectedNode = labelValue(result.annotations, "volume.kubernetes.io/selected-node");
    result.accessModes = spec["accessModes"].strings();
    result.size = spec["resources"]["requests"]["storage"].quantity().value_or(Quantity());
    result.volumeSelector = labelSelector(spec["selector"]);
    result.block = spec["volumeMode"].view() == "Block";
    result.bound = !result.volumeName.empty() &&
                   (phase == "Bound" || result.annotations.contains("pv.kubernetes.io/bind-completed"));
    result.lost = phase == "Lost";
    return result;
}

Volume volume(Field object) {
    auto result = record<Volume>(object);
    const Field spec = object["spec"];
    result.nodeAffinity = nodeAffinity(spec["nodeAffinity"]["required"]);
    result.driver = spec["csi"]["driver"].text();
    result.handle = spec["csi"]["volumeHandle"].text();
    for (const Migration& migration : migrations) {
        if (const Field source = spec[migration.source]) {
            result.driver = migration.driver;
            result.handle = source[migration.handleField].text();
        }
    }
    result.storageClass = storageClassOf(result, spec);
    if (const Field claim = spec["claimRef"]) {
        result.claim = claim["namespace"].text() + "/" + claim["name"].text();
    }
    result.accessModes = spec["accessModes"].strings();
    result.size = spec["capacity"]["storage"].quantity().value_or(Quantity());
    result.block = spec["volumeMode"].view() == "Block";
    result.available = object["status"]["phase"].view() == "Available";
    return result;
}

StorageClass storageClass(Field object) {
    auto result = record<StorageClass>(object);
    result.provisioner = object["provisioner"].text();
    if (const auto* migration = std::ranges::find(migrations, result.provisioner, &Migration::provisioner);
        migration != migrations.end()) {
        result.provisioner = migration->driver;
    }
    result.waitsForConsumer = object["volumeBindingMode"].view() == "WaitForFirstConsumer";
    for (const Field& topology : object["allowedTopologies"].items()) {
        NodeSelectorTerm& term = result.allowedTopologies.emplace_back();
        for (const Field& expression : topology["matchLabelExpressions"].items()) {
            term.labels.push_back({expression["key"].text(), Operator::In, expression["values"].strings()});
        }
    }
    return result;
}

CsiNode csiNode(Field object) {
    auto result = record<CsiNode>(object);
    for (const Field& driver : object["spec"]["drivers"].items()) {
        result.drivers.push_back(driver["name"].text());
        if (const auto count = driver["allocatable"]["count"].integer()) {
            result.attachLimits[driver["name"].text()] = *count;
        }
    }
    return result;
}

CsiDriver csiDriver(Field object) {
    auto result = record<CsiDriver>(object);
    result.tracksCapacity = object["spec"]["storageCapacity"].isTrue();
    return result;
}

VolumeAttachment volumeAttachment(Field object) {
    auto result = record<VolumeAttachment>(object);
    result.nodeName = object["spec"]["nodeName"].text();
    result.volumeName = object["spec"]["source"]["persistentVolumeName"].text();
    result.detachError = withoutUrlSecrets(object["status"]["detachError"]["message"].text());
    return result;
}

} // namespace headroom::decode
