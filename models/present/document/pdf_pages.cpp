#include "present/document/pdf_pages.h"

#include <QPainter>
#include <QTextLayout>

namespace headroom {
namespace {

constexpr int pdfFooterHeight = 30;

} // namespace

PdfType::PdfType(const QFont& face, QColor colour, const QPdfWriter& device)
    : font(face, &device), metrics(font, &device), ink(colour) {}

QStringList PdfType::wrapped(const QString& text, double width) const {
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QStringList lines;
    for (const QString& paragraph : text.split(u'\n')) {
        if (paragraph.isEmpty() || metrics.horizontalAdvance(paragraph) <= width) {
            lines << paragraph;
            continue;
        }
        QTextLayout layout(paragraph, font);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            lines << paragraph.mid(line.textStart(), line.textLength());
        }
        layout.endLayout();
    }
    return lines;
}

PdfPages::PdfPages(QPdfWriter& device)
    : m_device(device), m_size(device.width(), device.height() - pdfFooterHeight), m_pages(1) {}

bool PdfPages::keepTogether(double height) {
    return height <= m_size.height() / 2 && keepWhole(height);
}

bool PdfPages::keepWhole(double height) {
    constexpr double headerRoom = 40;
    const bool turns = height <= m_size.height() - headerRoom && m_y + height > m_size.height();
    if (turns) {
        turn();
    }
    return turns;
}

void PdfPages::turn() {
    m_pages.emplace_back();
    m_y = 0;
}

void PdfPages::write(double x, QString line, const PdfType& type) {
    m_pages.back().lines.push_back({{x, m_y + type.metrics.ascent()}, std::move(line), &type});
}

void PdfPages::fill(Place from, double x, double breadth, QColor colour) {
    for (std::size_t page = from.page; page < m_pages.size(); ++page) {
        const double start = page == from.page ? from.y : 0;
        const double end = page + 1 == m_pages.size() ? m_y : m_size.height();
        if (end > start) {
            m_pages[page].fills.emplace_back(QRectF(x, start, breadth, end - start), colour);
        }
    }
}

void PdfPages::draw(QImage image, double height) {
    m_pages.back().images.emplace_back(QRectF(0, m_y, width(), height), std::move(image));
    advance(height);
}

void PdfPages::print(const QString& footer, const PdfType& type) const {
    QPainter painter(&m_device);
    const auto writeLine = [&painter](const Line& line) {
        painter.setFont(line.type->font);
        painter.setPen(line.type->ink);
        painter.drawText(line.baseline, line.text);
    };
    const QString brief = type.metrics.elidedText(footer, Qt::ElideMiddle, width() * 0.85);
    const double foot = m_size.height() + pdfFooterHeight - type.metrics.descent() - 1;
    for (std::size_t page = 0; page < m_pages.size(); ++page) {
        if (page > 0) {
            m_device.newPage();
        }
        for (const auto& [box, colour] : m_pages[page].fills) {
            painter.fillRect(box, colour);
        }
        for (const auto& [box, image] : m_pages[page].images) {
            painter.drawImage(box, image);
        }
        std::ranges::for_each(m_pages[page].lines, writeLine);
        const QString number = QStringLiteral("Page %1 of %2").arg(page + 1).arg(m_pages.size());
        writeLine({{0, foot}, brief, &type});
        writeLine({{width() - type.metrics.horizontalAdvance(number), foot}, number, &type});
    }
}

} // namespace headroom
