#include "placement/device_selector.h"
#include "support/expect.h"

namespace headroom::test {
namespace {

TEST(DeviceSelectors, AreReadInTheirCommonFormsAndOtherwiseUnknown) {
    const Device device{.attributes = {{"d/product", "NVIDIA A100"},
                                       {"d/index", std::int64_t(2)},
                                       {"d/ecc", true},
                                       {"d/driver", Version{"550.9.1"}}},
                        .capacity = {{"d/memory", "40Gi"_q}}};
    const std::string a = "device.attributes['d']";
    for (const auto& [expression, fit] : std::vector<std::pair<std::string, Fit>>{
             {"device.driver == \"d\" && " + a + ".ecc", Fit::Yes},
             {a + ".product.lowerAscii().matches('^.*a100.*$')", Fit::Yes},
             {"!(" + a + "['index'] == 0 || " + a + ".index >= 2)", Fit::No},
             {a + ".index in [1, 2]", Fit::Yes},
             {a + ".driver.compareTo(semver('550.10.0')) >= 0", Fit::No},
             {"device.capacity['d'].memory.isGreaterThan(quantity('10Gi'))", Fit::Yes},
             {"device.driver == 'other' && " + a + ".absent == 1", Fit::No},
             {a + ".absent == 1", Fit::Unknown},
             {a + ".index == '2'", Fit::Unknown},
             {"has(" + a + ".index)", Fit::Unknown},
             {"false && true ? true : true", Fit::Unknown},
             {std::string(100'000, '('), Fit::Unknown}}) {
        EXPECT_EQ(meetsSelector(expression, "d", device), fit) << excerpt(expression);
    }
}

TEST(DeviceClaims, EachReplicaTakesDevicesOfItsOwn) {
    const Cluster cluster =
        Cluster()
            .node("a", "g")
            .add("{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}}")
            .add("{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: d, "
                 "nodeName: a, pool: {name: a}, devices: [{name: x}, {name: y2}, {name: z}]}}")
            .add("{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: held, namespace: hub}, "
                 "status: {allocation: {devices: {results: [{driver: d, pool: a, device: x}]}}}}")
            .add("{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: one, namespace: hub}, "
                 "spec: {spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu}}]}}}}");
    Expect(cluster.tryManifest(
               "{apiVersion: apps/v1, kind: Deployment, metadata: {name: w, namespace: hub}, spec: {replicas: 5, "
               "template: {spec: "
               "{containers: [{name: c}], resourceClaims: [{name: g, resourceClaimTemplateName: one}]}}}}"))
        .finds<evidence::DevicesLacking>(Outlook::Blocked,
                                         WITH(it.fault == Fault::DevicesTaken && it.holders == Strings{"hub/held"}))
        .has(WITH(it.replicas->seated() == 2 && it.groups[0].perNode == 3));
}

} // namespace
} // namespace headroom::test
