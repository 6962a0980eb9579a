#pragma once

#include "analysis/analysis.h"
#include "present/document/document.h"
#include "settings/settings_file.h"

#include <QColor>
#include <QFont>
#include <QRectF>

class QAbstractScrollArea;
class QPainter;

namespace headroom {

struct Colours {
    QColor window;
    QColor surface;
    QColor inset;
    QColor border;
    QColor track;
    QColor text;
    QColor muted;
    QColor accent;
    QColor critical;
    QColor warning;
    QColor good;
    QColor violet;

    QColor of(Severity severity) const;
};

const Colours& colours();
/// Sets the style, font and palette of the whole application.
void applyTheme(ThemeChoice choice);
QFont fontFor(TextStyle style);

/// A faint wash of the colour, for a background.
QColor tint(QColor colour, float strength = 0.13F);
void fillRounded(QPainter& painter, const QRectF& rect, const QColor& colour, double radius,
                 const QColor& outline = Qt::transparent);
void slimScrollBars(QAbstractScrollArea& area);

} // namespace headroom
