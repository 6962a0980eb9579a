#include "ui/widgets/glyphs.h"

#include "core/enum_names.h"
#include "ui/widgets/safe_text.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace headroom {
namespace {

QPixmap glyphPixmap(std::string_view name, const QSize& pixels, const QColor& colour) {
    const QString key = QStringLiteral("%1 %2 %3").arg(qs(name), colour.name(QColor::HexArgb)).arg(pixels.width());
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = QPixmap(pixels);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        QSvgRenderer(QStringLiteral(":/icons/%1.svg").arg(qs(name))).render(&painter);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(pixmap.rect(), colour);
        painter.end();
        QPixmapCache::insert(key, pixmap);
    }
    return pixmap;
}

class GlyphEngine : public QIconEngine {
public:
    explicit GlyphEngine(std::string_view name) : m_name(name) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        paintGlyph(*painter, rect, m_name, colours().muted);
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QColor ink = state == QIcon::On ? colours().accent : colours().muted;
        return glyphPixmap(m_name, size, mode == QIcon::Disabled ? tint(ink, 0.35F) : ink);
    }
    QIconEngine* clone() const override { return new GlyphEngine(m_name); }

private:
    std::string m_name;
};

} // namespace

void paintGlyph(QPainter& painter, const QRect& rect, std::string_view name, const QColor& colour) {
    painter.drawPixmap(rect, glyphPixmap(name, rect.size() * painter.device()->devicePixelRatioF(), colour));
}

std::string_view glyphOf(Severity severity) {
    return enumNames<Severity>("critical", "warning", "unknown", "progress", "good", "neutral").of(severity);
}

void paintSeverity(QPainter& painter, const QRect& rect, Severity severity) {
    paintGlyph(painter, rect, glyphOf(severity), colours().of(severity));
}

QIcon glyphIcon(std::string_view name) {
    return QIcon(new GlyphEngine(name));
}

Glyph::Glyph(Severity severity, int size) : m_severity(severity) {
    setFixedSize(size, size);
}

void Glyph::set(Severity severity, std::string name) {
    m_severity = severity;
    m_name = std::move(name);
    update();
}

void Glyph::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintGlyph(painter, rect(), m_name.empty() ? glyphOf(m_severity) : m_name, colours().of(m_severity));
}

Badge::Badge(Severity severity, std::string_view text) {
    setFont(fontFor(TextStyle::Section));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    set(severity, text);
}

void Badge::set(Severity severity, std::string_view text) {
    if (severity != m_severity || qs(text) != m_text) {
        m_severity = severity;
        m_text = qs(text);
        setAccessibleName(m_text);
        updateGeometry();
        update();
    }
}

QSize Badge::sizeHint() const {
    return {fontMetrics().horizontalAdvance(m_text) + 38, fontMetrics().height() + 10};
}

void Badge::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QColor colour = colours().of(m_severity);
    fillRounded(painter, rect(), tint(colour), height() / 2.0);
    paintSeverity(painter, {8, (height() - 14) / 2, 14, 14}, m_severity);
    painter.setPen(colour);
    painter.drawText(rect().adjusted(27, 0, 0, 0), Qt::AlignVCenter, m_text);
}

} // namespace headroom
