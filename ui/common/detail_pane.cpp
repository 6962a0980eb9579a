#include "ui/common/detail_pane.h"

#include "ui/common/block_markdown.h"
#include "ui/common/controls.h"
#include "ui/common/figures.h"
#include "ui/common/glyphs.h"

#include <QApplication>
#include <QClipboard>
#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>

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

struct WidgetMaker {
    DetailPane& pane;

    QWidget* operator()(const block::Heading& heading) const {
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

    QWidget* operator()(const block::Section& section) const {
        QLabel* label = makeParagraph(section.title, TextStyle::Section);
        label->setContentsMargins(0, 10, 0, 0);
        return label;
    }

    QWidget* operator()(const block::Paragraph& paragraph) const {
        return makeParagraph(paragraph.text, paragraph.style);
    }

    QWidget* operator()(const block::Facts& facts) const {
        auto* widget = new QWidget;
        auto* grid = bareLayout<QGridLayout>(widget, 6);
        grid->setHorizontalSpacing(14);
        grid->setColumnStretch(1, 1);
        int row = 0;
        for (const auto& [name, value] : facts.pairs) {
            if (!value.empty()) {
                grid->addWidget(makeLabel(name, TextStyle::Muted), row, 0, Qt::AlignTop);
                grid->addWidget(makeParagraph(value), row++, 1);
            }
        }
        return widget;
    }

    QWidget* operator()(const block::Snippet& snippet) const {
        QToolButton* copy = copyButton("Copy", [text = qs(snippet.text)] { QApplication::clipboard()->setText(text); });
        auto* panel = new Panel(8, Panel::Ground::Inset);
        auto* row = new QHBoxLayout;
        QLabel* text = makeParagraph(snippet.text, TextStyle::Code);
        text->setContentsMargins(2, 4, 0, 2);
        row->addWidget(text, 1);
        row->addWidget(copy, 0, Qt::AlignTop);
        panel->column().addLayout(row);
        return panel;
    }

    QWidget* operator()(const block::Items& list) const {
        auto* widget = new QWidget;
        auto* grid = bareLayout<QGridLayout>(widget, 1);
        grid->setHorizontalSpacing(8);
        grid->setColumnStretch(1, 1);
        int row = 0;
        for (const block::Item& item : list.items) {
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

    QWidget* operator()(const block::Bars& bars) const { return makeBars(bars); }
    QWidget* operator()(const block::Matrix& matrix) const { return makeMatrix(matrix); }

    QWidget* operator()(const block::Buttons& buttons) const {
        auto* widget = new QWidget;
        // Many buttons must not widen the pane.
        widget->setMinimumWidth(1);
        auto* row = bareLayout<QHBoxLayout>(widget, 8);
        for (const block::Button& each : buttons.buttons) {
            auto* button = new QPushButton(qs(each.label));
            button->setObjectName(qs(each.action));
            QObject::connect(button, &QPushButton::clicked, &pane,
                             [&target = pane, action = each.action] { Q_EMIT target.actionChosen(action); });
            row->addWidget(button);
        }
        row->addStretch();
        return widget;
    }
};

} // namespace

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
    Blocks blocks = m_blocks;
    if (!m_origin.empty()) {
        blocks.emplace_back(block::Paragraph{m_origin});
    }
    QApplication::clipboard()->setText(qs(markdownOf(blocks)));
}

void DetailPane::present(const std::string& subject, Blocks blocks) {
    const auto drop = [this](int position) {
        const std::unique_ptr<QLayoutItem> item(m_layout->takeAt(position));
        item->widget()->hide();
        // It may hold the button whose click led here.
        item->widget()->deleteLater();
    };
    // Showing each new widget would lay out all the others again.
    m_layout->setEnabled(false);
    for (auto position = std::ssize(m_blocks) - 1; position >= std::ssize(blocks); --position) {
        drop(static_cast<int>(position));
    }
    for (int position = 0; position < std::ssize(blocks); ++position) {
        const bool isThere = position < std::ssize(m_blocks);
        if (isThere && m_blocks[position] == blocks[position]) {
            continue;
        }
        if (isThere) {
            drop(position);
        }
        QWidget* widget = std::visit(WidgetMaker{*this}, blocks[position]);
        m_layout->insertWidget(position, widget);
        widget->show();
    }
    m_layout->setEnabled(true);
    m_layout->activate();
    m_blocks = std::move(blocks);
    if (std::exchange(m_subject, subject) != subject) {
        m_scroll->verticalScrollBar()->setValue(0);
    }
}

} // namespace headroom
