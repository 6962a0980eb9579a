#pragma once

#include "present/document/parts.h"
#include "ui/widgets/glyphs.h"
#include "ui/widgets/panel.h"

class QLabel;

namespace headroom {

/// What a page shows in place of its content.
struct Vacancy {
    Severity severity = Severity::Neutral;
    std::string title;
    std::string text;
    std::string glyph; ///< Empty for the severity's own.
    std::vector<doc::Button> buttons;
};

class Placeholder : public Panel {
    Q_OBJECT
public:
    Placeholder();
    void present(const Vacancy& vacancy);

Q_SIGNALS:
    void commandChosen(const headroom::Command& command);

private:
    Glyph* m_glyph;
    QLabel* m_title;
    QLabel* m_text;
    QHBoxLayout* m_row;
    std::vector<doc::Button> m_buttons;
};

} // namespace headroom
