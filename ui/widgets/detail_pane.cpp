#include "ui/widgets/detail_pane.h"

#include "present/document/writers.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/figures.h"
#include "ui/widgets/glyphs.h"
#include "ui/widgets/picture_view.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/start_figures.h"

#include <QApplication>
#include <QClipboard>
#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>
#include <span>

namespace headroom {
namespace {

QToolButton* copyButton(std::string_view name, const std::function<void()>& copy) {
    QToolButton* button = glyphButton(name, "copy");
    QObject::connect(button, &QToolButton::clicked, button, [button, copy] {
        copy();
        button->setIcon(glyphIcon("good"));
        QTimer::singleShot(Seconds(2), button, [button] { button->setIcon(glyphIcon("copy")); });
    });
    return button;
}

} // namespace

struct DetailPane::WidgetMaker {
    DetailPane& pane;
    int position; ///< Of the part in the pane's document.

    template <class Kind>
    QWidget* operator()(const Kind& part) const {
        auto* widget = new QWidget;
        auto* column = bareLayout<QVBoxLayout>(widget, 9);
        for (const doc::Part& each : simplified(part)) {
            column->addWidget(std::visit(*this, each));
        }
        return widget;
    }

    QWidget* operator()(const doc::Heading& heading) const {
        auto* widget = new QWidget;
        auto* grid = bareLayout<QGridLayout>(widget, 3);
        grid->addWidget(makeParagraph(heading.title, TextStyle::Title), 0, 0);
        auto* below = new QHBoxLayout;
        below->addWidget(makeParagraph(heading.subtitle, TextStyle::Muted), 1, Qt::AlignVCenter);
        below->addWidget(copyButton("Copy as Markdown", [&source = pane] { source.copyAsMarkdown(); }), 0,
                         Qt::AlignTop);
        grid->addLayout(below, 1, 0, 1, 2);
        grid->setColumnStretch(0, 1);
        if (!heading.state.empty()) {
            grid->addWidget(new Badge(heading.severity, heading.state), 0, 1, Qt::AlignTop);
        }
        return widget;
    }

    QWidget* operator()(const doc::Section& section) const {
        QLabel* label = makeParagraph(section.title, TextStyle::Section);
        label->setContentsMargins(0, 10, 0, 0);
        return label;
    }

    QWidget* operator()(const doc::Paragraph& paragraph) const {
        return makeParagraph(paragraph.text, paragraph.style);
    }

    QWidget* operator()(const doc::Facts& facts) const {
        auto* widget = new QWidget;
        auto* grid = bareLayout<QGridLayout>(widget, 6);
        grid->setHorizontalSpacing(14);
        grid->setColumnStretch(1, 1);
        int row = 0;
        for (const auto& [name, value] : facts.given()) {
            grid->addWidget(makeLabel(name, TextStyle::Muted), row, 0, Qt::AlignTop);
            grid->addWidget(makeParagraph(value), row++, 1);
        }
        return widget;
    }

    QWidget* operator()(const doc::Snippet& snippet) const {
        QToolButton* copy = copyButton("Copy", [&source = pane, text = snippet.text] {
            QApplication::clipboard()->setText(qs(text));
            Q_EMIT source.snippetCopied(text);
        });
        auto* panel = new Panel(8, Panel::Ground::Inset);
        auto* row = new QHBoxLayout;
        QLabel* text = makeParagraph(snippet.text, TextStyle::Code);
        text->setContentsMargins(2, 4, 0, 2);
        row->addWidget(text, 1);
        row->addWidget(copy, 0, Qt::AlignTop);
        panel->column().addLayout(row);
        return panel;
    }

    QWidget* operator()(const doc::Items& list) const {
        auto* widget = new QWidget;
        auto* grid = bareLayout<QGridLayout>(widget, 1);
        grid->setHorizontalSpacing(8);
        grid->setColumnStretch(1, 1);
        int row = 0;
        for (const doc::Item& item : list.items) {
            if (row > 0) {
                grid->setRowMinimumHeight(row++, 6);
            }
            if (item.severity) {
                grid->addWidget(new Glyph(*item.severity), row, 0, Qt::AlignTop);
            }
            grid->addWidget(makeParagraph(item.text), row++, 1);
            if (!item.detail.empty()) {
                grid->addWidget(makeParagraph(item.detail, TextStyle::Small), row++, 1);
            }
        }
        return widget;
    }

