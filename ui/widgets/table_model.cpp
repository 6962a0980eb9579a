#include "ui/widgets/table_model.h"

#include "ui/widgets/safe_text.h"

#include <QVariant>

#include <QThreadPool>
#include <unordered_set>

namespace headroom {
namespace {

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char each) { return each < 0x80; });
}

std::string folded(std::string_view text) {
    return qs(text).toCaseFolded().toStdString();
}

/// `word` is folded. Folding the text of thousands of rows would be felt, and an ASCII word has no need of it.
bool holds(std::string_view text, std::string_view word) {
    if (!isAscii(word)) {
        return !isAscii(text) && contains(folded(text), word);
    }
    const auto lower = [](char each) { return each >= 'A' && each <= 'Z' ? each - 'A' + 'a' : each; };
    return !std::ranges::search(text, word, {}, lower).empty();
}

bool holdsAll(const doc::Row& row, const Strings& words) {
    return std::ranges::all_of(words, [&](const std::string& word) {
        return std::ranges::any_of(
                   row.cells,
                   [&](const doc::Cell& cell) { return holds(cell.text, word) || holds(cell.subtext, word); }) ||
               holds(row.keywords, word);
    });
}

/// The first row of each id.
std::vector<const doc::Row*> distinct(const std::vector<doc::Row>& rows) {
    std::vector<const doc::Row*> kept;
    std::unordered_set<std::string_view> ids(rows.size());
    for (const doc::Row& row : rows) {
        if (ids.insert(row.id).second) {
            kept.push_back(&row);
        }
    }
    return kept;
}

} // namespace

TableModel::TableModel(std::vector<doc::Column> columns, QObject* parent)
    : QAbstractTableModel(parent), m_columns(std::move(columns)) {}

void TableModel::setColumns(std::vector<doc::Column> columns) {
    beginResetModel();
    m_columns = std::move(columns);
    m_all.clear();
    m_distinct.clear();
    m_shown.clear();
    m_sortColumn = -1;
    endResetModel();
}

void TableModel::setRows(std::vector<doc::Row> rows) {
    if (rows != m_all) {
        // The rows on show point into the old ones until they are replaced.
        m_all.swap(rows);
        m_distinct = distinct(m_all);
        show(arranged());
    }
    if (rows.size() > manyRows) {
        QThreadPool::globalInstance()->start([retired = std::move(rows)]() mutable { retired.clear(); });
    }
}

void TableModel::setFilter(const QString& words) {
    m_words = split(folded(words.simplified().toStdString()), " ");
    show(arranged());
}

void TableModel::sort(int column, Qt::SortOrder order) {
    m_sortColumn = column;
    m_sortOrder = order;
    show(arranged());
}

std::vector<const doc::Row*> TableModel::arranged() const {
    std::vector<const doc::Row*> rows;
    std::ranges::copy_if(m_distinct, std::back_inserter(rows),
                         [this](const doc::Row* row) { return holdsAll(*row, m_words); });
    if (m_sortColumn >= 0) {
        const auto key = [this](const doc::Row* row) {
            return std::tie(row->cells.at(m_sortColumn).order, row->cells.at(m_sortColumn).text);
        };
        std::ranges::stable_sort(rows, [&](const doc::Row* a, const doc::Row* b) {
            return m_sortOrder == Qt::AscendingOrder ? key(a) < key(b) : key(b) < key(a);
        });
    }
    return rows;
}

// A reset would lose the selection and the scroll position. So rows come and go only at the end, in one step, and
// the rest is a change of layout.
void TableModel::show(std::vector<const doc::Row*> next) {
    const int before = rowCount();
    const int after = static_cast<int>(next.size());
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        m_shown.insert(m_shown.end(), next.begin() + before, next.end());
        endInsertRows();
    }
    Q_EMIT layoutAboutToBeChanged();
    followRows(next, before);
    std::ranges::copy(next, m_shown.begin());
    Q_EMIT layoutChanged();
    if (after < before) {
        beginRemoveRows({}, after, before - 1);
        m_shown = std::move(next);
        endRemoveRows();
    }
}

/// Moves the indexes of the `count` old rows to where those will be.
void TableModel::followRows(const std::vector<const doc::Row*>& next, int count) {
    const auto moved = [&](const QModelIndex& old) {
        const auto found =
            old.row() < count ? std::ranges::find(next, m_shown[old.row()]->id, &doc::Row::id) : next.end();
        return found == next.end() ? QModelIndex() : index(static_cast<int>(found - next.begin()), old.column());
    };
    const QModelIndexList from = persistentIndexList();
    QModelIndexList to;
    std::ranges::transform(from, std::back_inserter(to), moved);
    changePersistentIndexList(from, to);
}

doc::Table TableModel::shown() const {
    doc::Table table{m_columns};
    std::ranges::transform(m_shown, std::back_inserter(table.rows), [](const doc::Row* each) { return *each; });
    return table;
}

int TableModel::positionOf(const std::string& id) const {
    const auto found = std::ranges::find(m_shown, id, &doc::Row::id);
    return found == m_shown.end() ? -1 : static_cast<int>(found - m_shown.begin());
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const doc::Cell& cell = row(index.row()).cells.at(index.column());
    if (role == Qt::ToolTipRole) {
        return plainTip(cell.subtext.empty() ? cell.text : cell.text + "\n" + cell.subtext);
    }
    if (role == Qt::AccessibleDescriptionRole) {
        return qs(cell.subtext);
    }
    return role == Qt::DisplayRole ? qs(cell.text) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? qs(m_columns.at(section).title) : QVariant();
}

} // namespace headroom
