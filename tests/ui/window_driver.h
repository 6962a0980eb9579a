#pragma once

#include "session/background.h"
#include "support/scratch.h"
#include "ui/shell/main_window.h"
#include "ui/workspace/page_view.h"

namespace headroom::test {

/// The real window, used as a person uses it.
class WindowDriver {
public:
    /// Settings and data go into `home`, so a second driver on it is a restart.
    WindowDriver(const Scratch& home, WorkspaceOptions options, Environment environment = {});

    /// Opens the tab on show that holds the widget, if there is one, and says whether the widget then shows.
    static bool openTabOf(const QWidget* widget);

    template <class Widget>
    Widget* find(const char* name) const {
        const QList<Widget*> all = window.findChildren<Widget*>(QString::fromUtf8(name));
        auto shown = std::ranges::find_if(all, &QWidget::isVisible);
        shown = shown == all.end() ? std::ranges::find_if(all, openTabOf) : shown;
        return shown == all.end() ? nullptr : *shown;
    }

    void clickPage(Page page) const;
    void click(const char* button) const;
    /// Presses the first repair that the details offer, and says whether there is one.
    bool repair() const;
    /// Waits until the open plan has passed its checks, and starts it.
    void go() const;
    void type(const char* field, const QString& text) const;
    /// Picks the entry of a toolbar list.
    void choose(const char* list, const QString& entry) const;
    void clickRow(const char* table, const QString& text) const;

    /// Presses Ctrl+K, types the words, and takes the first that is found.
    void seek(const QString& words);
    /// Answers the file dialog that is open.
    void answerDialog(const std::string& path) const;

    /// Each row's cells, with " | " between them. Empty where the table is not on show.
    QStringList rows(const char* table) const;
    /// The text of every label and badge on show.
    QString shown() const;
    QString age() const { return find<Badge>("Age")->text(); }

    /// What a closed session left in the pool may still write to `home`, which is removed next.
    struct PoolWait {
        ~PoolWait() { backgroundPool().waitForDone(); }
    } poolWait;
    Workspace workspace;
    MainWindow window;
};

} // namespace headroom::test
