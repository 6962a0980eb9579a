#include "ui/shell/view_state.h"

#include "ui/widgets/safe_text.h"
#include "ui/workspace/page_view.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QSplitter>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace headroom {
namespace {

/// One thing to remember, as text.
struct Slot {
    std::string key;
    std::function<std::string()> get;
    std::function<void(const std::string&)> set;
};

template <class Numbers>
std::string spelled(const Numbers& numbers) {
    return fmt::format("{}", fmt::join(numbers, " "));
}

QList<int> numbersIn(const std::string& text) {
    QList<int> numbers;
    std::ranges::transform(split(text, " "), std::back_inserter(numbers),
                           [](const std::string& each) { return parseCount(each).value_or(0); });
    return numbers;
}

void addSplitter(std::vector<Slot>& all, const std::string& key, QSplitter* splitter) {
    // One that has never been shown has no sizes worth keeping.
    all.push_back({key, [splitter] { return splitter->property("moved").toBool() ? spelled(splitter->sizes()) : ""; },
                   [splitter](const std::string& text) {
                       if (const QList<int> sizes = numbersIn(text);
                           sizes.size() == splitter->count() && std::ranges::min(sizes) > 0) {
                           QList<int> scaled;
                           // Sizes far above the room that there is are taken as proportions.
                           std::ranges::transform(sizes, std::back_inserter(scaled),
                                                  [](int size) { return std::min(size, 10'000) * 10; });
                           splitter->setSizes(scaled);
                       }
                   }});
}

void addTable(std::vector<Slot>& all, const std::string& key, Table* table) {
    const QHeaderView* header = table->horizontalHeader();
    all.push_back({key + "/columns", [table] { return spelled(table->chosenWidths()); },
                   [table](const std::string& text) { table->setChosenWidths(numbersIn(text)); }});
    all.push_back({key + "/sort",
                   [header] {
                       return spelled(
                           std::array{header->sortIndicatorSection(), static_cast<int>(header->sortIndicatorOrder())});
                   },
                   [table](const std::string& text) {
                       if (const QList<int> sort = numbersIn(text);
                           sort.size() == 2 && sort[0] >= 0 && sort[0] < table->rows().columnCount()) {
                           table->sortByColumn(sort[0], sort[1] == 0 ? Qt::AscendingOrder : Qt::DescendingOrder);
                       }
                   }});
}

std::vector<Slot> slotsOf(const QWidget& window) {
    std::vector<Slot> all;
    for (const PageView* page : window.findChildren<PageView*>()) {
        const std::string name = page->accessibleName().toStdString();
        auto* filter = page->findChild<QLineEdit*>(qs("filter"));
        all.push_back({name + "/filter", [filter] { return filter->text().toStdString(); },
                       [filter](const std::string& text) { filter->setText(qs(text)); }});
        const QList<QSplitter*> splitters = page->findChildren<QSplitter*>();
        for (qsizetype number = 0; number < splitters.size(); ++number) {
            addSplitter(all, fmt::format("{}/panes/{}", name, number), splitters[number]);
        }
        for (Table* table : page->findChildren<Table*>()) {
            addTable(all, name + "/" + table->objectName().toStdString(), table);
        }
    }
    return all;
}

} // namespace

Labels captureView(const QWidget& window) {
    Labels view{{"window", window.saveGeometry().toBase64().toStdString()}};
    for (const Slot& slot : slotsOf(window)) {
        if (const std::string text = slot.get(); !text.empty() || slot.key.ends_with("/filter")) {
            view[slot.key] = text;
        }
    }
    return view;
}

void restoreView(QWidget& window, const Labels& view) {
    window.restoreGeometry(QByteArray::fromBase64(QByteArray::fromStdString(labelValue(view, "window"))));
    for (const Slot& slot : slotsOf(window)) {
        if (const std::string* text = findLabel(view, slot.key)) {
            slot.set(*text);
        }
    }
}

} // namespace headroom
