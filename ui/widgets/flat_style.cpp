#include "ui/widgets/flat_style.h"

#include "ui/widgets/theme.h"

#include <QDialogButtonBox>
#include <QPainter>
#include <QPushButton>
#include <QStyleOption>
#include <QWidget>

namespace headroom {
namespace {

constexpr double cornerRadius = 6;
constexpr int textInset = 5;

bool isFramed(const QStyleOption* option) {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    return frame && frame->lineWidth > 0;
}

QColor outlineOf(bool isFocused) {
    return isFocused ? colours().accent : tint(colours().muted, 0.35F);
}

bool isPrimary(const QStyleOption* option, const QWidget* widget) {
    return widget && widget->property(primaryProperty).toBool() && option->state.testFlag(QStyle::State_Enabled);
}

void drawStroke(QPainter& painter, const QPolygonF& points, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
    painter.restore();
}

void drawFocusRing(QPainter& painter, const QRect& rect, const QColor& colour) {
    fillRounded(painter, rect, Qt::transparent, cornerRadius, colour);
    fillRounded(painter, rect.adjusted(1, 1, -1, -1), Qt::transparent, cornerRadius - 1, colour);
}

void drawCheckBox(QPainter& painter, const QStyleOption& option) {
    const bool isOn = option.state.testFlag(QStyle::State_On);
    const bool isFocused = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    fillRounded(painter, option.rect, isOn ? colours().accent : colours().surface, 3,
                isOn || isFocused ? colours().accent : colours().muted);
    if (isOn) {
        drawStroke(painter, QPolygonF({{-3, 0}, {-1, 2.5}, {3, -2.5}}).translated(QRectF(option.rect).center()),
                   colours().surface);
    }
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QStyle::State state = option->state;
    const bool hasKeys = state.testFlags(State_HasFocus | State_KeyboardFocusChange);
    if (element == PE_FrameFocusRect) {
        // A push button's ring is part of its panel.
        const bool isRinged = state.testFlag(State_KeyboardFocusChange) && !qobject_cast<const QPushButton*>(widget);
        drawFocusRing(*painter, option->rect, isRinged ? colours().accent : Qt::transparent);
    } else if (element == PE_PanelButtonCommand && isPrimary(option, widget)) {
        const QColor fill = widget->property(dangerProperty).toBool() ? colours().critical : colours().accent;
        fillRounded(*painter, option->rect, tint(fill, state.testAnyFlags(State_Sunken | State_MouseOver) ? 0.85F : 1),
                    cornerRadius);
        drawFocusRing(*painter, option->rect, hasKeys ? colours().text : Qt::transparent);
    } else if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck) {
        drawCheckBox(*painter, *option);
    } else if (element == PE_PanelButtonCommand || element == PE_PanelButtonTool) {
        const bool isPressed = state.testAnyFlags(State_Sunken | State_On);
        const bool isHovered = state.testFlags(State_MouseOver | State_Enabled);
        const QColor wash = isPressed ? tint(colours().accent) : tint(colours().muted, isHovered ? 0.12F : 0);
        fillRounded(*painter, option->rect, element == PE_PanelButtonTool ? QColor(Qt::transparent) : colours().surface,
                    cornerRadius);
        fillRounded(*painter, option->rect, wash, cornerRadius,
                    element == PE_PanelButtonTool ? QColor(Qt::transparent) : outlineOf(false));
        drawFocusRing(*painter, option->rect,
                      hasKeys && element == PE_PanelButtonCommand ? colours().accent : Qt::transparent);
    } else if (element == PE_PanelLineEdit && isFramed(option)) {
        fillRounded(*painter, option->rect, colours().surface, cornerRadius, outlineOf(state.testFlag(State_HasFocus)));
    } else {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    if (element == CE_TabBarTabShape) {
        fillRounded(*painter, option->rect.adjusted(0, 3, 0, -1),
                    tint(colours().accent, option->state.testFlag(State_Selected) ? 0.15F : 0), cornerRadius);
    } else if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
               button && element == CE_PushButtonLabel && isPrimary(option, widget)) {
        QStyleOptionButton inverted = *button;
        inverted.palette.setColor(QPalette::ButtonText, option->palette.color(QPalette::HighlightedText));
        QProxyStyle::drawControl(element, &inverted, painter, widget);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const auto* spin = qstyleoption_cast<const QStyleOptionSpinBox*>(option);
    if (control != CC_SpinBox || !spin) {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        return;
    }
    fillRounded(*painter, option->rect, colours().surface, cornerRadius,
                outlineOf(option->state.testFlag(State_HasFocus)));
    for (const bool isUp : {true, false}) {
        const double tip = isUp ? -1.5 : 1.5;
        const QRectF button = subControlRect(control, option, isUp ? SC_SpinBoxUp : SC_SpinBoxDown, widget);
        const bool canStep =
            spin->stepEnabled.testFlag(isUp ? QAbstractSpinBox::StepUpEnabled : QAbstractSpinBox::StepDownEnabled);
        drawStroke(*painter, QPolygonF({{-3, -tip}, {0, tip}, {3, -tip}}).translated(button.center() - QPointF(2, tip)),
                   tint(colours().muted, canStep ? 1 : 0.35F));
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize own = QProxyStyle::sizeFromContents(type, option, size, widget);
    const bool isControl =
        type == CT_PushButton || type == CT_ComboBox || type == CT_SpinBox || (type == CT_LineEdit && isFramed(option));
    return isControl ? QSize(own.width() + 16, std::max(own.height(), option->fontMetrics.height() + 12)) : own;
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect own = QProxyStyle::subElementRect(element, option, widget);
    if (element == SE_TabWidgetTabBar) {
        return own.adjusted(textInset, 0, 0, 0);
    }
    return element == SE_LineEditContents && isFramed(option) ? own.adjusted(textInset, 0, -textInset, 0) : own;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const QRect own = QProxyStyle::subControlRect(control, option, part, widget);
    const bool isText = (control == CC_ComboBox && part == SC_ComboBoxEditField) ||
                        (control == CC_SpinBox && part == SC_SpinBoxEditField);
    return isText ? own.adjusted(textInset, 0, 0, 0) : own;
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
    // The button that carries a dialog out comes last, as in the dialogs that lay out their own.
    if (hint == SH_DialogButtonLayout) {
        return QDialogButtonBox::GnomeLayout;
    }
    return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
}

} // namespace headroom
