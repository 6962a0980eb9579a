#include "present/capacity/writers.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QLocale>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextTable>

#include <fmt/format.h>

namespace headroom::paper {
namespace {

constexpr int resolution = 96;
constexpr int footerHeight = 30;
constexpr auto printStyles = R"(
h1 { font-size: 24px; margin-bottom: 10px; }
h2 { font-size: 16px; margin-top: 22px; margin-bottom: 4px; }
p { margin-top: 3px; margin-bottom: 3px; }
p.chart { margin-top: 10px; }
table { margin-top: 8px; margin-bottom: 4px; border-collapse: collapse; }
th { color: #626b7d; font-size: 10px; }
.grid th, .grid td { padding-top: 4px; padding-bottom: 4px; padding-right: 8px; border-bottom: 1px solid #e1e4ea; }
.facts td { padding-right: 14px; }
td.text { padding-left: 10px; }
.aside { color: #626b7d; }
pre { background-color: #f4f5f8; font-family: 'DejaVu Sans Mono', monospace; font-size: 10px; white-space: pre-wrap; margin-top: 4px; margin-bottom: 2px; }
)";

QImage imageOf(const Chart& chart) {
    constexpr int sharpness = 3;
    QImage image(chartWidth * sharpness, chartHeight * sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QSvgRenderer(QByteArray::fromStdString(chartSvg(chart))).render(&painter);
    return image;
}

/// Qt breaks pages anywhere. This moves a heading off a page's foot, and a short card or a chart off a break.
void keepTogether(QTextDocument& text) {
    const QAbstractTextDocumentLayout& layout = *text.documentLayout();
    const double height = text.pageSize().height();
    const auto isCut = [&](double top, double length) {
        return length < height / 2 && std::fmod(top, height) + length > height;
    };
    for (auto part = text.rootFrame()->begin(); !part.atEnd(); ++part) {
        if (QTextFrame* table = part.currentFrame()) {
            if (const QRectF box = layout.frameBoundingRect(table);
                isCut(box.top(), box.height()) && qobject_cast<QTextTable*>(table)->rows() == 1) {
                QTextFrameFormat format = table->frameFormat();
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
                table->setFrameFormat(format);
            }
        } else if (QTextBlockFormat format = part.currentBlock().blockFormat();
                   format.headingLevel() == 2 ||
                   part.currentBlock().text().contains(QChar::ObjectReplacementCharacter)) {
            if (isCut(layout.blockBoundingRect(part.currentBlock()).top(), chartHeight + 40)) {
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
                QTextCursor(part.currentBlock()).setBlockFormat(format);
            }
        }
    }
}

void print(QTextDocument& text, QPdfWriter& writer, const QString& footer) {
    const QSizeF page = text.pageSize();
    QPainter painter(&writer);
    for (int number = 0; number < text.pageCount(); ++number) {
        if (number > 0) {
            writer.newPage();
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = {{0, number * page.height()}, page};
        // The window's theme must not colour the paper.
        context.palette.setColor(QPalette::Text, QColor(0x1b2130));
        painter.save();
        painter.translate(0, -context.clip.top());
        painter.setClipRect(context.clip);
        text.documentLayout()->draw(&painter, context);
        painter.restore();

        const QRectF foot(0, page.height(), page.width(), footerHeight);
        QFont font = text.defaultFont();
        font.setPixelSize(9);
        painter.setFont(font);
        painter.setPen(QColor(0x626b7d));
        painter.drawText(
            foot, Qt::AlignLeft | Qt::AlignBottom,
            painter.fontMetrics().elidedText(footer, Qt::ElideMiddle, static_cast<int>(page.width() * 0.85)));
        painter.drawText(foot, Qt::AlignRight | Qt::AlignBottom,
                         QStringLiteral("Page %1 of %2").arg(number + 1).arg(text.pageCount()));
    }
}

} // namespace

std::string toPdf(const Document& document) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setResolution(resolution);
    writer.setPageSize(QPageSize(QLocale::system().measurementSystem() == QLocale::ImperialUSSystem ? QPageSize::Letter
                                                                                                    : QPageSize::A4));
    writer.setPageMargins({16, 16, 16, 10}, QPageLayout::Millimeter);
    writer.setTitle(QString::fromStdString(document.title));
    writer.setCreator(QStringLiteral("Headroom"));

    QTextDocument text;
    QFont font(QStringList{QStringLiteral("Inter"), QStringLiteral("DejaVu Sans")});
    font.setPixelSize(11);
    // A shaped hyphen or a ligature is another character to a PDF reader, whose search would then miss a name.
    font.setStyleStrategy(QFont::PreferNoShaping);
    text.setDefaultFont(font);
    text.setUseDesignMetrics(true);
    text.setDocumentMargin(0);
    text.setUndoRedoEnabled(false);
    text.setDefaultStyleSheet(QString::fromUtf8(printStyles));
    text.documentLayout()->setPaintDevice(&writer);
    std::vector<QImage> pictures;
    text.setHtml(QString::fromStdString(htmlBody(document, [&](const Chart& chart) {
        pictures.push_back(imageOf(chart));
        return fmt::format(R"(<img src="chart:{}" width="{}" height="{}">)", pictures.size() - 1, writer.width() - 2,
                           writer.width() * chartHeight / chartWidth);
    })));
    for (std::size_t number = 0; number < pictures.size(); ++number) {
        text.addResource(QTextDocument::ImageResource, QUrl(QStringLiteral("chart:%1").arg(number)), pictures[number]);
    }
    text.setPageSize(QSizeF(writer.width(), writer.height() - footerHeight));
    keepTogether(text);
    print(text, writer,
          QString::fromStdString(
              fmt::format("{} · {} · {}", document.title, document.facts.at(0).second, document.facts.at(1).second)));
    return bytes.data().toStdString();
}

} // namespace headroom::paper
