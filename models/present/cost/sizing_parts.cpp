#include "present/cost/sizing_parts.h"

#include "present/json_parts.h"
#include "present/text_output.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto sizeVerdicts = enumNames<Sizing::Verdict>("too-few", "no-node", "too-large", "right", "resize");

/// One measure of each server that has it, lowest first.
template <class Measure>
std::vector<double> measuresOf(const Sizing& sizing, Measure measure, double scale = 1) {
    std::vector<double> values;
    for (const Sizing::Server& server : sizing.servers) {
        if (const std::optional value = server.*measure) {
            values.push_back(static_cast<double>(*value) * scale);
        }
    }
    std::ranges::sort(values);
    return values;
}

constexpr double perGibibyte = 1.0 / gibibyte;

double medianOf(const std::vector<double>& sorted) {
    return sorted[(sorted.size() - 1) / 2];
}

Json spreadJson(const std::vector<double>& sorted) {
    return sorted.empty() ? Json()
                          : Json{{"median", roundedJson(medianOf(sorted))}, {"highest", roundedJson(sorted.back())}};
}

std::string sizeText(const Resources& requests) {
    return resource::rounded(resource::memory, requests[resource::memory]) +
           (requests.has(resource::cpu) ? fmt::format(" and {:g} CPU", requests[resource::cpu].toDouble()) : "");
}

std::vector<doc::Histogram::Mark> marksOf(const Sizing& sizing, std::string_view name) {
    std::vector<doc::Histogram::Mark> marks;
    const bool isSame = sizing.requests[name] == sizing.limits[name];
    if (sizing.requests[name].isPositive()) {
        marks.push_back({isSame ? "guarantee and limit" : "guarantee", inPlainUnits(name, sizing.requests[name])});
    }
    if (sizing.limits[name].isPositive() && !isSame) {
        marks.push_back({"limit", inPlainUnits(name, sizing.limits[name])});
    }
    if (sizing.suggestion && sizing.suggestion->requests.has(name)) {
        marks.push_back({"suggested", inPlainUnits(name, sizing.suggestion->requests[name]), true});
    }
    return marks;
}

} // namespace

std::string adviceText(const Sizing& sizing) {
    const std::int64_t count = std::ssize(sizing.servers);
    switch (sizing.verdict) {
    case Sizing::Verdict::TooFew:
        return fmt::format("{}. Advice needs {} servers of {} users, each measured for {}.",
                           count == 0 ? "None of its servers has been measured"
                                      : fmt::format("Only {} of {} {} been measured", counted(count, "server"),
                                                    counted(sizing.users, "user"), count == 1 ? "has" : "have"),
                           leastServers, leastUsers, formatDuration(leastMeasured));
    case Sizing::Verdict::NoNode:
        return "No size is suggested: it does not land on a group with a single known node size.";
    case Sizing::Verdict::TooLarge:
        return fmt::format("With a margin of {}, its servers need more than a node of {} has. Give it larger nodes.",
                           shareText(sizeMargin), sizing.group);
    case Sizing::Verdict::Right:
        return fmt::format("Its size is right: it covers what its servers used with a margin of {}, and no more of "
                           "them would fit on a node.",
                           shareText(sizeMargin));
    case Sizing::Verdict::Resize: break;
    }
    const SuggestedSize& size = sizing.suggestion.value();
    const std::string squeezed = size.squeezed == 0
                                     ? fmt::format("None of its {} peaked above that.", counted(count, "past server"))
                                     : fmt::format("{} of its {} peaked above that, and would have been squeezed.",
                                                   size.squeezed, counted(count, "past server"));
    return fmt::format(
        "A guarantee of {} seats {} on a node of {}, where {} {} now. It covers {} with a margin of at least {}. {}{}",
        sizeText(size.requests), size.perNode, sizing.group, sizing.perNode, sizing.perNode == 1 ? "sits" : "sit",
        size.coversAll ? "the highest peak of memory"
                       : fmt::format("the peak memory of {} of the servers", shareText(coveredShare)),
        shareText(sizeMargin), squeezed,
        size.isLowerBound ? fmt::format(" {} killed for memory, so the real need may be higher.",
                                        sizing.kills() == 1 ? "One was" : fmt::format("{} were", sizing.kills()))
                          : "");
}

std::string savingText(const Sizing& sizing) {
    if (!sizing.suggestion) {
        return "";
    }
    const SuggestedSize& size = *sizing.suggestion;
    if (size.nodeHoursSaved == 0) {
        return "It would have taken as many nodes as now.";
    }
    if (!size.usdSavedAMonth) {
        return size.usdSaved ? "Less than a day of data is too little to estimate a month's cost."
                             : "Its nodes have no price.";
    }
    return fmt::format("It {} {} {} a month{}, if nodes are packed tight.",
                       *size.usdSavedAMonth > 0 ? "saves" : "costs", size.isOverstated ? "up to" : "about",
                       dollarsText(std::abs(*size.usdSavedAMonth)), *size.usdSavedAMonth > 0 ? "" : " more");
}

