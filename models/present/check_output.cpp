#include "present/check_output.h"

#include "core/enum_names.h"
#include "present/escaping.h"
#include "present/json_parts.h"
#include "present/text_output.h"
#include "present/wording.h"

#include <QString>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto checkStates = enumNames<CheckedContext::State>("ok", "attention", "unreachable");

/// For the inside of a code span, where neither chat reads markup or a mention. Slack reads angle brackets even there.
std::string forChat(std::string_view text) {
    constexpr qsizetype longest = 1500;
    return QString::fromStdString(forExport(text))
        .simplified()
        .left(longest)
        .replace(u'`', u'\'')
        .replace(u'<', u'‹')
        .replace(u'>', u'›')
        .toStdString();
}

} // namespace

Json findingJson(const Alert& finding) {
    return {{"severity", lowered(severityWord(finding.severity))},
            {"title", finding.title},
            {"detail", finding.detail},
            {"namespace", textOrNull(finding.ns)}};
}

Json checkJson(const std::vector<CheckedContext>& contexts) {
    const auto jsonOf = [](const CheckedContext& each) {
        return Json{{"name", each.name},
                    {"state", checkStates.of(each.state)},
                    {"findings", listOf(each.findings, findingJson)},
                    {"unseen", each.unseen}};
    };
    return {{"schema", jsonSchema}, {"time", formatTime(currentTime())}, {"contexts", listOf(contexts, jsonOf)}};
}

std::string checkText(const std::vector<CheckedContext>& contexts) {
    std::vector<Strings> rows{{"CONTEXT", "STATE", "FINDINGS", "WORST"}};
    std::string details;
    for (const CheckedContext& context : contexts) {
        rows.push_back({context.name, std::string(checkStates.of(context.state)),
                        std::to_string(context.findings.size()),
                        context.findings.empty() ? notApplicable : excerpt(context.findings[0].title, 70)});
        if (!context.findings.empty() || !context.unseen.empty()) {
            details += "\n" + excerpt(context.name) + "\n";
        }
        for (const Alert& finding : context.findings) {
            details += paragraph(finding.title + ". " + finding.detail, "- ");
        }
        for (const std::string& gap : context.unseen) {
            details += paragraph(gap, "? ");
        }
    }
    return table(std::move(rows)) + details;
}

Json webhookJson(const std::string& context, const Alert& finding) {
    return {{"text", fmt::format("Headroom, on `{}`:\n```\n{}: {}\n{}\n```", forChat(context),
                                 severityWord(finding.severity), forChat(finding.title), forChat(finding.detail))}};
}

} // namespace headroom
