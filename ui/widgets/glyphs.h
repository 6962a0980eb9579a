#pragma once

#include "ui/widgets/theme.h"

#include <QIcon>
#include <QWidget>

namespace headroom {

inline constexpr int glyphSize = 16;

/// Draws one of resources/icons in a colour.
void paintGlyph(QPainter& painter, const QRect& rect, std::string_view name, const QColor& colour);
/// Each severity has a shape of its own, so that colour is never the only sign.
void paintSeverity(QPainter& painter, const QRect& rect, Severity severity);
std::string_view glyphOf(Severity severity);
/// An icon in the theme's muted colour, whichever theme that is when it is drawn.
QIcon glyphIcon(std::string_view name);

class Glyph : public QWidget {
public:
    explicit Glyph(Severity severity, int size = glyphSize);
    /// With no name, it shows the severity's own shape.
    void set(Severity severity, std::string name = "");

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Severity m_severity;
    std::string m_name;
};

/// A state as a shape and a word on a tinted ground.
class Badge : public QWidget {
    Q_OBJECT
public:
    explicit Badge(Severity severity = Severity::Neutral, std::string_view text = "");
    void set(Severity severity, std::string_view text);
    const QString& text() const { return m_text; }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Severity m_severity = Severity::Neutral;
    QString m_text;
};

} // namespace headroom
