#include "ui/window_driver.h"

#include "ui/shell/navigation.h"
#include "ui/widgets/safe_text.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QTabWidget>
#include <QTest>

namespace headroom::test {
namespace {

WorkspaceOptions storedIn(const Scratch& home, WorkspaceOptions options) {
    options.settingsPath = home.path("settings.json");
    options.dataFolder = home.path("data");
    return options;
}

} // namespace

WindowDriver::WindowDriver(const Scratch& home, WorkspaceOptions options, Environment environment)
    : workspace(storedIn(home, std::move(options))), window(workspace) {
    applyTheme(workspace.settings().theme);
    window.show();
    workspace.start(std::move(environment));
}

bool WindowDriver::openTabOf(const QWidget* widget) {
    for (QTabWidget* tabs : widget->window()->findChildren<QTabWidget*>()) {
        for (int position = 0; tabs->isVisible() && position < tabs->count(); ++position) {
            if (tabs->widget(position)->isAncestorOf(widget)) {
                tabs->setCurrentIndex(position);
            }
        }
    }
    return widget->isVisible();
}

void WindowDriver::clickPage(Page page) const {
    const auto* pages = window.findChild<Navigation*>();
    QTest::mouseClick(pages->viewport(), Qt::LeftButton, {},
                      pages->visualItemRect(pages->item(static_cast<int>(page))).center());
}

void WindowDriver::click(const char* button) const {
    QTRY_VERIFY2(find<QAbstractButton>(button), button);
    QTest::mouseClick(find<QAbstractButton>(button), Qt::LeftButton);
}

bool WindowDriver::repair() const {
    return window.currentPage().detail().press(
        [](const Command& each) { return std::holds_alternative<command::Repair>(each); });
}

void WindowDriver::go() const {
    QTRY_VERIFY2_WITH_TIMEOUT(find<QAbstractButton>("Go") && find<QAbstractButton>("Go")->isEnabled(),
                              qPrintable(shown()), 60'000);
    click("Go");
}

void WindowDriver::type(const char* field, const QString& text) const {
    auto* target = find<QLineEdit>(field);
    QVERIFY2(target, field);
    target->clear();
    QTest::keyClicks(target, text);
}

void WindowDriver::choose(const char* list, const QString& entry) const {
    auto* combo = find<QComboBox>(list);
    QVERIFY2(combo, list);
    QTRY_VERIFY2(combo->findText(entry) >= 0, qPrintable(entry));
    const int position = combo->findText(entry);
    combo->setCurrentIndex(position);
    Q_EMIT combo->activated(position);
}

void WindowDriver::clickRow(const char* table, const QString& text) const {
    const QStringList all = rows(table);
    const auto row = std::ranges::find_if(all, [&](const QString& each) { return each.contains(text); });
    QVERIFY2(row != all.end(), qPrintable(text));
    auto* view = find<Table>(table);
    const QModelIndex index = view->model()->index(static_cast<int>(row - all.begin()), 0);
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
}

void WindowDriver::seek(const QString& words) {
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    QTest::keySequence(&window, Qt::CTRL | Qt::Key_K);
    type("Find", words);
    QTest::keyClick(find<QLineEdit>("Find"), Qt::Key_Return);
    QTRY_VERIFY2(!find<QLineEdit>("Find"), qPrintable(words));
}

void WindowDriver::answerDialog(const std::string& path) const {
    auto* name = find<QLineEdit>("fileNameEdit");
    QVERIFY(name);
    name->setText(qs(path));
    qobject_cast<QDialog*>(name->window())->accept();
    QTRY_VERIFY(!find<QLineEdit>("fileNameEdit"));
}

QStringList WindowDriver::rows(const char* table) const {
    QStringList lines;
    const Table* view = find<Table>(table);
    for (int row = 0; view && row < view->rows().rowCount(); ++row) {
        Strings cells;
        for (const doc::Cell& cell : view->rows().row(row).cells) {
            cells.push_back(cell.subtext.empty() ? cell.text : cell.text + " (" + cell.subtext + ")");
        }
        lines << qs(join(cells, " | "));
    }
    return lines;
}

QString WindowDriver::shown() const {
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (const auto* label = qobject_cast<const QLabel*>(widget); widget->isVisible()) {
            texts << (label ? label->text() : widget->accessibleName());
        }
    }
    return texts.join(u'\n');
}

} // namespace headroom::test
