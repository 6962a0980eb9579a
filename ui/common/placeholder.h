#pragma once

#include "ui/common/glyphs.h"
#include "ui/common/panel.h"

class QLabel;
class QPushButton;

namespace headroom {

/// What a page shows in place of its content.
struct Vacancy {
    Severity severity = Severity::Neutral;
    std::string title;
    std::string text;
    std::string glyph; ///< Empty for the severity's own.
    bool offersRetry = false;
};

class Placeholder : public Panel {
    Q_OBJECT
public:
    Placeholder();
    void present(const Vacancy& vacancy);

Q_SIGNALS:
    void retryChosen();

private:
    Glyph* m_glyph;
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_retry;
};

} // namespace headroom
