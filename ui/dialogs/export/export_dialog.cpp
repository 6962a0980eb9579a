#include "ui/dialogs/export/export_dialog.h"

#include "formats/text_file.h"
#include "session/background.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/saving.h"

#include <QCheckBox>
#include <QDate>
#include <QDir>
#include <QFileInfo>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QVBoxLayout>

#include <fmt/format.h>

namespace headroom {

ExportDialog::ExportDialog(Workspace& workspace, std::string_view title, std::string_view kind, QWidget* parent)
    : QDialog(parent),
      m_workspace(workspace),
      m_target(*workspace.target()),
      m_fields(new QWidget),
      m_form(new QFormLayout(m_fields)),
      m_hidesUsers(new QCheckBox(qs("Replace user names, and all others that people chose"))),
      m_path(new QLineEdit),
      m_status(makeParagraph("")),
      m_progress(new QProgressBar),
      m_go(new QPushButton(qs("Export"))) {
    setWindowTitle(qs(title));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(600);
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    // A context's name may be an ARN, or the name of a dump.
    const QString cluster =
        qs(workspace.target()->label).section(u'/', -1).replace(QRegularExpression(qs("[^\\w]+")), qs("-")).toLower();
    m_path->setText(qs("%1/%2-%3-%4.json")
                        .arg(QFileInfo(documents).isDir() ? documents : QDir::homePath(), cluster, qs(kind),
                             QDate::currentDate().toString(Qt::ISODate)));
    m_path->setObjectName(qs("File"));
    m_path->setAccessibleName(qs("File"));
    m_hidesUsers->setObjectName(qs("Replace user names"));
    auto* browse = new QPushButton(qs("Choose…"));
    auto* file = new QHBoxLayout;
    file->addWidget(m_path, 1);
    file->addWidget(browse);
    m_form->setContentsMargins(0, 0, 0, 0);
    m_form->setSpacing(10);
    m_form->addRow(qs("Privacy"), m_hidesUsers);
    m_form->addRow(qs("File"), file);

    auto* cancel = new QPushButton(qs("Cancel"));
    cancel->setObjectName(qs("Cancel"));
    m_go->setObjectName(qs("Go"));
    m_go->setProperty(primaryProperty, true);
    m_progress->setRange(0, 0);
    m_progress->setAccessibleName(qs("Exporting"));
    m_progress->setFixedHeight(8);
    auto* footer = new QHBoxLayout;
    footer->setSpacing(8);
    footer->addWidget(m_progress, 1);
    footer->addStretch();
    footer->addWidget(cancel);
    footer->addWidget(m_go);
    auto* column = dialogLayout<QVBoxLayout>(this);
    column->addWidget(makeLabel(title, TextStyle::Title));
    column->addWidget(m_fields);
    column->addWidget(m_status, 1);
    column->addLayout(footer);
    m_go->setDefault(true);
    setBusy(false);

    connect(cancel, &QPushButton::clicked, this, &ExportDialog::reject);
    connect(m_go, &QPushButton::clicked, this, &ExportDialog::start);
    // A running export has all that it needs, and a connection of its own.
    connect(&workspace, &Workspace::opened, this, [this] {
        if (m_go->isEnabled() && !m_workspace.reaches(m_target)) {
            reject();
        }
    });
    connect(m_path, &QLineEdit::textChanged, this, [this] {
        m_go->setText(qs("Export"));
        m_status->clear();
        takeExtension(QFileInfo(m_path->text().trimmed()).suffix().toLower().toStdString());
    });
    connect(browse, &QPushButton::clicked, this, [this] {
        chooseTarget(this, "Export to", m_path->text().toStdString(),
                     [this](const std::string& path) { m_path->setText(m_agreedPath = qs(path)); });
    });
}

ExportDialog::~ExportDialog() {
    m_stop.request_stop();
}

void ExportDialog::reject() {
    m_stop.request_stop();
    QDialog::reject();
}

void ExportDialog::setExtension(std::string_view extension) {
    m_path->setText(m_path->text().remove(QRegularExpression(qs("\\.\\w{2,4}$"))) + u'.' + qs(extension));
}

void ExportDialog::setBusy(bool isBusy) {
    m_fields->setEnabled(!isBusy);
    m_go->setEnabled(!isBusy);
    m_progress->setVisible(isBusy);
}

void ExportDialog::start() {
    if (!m_workspace.reaches(m_target) || !m_workspace.view()) {
        m_status->setText(qs(m_target.label + " is not loaded now. Export it once it is on show again."));
        return;
    }
    const QString typed = m_path->text().trimmed();
    const QString path = typed.startsWith(u"~/") ? QDir::homePath() + typed.mid(1) : typed;
    const auto isSource = [&](const std::string& source) {
        return QFileInfo(path).isFile() && QFileInfo(path) == QFileInfo(QString::fromStdString(source));
    };
    if (std::ranges::any_of(m_target.dumps, isSource) || std::ranges::any_of(m_target.files.paths, isSource)) {
        m_status->setText(qs("That is the file that is open. Give another name."));
        return;
    }
    if (QFileInfo(path).isFile() && std::exchange(m_agreedPath, path) != path) {
        m_status->setText(qs("That file exists. Replace it, or give another name."));
        m_go->setText(qs("Replace"));
        return;
    }
    m_status->clear();
    setBusy(true);
    inBackground(
        this,
        [work = job(m_hidesUsers->isChecked()), stop = m_stop.get_token(), file = path.toStdString()] {
            return work(stop).and_then([&](const std::string& bytes) {
                return stop.stop_requested() ? cancelled() : writeTextFile(file, bytes, true);
            });
        },
        [this, path](const Result<void>& outcome) { finish(outcome, path.toStdString()); });
}

void ExportDialog::finish(const Result<void>& outcome, const std::string& path) {
    setBusy(false);
    if (outcome) {
        Q_EMIT m_workspace.noticed(Severity::Good, fmt::format("Saved {}", path));
        accept();
    } else {
        m_status->setText(qs(errorText(outcome.error())));
        resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
    }
}

} // namespace headroom
