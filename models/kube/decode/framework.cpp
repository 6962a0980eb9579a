#include "kube/decode/framework.h"

#include <array>
#include <span>

namespace headroom::decode {
namespace {

void addWords(std::vector<std::string_view>& words, std::string_view script) {
    while (!script.empty()) {
        const std::string_view word = script.substr(0, script.find_first_of(" \t\n\\;&|(){}\"'"));
        script.remove_prefix(std::min(word.size() + 1, script.size()));
        if (!word.empty()) {
            words.push_back(word);
        }
    }
}

Framework frameworkStartedBy(std::string_view program, std::span<const std::string_view> rest) {
    const std::string_view next = rest.empty() ? "" : rest[0];
    constexpr std::array<std::string_view, 5> roles{"worker", "scheduler", "cuda", "spec", "mpi"};
    program.remove_prefix(program.rfind('/') + 1);
    // dask-worker, dask-cuda-worker, dask-gateway-scheduler.
    const bool isDaskScript = program.starts_with("dask-") && includes(roles, program.substr(program.rfind('-') + 1));
    if (isDaskScript || (program == "dask" && includes(roles, next)) || program.starts_with("distributed.cli.dask_") ||
        program.starts_with("dask_cuda.cli")) {
        return Framework::Dask;
    }
    return program == "ray" && includes(rest, "start") ? Framework::Ray : Framework::None;
}

} // namespace

Framework frameworkLabelled(const Labels& labels) {
    for (const auto& [key, value] : labels) {
        if (key == "ray.io/node-type") {
            return Framework::Ray;
        }
        const bool isRole = key.ends_with("component") || key == "app" || key == "app.kubernetes.io/name";
        if (isRole && (value.ends_with("worker") || value.ends_with("scheduler")) &&
            (key.starts_with("dask") || value.starts_with("dask") || labelValue(labels, "app") == "dask" ||
             labelValue(labels, "app.kubernetes.io/name") == "dask")) {
            return Framework::Dask;
        }
    }
    return Framework::None;
}

Framework frameworkRunBy(Field container) {
    std::vector<std::string_view> words;
    for (const char* list : {"command", "args"}) {
        std::ranges::for_each(container[list].items(),
                              [&](const Field& argument) { addWords(words, argument.view()); });
    }
    // The command may stand in a variable, or in the image.
    const bool isBare = words.empty();
    const bool expands = std::ranges::any_of(words, [](std::string_view word) { return word.starts_with('$'); });
    for (const Field& variable : isBare || expands ? container["env"].items() : std::vector<Field>()) {
        if (isBare && variable["name"].view() == "DASK_SCHEDULER_ADDRESS") {
            return Framework::Dask;
        }
        if (expands && std::ranges::any_of(
                           words, [&](std::string_view word) { return word.ends_with(variable["name"].view()); })) {
            addWords(words, variable["value"].view());
        }
    }
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (const Framework found = frameworkStartedBy(*word, {word + 1, words.end()}); found != Framework::None) {
            return found;
        }
    }
    return Framework::None;
}

} // namespace headroom::decode
