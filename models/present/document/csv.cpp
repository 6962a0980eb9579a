#include "present/document/writers.h"
#include "present/escaping.h"
#include "present/wording.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

/// Rows whose cells are put under their headers, which come in the order of their first use.
class Sheet {
public:
    void addRow() { m_rows.emplace_back(); }
    void addColumn(const std::string& header) { appendUnique(m_headers, header); }

    void put(const std::string& header, std::string text) {
        addColumn(header);
        m_rows.back().resize(m_headers.size());
        m_rows.back()[static_cast<std::size_t>(std::ranges::find(m_headers, header) - m_headers.begin())] =
            std::move(text);
    }

    /// A row for each of the table's. `begin` gives each its first cells.
    void addTable(const doc::Table& table, const Strings& titles, const std::function<void(const doc::Row&)>& begin) {
        std::vector<bool> hasData(titles.size());
        std::vector<bool> hasSubtext(titles.size());
        for (const doc::Row& row : table.rows) {
            for (std::size_t column = 0; column < titles.size(); ++column) {
                hasData[column] = hasData[column] || !row.cells.at(column).data.empty();
                hasSubtext[column] = hasSubtext[column] || !row.cells[column].subtext.empty();
            }
        }
        for (const doc::Row& row : table.rows) {
            addRow();
            begin(row);
            for (std::size_t column = 0; column < titles.size(); ++column) {
                const doc::Cell& cell = row.cells[column];
                putData(titles[column], cell.data);
                if (!hasData[column]) {
                    const bool isBlank =
                        cell.text == notApplicable || (cell.text == unknownFigure && table.columns[column].isFigure);
                    put(titles[column], isBlank ? "" : cell.text);
                }
                if (!hasData[column] && hasSubtext[column]) {
                    put(titles[column] + " detail", cell.subtext);
                }
            }
        }
    }

    void putData(const std::string& title, const std::vector<doc::Datum>& data) {
        for (const doc::Datum& datum : data) {
            // Four decimals hold a cent of a small price, and never an exponent.
            put(datum.header.empty() ? title : std::string(datum.header),
                datum.number ? fmt::format("{:.15g}", std::round(*datum.number * 1e4) / 1e4 + 0.0) : datum.text);
        }
    }

    bool isEmpty() const { return m_rows.empty(); }

    std::string text(const std::function<std::string(const std::string&)>& spell) const {
        std::vector<Strings> rows(1);
        std::ranges::transform(m_headers, std::back_inserter(rows[0]), spell);
        for (const Strings& row : m_rows) {
            rows.emplace_back(row).resize(m_headers.size());
        }
        return csvTable(rows);
    }

private:
    Strings m_headers;
    std::vector<Strings> m_rows;
};

/// "Memory used (GiB)" becomes memory_used_gib.
std::string columnName(const std::string& header) {
    static const QRegularExpression separators(QStringLiteral("[^a-z0-9]+"));
    const QString words = QString::fromStdString(lowered(header)).replace(u'%', QStringLiteral("percent"));
    return words.split(separators, Qt::SkipEmptyParts).join(u'_').toStdString();
}

class ReportSheets {
public:
    void operator()(const doc::Cover& cover) {
        std::ranges::for_each(cover.facts, [this](const auto& fact) { note("report", fact.first, fact.second); });
        std::ranges::for_each(cover.unseen, [this](const std::string& gap) { note("unseen", "", gap); });
    }
    void operator()(const doc::Chapter& chapter) { m_sections.emplace_back(chapter.id, Sheet()); }
    void operator()(const doc::Paragraph& paragraph) { note("note", m_sections.back().first, paragraph.text); }

    void operator()(const doc::Tiles& row) {
        auto& [section, sheet] = m_sections.back();
        sheet.addRow();
        sheet.put("section", section);
        sheet.put("kind", "total");
        sheet.put("name", "");
        std::ranges::for_each(row.tiles,
                              [this](const auto& tile) { m_sections.back().second.putData(tile.label, tile.data); });
    }

    void operator()(const doc::Table& table) {
        // What each row is about goes under one heading, whatever its table calls it.
        Strings titles = table.titles();
        titles[0] = "name";
        Sheet& sheet = m_sections.back().second;
        sheet.addTable(table, titles, [&](const doc::Row& row) {
            sheet.put("section", m_sections.back().first);
            sheet.put("kind", lowered(table.columns[0].title));
            if (const auto severity = row.severity()) {
                sheet.addColumn("name");
                sheet.put("severity", lowered(severityWord(*severity)));
            }
        });
    }

    void operator()(const auto& /*picture*/) {}

    std::string text() const {
        Strings tables;
        for (const Sheet& sheet : std::views::values(m_sections)) {
            sheet.isEmpty() ? void() : tables.push_back(sheet.text(columnName));
        }
        tables.push_back(m_notes.text(columnName));
        return join(tables, "\r\n");
    }

private:
    void note(const std::string& section, const std::string& name, const std::string& detail) {
        m_notes.addRow();
        m_notes.put("section", section);
        m_notes.put("name", name);
        m_notes.put("detail", detail);
    }

    std::vector<std::pair<std::string, Sheet>> m_sections{1};
    Sheet m_notes;
};

} // namespace

std::string toCsv(const Document& document) {
    ReportSheets sheets;
    std::ranges::for_each(document, [&](const doc::Part& part) { std::visit(sheets, part); });
    return sheets.text();
}

std::string toCsv(const doc::Table& table) {
    Sheet sheet;
    sheet.addTable(table, table.titles(), [](const doc::Row&) {});
    for (const std::string& title : table.rows.empty() ? table.titles() : Strings()) {
        sheet.addColumn(title);
    }
    return sheet.text(std::identity());
}

} // namespace headroom
