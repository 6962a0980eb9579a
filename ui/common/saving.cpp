#include "ui/common/saving.h"

#include "formats/text_file.h"
#include "present/escaping.h"
#include "ui/common/safe_text.h"
#include "ui/common/table.h"
#include "ui/common/theme.h"

#include <QBuffer>
#include <QFileDialog>
#include <QFileInfo>
#include <QMessageBox>

#include <ranges>

namespace headroom {
namespace {

/// The bytes are those of the moment at which the user asked, however long the dialog stays open.
void saveAs(QWidget& source, std::string_view title, const std::string& name, const std::string& bytes) {
    QWidget* window = source.window();
    chooseTarget(window, title, name, [window, bytes](const std::string& path) {
        if (const auto written = writeTextFile(path, bytes, true); !written) {
            auto* box = new QMessageBox(QMessageBox::Warning, qs("Not saved"), {}, QMessageBox::Close, window);
            box->setTextFormat(Qt::PlainText);
            box->setText(qs(written.error().message + "\n" + written.error().remedy));
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->open();
        }
    });
}

/// A cell's second line gets a column of its own.
std::string tableCsv(const Table& table) {
    const TableModel& model = table.rows();
    std::vector<Strings> rows(model.rowCount() + 1);
    for (std::size_t column = 0; column < model.columns().size(); ++column) {
        const auto addColumn = [&](const std::string& title, std::string Cell::* part) {
            rows[0].push_back(title);
            for (int row = 0; row < model.rowCount(); ++row) {
                rows[row + 1].push_back(model.row(row).cells.at(column).*part);
            }
        };
        addColumn(model.columns()[column].title, &Cell::text);
        if (std::ranges::any_of(std::views::iota(0, model.rowCount()),
                                [&](int row) { return !model.row(row).cells.at(column).subtext.empty(); })) {
            addColumn(model.columns()[column].title + " detail", &Cell::subtext);
        }
    }
    return csvTable(rows);
}

} // namespace

void chooseTarget(QWidget* parent, std::string_view title, const std::string& name,
                  const std::function<void(const std::string&)>& chosen) {
    auto* dialog = new QFileDialog(parent, qs(title));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(qs(name)).suffix());
    dialog->selectFile(qs(name));
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [chosen](const QString& path) { chosen(path.toStdString()); });
    dialog->open();
}

void exportTable(Table& table) {
    saveAs(table, "Export as CSV", table.objectName().toLower().toStdString() + ".csv", tableCsv(table));
}

void exportPicture(QWidget& widget) {
    constexpr int sharpness = 2;
    QImage image(widget.size() * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    image.fill(colours().surface);
    widget.render(&image, {}, {}, QWidget::DrawChildren);
    QBuffer bytes;
    image.save(&bytes, "PNG");
    saveAs(widget, "Export as PNG", "chart.png", bytes.data().toStdString());
}

} // namespace headroom
