#include "ui/common/placeholder.h"

#include "ui/common/safe_text.h"

#include <QPushButton>

namespace headroom {

Placeholder::Placeholder()
    : Panel(32),
      m_glyph(new Glyph(Severity::Neutral, 44)),
      m_title(makeLabel("", TextStyle::Title)),
      m_text(makeParagraph("", TextStyle::Muted)),
      m_retry(new QPushButton(qs("Try again"))) {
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
    column().addWidget(m_retry, 0, Qt::AlignHCenter);
    column().addStretch(3);
    connect(m_retry, &QPushButton::clicked, this, &Placeholder::retryChosen);
}

void Placeholder::present(const Vacancy& vacancy) {
    m_glyph->set(vacancy.severity, vacancy.glyph);
    m_title->setText(qs(vacancy.title));
    m_text->setText(qs(vacancy.text));
    m_retry->setVisible(vacancy.offersRetry);
}

} // namespace headroom
