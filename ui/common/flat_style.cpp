#include "ui/common/flat_style.h"

#include "ui/common/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace headroom {
namespace {

constexpr double radius = 6;
constexpr int textInset = 5;

bool isFramed(const QStyleOption* option) {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    return frame && frame->lineWidth > 0;
}

QColor outlineOf(bool isFocused) {
    return isFocused ? colours().accent : tint(colours().muted, 0.35F);
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QStyle::State state = option->state;
    if (element == PE_PanelButtonCommand || element == PE_PanelButtonTool) {
        const bool isPressed = state.testAnyFlags(State_Sunken | State_On);
        const bool isHovered = state.testFlags(State_MouseOver | State_Enabled);
        const QColor wash = isPressed ? tint(colours().accent) : tint(colours().muted, isHovered ? 0.12F : 0);
        fillRounded(*painter, option->rect, element == PE_PanelButtonTool ? QColor(Qt::transparent) : colours().surface,
                    radius);
        fillRounded(*painter, option->rect, wash, radius,
                    element == PE_PanelButtonTool
                        ? QColor(Qt::transparent)
                        : outlineOf(state.testFlags(State_HasFocus | State_KeyboardFocusChange)));
    } else if (element == PE_PanelLineEdit && isFramed(option)) {
        fillRounded(*painter, option->rect, colours().surface, radius, outlineOf(state.testFlag(State_HasFocus)));
    } else {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    if (element == CE_TabBarTabShape) {
        fillRounded(*painter, option->rect.adjusted(0, 3, 0, -1),
                    tint(colours().accent, option->state.testFlag(State_Selected) ? 0.15F : 0), radius);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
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
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? own.adjusted(textInset, 0, 0, 0) : own;
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
    return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, result);
}

} // namespace headroom
