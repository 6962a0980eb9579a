#include "ui/widgets/safe_text.h"

#include "core/scrub.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping_label.h"

#include <QDateTime>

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

QLabel* makeLabel(std::string_view text, TextStyle style) {
    return filled(new QLabel, text, style);
}

QLabel* makeParagraph(std::string_view text, TextStyle style) {
    return filled(new WrappingLabel, text, style);
}

} // namespace headroom
