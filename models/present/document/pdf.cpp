#include "present/document/pdf_pages.h"
#include "present/document/picture.h"
#include "present/document/print_style.h"
#include "present/document/writers.h"
#include "present/escaping.h"

#include <QBuffer>
#include <QLocale>
#include <QPainter>
#include <QSvgRenderer>

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>

namespace headroom {
namespace {

constexpr QRgb pdfInk = 0x1b2130;
constexpr QRgb pdfFaintInk = 0x626b7d;
constexpr double paragraphGap = 3;
constexpr double signWidth = 16;
constexpr double cellPadding = 4;
constexpr double columnGap = 10;

QFont pdfFont(int size, QFont::Weight weight = QFont::Normal, const QString& family = QStringLiteral("Inter")) {
    QFont font(QStringList{family, QStringLiteral("DejaVu Sans")});
    font.setPixelSize(size);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // A shaped hyphen or a ligature is another character to a PDF reader, whose search would then miss a name.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QString printable(std::string_view text) {
    return QString::fromStdString(forExport(text));
}

QImage imageOf(const Picture& picture) {
    constexpr int sharpness = 3;
    QImage image(chartWidth * sharpness, picture.height * sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QSvgRenderer(QByteArray::fromStdString(picture.svg)).render(&painter);
    return image;
}

/// Shares the room among columns that would each like to be this wide. Figures and narrow columns stay whole.
std::vector<double> columnWidths(const doc::Table& table, std::vector<double> widths, double room) {
    if (const double wanted = std::accumulate(widths.begin(), widths.end(), 0.0); wanted <= room) {
        std::ranges::for_each(widths, [&](double& width) { width *= room / wanted; });
        return widths;
    }
    std::vector<std::size_t> wrapping(widths.size());
    std::iota(wrapping.begin(), wrapping.end(), 0);
    std::ranges::sort(wrapping, {}, [&](std::size_t at) { return std::pair(!table.columns[at].isFigure, widths[at]); });
    while (wrapping.size() > 1) {
        const std::size_t next = wrapping.front();
        if (widths[next] > room / (table.columns[next].isFigure ? 2 : static_cast<double>(wrapping.size()))) {
            break;
        }
        room -= widths[next];
        wrapping.erase(wrapping.begin());
    }
    // By the root, so that a title beside a long sentence is not squeezed to a word a line.
    double total = 0;
    std::ranges::for_each(wrapping, [&](std::size_t at) { total += std::sqrt(widths[at]); });
    std::ranges::for_each(wrapping, [&](std::size_t at) { widths[at] = room * std::sqrt(widths[at]) / total; });
    return widths;
}

class PdfWriter {
public:
    /// Where the first page is a summary, what could not be seen follows it.
    PdfWriter(QPdfWriter& device, bool hasSummary) : m_device(device), m_pages(device), m_hasSummary(hasSummary) {}

    void operator()(const doc::Cover& cover) {
        flow(wrap(cover.title, m_title));
        m_pages.advance(8);
        addFacts(cover.facts);
        m_unseen = {unseenPart(cover)};
        if (!m_hasSummary) {
            writeParts(std::exchange(m_unseen, {}), *this);
        }
    }
    void operator()(const doc::PageBreak& /*mark*/) {
        m_pages.turn();
        writeParts(std::exchange(m_unseen, {}), *this);
    }
    void operator()(const doc::Chapter& chapter) {
        m_pages.leaveGap(20);
        m_pages.keepTogether(chartHeight + 40);
        flow(wrap(chapter.title, m_chapter));
        m_pages.advance(2);
    }
    void operator()(const doc::Section& section) { addTitle(section.title, 7 * m_body.lineHeight()); }
    void operator()(const doc::Paragraph& paragraph) {
        flow(wrap(paragraph.text, isAside(paragraph.style) ? m_aside : m_body));
    }
    void operator()(const doc::Facts& facts) { addFacts(facts.given()); }
    void operator()(const doc::Snippet& snippet) { addCode(wrap(snippet.text, m_code, codePadding, codePadding), 0); }
    void operator()(const doc::Chart& chart) {
        addTitle(chart.title, m_pages.width() * chartHeight / chartWidth);
        addPicture({chartSvg(chart), chartHeight});
    }
    void operator()(const Pictured auto& part) { addPicture(pictureOf(part, chartWidth)); }

    void operator()(const doc::Tiles& row) {
        constexpr double gap = 8;
        constexpr double padding = 9;
        const double pitch = (m_pages.width() + gap) / static_cast<double>(row.tiles.size());
        const auto across = [&](std::string doc::Tiles::Tile::* part, const PdfType& type) {
            std::vector<Text> texts;
            texts.reserve(row.tiles.size());
            for (const doc::Tiles::Tile& tile : row.tiles) {
                texts.push_back({type.wrapped(printable(tile.*part), pitch - gap - 2 * padding), &type,
                                 pitch * static_cast<double>(texts.size()) + padding});
            }
            addLines(texts);
            m_pages.advance(2);
        };
        m_pages.leaveGap(6);
        m_pages.keepTogether(7 * m_body.lineHeight());
        const PdfPages::Place start = m_pages.here();
        m_pages.advance(padding);
        across(&doc::Tiles::Tile::label, m_header);
        across(&doc::Tiles::Tile::figure, m_figure);
        across(&doc::Tiles::Tile::note, m_footer);
        m_pages.advance(padding - 2);
        for (std::size_t tile = 0; tile < row.tiles.size(); ++tile) {
            m_pages.fill(start, pitch * static_cast<double>(tile), pitch - gap, QColor(0xf4f5f8));
        }
        m_pages.advance(10);
    }

    void operator()(const doc::Card& card) {
        constexpr double indent = 13;
        std::vector<Text> texts{wrap(card.title, m_strong, indent + signWidth), wrap(card.subtitle, m_aside, indent)};
        for (const std::string& paragraph : card.paragraphs) {
            texts.push_back(wrap(paragraph, m_body, indent));
        }
        const Text code = wrap(card.snippet, m_code, indent + codePadding, codePadding);
        double height = card.snippet.empty() ? 0 : code.height() + 2 * codePadding;
        std::ranges::for_each(texts, [&](const Text& text) { height += text.height(); });

        m_pages.leaveGap(10);
        m_pages.keepTogether(height + paragraphGap);
        m_pages.keepTogether(4 * m_body.lineHeight());
        const PdfPages::Place start = m_pages.here();
        addSign(indent, card.severity);
        std::ranges::for_each(texts, [this](const Text& text) { flow(text); });
        if (!card.snippet.empty()) {
            addCode(code, indent);
        }
        m_pages.fill(start, 0, 3, signType(card.severity).ink);
        m_pages.advance(paragraphGap);
    }

    void operator()(const doc::Table& table) {
        std::vector<double> wanted;
        wanted.reserve(table.columns.size());
        for (const doc::Column& column : table.columns) {
            wanted.push_back(m_header.metrics.horizontalAdvance(printable(column.title)));
        }
        for (const doc::Row& row : table.rows) {
            for (std::size_t at = 0; at < row.cells.size(); ++at) {
                wanted[at] = std::max(wanted[at], m_body.metrics.horizontalAdvance(printable(row.cells[at].text)));
            }
        }
        // The extra pixel keeps rounding from wrapping the widest cell.
        std::ranges::for_each(wanted, [](double& width) { width += 1; });
        const double gaps = columnGap * static_cast<double>(wanted.size() - 1);
        const double indent = table.hasSeverities() ? signWidth : 0;
        const std::vector<double> widths = columnWidths(table, wanted, m_pages.width() - indent - gaps);
        const auto cellsOf = [&](const Strings& texts, const PdfType& type) {
            std::vector<Text> cells;
            double x = indent;
            for (std::size_t at = 0; at < texts.size(); ++at) {
                cells.push_back({type.wrapped(printable(texts[at]), widths[at]), &type, x,
                                 table.columns[at].isFigure ? widths[at] : 0});
                x += widths[at] + columnGap;
            }
            return cells;
        };
        const std::vector<Text> header = cellsOf(table.titles(), m_header);
        std::vector<std::vector<Text>> rows;
        rows.reserve(table.rows.size());
        std::ranges::transform(table.rows, std::back_inserter(rows),
                               [&](const doc::Row& row) { return cellsOf(row.texts(), m_body); });
        m_pages.leaveGap(6);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double own = rowHeight(rows[row]) + (row == 0 ? rowHeight(header) : 0);
            // Neither the first row nor the last stands alone on its page.
            double together = own;
            for (std::size_t at = row; at + 1 < rows.size() && (at == 0 || at + 2 == rows.size()); ++at) {
                together += rowHeight(rows[at + 1]);
            }
            const bool hasTurned = m_pages.keepTogether(together) || m_pages.keepWhole(own);
            if (row == 0 || hasTurned) {
                addRow(header, std::nullopt);
            }
            addRow(rows[row], table.rows[row].severity());
        }
        m_pages.advance(6);
    }

    void print(std::string_view footer) const { m_pages.print(printable(footer), m_footer); }

private:
    static constexpr double codePadding = 4;

    struct Text {
        QStringList lines;
        const PdfType* type;
        double x = 0;
        double alignedWithin = 0; ///< If set, each line ends this far from `x`.

        double height() const { return static_cast<double>(lines.size()) * type->lineHeight() + paragraphGap; }
    };

    Text wrap(std::string_view text, const PdfType& type, double x = 0, double margin = 0) const {
        return {type.wrapped(printable(text), m_pages.width() - x - margin), &type, x};
    }

    /// Writes the texts side by side, over as many pages as they need.
    void addLines(const std::vector<Text>& texts) {
        const Text& longest = *std::ranges::max_element(texts, {}, &Text::height);
        for (qsizetype number = 0; number < longest.lines.size(); ++number) {
            m_pages.keepTogether(longest.type->lineHeight());
            for (const auto& [lines, type, x, alignedWithin] : texts) {
                if (number < lines.size()) {
                    const double shift =
                        alignedWithin > 0 ? alignedWithin - type->metrics.horizontalAdvance(lines[number]) : 0;
                    m_pages.write(x + shift, lines[number], *type);
                }
            }
            m_pages.advance(longest.type->lineHeight());
        }
    }

    void flow(const Text& text) {
        addLines({text});
        m_pages.advance(paragraphGap);
    }

    /// It stays on one page with this much of what follows.
    void addTitle(const std::string& title, double following) {
        const Text text = wrap(title, m_strong);
        m_pages.leaveGap(8);
        m_pages.keepTogether(text.height() + following);
        flow(text);
    }

    void addPicture(const Picture& picture) {
        const double height = m_pages.width() * picture.height / chartWidth;
        m_pages.keepTogether(height);
        m_pages.draw(imageOf(picture), height);
    }

    void addCode(const Text& code, double indent) {
        const PdfPages::Place start = m_pages.here();
        m_pages.advance(codePadding);
        addLines({code});
        m_pages.advance(codePadding);
        m_pages.fill(start, indent, m_pages.width() - indent, QColor(0xf4f5f8));
    }

    void addFacts(const doc::NamedValues& facts) {
        double widest = 0;
        for (const auto& fact : facts) {
            widest = std::max(widest, m_aside.metrics.horizontalAdvance(printable(fact.first)));
        }
        const double indent = std::min(widest + 14, m_pages.width() / 2);
        for (const auto& [name, value] : facts) {
            addLines({wrap(name, m_aside, 0, m_pages.width() - indent), wrap(value, m_body, indent)});
        }
        m_pages.advance(paragraphGap);
    }

    static double rowHeight(const std::vector<Text>& cells) {
        double tallest = 0;
        std::ranges::for_each(cells, [&](const Text& cell) { tallest = std::max(tallest, cell.height()); });
        return tallest + 2 * cellPadding;
    }

    void addRow(const std::vector<Text>& cells, std::optional<Severity> severity) {
        m_pages.advance(cellPadding);
        if (severity) {
            addSign(0, *severity);
        }
        addLines(cells);
        m_pages.advance(cellPadding);
        const PdfPages::Place rule = m_pages.here();
        m_pages.advance(0.75);
        m_pages.fill(rule, 0, m_pages.width(), QColor(0xe1e4ea));
    }

    const PdfType& signType(Severity severity) {
        return m_signs.try_emplace(severity, m_body.font, QColor(printable(severityInk(severity))), m_device)
            .first->second;
    }

    void addSign(double x, Severity severity) {
        m_pages.write(x, printable(severitySign(severity)), signType(severity));
    }

    QPdfWriter& m_device;
    PdfPages m_pages;
    bool m_hasSummary;
    Document m_unseen;
    PdfType m_figure{pdfFont(19, QFont::Bold), pdfInk, m_device};
    PdfType m_title{pdfFont(24, QFont::Bold), pdfInk, m_device};
    PdfType m_chapter{pdfFont(16, QFont::Bold), pdfInk, m_device};
    PdfType m_strong{pdfFont(11, QFont::Bold), pdfInk, m_device};
    PdfType m_body{pdfFont(11), pdfInk, m_device};
    PdfType m_aside{pdfFont(11), pdfFaintInk, m_device};
    PdfType m_header{pdfFont(10, QFont::Bold), pdfFaintInk, m_device};
    PdfType m_code{pdfFont(10, QFont::Normal, QStringLiteral("DejaVu Sans Mono")), pdfInk, m_device};
    PdfType m_footer{pdfFont(9), pdfFaintInk, m_device};
    std::map<Severity, PdfType> m_signs;
};

} // namespace

std::string toPdf(const Document& document) {
    const doc::Cover* cover = coverOf(document);
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter device(&bytes);
    device.setResolution(96);
    device.setPageSize(QPageSize(QLocale::system().measurementSystem() == QLocale::ImperialUSSystem ? QPageSize::Letter
                                                                                                    : QPageSize::A4));
    device.setPageMargins({16, 16, 16, 10}, QPageLayout::Millimeter);
    device.setTitle(printable(cover ? cover->title : ""));
    device.setCreator(QStringLiteral("Headroom"));
    PdfWriter writer(device, includes(document, doc::Part(doc::PageBreak())));
    writeParts(document, writer);
    writer.print(cover ? fmt::format("{} · {} · {}", cover->title, cover->facts.at(0).second, cover->facts.at(1).second)
                       : "");
    return bytes.data().toStdString();
}

} // namespace headroom
