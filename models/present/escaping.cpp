#include "present/escaping.h"

#include "core/scrub.h"
#include "present/terminal_text.h"

#include <QRegularExpression>

namespace headroom {
namespace {

std::string csvCell(std::string_view text) {
    std::string cell = forExport(text);
    const std::string_view start = trimmed(cell).substr(0, 1);
    if (!start.empty() && contains("=+-@", start) && !parseDecimal(cell)) {
        cell.insert(0, "'");
    }
    if (cell.find_first_of(",;\"\n") == std::string::npos) {
        return cell;
    }
    return "\"" + QString::fromStdString(cell).replace(u'"', QStringLiteral("\"\"")).toStdString() + "\"";
}

} // namespace

std::string forExport(std::string_view text) {
    return withoutUrlSecrets(forTerminal(text));
}

Json jsonForExport(Json value) {
    if (value.is_string()) {
        return withoutUrlSecrets(value.get<std::string>());
    }
    if (value.is_structured()) {
        std::ranges::for_each(value, [](Json& each) { each = jsonForExport(std::move(each)); });
    }
    return value;
}

std::string htmlText(std::string_view text) {
    return QString::fromStdString(forExport(text)).toHtmlEscaped().toStdString();
}

std::string markdownText(std::string_view text) {
    // An underscore inside a word, and a sign of a list that does not start the line, mean nothing.
    static const QRegularExpression markup(
        QStringLiteral(R"(([\\`*\[\]<>|~&$]|(?<![\pL\d])_|_(?![\pL\d])|^[#+=-]|#$))"));
    static const QRegularExpression numbering(QStringLiteral(R"(^(\d+)([.)])(?= |$))"));
    static const QRegularExpression links(QStringLiteral(R"((:(?=//)|www(?=\.)|@(?=\w)))"));
    QString line = QString::fromStdString(forExport(text)).replace(u'\n', u' ').trimmed();
    line.replace(markup, QStringLiteral(R"(\\1)")).replace(numbering, QStringLiteral(R"(\1\\2)"));
    // No escape keeps a bare address or a mention from becoming a link, but a word joiner does.
    return line.replace(links, QStringLiteral("\\1\u2060")).toStdString();
}

std::string markdownCode(std::string_view text) {
    std::string fence = "```";
    while (contains(text, fence)) {
        fence += '`';
    }
    return fence + "\n" + forExport(text) + "\n" + fence + "\n";
}

std::string markdownTable(const std::vector<Strings>& rows) {
    std::string text;
    for (const Strings& row : rows) {
        Strings cells;
        std::ranges::transform(row, std::back_inserter(cells), markdownText);
        text += "| " + join(cells, " | ") + " |\n";
        text += &row == rows.data() ? "|" + join(Strings(row.size(), "---"), "|") + "|\n" : "";
    }
    return text;
}

std::string csvTable(const std::vector<Strings>& rows) {
    std::string text;
    for (const Strings& row : rows) {
        Strings cells;
        std::ranges::transform(row, std::back_inserter(cells), csvCell);
        text += join(cells, ",") + "\r\n";
    }
    return text;
}

} // namespace headroom
