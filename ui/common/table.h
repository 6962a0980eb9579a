#pragma once

#include "ui/common/table_model.h"

#include <QTableView>

namespace headroom {

class Table : public QTableView {
    Q_OBJECT
public:
    Table(std::string_view name, std::vector<Column> columns);

    void setColumns(std::vector<Column> columns);
    /// Where `keepsOneSelected`, the first row is selected whenever no other is.
    void setRows(std::vector<Row> rows, bool keepsOneSelected = true);
    void setFilter(const QString& words);
    void setEmptyText(std::string_view text);
    const TableModel& rows() const { return *m_model; }

    /// As the user has dragged the columns, in proportion. Empty where they have not.
    const QList<int>& chosenWidths() const { return m_chosenWidths; }
    void setChosenWidths(const QList<int>& widths);

    /// Empty where no row is selected.
    std::string selectedId() const;
    void selectId(const std::string& id);

Q_SIGNALS:
    /// The user has selected another row. Updates do not send it.
    void picked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    void keepingSelection(const std::function<void()>& change);

    TableModel* m_model;
    QString m_emptyText;
    QList<int> m_chosenWidths;
    bool m_keepsOneSelected = true;
    bool m_isUpdating = false;
};

/// A cell for a state, which sorts by urgency.
Cell stateCell(Severity severity, std::string text, std::string subtext = "");
/// A cell for a count, with "?" where it is unknown.
Cell countCell(std::optional<std::int64_t> count, std::string subtext = "");
Cell allocationCell(const std::optional<Allocation>& allocation, std::string_view name);

} // namespace headroom
