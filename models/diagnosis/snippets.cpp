#include "diagnosis/snippets.h"

#include "formats/yaml.h"

#include <fmt/format.h>

namespace headroom::snippet {
namespace {

std::string assemble(const Strings& lines, Style style) {
    return style == Style::HubProfile ? "kubespawner_override:\n  " + join(lines, "\n  ") : join(lines, "\n");
}

/// KubeSpawner's M is 2^20, and it rejects Mi.
std::string spawnerBytes(Quantity amount) {
    const std::int64_t bytes = amount.units();
    return bytes % gibibyte == 0 ? fmt::format("{}G", bytes / gibibyte) : fmt::format("{}M", bytes / mebibyte);
}

std::string shellWord(const std::string& word) {
    const auto isSafe = [](unsigned char c) {
        return std::isalnum(c) != 0 || contains("-_./=:,@%+", std::string(1, char(c)));
    };
    if (!word.empty() && std::ranges::all_of(word, isSafe)) {
        return word;
    }
    std::string quoted = "'";
    for (const char c : word) {
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    }
    return quoted + "'";
}

} // namespace

std::string tolerations(const Tolerations& all, Style style) {
    Strings lines{"tolerations:"};
    for (const Toleration& toleration : all) {
        lines.push_back("- key: " + yamlString(toleration.key));
        lines.push_back(toleration.value ? "  value: " + yamlString(*toleration.value) : "  operator: Exists");
        if (toleration.effect) {
            lines.push_back(fmt::format("  effect: {}", effectName(*toleration.effect)));
        }
    }
    return assemble(lines, style);
}

std::string nodeSelector(const Labels& selector, Style style) {
    Strings lines{fmt::format("{}:{}", style == Style::HubProfile ? "node_selector" : "nodeSelector",
                              selector.empty() ? " {}" : "")};
    for (const auto& [key, value] : selector) {
        lines.push_back(fmt::format("  {}: {}", yamlString(key), yamlString(value)));
    }
    return assemble(lines, style);
}

std::string requests(const Resources& amounts, Style style) {
    Strings own;
    Strings requested;
    Strings limited;
    for (const auto& [name, amount] : amounts) {
        if (style == Style::HubProfile && name == resource::cpu) {
            own.push_back(fmt::format("cpu_guarantee: {}", amount.toDouble()));
        } else if (style == Style::HubProfile && name == resource::memory) {
            own.push_back("mem_guarantee: " + spawnerBytes(amount));
        } else {
            (resource::isExtended(name) ? limited : requested)
                .push_back(fmt::format("{}: {}", yamlString(name), resource::exact(name, amount)));
        }
    }
    const std::string indent = style == Style::HubProfile ? "" : "  ";
    const auto add = [&](std::string_view heading, const Strings& entries) {
        if (!entries.empty()) {
            own.push_back(fmt::format("{}{}:", indent, heading));
        }
        for (const std::string& entry : entries) {
            own.push_back(fmt::format("{}  {}", indent, entry));
        }
    };
    if (style == Style::PodSpec) {
        own.emplace_back("resources:");
    }
    add(style == Style::HubProfile ? "extra_resource_guarantees" : "requests", requested);
    add(style == Style::HubProfile ? "extra_resource_limits" : "limits", limited);
    return assemble(own, style);
}

std::string command(const Strings& words) {
    Strings quoted;
    std::ranges::transform(words, std::back_inserter(quoted), shellWord);
    return join(quoted, " ");
}

} // namespace headroom::snippet
