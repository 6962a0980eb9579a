#include "ui/widgets/chart_overlay.h"

#include "ui/widgets/glyphs.h"
#include "ui/widgets/safe_text.h"

#include <QPainter>

namespace headroom {

QPen penFor(doc::Curve::Role role) {
    switch (role) {
    case doc::Curve::Role::Main: return {colours().accent, 2};
    case doc::Curve::Role::Second: return {colours().violet, 1.6, Qt::DotLine, Qt::RoundCap};
    case doc::Curve::Role::Bound: break;
    }
    return {tint(colours().muted, 0.6F), 1, Qt::DashLine};
}

Severity severityOf(DaskEventKind kind) {
    switch (kind) {
    case DaskEventKind::Retired: return Severity::Good;
    case DaskEventKind::Left: return Severity::Warning;
    case DaskEventKind::Lost: return Severity::Critical;
    case DaskEventKind::Scaled: break;
    }
    return Severity::Neutral;
}

void paintLegend(QPainter& painter, const QRectF& line, const std::string& title,
                 const std::vector<doc::Curve>& curves) {
    constexpr double sample = 14;
    double x = line.left();
    const auto write = [&](const std::string& text, TextStyle style) {
        painter.setFont(fontFor(style));
        painter.setPen(colours().muted);
        painter.drawText(QRectF(x, line.top(), line.width(), line.height()), Qt::AlignVCenter, qs(text));
        x += text.empty() ? 0 : painter.fontMetrics().horizontalAdvance(qs(text)) + 14;
    };
    write(title, TextStyle::Section);
    bool hasBand = false;
    for (const doc::Curve& curve : curves) {
        const bool isBound = curve.role == doc::Curve::Role::Bound;
        if (curves.size() == 1 || curve.timeline.empty() || (isBound && std::exchange(hasBand, true))) {
            continue;
        }
        if (isBound) {
            painter.fillRect(QRectF(x, line.center().y() - 4, sample, 8), tint(colours().accent, 0.18F));
        } else {
            painter.setPen(penFor(curve.role));
            painter.drawLine(QLineF(x, line.center().y(), x + sample, line.center().y()));
        }
        x += sample + 5;
        write(isBound ? "bounds" : curve.name, TextStyle::Small);
    }
}

void paintMark(QPainter& painter, const QRectF& plot, double x, const DaskEvent& event) {
    const double middle = plot.top() - 7;
    if (event.kind == DaskEventKind::Scaled) {
        const double tip = event.count > 0 ? -3.5 : 3.5;
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours().muted);
        painter.drawPolygon(QPolygonF({{x, middle + tip}, {x - 4, middle - tip}, {x + 4, middle - tip}}));
        return;
    }
    const QRect sign(static_cast<int>(x) - 6, static_cast<int>(middle) - 6, 13, 13);
    painter.fillRect(QRectF(x, plot.top(), 1, plot.height()), tint(colours().of(severityOf(event.kind)), 0.45F));
    fillRounded(painter, sign, colours().surface, 6);
    paintSeverity(painter, sign, severityOf(event.kind));
}

} // namespace headroom