    QWidget* operator()(const doc::Table& table) const {
        auto* widget = new QWidget;
        auto* grid = bareLayout<QGridLayout>(widget, 6);
        grid->setHorizontalSpacing(14);
        grid->setColumnStretch(static_cast<int>(table.columns.size()) - 1, 1);
        for (int column = 0; column < std::ssize(table.columns); ++column) {
            const Qt::Alignment side = table.columns[column].isFigure ? Qt::AlignRight : Qt::AlignLeft;
            grid->addWidget(makeLabel(table.columns[column].title, TextStyle::Small), 0, column, side);
            for (int row = 0; row < std::ssize(table.rows); ++row) {
                const doc::Cell& cell = table.rows[row].cells.at(column);
                auto* line = new QHBoxLayout;
                line->setSpacing(8);
                if (cell.severity) {
                    line->addWidget(new Glyph(*cell.severity), 0, Qt::AlignTop);
                }
                const bool wraps = column + 1 == std::ssize(table.columns) && side == Qt::AlignLeft;
                line->addWidget(wraps ? makeParagraph(cell.text) : makeLabel(cell.text), 1,
                                wraps ? Qt::Alignment() : side | Qt::AlignTop);
                grid->addLayout(line, row + 1, column);
            }
        }
        return widget;
    }

    QWidget* operator()(const doc::Moment& moment) const { return makeMoment(moment); }
    QWidget* operator()(const doc::StartChart& chart) const { return makeStartChart(chart); }
    QWidget* operator()(const doc::Tiles& row) const { return makeTiles(row); }
    template <Pictured Kind>
    QWidget* operator()(const Kind& part) const {
        const std::string words = toMarkdown({part});
        return makePicture([part](int width, const Inks& inks) { return pictureOf(part, width, inks); },
                           words.empty() ? "Chart" : words);
    }
    QWidget* operator()(const doc::Bars& bars) const { return makeBars(bars); }
    QWidget* operator()(const doc::Pairing& pairing) const { return makePairing(pairing); }
    QWidget* operator()(const doc::Matrix& matrix) const { return makeMatrix(matrix); }

    QWidget* operator()(const doc::Buttons& buttons) const {
        auto* widget = new QWidget;
        // Many buttons must not widen the pane.
        widget->setMinimumWidth(1);
        auto* row = bareLayout<QHBoxLayout>(widget, 8);
        for (std::size_t number = 0; number < buttons.buttons.size(); ++number) {
            auto* button = new QPushButton(qs(buttons.buttons[number].label));
            button->setObjectName(button->text());
            QObject::connect(button, &QPushButton::clicked, &pane, [&target = pane, part = position, number] {
                // A copy, as carrying it out may replace the document.
                const Command chosen = std::get<doc::Buttons>(target.m_document.at(part)).buttons.at(number).command;
                Q_EMIT target.commandChosen(chosen);
            });
            row->addWidget(button);
        }
        row->addStretch();
        return widget;
    }
};

DetailPane::DetailPane() : Panel(2) {
    setAccessibleName(qs("Details"));
    setMinimumWidth(320);
    auto* content = new QWidget;
    m_layout = new QVBoxLayout(content);
    m_layout->setContentsMargins(16, 14, 14, 16);
    m_layout->setSpacing(9);
    m_layout->addStretch(1);
    m_scroll = scrolling(content);
    m_scroll->setAccessibleName(qs("Details"));
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    column().addWidget(m_scroll);
}

void DetailPane::copyAsMarkdown() const {
    Document document = m_document;
    if (!m_origin.empty()) {
        document.emplace_back(doc::Paragraph{m_origin});
    }
    QApplication::clipboard()->setText(qs(toMarkdown(document)));
}

int DetailPane::neededHeight() const {
    constexpr int frame = 4;
    return std::max(m_layout->totalHeightForWidth(width() - frame), m_layout->totalMinimumSize().height()) + frame;
}

bool DetailPane::press(const std::function<bool(const Command&)>& isMeant) {
    for (const doc::Part& part : m_document) {
        const auto* row = isVisible() ? std::get_if<doc::Buttons>(&part) : nullptr;
        for (const doc::Button& button : row ? std::span(row->buttons) : std::span<const doc::Button>()) {
            if (isMeant(button.command)) {
                Q_EMIT commandChosen(Command(button.command));
                return true;
            }
        }
    }
    return false;
}

void DetailPane::present(const std::string& subject, Document document) {
    const auto drop = [this](int position) {
        const std::unique_ptr<QLayoutItem> item(m_layout->takeAt(position));
        item->widget()->hide();
        // It may hold the button whose click led here.
        item->widget()->deleteLater();
    };
    // Showing each new widget would lay out all the others again.
    m_layout->setEnabled(false);
    for (auto position = std::ssize(m_document) - 1; position >= std::ssize(document); --position) {
        drop(static_cast<int>(position));
    }
    for (int position = 0; position < std::ssize(document); ++position) {
        const bool isThere = position < std::ssize(m_document);
        if (isThere && m_document[position] == document[position]) {
            continue;
        }
        if (isThere) {
            drop(position);
        }
        QWidget* widget = std::visit(WidgetMaker{*this, position}, document[position]);
        m_layout->insertWidget(position, widget);
        widget->show();
    }
    m_layout->setEnabled(true);
    m_layout->activate();
    m_document = std::move(document);
    if (std::exchange(m_subject, subject) != subject) {
        m_scroll->verticalScrollBar()->setValue(0);
    }
}

} // namespace headroom
