#pragma once

#include "present/document/document.h"

#include <QAbstractTableModel>

namespace headroom {

/// Making or freeing more rows than this at once would be felt.
inline constexpr std::size_t manyRows = 1'000;

/// Rows that are sorted and filtered here, and that keep their identity from one update to the next.
class TableModel : public QAbstractTableModel {
public:
    TableModel(std::vector<doc::Column> columns, QObject* parent);

    /// It drops the rows, which had a cell for each of the old columns.
    void setColumns(std::vector<doc::Column> columns);
    void setRows(std::vector<doc::Row> rows);
    /// Keeps the rows that hold every word, in any case.
    void setFilter(const QString& words);
    const doc::Row& row(int position) const { return *m_shown.at(position); }
    int positionOf(const std::string& id) const;
    const std::vector<doc::Column>& columns() const { return m_columns; }
    /// The rows as they are filtered and sorted.
    doc::Table shown() const;
    bool hidesRows() const { return m_shown.size() < m_distinct.size(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// A column of -1 restores the order in which the rows were given.
    void sort(int column, Qt::SortOrder order) override;

private:
    std::vector<const doc::Row*> arranged() const;
    void show(std::vector<const doc::Row*> next);
    void followRows(const std::vector<const doc::Row*>& next, int count);

    std::vector<doc::Column> m_columns;
    std::vector<doc::Row> m_all;
    std::vector<const doc::Row*> m_distinct; ///< Into m_all.
    std::vector<const doc::Row*> m_shown;    ///< The same.
    Strings m_words;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace headroom
