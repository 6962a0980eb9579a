#include "profiles/templates.h"

#include <array>

namespace headroom {
namespace {

std::optional<std::string> filledIn(std::string_view text) {
    static const Strings names =
        split("escaped_servername escaped_user_server escaped_username hubnamespace legacy_escape_username namespace "
              "pod_name pvc_name safe_servername safe_user_server safe_username servername unescaped_servername "
              "unescaped_username user_server userid username",
              " ");
    std::string filled;
    while (!text.empty()) {
        const std::string_view field = before(text.substr(1), "}");
        std::size_t length = 1;
        if (text.starts_with("{{") || text.starts_with("}}")) {
            filled += text[0];
            length = 2;
        } else if (text[0] != '{' && text[0] != '}') {
            filled += text[0];
        } else if (text[0] == '{' && contains(text, "}") &&
                   includes(names, field.substr(0, field.find_first_of(".[!:")))) {
            filled += "user";
            length = field.size() + 2;
        } else {
            return std::nullopt;
        }
        text.remove_prefix(length);
    }
    return filled;
}

} // namespace

bool takesTemplates(std::string_view setting) {
    constexpr std::array settings{"environment",     "extra_annotations", "extra_containers",
                                  "extra_labels",    "extra_pod_config",  "init_containers",
                                  "service_account", "volume_mounts",     "volumes"};
    return includes(settings, setting);
}

Json withTemplatesFilled(Json value) {
    if (value.is_string()) {
        return filledIn(textOf(value)).value_or(textOf(value));
    }
    if (value.is_structured()) {
        std::for_each(value.begin(), value.end(), [](Json& each) { each = withTemplatesFilled(std::move(each)); });
    }
    return value;
}

std::optional<YamlPath> findBadTemplate(const Json& value, const YamlPath& base) {
    if (!value.is_structured()) {
        return filledIn(textOf(value)) ? std::nullopt : std::optional(base);
    }
    for (const auto& [step, child] : value.items()) {
        if (auto found = findBadTemplate(child, base / step)) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace headroom
