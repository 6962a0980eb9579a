#include "ui/widgets/saving.h"

#include "formats/text_file.h"
#include "present/document/writers.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/table.h"
#include "ui/widgets/theme.h"

#include <QBuffer>
#include <QFileDialog>
#include <QFileInfo>
#include <QMessageBox>

namespace headroom {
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

void exportTable(Table& table) {
    saveAs(table, "Export as CSV", table.objectName().toLower().toStdString() + ".csv", toCsv(table.rows().shown()));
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
