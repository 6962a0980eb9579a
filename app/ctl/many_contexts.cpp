#include "ctl/many_contexts.h"

#include "ctl/reading.h"

namespace headroom {

Result<std::vector<NamedContext>> namedContexts(const Invocation& call) {
    Strings names = call.values("context");
    std::vector<NamedContext> all;
    if (call.has("all-contexts")) {
        if (!names.empty() || !call.source.dumps.empty()) {
            return failure(Stage::Usage, "--all-contexts cannot go with --context or --from.", "Give one of them.");
        }
        const Kubeconfig config = loadKubeconfig(call.source);
        std::ranges::transform(config.contexts, std::back_inserter(names), &Context::name);
        // The contexts of a file that cannot be read must not drop out unnoticed.
        std::ranges::transform(config.faults, std::back_inserter(all), [](const Error& fault) {
            return NamedContext{"(kubeconfig)", tl::make_unexpected(fault)};
        });
    }
    if (names.empty() && call.source.dumps.empty()) {
        const auto current = chooseContext(call.source);
        if (!current) {
            return tl::make_unexpected(current.error());
        }
        names.push_back(current->name);
    }
    for (const std::string& name : call.source.dumps.empty() ? names : Strings{join(call.source.dumps, ", ")}) {
        if (std::ranges::count(all, name, &NamedContext::name) == 0) {
            SourceOptions source = call.source;
            source.context = name;
            auto options = optionsOf(source);
            if (options && options->live) {
                options->live->exec = {.environment = options->live->exec.environment};
            }
            all.push_back({name, std::move(options)});
        }
    }
    return all;
}

} // namespace headroom
