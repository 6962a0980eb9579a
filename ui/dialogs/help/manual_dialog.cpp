#include "ui/dialogs/help/manual_dialog.h"

#include "formats/text_file.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/safe_text.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QListWidget>
#include <QPointer>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace headroom {
namespace {

constexpr std::array manualPages{"guide",  "window",  "clusters", "connecting", "groups",       "causes",
                                 "starts", "classes", "workers",  "cost",       "actions",      "profiles",
                                 "sizing", "reports", "files",    "glossary",   "command-line", "installing"};

class ManualText : public QTextBrowser {
public:
    QVariant loadResource(int /*type*/, const QUrl& name) override {
        constexpr int widest = 700;
        QImage picture(qs(":/docs/") + name.path());
        if (picture.isNull()) {
            return {};
        }
        picture.setDevicePixelRatio(std::max(1.0, static_cast<double>(picture.width()) / widest));
        const double scale = devicePixelRatioF();
        picture = picture.scaled((picture.deviceIndependentSize() * scale).toSize(), Qt::KeepAspectRatio,
                                 Qt::SmoothTransformation);
        picture.setDevicePixelRatio(scale);
        return picture;
    }
};

/// As GitHub makes it of a heading.
QString anchorOf(const QString& heading) {
    return heading.toLower().remove(QRegularExpression(qs("[^\\w -]"))).replace(u' ', u'-');
}

/// Qt's Markdown comes with no margins, and with tables in heavy frames.
void setInType(QTextDocument& document) {
    document.setDocumentMargin(18);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() == 1 ? 0 : 20);
            format.setBottomMargin(8);
            QTextCursor(block).setBlockFormat(format);
        }
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(colours().border);
            format.setCellPadding(5);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
}

} // namespace

ManualDialog::ManualDialog(QWidget* parent) : QDialog(parent), m_pages(new QListWidget), m_text(new ManualText) {
    setWindowTitle(qs("Headroom manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1080, 720);
    m_pages->setObjectName(qs("Manual pages"));
    m_pages->setAccessibleName(m_pages->objectName());
    m_pages->setFrameShape(QFrame::NoFrame);
    m_pages->setFixedWidth(230);
    m_text->setObjectName(qs("Manual"));
    m_text->setAccessibleName(m_text->objectName());
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    slimScrollBars(*m_text);
    for (const std::string name : manualPages) {
        const std::string text = readTextFile(":/docs/" + name + ".md").value_or("");
        auto* item = new QListWidgetItem(qs(after(before(text, "\n"), "# ")), m_pages);
        item->setData(Qt::UserRole, qs(name + ".md"));
        item->setSizeHint({0, fontMetrics().height() + 12});
    }
    Panel* list = framed(m_pages);
    list->column().setContentsMargins(6, 6, 6, 6);
    auto* row = dialogLayout<QHBoxLayout>(this);
    row->addWidget(list);
    row->addWidget(framed(m_text), 1);
    connect(m_text, &QTextBrowser::anchorClicked, this, &ManualDialog::follow);
    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item) {
            follow(item->data(Qt::UserRole).toString());
        }
    });
    m_pages->setCurrentRow(0);
}

void ManualDialog::follow(const QUrl& link) {
    if (!link.isRelative()) {
        QDesktopServices::openUrl(link);
        return;
    }
    if (const auto text = readTextFile(":/docs/" + link.path().toStdString()); text && !link.path().isEmpty()) {
        // Made apart, as the one on show would be laid out again after each change to it.
        auto* page = new QTextDocument(m_text);
        page->setMarkdown(qs(*text));
        setInType(*page);
        const QPointer last(m_text->document());
        m_text->setDocument(page);
        delete last.data();
        const QSignalBlocker quiet(m_pages);
        m_pages->setCurrentIndex(
            m_pages->model()->match(m_pages->model()->index(0, 0), Qt::UserRole, link.path()).value(0));
    }
    for (QTextBlock block = m_text->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == link.fragment()) {
            m_text->verticalScrollBar()->setValue(
                static_cast<int>(m_text->document()->documentLayout()->blockBoundingRect(block).top()));
        }
    }
}

} // namespace headroom
