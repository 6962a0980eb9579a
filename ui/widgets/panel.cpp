#include "ui/widgets/panel.h"

#include <QPainter>

namespace headroom {

Panel::Panel(int padding, Ground ground) : m_column(new QVBoxLayout(this)), m_ground(ground) {
    m_column->setContentsMargins(padding, padding, padding, padding);
    m_column->setSpacing(8);
}

void Panel::setSeverity(Severity severity) {
    m_severity = severity;
    update();
}

void Panel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_severity) {
        fillRounded(painter, rect(), tint(colours().of(*m_severity), 0.09F), 8, tint(colours().of(*m_severity), 0.25F));
    } else {
        fillRounded(painter, rect(), m_ground == Ground::Surface ? colours().surface : colours().inset, 8,
                    colours().border);
    }
}

} // namespace headroom
