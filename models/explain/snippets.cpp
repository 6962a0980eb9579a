#include "explain/snippets.h"

#include "formats/spawner_values.h"
#include "formats/yaml.h"

#include <yaml-cpp/emitter.h>

namespace headroom::snippet {
namespace {

// The emitter would leave "true" and "1" unquoted, and so change their type.
void emitText(YAML::Emitter& out, const std::string& text) {
    out << (yamlString(text) == text ? YAML::Auto : YAML::DoubleQuoted) << text;
}

void emit(YAML::Emitter& out, const Tree& tree) {
    if (tree.is_object()) {
        out << (tree.empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
        for (const auto& [key, value] : tree.items()) {
            if (key == "#") {
                out << YAML::Comment(value.get<std::string>());
            } else {
                emitText(out, key);
                emit(out, value);
            }
        }
        out << YAML::EndMap;
    } else if (tree.is_array()) {
        out << YAML::BeginSeq;
        std::ranges::for_each(tree, [&](const Tree& item) { emit(out, item); });
        out << YAML::EndSeq;
    } else if (tree.is_string()) {
        emitText(out, tree.get<std::string>());
    } else {
        out << tree.dump();
    }
}

std::string inStyle(const Tree& tree, Style style) {
    return yaml(style == Style::HubProfile ? Tree{{"kubespawner_override", tree}} : tree);
}

} // namespace

std::string yaml(const Tree& tree) {
    YAML::Emitter out;
    emit(out, tree);
    return out.c_str();
}

std::string comment(const std::string& text) {
    YAML::Emitter out;
    out << YAML::Comment(text);
    return out.c_str();
}

std::string tolerations(const Tolerations& all, Style style) {
    Tree list = Tree::array();
    for (const Toleration& toleration : all) {
        const Json fields = tolerationJson(toleration);
        Tree& entry = list.emplace_back();
        for (const char* key : {"key", "operator", "value", "effect"}) {
            if (fields.contains(key)) {
                entry[key] = textOf(fields[key]);
            }
        }
    }
    return inStyle({{"tolerations", list}}, style);
}

std::string nodeSelector(const Labels& selector, Style style) {
    Tree labels = Tree::object();
    for (const auto& [key, value] : selector) {
        labels[key] = value;
    }
    return inStyle({{style == Style::HubProfile ? "node_selector" : "nodeSelector", labels}}, style);
}

std::string requests(const Resources& amounts, Style style) {
    Tree tree;
    for (const auto& [name, amount] : amounts) {
        const std::string exact = resource::exact(name, amount);
        const Tree value = parseInteger(exact) ? Tree(amount.units()) : Tree(exact);
        if (style == Style::PodSpec) {
            tree["resources"][resource::isExtended(name) ? "limits" : "requests"][name] = value;
        } else if (name == resource::cpu) {
            tree["cpu_guarantee"] = parseInteger(exact) ? value : Tree(amount.toDouble());
        } else if (name == resource::memory) {
            tree["mem_guarantee"] = textOf(spellBytes(amount, Json()));
        } else {
            tree[resource::isExtended(name) ? "extra_resource_limits" : "extra_resource_guarantees"][name] = value;
        }
    }
    return inStyle(tree, style);
}

} // namespace headroom::snippet
