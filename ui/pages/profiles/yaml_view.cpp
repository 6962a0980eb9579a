#include "ui/pages/profiles/yaml_view.h"

#include "profiles/yaml/typing.h"
#include "ui/pages/profiles/highlighters.h"
#include "ui/widgets/glyphs.h"
#include "ui/widgets/safe_text.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QTimer>

namespace headroom {
namespace {

constexpr int markSize = 12;

} // namespace

YamlView::YamlView() : m_gutter(new QWidget(this)), m_highlighter(highlightYaml(document())) {
    setObjectName(qs("YAML"));
    setAccessibleName(qs("YAML"));
    setFont(fontFor(TextStyle::Code));
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    // The form and the text share one history, which the page keeps.
    setUndoRedoEnabled(false);
    setAcceptDrops(false);
    slimScrollBars(*this);
    setCornerWidget(new QWidget);
    m_gutter->installEventFilter(this);

    connect(this, &QPlainTextEdit::blockCountChanged, this, &YamlView::fitGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, [this] { m_gutter->update(); });
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (std::string bytes = m_isSetting || isReadOnly() ? m_bytes : afterTyping(m_bytes, shown().toStdString());
            bytes != m_bytes) {
            m_bytes = bytes;
            Q_EMIT typed(bytes, textCursor().blockNumber() + 1);
        }
    });
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (!m_isSetting) {
            // A key moves the cursor before its change to the text is announced.
            QTimer::singleShot(0, this, [this] { Q_EMIT lineVisited(textCursor().blockNumber() + 1); });
        }
    });
}

/// toPlainText() would turn no-break spaces into plain ones.
QString YamlView::shown() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

void YamlView::setBytes(const std::string& bytes, bool isEditable) {
    if (bytes == m_bytes && isEditable != isReadOnly()) {
        return;
    }
    const QScopedValueRollback setting(m_isSetting, true);
    // It is edited, so every character must stay as it is.
    const QString wanted = QString::fromStdString(shownText(bytes));
    if (const QString old = shown(); old != wanted) {
        const qsizetype same = std::ranges::mismatch(old, wanted).in1 - old.begin();
        const qsizetype start = same == 0 ? 0 : old.lastIndexOf(u'\n', same - 1) + 1;
        qsizetype kept = std::mismatch(old.rbegin(), old.rend() - start, wanted.rbegin(), wanted.rend() - start).first -
                         old.rbegin();
        kept -= kept > 0 && old[old.size() - kept].isLowSurrogate() ? 1 : 0;
        QTextCursor cursor(document());
        cursor.setPosition(static_cast<int>(start));
        cursor.setPosition(static_cast<int>(old.size() - kept), QTextCursor::KeepAnchor);
        cursor.insertText(wanted.mid(start, wanted.size() - start - kept));
    }
    m_bytes = bytes;
    // Text that the widget cannot hold as it is, such as a lone carriage return, would be changed by any key.
    setReadOnly(!isEditable || shown().toStdString() != shownText(bytes));
}

void YamlView::setMarks(std::map<int, Severity> marks) {
    m_marks = std::move(marks);
    m_gutter->update();
}

void YamlView::setFocusLines(int first, int last) {
    m_focus = {first, first == 0 ? 0 : last};
    QList<QTextEdit::ExtraSelection> lines;
    for (QTextBlock block = document()->findBlockByNumber(first - 1);
         first > 0 && block.isValid() && block.blockNumber() < last; block = block.next()) {
        QTextEdit::ExtraSelection& line = lines.emplaceBack(QTextEdit::ExtraSelection{QTextCursor(block)});
        line.format.setBackground(tint(colours().accent, 0.07F));
        line.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    setExtraSelections(lines);
}

void YamlView::reveal(int line) {
    const int rows = viewport()->height() / fontMetrics().lineSpacing();
    if (const int top = verticalScrollBar()->value() + 1; line < top || line > top + rows / 2) {
        verticalScrollBar()->setValue(line - 3);
    }
    // Values files nest deeply, and their indentation is not worth the room.
    const QString text = document()->findBlockByNumber(line - 1).text();
    const auto indent = std::ranges::find_if(text, [](QChar each) { return each != u' '; }) - text.begin();
    horizontalScrollBar()->setValue(static_cast<int>(indent > 5 ? indent - 2 : 0) *
                                    fontMetrics().horizontalAdvance(u' '));
}

void YamlView::goTo(int line) {
    const QScopedValueRollback setting(m_isSetting, true);
    QTextCursor cursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
    cursor.movePosition(QTextCursor::EndOfBlock);
    setTextCursor(cursor);
    reveal(line);
    setFocus();
}

void YamlView::fitGutter() {
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99))) + markSize + 14;
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

void YamlView::paintGutter() const {
    QPainter painter(m_gutter);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRect row = blockBoundingGeometry(block).translated(contentOffset()).toRect();
        const int line = block.blockNumber() + 1;
        if (row.top() > m_gutter->height()) {
            break;
        }
        painter.setPen(line >= m_focus.first && line <= m_focus.second ? colours().accent : colours().muted);
        painter.drawText(QRect(0, row.top(), m_gutter->width() - 6, fontMetrics().height()), Qt::AlignRight,
                         QString::number(line));
        if (const auto mark = m_marks.find(line); mark != m_marks.end()) {
            paintSeverity(painter, {2, row.top() + (fontMetrics().height() - markSize) / 2, markSize, markSize},
                          mark->second);
        }
    }
}

bool YamlView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_gutter && event->type() == QEvent::Paint) {
        paintGutter();
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void YamlView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitGutter();
}

void YamlView::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly() || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)) {
        QPlainTextEdit::keyPressEvent(event);
        return;
    }
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    const auto indent =
        std::ranges::find_if(line, [](QChar each) { return each != u' ' && each != u'-'; }) - line.begin();
    insertPlainText(u'\n' + QString(indent, u' '));
    ensureCursorVisible();
}

void YamlView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        m_highlighter->rehighlight();
        setFocusLines(m_focus.first, m_focus.second);
    }
    QPlainTextEdit::changeEvent(event);
}

} // namespace headroom
