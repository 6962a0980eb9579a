#include "ui/pages/profiles/highlighters.h"

#include "ui/widgets/theme.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace headroom {
namespace {

class YamlHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    // A block's state is the column of the key whose `|` or `>` text it is in, or -1.
    void highlightBlock(const QString& text) override {
        constexpr qsizetype longestLine = 2000;
        static const QRegularExpression tokens(QStringLiteral(
            R"re((?<![^\s\[{,])(?:(?<comment>#.*)|(?<key>(?:"[^"]*"|'[^']*'|[^\s"'#&*\[\]{},-][^#,\[\]{}]*?)(?=:(?:\s|$)))|(?<anchor>[&*][^\s,\]}]+)|)re"
            R"re((?<text>"(?:[^"\\]|\\.)*"|'[^']*')|(?<literal>(?:-?[\d.]+[KMGT]?|true|false|null)(?=\s*(?:$|[,\]}]|\s#)))))re"));
        static const QRegularExpression opensText(
            QStringLiteral(R"(^([\s-]*).*:\s+(?:&\S+\s+)?[|>][-+\d]*\s*(?:#.*)?$)"));
        static const QRegularExpression visible(QStringLiteral("\\S"));
        const qsizetype indent = text.indexOf(visible);
        if (previousBlockState() >= 0 && (indent < 0 || indent > previousBlockState())) {
            setCurrentBlockState(previousBlockState());
            return;
        }
        const QString line = text.left(longestLine);
        const QRegularExpressionMatch opening = opensText.match(line);
        setCurrentBlockState(opening.hasMatch() ? static_cast<int>(opening.capturedLength(1)) : -1);
        const std::array inks{colours().muted, colours().accent, colours().warning, colours().good, colours().violet};
        for (const QRegularExpressionMatch& match : tokens.globalMatch(line)) {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      inks.at(match.lastCapturedIndex() - 1));
        }
    }
};

class DiffHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        QTextCharFormat format;
        if (text.startsWith(u"@@") || text.startsWith(u"--- ") || text.startsWith(u"+++ ")) {
            format.setForeground(colours().muted);
        } else if (text.startsWith(u'+') || text.startsWith(u'-')) {
            const QColor ink = text.startsWith(u'+') ? colours().good : colours().critical;
            format.setForeground(ink);
            format.setBackground(tint(ink, 0.1F));
        }
        setFormat(0, static_cast<int>(text.size()), format);
    }
};

} // namespace

QSyntaxHighlighter* highlightYaml(QTextDocument* document) {
    return new YamlHighlighter(document);
}

QSyntaxHighlighter* highlightDiff(QTextDocument* document) {
    return new DiffHighlighter(document);
}

} // namespace headroom
