#include "diagnosis/known_errors.h"

#include "core/enum_names.h"
#include "formats/yaml.h"

namespace headroom {
namespace {

KnownError errorFrom(const Json& entry) {
    constexpr auto stepNames = enumNames<KnownError::Step>("launch", "provision", "pull", "start", "create");
    constexpr auto typeNames = enumNames<KnownError::Type>("addresses", "quota", "permission", "stock", "mount",
                                                           "attach", "network", "image", "config", "join", "admission");
    KnownError error{.id = textOf(at(entry, "id")),
                     .type = typeNames.parse(textOf(at(entry, "kind"))).value(),
                     .where = textOf(at(entry, "where")),
                     .fix = textOf(at(entry, "fix"))};
    for (const std::string& step : stringsOf(at(entry, "stages"))) {
        error.steps.push_back(stepNames.parse(step).value());
    }
    for (const Json& item : itemsOf(at(entry, "match"))) {
        Strings& all = error.phrases.emplace_back(item.is_array() ? stringsOf(item) : Strings{textOf(item)});
        std::ranges::transform(all, all.begin(), lowered);
    }
    return error;
}

} // namespace

const std::vector<KnownError>& knownErrors() {
    static const std::vector<KnownError> table = [] {
        const std::string_view text =
#include "known-errors.yaml.inc"
            ;
        const Json entries = parseDocument(text, "known-errors.yaml").value();
        std::vector<KnownError> errors;
        std::ranges::transform(itemsOf(entries), std::back_inserter(errors), errorFrom);
        return errors;
    }();
    return table;
}

const KnownError* knownError(KnownError::Step step, std::string_view message) {
    const auto isSaid = [words = lowered(message)](const Strings& all) {
        return std::ranges::all_of(all, [&](const std::string& phrase) { return contains(words, phrase); });
    };
    const auto found = std::ranges::find_if(knownErrors(), [&](const KnownError& each) {
        return includes(each.steps, step) && std::ranges::any_of(each.phrases, isSaid);
    });
    return found == knownErrors().end() ? nullptr : &*found;
}

} // namespace headroom
