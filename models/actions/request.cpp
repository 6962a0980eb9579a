#include "actions/request.h"

#include "core/enum_names.h"
#include "core/resources.h"
#include "formats/json.h"

#include <fmt/format.h>

namespace headroom {
namespace {
// These names are stored: never rename one.
constexpr auto targetNames = enumNames<BoundsRequest::Target>("group", "dask-cluster", "hpa");
constexpr auto warmUpTarget = "warm-up";
} // namespace

std::string BoundsRequest::encode() const {
    Json entries = Json::array();
    for (const auto& [resourceName, amount] : limits) {
        entries.push_back(resourceName + "=" + (amount ? resource::exact(resourceName, *amount) : "none"));
    }
    return printJson({{"target", targetNames.of(target)},
                      {"namespace", ns},
                      {"name", name},
                      {"min", orNull(min)},
                      {"max", orNull(max)},
                      {"limits", entries},
                      {"perZone", isPerZone},
                      {"cloud", cloud}});
}

Result<BoundsRequest> BoundsRequest::decode(std::string_view text) {
    const Json json = jsonOrNull(text);
    const auto target = targetNames.parse(textOf(at(json, "target")));
    if (!target) {
        return failure(Stage::Refused, "This action cannot be reverted.", "Only a change of bounds or a warm-up can.");
    }
    BoundsRequest request{*target,
                          textOf(at(json, "namespace")),
                          textOf(at(json, "name")),
                          integerOf(at(json, "min")),
                          integerOf(at(json, "max")),
                          {},
                          isTrue(at(json, "perZone")),
                          labelsOf(at(json, "cloud"))};
    request.isRevert = true;
    Result<void> read;
    for (const std::string& entry : stringsOf(at(json, "limits"))) {
        read = read.and_then([&] { return addLimit(request, entry); });
    }
    return read.map([&] { return request; });
}

std::string EndWarmUpRequest::encode() const {
    return printJson(
        {{"target", warmUpTarget}, {"namespace", ns}, {"name", name}, {"bounds", bounds ? bounds->encode() : ""}});
}

Result<ActionRequest> decodeUndo(std::string_view text) {
    const Json json = jsonOrNull(text);
    if (at(json, "target") != warmUpTarget) {
        return BoundsRequest::decode(text);
    }
    const auto bounds = BoundsRequest::decode(textOf(at(json, "bounds")));
    return EndWarmUpRequest{textOf(at(json, "namespace")), textOf(at(json, "name")),
                            bounds ? std::optional(*bounds) : std::nullopt};
}

Consent* consentOf(ActionRequest& request) {
    return std::visit(
        [](auto& each) -> Consent* {
            if constexpr (requires { each.consent; }) {
                return &each.consent;
            } else {
                return nullptr;
            }
        },
        request);
}

Result<void> addLimit(BoundsRequest& request, std::string_view entry) {
    const std::string_view name = before(entry, "=");
    const auto amount = Quantity::parse(after(entry, "="));
    if (name.empty() || (after(entry, "=") != "none" && (!amount || *amount < Quantity()))) {
        return failure(Stage::Usage, fmt::format("\"{}\" is not a limit.", entry),
                       "Write it as cpu=64 or memory=512Gi, or as cpu=none to remove it.");
    }
    request.limits[std::string(name)] = amount;
    return {};
}

} // namespace headroom
