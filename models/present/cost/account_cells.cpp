#include "present/cost/account_cells.h"

#include "present/usage_output.h"

namespace headroom {
namespace {

doc::Cell amountCell(std::string text, const std::optional<Resources>& amounts, std::string_view name,
                     std::string_view header) {
    const auto number = amounts ? std::optional(inPlainUnits(name, (*amounts)[name])) : std::nullopt;
    return {.text = std::move(text), .order = number.value_or(-1), .data = {{header, number}}};
}

} // namespace

doc::Cell usedCell(const Account& account, std::string_view name) {
    return amountCell(usedText(account, name), account.used, name,
                      name == resource::cpu ? "CPU used (cores)" : "Memory used (GiB)");
}

doc::Cell requestedCell(const Account& account, std::string_view name) {
    return amountCell(requestedText(account, name), account.requested, name,
                      name == resource::cpu ? "CPU requested (cores)" : "Memory requested (GiB)");
}

doc::Cell gpuLoadCell(const Account& account) {
    const auto percent = account.gpu ? std::optional(account.gpu->load * 100) : std::nullopt;
    return {.text = gpuLoadText(account), .order = percent.value_or(-1), .data = {{"GPU load (%)", percent}}};
}

doc::Cell gpuMemoryCell(const Account& account) {
    const auto gibibytes = [](const std::optional<Quantity>& amount) {
        return amount ? std::optional(inPlainUnits(resource::memory, *amount)) : std::nullopt;
    };
    const GpuUsage use = account.gpu.value_or(GpuUsage());
    return {.text = account.gpu ? gpuMemoryText(use) : gpuLoadText(account),
            .data = {{"GPU memory used (GiB)", gibibytes(use.memoryUsed)},
                     {"GPU memory (GiB)", gibibytes(use.memoryTotal)}}};
}

} // namespace headroom
