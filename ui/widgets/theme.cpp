#include "ui/widgets/theme.h"

#include "ui/widgets/desktop.h"
#include "ui/widgets/flat_style.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace headroom {
namespace {

using namespace Qt::StringLiterals;

struct ThemeState {
    ThemeChoice choice = ThemeChoice::System;
    bool systemIsDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    bool isSetUp = false;

    bool isDark() const { return choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark; }
};

ThemeState& state() {
    static ThemeState current;
    return current;
}

QPalette paletteOf(const Colours& theme) {
    QPalette palette(state().isDark() ? theme.track : theme.surface, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, tint(theme.muted, 0.7F));
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.inset);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, state().isDark() ? theme.window : theme.surface);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Mid, theme.border);
    return palette;
}

} // namespace

QColor Colours::of(Severity severity) const {
    switch (severity) {
    case Severity::Critical: return critical;
    case Severity::Warning: return warning;
    case Severity::Unknown: return violet;
    case Severity::Progress: return accent;
    case Severity::Good: return good;
    case Severity::Neutral: break;
    }
    return muted;
}

const Colours& colours() {
    static const Colours light{0xf4f5f8, 0xffffff, 0xf6f7f9, 0xe1e4ea, 0xe6e9ef, 0x1b2130,
                               0x626b7d, 0x3b62e0, 0xcf2f3d, 0xa86200, 0x1b8549, 0x7a52c7};
    static const Colours dark{0x14171d, 0x1c2028, 0x171a21, 0x2c323d, 0x313845, 0xe4e7ee,
                              0x98a1b3, 0x7c9cff, 0xff7b85, 0xf0b04a, 0x5ccb8a, 0xb89cf5};
    return state().isDark() ? dark : light;
}

void applyTheme(ThemeChoice choice) {
    state().choice = choice;
    if (!std::exchange(state().isSetUp, true)) {
        QApplication::setStyle(new FlatStyle);
        if (QFontDatabase::hasFamily(u"Inter"_s)) {
            QApplication::setFont(QFont(u"Inter"_s, std::max(QApplication::font().pointSize(), 10)));
        }
        askWhetherDesktopIsDark([](bool isDark) {
            state().systemIsDark = isDark;
            applyTheme(state().choice);
        });
    }
    QApplication::setPalette(paletteOf(colours()));
    QToolTip::setPalette(QApplication::palette());
}

QFont fontFor(TextStyle style) {
    QFont font = QApplication::font();
    const auto adjust = [&](double scale, QFont::Weight weight) {
        font.setPointSizeF(QApplication::font().pointSizeF() * scale);
        font.setWeight(weight);
    };
    switch (style) {
    case TextStyle::Small: adjust(0.88, QFont::Normal); break;
    case TextStyle::Strong: adjust(1, QFont::DemiBold); break;
    case TextStyle::Lead: adjust(1.06, QFont::Normal); break;
    case TextStyle::Title: adjust(1.4, QFont::DemiBold); break;
    case TextStyle::Section: adjust(0.88, QFont::DemiBold); break;
    case TextStyle::Code:
        font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        font.setStyleHint(QFont::Monospace);
        adjust(0.88, QFont::Normal);
        break;
    default: break;
    }
    return font;
}

QColor tint(QColor colour, float strength) {
    colour.setAlphaF(strength);
    return colour;
}

void fillRounded(QPainter& painter, const QRectF& rect, const QColor& colour, double radius, const QColor& outline) {
    const bool isOutlined = outline.alpha() > 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isOutlined ? QPen(outline) : QPen(Qt::NoPen));
    painter.setBrush(colour);
    painter.drawRoundedRect(isOutlined ? rect.adjusted(0.5, 0.5, -0.5, -0.5) : rect, radius, radius);
    painter.restore();
}

void slimScrollBars(QAbstractScrollArea& area) {
    for (QScrollBar* bar : {area.verticalScrollBar(), area.horizontalScrollBar()}) {
        bar->setStyleSheet(u"QScrollBar { background: transparent; } QScrollBar:vertical { width: 10px; } "
                           u"QScrollBar:horizontal { height: 10px; }"
                           "QScrollBar::handle { background: rgba(128, 136, 152, 110); border-radius: 3px; margin: "
                           "2px; min-width: 6px; }"
                           "QScrollBar::handle:vertical { min-height: 32px; }"
                           "QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }"
                           "QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }"_s);
    }
}

} // namespace headroom
