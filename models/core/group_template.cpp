#include "core/group_template.h"

#include "core/enum_names.h"

namespace headroom {
namespace {

// Both lists are stored with remembered groups and printed as JSON: never rename an entry.
constexpr auto providerNames = enumNames<Provider>("none", "label", "EKS", "eksctl", "kops", "GKE", "AKS",
                                                   "DigitalOcean", "Cluster API", "Karpenter", "Cluster Autoscaler");
constexpr auto originNames = enumNames<Origin>("live", "remembered", "declared", "catalogue");

} // namespace

std::string_view providerName(Provider provider) {
    return providerNames.of(provider);
}

std::optional<Provider> parseProvider(std::string_view name) {
    return providerNames.parse(name);
}

std::string_view originName(Origin origin) {
    return originNames.of(origin);
}

std::optional<Origin> parseOrigin(std::string_view name) {
    return originNames.parse(name);
}

} // namespace headroom
