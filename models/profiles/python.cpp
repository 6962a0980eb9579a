#include "profiles/python.h"

namespace headroom {
namespace {

/// The position after the string that starts here. One that is not closed ends with its line, or with the code.
qsizetype endOfString(QStringView code, qsizetype start) {
    const QString triple(3, code[start]);
    const QString quotes = code.sliced(start).startsWith(triple) ? triple : triple.first(1);
    for (qsizetype position = start + quotes.size(); position < code.size(); ++position) {
        if (code.sliced(position).startsWith(quotes)) {
            return position + quotes.size();
        }
        if (code[position] == u'\n' && quotes != triple) {
            return position;
        }
        position += code[position] == u'\\' ? 1 : 0;
    }
    return code.size();
}

} // namespace

QStringList pythonStatements(const QString& code) {
    QString flat;
    int depth = 0;
    for (qsizetype position = 0; position < code.size();) {
        const QChar letter = code[position];
        qsizetype next = position + 1;
        if (letter == u'#') {
            next = code.indexOf(u'\n', position);
        } else if (letter == u'"' || letter == u'\'') {
            next = endOfString(code, position);
            const QString text = code.sliced(position, next - position).remove(letter);
            flat += u'"';
            flat += text.contains(u' ') || text.contains(u'\n') ? QString() : text;
            flat += u'"';
        } else if (letter == u'\\') {
            ++next;
        } else if (letter == u'\n' || letter == u';') {
            flat += depth > 0 ? u' ' : u'\n';
        } else {
            depth += QStringView(u"([{").contains(letter) ? 1 : 0;
            depth -= QStringView(u")]}").contains(letter) ? 1 : 0;
            flat += letter;
        }
        position = next < 0 ? code.size() : next;
    }
    QStringList statements = flat.split(u'\n');
    std::ranges::transform(statements, statements.begin(), [](const QString& each) { return each.trimmed(); });
    return statements;
}

} // namespace headroom
