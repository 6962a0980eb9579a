#include "ui/widgets/table.h"

#include "present/wording.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/glyphs.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/saving.h"

#include <QApplication>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QModelIndexList>
#include <QPaintEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QStringLiteral>
#include <QStyledItemDelegate>

#include <numeric>
#include <ranges>

namespace headroom {
namespace {

constexpr int padding = 8;
constexpr int edgePadding = 14;

QRect contentOf(const QRect& rect, int column, int columns) {
    return rect.adjusted(column == 0 ? edgePadding : padding, 0, column == columns - 1 ? -edgePadding : -padding, 0);
}

void drawElided(QPainter& painter, const QRect& rect, Qt::Alignment alignment, const QString& text) {
    painter.drawText(rect, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width()));
}

class Header : public QHeaderView {
public:
    explicit Header(const TableModel& rows) : QHeaderView(Qt::Horizontal), m_rows(rows) {
        setSectionsClickable(true);
        setSortIndicatorClearable(true);
        setSortIndicator(-1, Qt::AscendingOrder);
        setStretchLastSection(true);
        setFixedHeight(fontMetrics().height() + 16);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const doc::Column& column = m_rows.columns().at(section);
        const bool isSorted = section == sortIndicatorSection();
        const std::string arrow = sortIndicatorOrder() == Qt::AscendingOrder ? " ↑" : " ↓";
        painter->fillRect(rect.x(), rect.bottom(), rect.width(), 1, colours().border);
        painter->setFont(fontFor(TextStyle::Section));
        painter->setPen(isSorted ? colours().text : colours().muted);
        drawElided(*painter, contentOf(rect, section, count()), column.isFigure ? Qt::AlignRight : Qt::AlignLeft,
                   qs(column.title + (isSorted ? arrow : "")));
    }

private:
    const TableModel& m_rows;
};

class CellDelegate : public QStyledItemDelegate {
public:
    explicit CellDelegate(Table* table) : QStyledItemDelegate(table), m_table(*table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const TableModel& rows = m_table.rows();
        const doc::Cell& cell = rows.row(index.row()).cells.at(index.column());
        const Qt::Alignment alignment = rows.columns().at(index.column()).isFigure ? Qt::AlignRight : Qt::AlignLeft;
        QRect area = contentOf(option.rect, index.column(), rows.columnCount());
        painter->save();
        paintGround(*painter, option, index.column() == 0);
        if (cell.severity) {
            paintSeverity(*painter, {area.x(), area.center().y() - glyphSize / 2 + 1, glyphSize, glyphSize},
                          *cell.severity);
            area.setLeft(area.x() + glyphSize + padding);
        }
        const int line = option.fontMetrics.height();
        if (!cell.trend.empty() && area.width() > 2 * line) {
            paintTrend(*painter, QRectF(area.x(), area.center().y() + 5, area.width(), line - 4), cell.trend);
        }
        const bool isCompact = area.height() < 2 * line;
        const bool hasTwoLines = !isCompact && (!cell.subtext.empty() || cell.share || !cell.trend.empty());
        const QRect first = hasTwoLines ? QRect(area.x(), area.center().y() - line + 1, area.width(), line) : area;
        const QRect second = first.translated(0, line);
        QFont font = fontFor(cell.share ? TextStyle::Small : TextStyle::Body);
        font.setWeight(index.column() == 0 ? QFont::Medium : QFont::Normal);
        painter->setFont(font);
        painter->setPen(cell.text == notApplicable ? colours().muted : colours().text);
        const bool isTight = cell.share && painter->fontMetrics().horizontalAdvance(qs(cell.text)) >= first.width();
        drawElided(*painter, first, alignment, qs(isTight && cell.share ? shareText(*cell.share) : cell.text));
        if (cell.share) {
            const QRectF track(area.x(), isCompact ? area.bottom() - 5 : second.y() + 4, area.width(),
                               isCompact ? 3 : 5);
            fillRounded(*painter, track, colours().track, 2.5);
            fillRounded(*painter,
                        {track.topLeft(), QSizeF(track.width() * std::clamp(*cell.share, 0.0, 1.0), track.height())},
                        colours().accent, 2.5);
        } else if (!cell.subtext.empty()) {
            const int taken = painter->fontMetrics().horizontalAdvance(qs(cell.text)) + padding;
            const QRect rest =
                alignment == Qt::AlignLeft ? area.adjusted(taken, 1, 0, 0) : area.adjusted(0, 1, -taken, 0);
            painter->setFont(fontFor(TextStyle::Small));
            painter->setPen(colours().muted);
            // Two figures side by side would read as one.
            const QString text =
                qs(hasTwoLines || alignment == Qt::AlignLeft ? cell.subtext : "(" + cell.subtext + ")");
            if (hasTwoLines || painter->fontMetrics().horizontalAdvance(text) < rest.width()) {
                drawElided(*painter, hasTwoLines ? second : rest, alignment, text);
            }
        }
        painter->restore();
    }

private:
    void paintGround(QPainter& painter, const QStyleOptionViewItem& option, bool isFirst) const {
        const QRect& rect = option.rect;
        if (option.state.testFlag(QStyle::State_Selected)) {
            // The view has already filled the row with the palette's strong highlight.
            painter.fillRect(rect, colours().surface);
            painter.fillRect(rect, tint(colours().accent, m_table.hasFocus() ? 0.17F : 0.1F));
            painter.fillRect(rect.x(), rect.y(), isFirst ? 3 : 0, rect.height(), colours().accent);
        }
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, tint(colours().border, 0.6F));
    }

