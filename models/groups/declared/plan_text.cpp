#include "groups/declared/plan_text.h"

#include <QRegularExpression>

namespace headroom::declared {
namespace {

struct PlanLine {
    std::string action; ///< Such as "+", "-", "~" or "-/+". Empty where nothing changes.
    std::string text;
};

/// Without colours, a log's prefix, quotation marks of Markdown, or indentation, which bots that comment rearrange.
std::vector<PlanLine> planLinesOf(std::string_view text) {
    static const QRegularExpression colours(QStringLiteral(R"(\x1b?\[[0-9;]+m|\x1b\[m|# forces replacement)"));
    static const QRegularExpression parts(QStringLiteral(
        R"(^(?:\d[-\d:.TZ]{7,} (?:STDOUT .*?(?:terraform|tofu): )?)?[>\s]*(?:([-+]/[-+]|[-+~!]|<=)\s+)?(.*)$)"));
    std::vector<PlanLine> lines;
    for (const QString& line : QString::fromUtf8(text.data(), std::ssize(text)).remove(colours).split(u'\n')) {
        const QRegularExpressionMatch match = parts.match(line.trimmed());
        lines.push_back({match.captured(1).toStdString(), match.captured(2).toStdString()});
    }
    return lines;
}

/// The length of the quoted string that the text starts with, or 0.
std::size_t quotedLength(std::string_view text) {
    for (std::size_t position = 1; text.starts_with('"') && position < text.size(); ++position) {
        if (text[position] == '"') {
            return position + 1;
        }
        position += text[position] == '\\' ? 1 : 0;
    }
    return 0;
}

/// What follows `marker` outside a leading string. Absent where nothing does.
std::optional<std::string_view> pastMarker(std::string_view text, std::string_view marker) {
    const std::string_view rest = text.substr(quotedLength(text));
    return contains(rest, marker) ? std::optional(trimmed(after(rest, marker))) : std::nullopt;
}

struct PlannedValue {
    Json value;
    Json unknown;
};

/// Of "old -> new", the new.
PlannedValue plannedScalar(std::string_view text) {
    text = pastMarker(text, "-> ").value_or(text);
    text.remove_suffix(text.ends_with(',') ? 1 : 0);
    Json value = jsonOrNull(text);
    const bool isOpen = value.is_null() && text != "null";
    return {std::move(value), isOpen ? Json(true) : Json()};
}

class PlanReader {
public:
    explicit PlanReader(std::string_view text) : m_lines(planLinesOf(text)) {}

    std::optional<PrintedPlan> read() {
        static const QRegularExpression heading(QStringLiteral(
            R"(^# (\S+\.\S.*?)(?::$| (?:\(deposed .*\) )?(will be|will no longer|must be|is tainted|has) (.*)$))"));
        static const QRegularExpression opening(QStringLiteral(R"re(^resource "(\w+)" "([^"]+)" \{$)re"));
        std::optional<PrintedPlan> plan;
        std::string address;
        bool isPast = false;
        while (m_next < m_lines.size()) {
            const PlanLine& line = m_lines[m_next++];
            const QString text = QString::fromStdString(line.text);
            if (const auto title = heading.match(text); title.hasMatch()) {
                address = title.captured(1).toStdString();
                // Changes made outside Terraform come first, and the plan may undo them.
                isPast = title.captured(3) == u"changed" || title.captured(3) == u"been changed";
            } else if (const auto start = opening.match(text); start.hasMatch() && !(address + line.action).empty()) {
                const std::string type = start.captured(1).toStdString();
                PlannedValue body = readBody(false, 0);
                plan = std::move(plan).value_or(PrintedPlan());
                if (line.action != "-" && !isPast) {
                    plan->resources.push_back({address.empty() ? type + "." + start.captured(2).toStdString() : address,
                                               type, line.action == "+", std::move(body.value),
                                               std::move(body.unknown)});
                }
                address.clear();
                isPast = false;
            } else if (!plan && line.text.starts_with("No changes. ")) {
                plan.emplace();
            }
        }
        return plan;
    }

private:
    /// A value that may go on in the lines below.
    PlannedValue readValue(std::string_view text, std::size_t depth) {
        const std::string_view start = pastMarker(text, "-> ").value_or(text);
        if (start.starts_with("<<")) {
            for (bool isLast = false; !isLast && m_next < m_lines.size(); ++m_next) {
                isLast = m_lines[m_next].text.starts_with("EOT");
            }
            return {Json(), true};
        }
        const bool opens = start.ends_with('{') || start.ends_with('[') || start.ends_with('(');
        return opens && depth < nestingLimit ? readBody(start.ends_with('['), depth + 1) : plannedScalar(text);
    }

    void readEntry(const PlanLine& line, PlannedValue& body, std::size_t depth) {
        const std::size_t quoted = quotedLength(line.text);
        const std::string key =
            quoted > 0 ? textOf(jsonOrNull(line.text.substr(0, quoted))) : std::string(before(line.text, " "));
        const auto assigned = pastMarker(line.text, "= ");
        PlannedValue entry = readValue(assigned.value_or(line.text), depth);
        if (line.action == "-") {
            // A null tells what is removed from what is hidden.
            body.value.emplace(key, nullptr);
        } else if (entry.unknown == true) {
            body.unknown[key] = true;
        } else if (assigned || !entry.value.is_object()) {
            body.value[key] = std::move(entry.value);
            body.unknown[key] = std::move(entry.unknown);
        } else {
            for (const auto& [blocks, block] :
                 {std::pair(&body.value[key], &entry.value), {&body.unknown[key], &entry.unknown}}) {
                *blocks = itemsOf(*blocks);
                blocks->push_back(std::move(*block));
            }
        }
    }

    PlannedValue readBody(bool isList, std::size_t depth) {
        const Json empty = isList ? Json::array() : Json::object();
        PlannedValue body{empty, empty};
        while (m_next < m_lines.size()) {
            const PlanLine& line = m_lines[m_next++];
            if (line.text.find_first_of("}])") == 0) {
                return contains(line.text, "-> ") ? plannedScalar(line.text) : body;
            }
            if (line.text.empty() || line.text.starts_with('#') || line.text.starts_with("...")) {
                line.text.empty() ? void() : markHidden(body);
            } else if (!isList) {
                readEntry(line, body, depth);
            } else if (PlannedValue item = readValue(line.text, depth); line.action != "-") {
                body.unknown.push_back(std::move(item.unknown));
                item.value.is_null() ? void() : body.value.push_back(std::move(item.value));
            }
        }
        // The text was cut off.
        markHidden(body);
        return body;
    }

    static void markHidden(PlannedValue& body) {
        if (body.unknown.is_array()) {
            body.unknown.push_back(true);
        } else {
            body.unknown[hiddenMark] = true;
        }
    }

    std::vector<PlanLine> m_lines;
    std::size_t m_next = 0;
};

} // namespace

std::optional<PrintedPlan> readPlanText(std::string_view text) {
    return contains(text, "resource") || contains(text, "No changes.") ? PlanReader(text).read() : std::nullopt;
}

} // namespace headroom::declared
