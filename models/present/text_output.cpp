#include "present/text_output.h"

#include "explain/explain.h"
#include "present/wording.h"

#include <fmt/format.h>

namespace headroom {
namespace {

std::string explanation(const Diagnosis& diagnosis, const Explanation& words) {
    std::string text = paragraph(words.summary) + paragraph("Fix: " + words.fix.sentences());
    for (const std::string& line : split(words.fix.snippet, "\n")) {
        text += "      " + line + "\n";
    }
    for (const std::string& gap : words.gaps) {
        text += paragraph("Note: " + gap);
    }
    if (const GroupVerdict* meant = diagnosis.meantGroup();
        meant && !meant->funnel.empty() && diagnosis.outlook != Outlook::Waiting) {
        std::vector<Strings> steps{{"TYPES LEFT", "STEP"}};
        std::ranges::transform(meant->funnel, std::back_inserter(steps), [](const FunnelStep& each) {
            return Strings{std::to_string(each.remaining), describe(each)};
        });
        text += table(steps, "      ");
    }
    return text;
}

std::string codeOf(const Diagnosis& diagnosis) {
    return std::string(causeCode(diagnosis.cause()));
}

} // namespace

std::string contextsText(const Kubeconfig& config, const std::string& current) {
    std::vector<Strings> rows{{"CURRENT", "NAME", "NAMESPACE", "NOTE"}};
    for (const Context& context : config.contexts) {
        const std::string warning = context.cluster.insecure ? "TLS is not verified" : "";
        rows.push_back({context.name == current ? "*" : "", context.name, context.ns,
                        context.fault ? context.fault->message : warning});
    }
    return table(rows);
}

std::string groupsText(const Analysis& analysis) {
    std::vector<Strings> rows{{"GROUP", "NODES", "BOUNDS", "STATE", "INSTANCE", "CPU", "MEMORY", "PODS", "TEMPLATE"}};
    for (const GroupSummary& summary : analysis.groups) {
        const NodeGroup& group = *summary.group;
        rows.push_back({group.name, figureOf(group.size), boundsText(group), summary.state.word, instanceText(group),
                        usageText(summary.allocation, resource::cpu), usageText(summary.allocation, resource::memory),
                        usageText(summary.allocation, resource::pods),
                        group.origin ? std::string(originName(*group.origin)) : "unknown"});
    }
    return rows.size() == 1 ? "No nodes or node groups were found.\n" : table(rows);
}

std::string gpusText(const Analysis& analysis) {
    std::vector<Strings> rows{
        {"GROUP", "RESOURCE", "MODEL", "UNIT", "PHYSICAL", "ADVERTISED", "HEALTHY", "REQUESTED", "LARGEST FREE"}};
    for (const GpuPool& pool : analysis.gpus) {
        rows.push_back({pool.group, pool.resource, pool.model.empty() ? unknownFigure : pool.model,
                        std::string(gpuUnitText(pool)), physicalText(pool), std::to_string(pool.advertised),
                        std::to_string(pool.healthy), figureOf(pool.requested), figureOf(pool.largestFree)});
    }
    return rows.size() == 1 ? "No node has a GPU.\n" : table(rows);
}

std::string pendingText(const Analysis& analysis, const std::string& ns) {
    std::vector<Strings> rows{{"NAMESPACE", "POD", "WAITING", "OUTLOOK", "CAUSE", "MEANT FOR"}};
    std::string explanations;
    for (const PendingPods& pending : analysis.pendingPods) {
        if (!ns.empty() && pending.ns != ns) {
            continue;
        }
        const Diagnosis& diagnosis = pending.diagnosis;
        const auto addRow = [&](const std::string& name, Seconds waited) {
            rows.push_back({pending.ns, name, formatDuration(waited), std::string(outlookName(diagnosis.outlook)),
                            codeOf(diagnosis), diagnosis.meantFor.empty() ? notApplicable : diagnosis.meantFor});
        };
        for (const Pod* pod : pending.pods) {
            addRow(pod->name + (pending.isPlaceholder() ? " (placeholder)" : ""), analysis.snapshot().ageOf(*pod));
        }
        if (pending.podlessController) {
            addRow(pending.title() + " (no pod)", pending.waited);
        }
        const Explanation words = pending.holders.size() == 1 && !pending.pods.empty()
                                      ? explain(diagnosis, *pending.pods[0])
                                      : explain(diagnosis);
        explanations += fmt::format("\n{}/{}: {}\n{}", pending.ns, pending.title(), codeOf(diagnosis),
                                    explanation(diagnosis, words));
    }
    const std::string scope = ns.empty() ? analysis.snapshot().source(Kind::Pod).onlyNamespace : ns;
    return rows.size() == 1 ? fmt::format("No pod is pending{}.\n", scope.empty() ? "" : " in namespace " + scope)
                            : table(rows) + explanations;
}

std::string fitText(const std::vector<Trial>& trials) {
    Strings parts;
    for (const auto& [manifest, diagnosis] : trials) {
        std::vector<Strings> rows{{"GROUP", "FIT", "PER NODE", "CAUSES"}};
        for (const GroupVerdict& group : diagnosis.groups) {
            Strings codes;
            std::ranges::transform(group.causes, std::back_inserter(codes),
                                   [](Cause cause) { return std::string(causeCode(cause)); });
            rows.push_back({group.name, std::string(fitName(group.fit)),
                            group.perNode ? figureOf(group.perNode) : notApplicable, join(codes, ", ")});
        }
        parts.push_back(
            fmt::format("{} {}: {}{}\n{}{}", manifest.kind, manifest.pod.path(), codeOf(diagnosis),
                        diagnosis.cause() != Cause::None ? fmt::format(" ({})", outlookName(diagnosis.outlook)) : "",
                        explanation(diagnosis, explain(diagnosis)), rows.size() > 1 ? "\n" + table(rows, "  ") : ""));
    }
    return join(parts, "\n");
}

std::string snapshotText(const Analysis& analysis, const std::string& file) {
    const ClusterSnapshot& snapshot = analysis.snapshot();
    return fmt::format("Saved {} as of {} to {}.\n", snapshot.context, formatTime(snapshot.now), file);
}

} // namespace headroom