Document useParts(const Sizing& sizing) {
    Document parts;
    const auto add = [&](std::string title, const std::vector<double>& sorted, doc::Histogram chart,
                         const std::string& more = "") {
        if (!sorted.empty()) {
            const std::string figures = fmt::format("The median is {0:.3g}{2}, and the highest {1:.3g}{2}.{3}",
                                                    medianOf(sorted), sorted.back(), chart.unit, more);
            parts.insert(parts.end(),
                         {doc::Section{std::move(title)}, std::move(chart), doc::Paragraph{figures, TextStyle::Small}});
        }
    };
    doc::Histogram memory{" GiB", {}, {}, marksOf(sizing, resource::memory)};
    for (const Sizing::Server& server : sizing.servers) {
        (server.wasKilled ? memory.lowerBounds : memory.values)
            .push_back(static_cast<double>(server.peakMemory) * perGibibyte);
    }
    add("Peak memory of " + counted(std::ssize(sizing.servers), "server"),
        measuresOf(sizing, &Sizing::Server::peakMemory, perGibibyte), memory,
        sizing.kills() == 0
            ? ""
            : fmt::format(" In red: {} killed for memory, whose need was higher still.", sizing.kills()));
    const std::vector<double> cores = measuresOf(sizing, &Sizing::Server::cores);
    add("CPU, at each server's 95th percentile", cores, {" CPU", cores, {}, marksOf(sizing, resource::cpu)});
    const std::vector<double> loads = measuresOf(sizing, &Sizing::Server::gpuLoad, 100);
    add("Mean GPU load", loads, {"%", loads});
    const std::vector<double> gpuMemory = measuresOf(sizing, &Sizing::Server::peakGpuMemory, perGibibyte);
    add("Peak GPU memory", gpuMemory, {" GiB", gpuMemory});
    return parts;
}

Json sizingJson(const Sizing& sizing) {
    Json json{{"name", sizing.profile},
              {"choices", textOrNull(sizing.choices)},
              {"verdict", sizeVerdicts.of(sizing.verdict)},
              {"summary", std::string(trimmed(adviceText(sizing) + " " + savingText(sizing)))},
              {"requests", amountsJson(sizing.requests)},
              {"limits", amountsJson(sizing.limits)},
              {"servers", sizing.servers.size()},
              {"users", sizing.users},
              {"killed", sizing.kills()},
              {"peakMemoryBytes", spreadJson(measuresOf(sizing, &Sizing::Server::peakMemory))},
              {"cpuCores", spreadJson(measuresOf(sizing, &Sizing::Server::cores))},
              {"gpuLoad", spreadJson(measuresOf(sizing, &Sizing::Server::gpuLoad))},
              {"peakGpuMemoryBytes", spreadJson(measuresOf(sizing, &Sizing::Server::peakGpuMemory))},
              {"suggestion", nullptr}};
    if (const auto& size = sizing.suggestion) {
        json["suggestion"] = {{"requests", amountsJson(size->requests)},
                              {"group", sizing.group},
                              {"perNode", size->perNode},
                              {"perNodeNow", sizing.perNode},
                              {"margin", sizeMargin},
                              {"squeezed", size->squeezed},
                              {"lowerBound", size->isLowerBound},
                              {"usdSavedPerMonth", roundedJson(size->usdSavedAMonth)},
                              {"usdUpperBound", size->isOverstated}};
    }
    return json;
}

std::string sizingText(const std::vector<Sizing>& sizings) {
    std::vector<Strings> rows{{"PROFILE", "SERVERS", "GUARANTEE", "MEDIAN PEAK", "HIGHEST", "KILLED", "SUGGESTED"}};
    std::string advice;
    for (const Sizing& sizing : sizings) {
        const auto bytes = [](Quantity amount) {
            return amount.isPositive() ? resource::rounded(resource::memory, amount) : notApplicable;
        };
        const auto peakAt = [&](std::size_t position) {
            return bytes(Quantity::fromUnits(sizing.servers.empty() ? 0 : sizing.servers[position].peakMemory));
        };
        const std::size_t last = sizing.servers.size() - 1;
        rows.push_back({excerpt(sizing.title(), 44), std::to_string(sizing.servers.size()),
                        bytes(sizing.requests[resource::memory]), peakAt(last / 2), peakAt(last),
                        std::to_string(sizing.kills()),
                        sizing.suggestion ? sizeText(sizing.suggestion->requests) : notApplicable});
        advice += fmt::format("\n{}\n{}", forTerminal(sizing.title()),
                              paragraph(std::string(trimmed(adviceText(sizing) + " " + savingText(sizing)))));
    }
    return sizings.empty() ? "There is no notebook profile to size.\n" : table(rows) + advice;
}

} // namespace headroom
