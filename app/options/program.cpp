#include "options/program.h"

#include <fmt/format.h>

namespace headroom {

std::string Flag::key() const {
    const std::string last = split(names, ",").back();
    return last.substr(last.find_first_not_of('-'));
}

std::vector<const Subcommand*> Program::commands() const {
    std::vector<const Subcommand*> all;
    for (const CommandFamily& family : families) {
        std::ranges::transform(family.commands, std::back_inserter(all), [](const Subcommand& each) { return &each; });
    }
    return all;
}

Flags Program::flagsOf(const Subcommand* command) const {
    Flags all = command ? command->flags : Flags();
    for (const Flag& flag : flags) {
        if (std::ranges::find(all, flag.names, &Flag::names) == all.end()) {
            all.push_back(flag);
        }
    }
    return all;
}

std::string Program::usageOf(const Subcommand* command) const {
    if (!command) {
        return name + (families.empty() ? " [OPTIONS]" : " COMMAND [OPTIONS]");
    }
    return std::string(trimmed(name + " " + command->name + " [OPTIONS] " + command->operands.text));
}

Flags withSharedFlags(Flags own) {
    own.insert(
        own.end(),
        {
            {"--kubeconfig", "FILE", "Use this kubeconfig instead of KUBECONFIG or ~/.kube/config."},
            {"--context", "NAME", "Use this context instead of the current one."},
            {"--from", "FILE|DIR",
             "Read a dump instead of a cluster. That is the output of `kubectl get` as JSON or YAML, or of "
             "`headroomctl snapshot`. May be repeated."},
            {"-n,--namespace", "NS", "List only this namespace. Totals still count all of them."},
            {"-A,--all-namespaces", "", "List every namespace, which is the default."},
            {"--groups", "FILE",
             "Take node groups from a Nebari config, a Terraform plan or state, or an eksctl file. May be repeated."},
            {"--group-label", "KEY", "Group the nodes that no platform claims by this label."},
            {"--read-only", "", "Forbid any change to the cluster."},
            {"-h,--help", "", "Show the help."},
            {"--version", "", "Show the version."},
        });
    return own;
}

Result<SourceOptions> sourceOptionsOf(const Invocation& call) {
    // An unset shell variable must not choose the current context.
    for (const char* flag : {"context", "kubeconfig"}) {
        if (includes(call.values(flag), "")) {
            return failure(Stage::Usage, fmt::format("--{} is empty.", flag),
                           fmt::format("Name a {}, or leave the flag out.", flag));
        }
    }
    SourceOptions source{.kubeconfig = call.value("kubeconfig"),
                         .context = call.value("context"),
                         .ns = call.has("all-namespaces") ? "" : call.value("namespace"),
                         .dumps = call.values("from"),
                         .groupFiles = call.values("groups"),
                         .groupLabel = call.value("group-label"),
                         .readOnly = call.has("read-only")};
    if (!source.dumps.empty() && (!source.kubeconfig.empty() || !source.context.empty())) {
        return failure(Stage::Usage, "--from reads a dump, so it cannot go with --kubeconfig or --context.",
                       "Name one source.");
    }
    return source;
}

std::string_view programVersion() {
    return HEADROOM_VERSION;
}

} // namespace headroom
