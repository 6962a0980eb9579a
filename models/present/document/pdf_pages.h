#pragma once

#include <QFont>
#include <QFontMetricsF>
#include <QImage>
#include <QPdfWriter>

#include <string_view>
#include <vector>

namespace headroom {

/// A font and a colour, measured for one PDF.
struct PdfType {
    PdfType(const QFont& face, QColor colour, const QPdfWriter& device);

    /// Breaks the text into lines no wider than `width`. There is always one.
    QStringList wrapped(const QString& text, double width) const;
    double lineHeight() const { return metrics.lineSpacing(); }

    QFont font;
    QFontMetricsF metrics;
    QColor ink;
};

/// Pages that are filled once, from top to bottom. Nothing that is placed moves again, so the time is linear.
/// QTextDocument would lay out all that follows each page break that keeps a card whole.
class PdfPages {
public:
    struct Place {
        std::size_t page = 0;
        double y = 0;
    };

    explicit PdfPages(QPdfWriter& device);

    double width() const { return m_size.width(); }
    Place here() const { return {m_pages.size() - 1, m_y}; }
    void advance(double height) { m_y += height; }
    /// The same, but not at the top of a page.
    void leaveGap(double height) { m_y += m_y > 0 ? height : 0; }
    /// Turns the page unless this much fits on it, and says whether it did. What needs over half a page may be cut.
    bool keepTogether(double height);
    /// The same for all that fits on a page beside a table's header.
    bool keepWhole(double height);
    void turn();

    /// One line, whose top is here. The type must last until print().
    void write(double x, QString line, const PdfType& type);
    /// Fills a strip behind the text, from an earlier place down to here.
    void fill(Place from, double x, double breadth, QColor colour);
    void draw(QImage image, double height);

    /// Writes them to the device, each with the footer and its number.
    void print(const QString& footer, const PdfType& type) const;

private:
    struct Line {
        QPointF baseline;
        QString text;
        const PdfType* type;
    };
    struct Content {
        std::vector<std::pair<QRectF, QColor>> fills;
        std::vector<std::pair<QRectF, QImage>> images;
        std::vector<Line> lines;
    };

    QPdfWriter& m_device;
    QSizeF m_size;
    std::vector<Content> m_pages;
    double m_y = 0;
};

} // namespace headroom
