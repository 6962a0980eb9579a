#include "ui/widgets/panes.h"

#include "ui/widgets/safe_text.h"

#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace headroom {
namespace {

/// Its handles are only the gaps between panels.
class GapSplitter : public QSplitter {
    class Handle : public QSplitterHandle {
        using QSplitterHandle::QSplitterHandle;
        void paintEvent(QPaintEvent* /*event*/) override {}
    };

    QSplitterHandle* createHandle() override { return new Handle(orientation(), this); }
};

} // namespace

Panel* framed(QWidget* widget) {
    auto* panel = new Panel(1);
    panel->column().setContentsMargins(1, 2, 1, 5);
    panel->column().addWidget(widget);
    return panel;
}

QTabWidget* tabbed(std::string_view title, QWidget* first, QWidget* history) {
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->tabBar()->setDrawBase(false);
    tabs->addTab(first, qs(title));
    tabs->addTab(history, qs("History"));
    return tabs;
}

void showHistoryTab(QTabWidget& tabs, bool isShown) {
    tabs.tabBar()->setVisible(isShown);
    tabs.setCurrentIndex(isShown ? tabs.currentIndex() : 0);
}

QSplitter* makeSplitter(Qt::Orientation orientation) {
    auto* splitter = new GapSplitter;
    splitter->setOrientation(orientation);
    splitter->setHandleWidth(12);
    splitter->setChildrenCollapsible(false);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter] { splitter->setProperty("moved", true); });
    return splitter;
}

} // namespace headroom
