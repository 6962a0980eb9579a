#include "ui/pages/profiles/save_dialog.h"

#include "core/shell.h"
#include "formats/text_file.h"
#include "ui/pages/profiles/highlighters.h"
#include "ui/widgets/detail_pane.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QFile>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QPushButton>

#include <fmt/format.h>

namespace headroom {

SaveDialog::SaveDialog(const ConfigDraft& draft, QWidget* parent, std::function<Result<DeployCommand>()> save,
                       const std::function<void(const std::vector<StaleText>&)>& mend)
    : QDialog(parent),
      m_texts(draft.texts()),
      m_title(makeLabel("Save these changes?", TextStyle::Title)),
      m_outcome(new DetailPane),
      m_cancel(new QPushButton(qs("Cancel"))),
      m_save(new QPushButton(qs("Save"))) {
    setWindowTitle(qs("Save profiles"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(760, 540);

    auto* diff = new QPlainTextEdit(qs(draft.diff()));
    diff->setObjectName(qs("Diff"));
    diff->setAccessibleName(qs("Diff"));
    diff->setReadOnly(true);
    diff->setFont(fontFor(TextStyle::Code));
    diff->setFrameShape(QFrame::NoFrame);
    diff->setLineWrapMode(QPlainTextEdit::NoWrap);
    slimScrollBars(*diff);
    highlightDiff(diff->document());
    auto* panel = new Panel(6);
    panel->column().addWidget(diff);

    auto* footer = new QHBoxLayout;
    footer->setSpacing(8);
    footer->addStretch();
    footer->addWidget(m_cancel);
    footer->addWidget(m_save);
    auto* column = dialogLayout<QVBoxLayout>(this);
    column->addWidget(m_title);
    column->addWidget(panel, 3);
    if (const std::vector<StaleText> stale = draft.staleTexts(); !stale.empty()) {
        auto* offer = new Panel(10);
        offer->setSeverity(Severity::Warning);
        auto* button = new QPushButton(qs("Update the description"));
        button->setObjectName(button->text());
        button->setAutoDefault(false);
        auto* row = new QHBoxLayout;
        row->addWidget(
            makeParagraph(fmt::format(
                "Users would still read “{}”, where “{}” is now true.{}", excerpt(stale[0].text, 120),
                excerpt(stale[0].mended, 120),
                stale.size() > 1 ? fmt::format(" The same goes for {}.", counted(std::ssize(stale) - 1, "other text"))
                                 : "")),
            1);
        row->addWidget(button);
        offer->column().addLayout(row);
        column->addWidget(offer);
        connect(button, &QPushButton::clicked, this, [this, stale, mend] {
            reject();
            mend(stale);
        });
        connect(m_save, &QPushButton::clicked, offer, &QWidget::hide);
    }
    column->addWidget(m_outcome, 2);
    column->addLayout(footer);
    m_outcome->hide();
    m_cancel->setObjectName(qs("Close"));
    m_save->setObjectName(qs("Go"));
    m_save->setDefault(true);
    m_save->setProperty(primaryProperty, true);

    connect(m_cancel, &QPushButton::clicked, this, &SaveDialog::reject);
    connect(m_save, &QPushButton::clicked, this, [this, save = std::move(save)] { showOutcome(save()); });
    connect(m_outcome, &DetailPane::commandChosen, this, &SaveDialog::saveCopy);
}

void SaveDialog::showOutcome(const Result<DeployCommand>& outcome) {
    m_outcome->show();
    if (!outcome) {
        m_title->setText(qs("Not saved"));
        m_outcome->present("", {doc::Items{{{Severity::Critical, outcome.error().message, outcome.error().remedy}}},
                                doc::Buttons{{{"Keep a copy in another folder…", command::KeepCopy{}}}}});
        return;
    }
    m_isSaved = true;
    m_title->setText(qs("Saved"));
    m_save->hide();
    m_cancel->setText(qs("Close"));
    m_cancel->setDefault(true);
    m_outcome->present("", {doc::Paragraph{"The hub is unchanged until you deploy:"},
                            doc::Snippet{shellCommand(outcome->words)},
                            doc::Paragraph{outcome->caution, TextStyle::Small}});
}

void SaveDialog::saveCopy() {
    auto* dialog = new QFileDialog(this, qs("Keep a copy in"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& folder) {
        doc::Items copies;
        for (const auto& [path, bytes] : m_texts) {
            std::string target = folder.toStdString() + "/" + fileNameIn(path) + ".edited";
            while (QFile::exists(qs(target))) {
                target += "~";
            }
            const auto written = writeTextFile(target, bytes, true);
            copies.items.push_back({written ? Severity::Good : Severity::Critical,
                                    written ? "Your version is in " + target : written.error().message});
        }
        m_outcome->present("", {copies});
    });
    dialog->open();
}

} // namespace headroom
