#pragma once

class QSyntaxHighlighter;
class QTextDocument;

namespace headroom {

// The document owns each of these.

QSyntaxHighlighter* highlightYaml(QTextDocument* document);
QSyntaxHighlighter* highlightDiff(QTextDocument* document);

} // namespace headroom
