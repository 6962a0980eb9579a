#include "present/document/print_style.h"

#include "core/enum_names.h"

namespace headroom {

std::string_view severityInk(Severity severity) {
    return enumNames<Severity>("#cf2f3d", "#a86200", "#7a52c7", "#3b62e0", "#1b8549", "#626b7d").of(severity);
}

std::string_view severitySign(Severity severity) {
    return enumNames<Severity>("✕", "▲", "?", "◔", "✓", "–").of(severity);
}

bool isAside(TextStyle style) {
    return style == TextStyle::Muted || style == TextStyle::Small;
}

doc::Part unseenPart(const doc::Cover& cover) {
    if (cover.unseen.empty()) {
        return doc::Paragraph{"Nothing that Headroom reads was forbidden or unreadable.", TextStyle::Muted};
    }
    return doc::Card{Severity::Unknown, "What could not be seen", "Answers that depend on it say so.", cover.unseen};
}

const doc::Cover* coverOf(const Document& document) {
    return document.empty() ? nullptr : std::get_if<doc::Cover>(document.data());
}

} // namespace headroom
