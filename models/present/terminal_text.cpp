#include "present/terminal_text.h"

#include "core/scrub.h"

#include <QString>

#include <utility>

namespace headroom {
namespace {

constexpr std::size_t proseWidth = 100;

std::size_t widthOf(const std::string& text) {
    return QString::fromStdString(text).size();
}

} // namespace

std::string table(std::vector<Strings> rows, std::string_view indent) {
    std::vector<std::size_t> widths(rows[0].size());
    for (Strings& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            std::ranges::replace(row[column], '\n', ' ');
            widths[column] = std::max(widths[column], widthOf(row[column]));
        }
    }
    std::string text;
    for (const Strings& row : rows) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += row[column] + std::string(widths[column] - widthOf(row[column]) + 3, ' ');
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string paragraph(const std::string& prose, std::string_view bullet) {
    const std::string indent(1 + bullet.size(), ' ');
    std::string text;
    std::string line = indent;
    for (const std::string& word : split(prose, " ")) {
        if (line != indent && widthOf(line) + widthOf(word) >= proseWidth) {
            text += std::exchange(line, indent) + "\n";
        }
        line += " " + word;
    }
    return (text + line + "\n").replace(2, bullet.size(), bullet);
}

std::string forTerminal(std::string_view text) {
    QString safe = QString::fromUtf8(text);
    for (QChar& each : safe) {
        each = each != u'\n' && each.category() == QChar::Other_Control ? QChar(QChar::ReplacementCharacter) : each;
    }
    return withoutBidiControls(safe.toStdString());
}

} // namespace headroom
