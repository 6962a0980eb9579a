#pragma once

#include "analysis/analysis.h"

#include <QAbstractTableModel>

namespace headroom {

struct Cell {
    std::string text;
    std::string subtext;
    std::optional<double> order; ///< Sorts it where its text would sort wrongly.
    std::optional<Severity> severity;
    std::optional<double> share; ///< Draws a bar, from 0 to 1, under the text.

    bool operator==(const Cell&) const = default;
};

struct Row {
    std::string id;
    std::vector<Cell> cells;
    std::string keywords; ///< More for the filter to find.

    bool operator==(const Row&) const = default;
};

/// Making or freeing more rows than this at once would be felt.
inline constexpr std::size_t manyRows = 1'000;

struct Column {
    std::string title;
    int weight = 10; ///< Its share of the table's width.
    bool isFigure = false;
    int leastWidth = 0; ///< Below it the table scrolls.

    bool operator==(const Column&) const = default;
};

/// Rows that are sorted and filtered here, and that keep their identity from one update to the next.
class TableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    TableModel(std::vector<Column> columns, QObject* parent);

    /// It drops the rows, which had a cell for each of the old columns.
    void setColumns(std::vector<Column> columns);
    void setRows(std::vector<Row> rows);
    /// Keeps the rows that hold every word, in any case.
    void setFilter(const QString& words);
    const Row& row(int position) const { return *m_shown.at(position); }
    int positionOf(const std::string& id) const;
    const std::vector<Column>& columns() const { return m_columns; }
    bool hidesRows() const { return m_shown.size() < m_distinct.size(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// A column of -1 restores the order in which the rows were given.
    void sort(int column, Qt::SortOrder order) override;

private:
    std::vector<const Row*> arranged() const;
    void show(std::vector<const Row*> next);
    void followRows(const std::vector<const Row*>& next, int count);

    std::vector<Column> m_columns;
    std::vector<Row> m_all;
    std::vector<const Row*> m_distinct; ///< Into m_all.
    std::vector<const Row*> m_shown;    ///< The same.
    Strings m_words;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace headroom
