#pragma once

#include "ui/widgets/glyphs.h"
#include "ui/widgets/panel.h"

class QLabel;
class QPushButton;

namespace headroom {

/// A line above the page, with one button. It is hidden until it has something to say.
class Banner : public Panel {
    Q_OBJECT
public:
    explicit Banner(std::string_view name);
    void present(Severity severity, std::string_view text, std::string_view button);

Q_SIGNALS:
    void buttonChosen();

private:
    Glyph* m_glyph;
    QLabel* m_text;
    QPushButton* m_button;
};

} // namespace headroom
