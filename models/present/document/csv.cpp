#include "present/document/writers.h"
#include "present/escaping.h"
#include "present/wording.h"

namespace headroom {
namespace {

class Spreadsheet {
public:
    void add(const std::string& section, const Strings& names, const Strings& cells) {
        Strings& row = m_rows.emplace_back(Strings{section});
        for (std::size_t at = 0; at < names.size(); ++at) {
            const std::string name = join(split(lowered(names[at]), " "), "_");
            appendUnique(m_columns, name);
            row.resize(m_columns.size());
            row[std::ranges::find(m_columns, name) - m_columns.begin()] = cells[at];
        }
    }

    void add(const doc::Cover& cover) {
        for (const auto& [name, value] : cover.facts) {
            add("report", {"name", "detail"}, {name, value});
        }
        for (const std::string& gap : cover.unseen) {
            add("unseen", {"detail"}, {gap});
        }
    }

    void add(const std::string& section, const doc::Table& table) {
        // What each row is about goes under one heading, whatever its section calls it.
        Strings names = table.titles();
        names[0] = "name";
        names.insert(names.end(), {"severity", "kind"});
        for (const doc::Row& row : table.rows) {
            const auto severity = row.severity();
            Strings cells = row.texts();
            cells.push_back(severity ? lowered(severityWord(*severity)) : "");
            cells.push_back(lowered(table.columns[0].title));
            add(section, names, cells);
        }
    }

    std::string text() {
        m_rows.insert(m_rows.begin(), m_columns);
        std::ranges::for_each(m_rows, [this](Strings& row) { row.resize(m_columns.size()); });
        return csvTable(m_rows);
    }

private:
    Strings m_columns{"section", "name", "severity", "detail"};
    std::vector<Strings> m_rows;
};

} // namespace

std::string toCsv(const Document& document) {
    Spreadsheet sheet;
    std::string section;
    for (const doc::Part& part : document) {
        if (const auto* cover = std::get_if<doc::Cover>(&part)) {
            sheet.add(*cover);
        } else if (const auto* chapter = std::get_if<doc::Chapter>(&part)) {
            section = chapter->id;
        } else if (const auto* table = std::get_if<doc::Table>(&part)) {
            sheet.add(section, *table);
        } else if (const auto* paragraph = std::get_if<doc::Paragraph>(&part)) {
            sheet.add("note", {"name", "detail"}, {section, paragraph->text});
        }
    }
    return sheet.text();
}

std::string toCsv(const doc::Table& table) {
    std::vector<Strings> rows(table.rows.size() + 1);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const auto addColumn = [&](const std::string& title, std::string doc::Cell::* part) {
            rows[0].push_back(title);
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                rows[row + 1].push_back(table.rows[row].cells.at(column).*part);
            }
        };
        addColumn(table.columns[column].title, &doc::Cell::text);
        if (std::ranges::any_of(table.rows,
                                [&](const doc::Row& row) { return !row.cells.at(column).subtext.empty(); })) {
            addColumn(table.columns[column].title + " detail", &doc::Cell::subtext);
        }
    }
    return csvTable(rows);
}

} // namespace headroom