    const Table& m_table;
};

} // namespace

Table::Table(std::string_view name, std::vector<doc::Column> columns)
    : m_model(new TableModel(std::move(columns), this)) {
    setAccessibleName(qs(name));
    setObjectName(qs(name));
    setHorizontalHeader(new Header(*m_model));
    setModel(m_model);
    setItemDelegate(new CellDelegate(this));
    setSortingEnabled(true);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setFrameShape(NoFrame);
    setTabKeyNavigation(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollMode(ScrollPerPixel);
    viewport()->setAutoFillBackground(false);
    horizontalHeader()->viewport()->setAutoFillBackground(false);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 12);
    slimScrollBars(*this);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(qs("Export as CSV…"), this, [this] { exportTable(*this); });
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this] {
        if (horizontalHeader()->underMouse() && QApplication::mouseButtons() == Qt::LeftButton) {
            m_chosenWidths.clear();
            std::ranges::transform(std::views::iota(0, m_model->columnCount()), std::back_inserter(m_chosenWidths),
                                   [this](int column) { return columnWidth(column); });
        }
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_isUpdating) {
            Q_EMIT picked();
        }
    });
}

void Table::setColumns(std::vector<doc::Column> columns) {
    if (columns != m_model->columns()) {
        m_model->setColumns(std::move(columns));
        horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
        fitColumns();
    }
}

void Table::setRows(std::vector<doc::Row> rows, bool keepsOneSelected) {
    m_keepsOneSelected = keepsOneSelected;
    keepingSelection([&] { m_model->setRows(std::move(rows)); });
}

void Table::setFilter(const QString& words) {
    keepingSelection([&] { m_model->setFilter(words); });
}

void Table::keepingSelection(const std::function<void()>& change) {
    const QScopedValueRollback updating(m_isUpdating, true);
    const std::string selected = selectedId();
    const int position = m_model->positionOf(selected);
    change();
    if (m_model->positionOf(selected) < 0 && !m_keepsOneSelected) {
        selectionModel()->clear();
    } else if (selectedId().empty()) {
        selectRow(std::max(std::min(position, m_model->rowCount() - 1), 0));
    }
}

void Table::setEmptyText(std::string_view text) {
    m_emptyText = qs(text);
    viewport()->update();
}

void Table::setCompact() {
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 11);
}

std::string Table::selectedId() const {
    const QModelIndexList selected = selectionModel()->selectedRows();
    return selected.isEmpty() ? "" : m_model->row(selected[0].row()).id;
}

void Table::selectId(const std::string& id) {
    if (const int position = m_model->positionOf(id); position >= 0) {
        selectRow(position);
        scrollTo(m_model->index(position, 0));
    }
}

void Table::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (m_model->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(colours().muted);
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_model->hidesRows() ? QStringLiteral("Nothing matches the filter.") : m_emptyText);
    }
}

void Table::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->oldSize().width() != event->size().width()) {
        fitColumns();
    }
}

void Table::fitColumns() {
    const std::vector<doc::Column>& columns = m_model->columns();
    QList<int> weights = m_chosenWidths;
    if (weights.size() != std::ssize(columns)) {
        weights.clear();
        std::ranges::transform(columns, std::back_inserter(weights), &doc::Column::weight);
    }
    // A figure is no use without its heading, so those columns take what they need, and the others share the rest.
    const QFontMetrics headings(fontFor(TextStyle::Section));
    int total = std::accumulate(weights.begin(), weights.end(), 0);
    int room = viewport()->width();
    for (int column = static_cast<int>(columns.size()) - 1; column >= 0; --column) {
        const int margins = padding + (column == std::ssize(columns) - 1 ? edgePadding : padding);
        const int heading =
            columns[column].isFigure ? headings.horizontalAdvance(qs(columns[column].title)) + margins + 1 : 0;
        const int share = room * weights[column] / total;
        const int width = std::max(share, heading);
        setColumnWidth(column, std::max(width, columns[column].leastWidth));
        room -= columns[column].leastWidth > 0 ? share : width;
        total -= weights[column];
    }
}

void Table::setChosenWidths(const QList<int>& widths) {
    if (std::ranges::all_of(widths, [](int width) { return width > 0 && width < 10'000; })) {
        m_chosenWidths = widths;
        fitColumns();
    }
}

} // namespace headroom
