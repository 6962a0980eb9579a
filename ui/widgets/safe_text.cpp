#include "ui/widgets/safe_text.h"

#include "core/scrub.h"
#include "ui/widgets/wrapping_label.h"

#include <QApplication>
#include <QDateTime>
#include <QFontDatabase>

namespace headroom {
namespace {

QLabel* filled(QLabel* label, std::string_view text, TextStyle style) {
    label->setTextFormat(Qt::PlainText);
    label->setText(qs(text));
    label->setFont(fontFor(style));
    if (style == TextStyle::Muted || style == TextStyle::Small || style == TextStyle::Section) {
        label->setForegroundRole(QPalette::PlaceholderText);
    }
    return label;
}

} // namespace

QString qs(std::string_view text) {
    return QString::fromStdString(withoutBidiControls(std::string(text)));
}

std::string localTimeText(Time time) {
    return QDateTime::fromSecsSinceEpoch(time.time_since_epoch().count()).toString(qs("d MMM HH:mm:ss")).toStdString();
}

std::string errorText(const Error& error) {
    return error.message + " " + error.remedy;
}

QString plainTip(std::string_view text) {
    return text.empty()
               ? QString()
               : QStringLiteral("<qt>%1</qt>").arg(qs(text).toHtmlEscaped().replace(u'\n', QStringLiteral("<br>")));
}

QFont fontFor(TextStyle style) {
    QFont font = QApplication::font();
    const auto adjust = [&](double scale, QFont::Weight weight) {
        font.setPointSizeF(QApplication::font().pointSizeF() * scale);
        font.setWeight(weight);
    };
    switch (style) {
    case TextStyle::Small: adjust(0.88, QFont::Normal); break;
    case TextStyle::Strong: adjust(1, QFont::DemiBold); break;
    case TextStyle::Lead: adjust(1.06, QFont::Normal); break;
    case TextStyle::Title: adjust(1.4, QFont::DemiBold); break;
    case TextStyle::Section: adjust(0.88, QFont::DemiBold); break;
    case TextStyle::Code:
        font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        font.setStyleHint(QFont::Monospace);
        adjust(0.88, QFont::Normal);
        break;
    default: break;
    }
    return font;
}

QLabel* makeLabel(std::string_view text, TextStyle style) {
    return filled(new QLabel, text, style);
}

QLabel* makeParagraph(std::string_view text, TextStyle style) {
    return filled(new WrappingLabel, text, style);
}

} // namespace headroom
