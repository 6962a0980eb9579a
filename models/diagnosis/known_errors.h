#pragma once

#include "core/text.h"

namespace headroom {

/// An error of a cloud, the kubelet, a CNI, a CSI driver or admission, from resources/known-errors.yaml.
struct KnownError {
    /// Where its message is met.
    enum class Step { Launch, Provision, Pull, Start, Create };
    enum class Type { Addresses, Quota, Permission, Stock, Mount, Attach, Network, Image, Config, Join, Admission };

    std::string id;
    std::vector<Step> steps;
    Type type = Type::Config;
    std::vector<Strings> phrases; ///< In lower case. A message must have all of one list.
    std::string where;
    std::string fix;
};

/// The most specific come first.
const std::vector<KnownError>& knownErrors();
/// The first that the message matches, or null.
const KnownError* knownError(KnownError::Step step, std::string_view message);

} // namespace headroom
