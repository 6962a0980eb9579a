#include "kube/decode/framework.h"

#include <array>

namespace headroom::decode {
namespace {

/// `program` and `next` are two words of a command line.
Framework frameworkStartedBy(std::string_view program, std::string_view next) {
    constexpr std::array<std::string_view, 5> roles{"worker", "scheduler", "cuda", "spec", "mpi"};
    program.remove_prefix(program.rfind('/') + 1);
    // dask-worker, dask-cuda-worker, dask-gateway-scheduler.
    const bool isDaskScript = program.starts_with("dask-") && includes(roles, program.substr(program.rfind('-') + 1));
    if (isDaskScript || (program == "dask" && includes(roles, next)) || program.starts_with("distributed.cli.dask_") ||
        program.starts_with("dask_cuda.cli")) {
        return Framework::Dask;
    }
    return program == "ray" && next == "start" ? Framework::Ray : Framework::None;
}

} // namespace

Framework frameworkLabelled(const Labels& labels) {
    for (const auto& [key, value] : labels) {
        const bool isRole = key == "component" || key == "app.kubernetes.io/component" || key == "dask.org/component";
        if (isRole && (value.ends_with("worker") || value.ends_with("scheduler")) &&
            (key.starts_with("dask") || value.starts_with("dask") || labelValue(labels, "app") == "dask" ||
             labelValue(labels, "app.kubernetes.io/name") == "dask")) {
            return Framework::Dask;
        }
        if (key == "ray.io/node-type") {
            return Framework::Ray;
        }
    }
    return Framework::None;
}

Framework frameworkRunBy(Field container) {
    constexpr std::string_view separators = " \t\n\\;&|()\"'";
    std::string_view previous;
    for (const char* list : {"command", "args"}) {
        for (const Field& argument : container[list].items()) {
            for (std::string_view rest = argument.view(); !rest.empty();) {
                const std::string_view word = rest.substr(0, rest.find_first_of(separators));
                rest.remove_prefix(std::min(word.size() + 1, rest.size()));
                if (word.empty()) {
                    continue;
                }
                if (const Framework found = frameworkStartedBy(std::exchange(previous, word), word);
                    found != Framework::None) {
                    return found;
                }
            }
        }
    }
    return frameworkStartedBy(previous, "");
}

} // namespace headroom::decode
