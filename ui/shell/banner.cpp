#include "ui/shell/banner.h"

#include "ui/widgets/safe_text.h"

#include <QPushButton>

namespace headroom {

Banner::Banner(std::string_view name)
    : Panel(6), m_glyph(new Glyph(Severity::Neutral)), m_text(makeParagraph("")), m_button(new QPushButton) {
    setObjectName(qs(name));
    m_text->setAlignment(Qt::AlignVCenter);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 0, 0, 0);
    row->addWidget(m_glyph);
    row->addWidget(m_text, 1);
    row->addWidget(m_button);
    column().addLayout(row);
    connect(m_button, &QPushButton::clicked, this, &Banner::buttonChosen);
    hide();
}

void Banner::present(Severity severity, std::string_view text, std::string_view button) {
    setSeverity(severity);
    m_glyph->set(severity);
    m_text->setText(qs(text));
    m_button->setText(qs(button));
    m_button->setVisible(!button.empty());
    show();
}

} // namespace headroom
