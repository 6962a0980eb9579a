#pragma once

#include "present/document/parts.h"
#include "ui/widgets/table_model.h"

#include <QTableView>

namespace headroom {

class Table : public QTableView {
    Q_OBJECT
public:
    Table(std::string_view name, std::vector<doc::Column> columns);

    void setColumns(std::vector<doc::Column> columns);
    /// Where `keepsOneSelected`, the first row is selected whenever no other is.
    void setRows(std::vector<doc::Row> rows, bool keepsOneSelected = true);
    void setFilter(const QString& words);
    void setEmptyText(std::string_view text);
    /// One line to a row. A second text then follows the first, where it fits.
    void setCompact();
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

} // namespace headroom
