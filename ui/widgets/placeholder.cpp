#include "ui/widgets/placeholder.h"

#include "ui/widgets/safe_text.h"

#include <QPushButton>

namespace headroom {

Placeholder::Placeholder()
    : Panel(32),
      m_glyph(new Glyph(Severity::Neutral, 44)),
      m_title(makeLabel("", TextStyle::Title)),
      m_text(makeParagraph("", TextStyle::Muted)),
      m_row(new QHBoxLayout) {
    m_text->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    auto* measure = new QHBoxLayout;
    measure->addStretch(1);
    measure->addWidget(m_text, 3);
    measure->addStretch(1);
    column().setSpacing(12);
    column().addStretch(2);
    column().addWidget(m_glyph, 0, Qt::AlignHCenter);
    column().addWidget(m_title, 0, Qt::AlignHCenter);
    column().addLayout(measure);
    m_row->setAlignment(Qt::AlignHCenter);
    column().addLayout(m_row);
    column().addStretch(3);
}

void Placeholder::present(const Vacancy& vacancy) {
    m_glyph->set(vacancy.severity, vacancy.glyph);
    m_title->setText(qs(vacancy.title));
    m_text->setText(qs(vacancy.text));
    if (std::exchange(m_buttons, vacancy.buttons) == vacancy.buttons) {
        return;
    }
    for (QPushButton* old : findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater();
    }
    for (const auto& each : m_buttons) {
        auto* button = new QPushButton(qs(each.label));
        button->setObjectName(button->text());
        connect(button, &QPushButton::clicked, this, [this, chosen = each.command] { Q_EMIT commandChosen(chosen); });
        m_row->addWidget(button);
        button->show();
    }
}

} // namespace headroom
