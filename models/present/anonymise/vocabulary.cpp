#include "present/anonymise/vocabulary.h"

#include "diagnosis/known_errors.h"
#include "platforms/catalogue.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

struct Vocabulary {
    WordSet needed;
    WordSet readable;
};

const Vocabulary& vocabulary() {
    static const Vocabulary words = [] {
        const std::string_view text =
#include "vocabulary.txt.inc"
            ;
        // Each of its two parts starts with a line of comment.
        std::string needed(after(before(text, "\n\n"), "\n"));
        for (const InstanceType& type : catalogue()) {
            const std::string category = type.name.substr(0, type.name.find_first_of("0123456789"));
            needed += fmt::format(" {} {} {}", type.name, category, type.gpu.value_or(GpuHardware()).model);
        }
        std::string readable(after(after(text, "\n\n"), "\n"));
        for (const KnownError& error : knownErrors()) {
            std::ranges::for_each(error.phrases, [&](const Strings& all) { readable += " " + join(all, " "); });
        }
        return Vocabulary{wordsOf(needed), wordsOf(readable)};
    }();
    return words;
}

} // namespace

WordSet wordsOf(std::string_view text) {
    static const QRegularExpression separators(QStringLiteral("[^a-z0-9]+"));
    WordSet words;
    for (const QString& word : QString::fromUtf8(text).toLower().split(separators, Qt::SkipEmptyParts)) {
        words.insert(word.toStdString());
    }
    return words;
}

bool isCommonWord(std::string_view word, const WordSet& userWords) {
    // As in us-east-1a, 1g.5gb, 1h30m, v1beta1 and europe-west4.
    static const QRegularExpression figure(
        QStringLiteral(
            R"(^([a-z]|\d{1,3}[a-z]{0,2}|\d{1,3}vcpu|(\d{1,3}[hms]){2,3}|v\d{1,2}((alpha|beta)\d)?|(north|south)?(east|west|north|south|central)\d{1,2})$)"),
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression hump(QStringLiteral("[A-Z]+[0-9]*(?![a-z])|[A-Z]?[a-z0-9]+|."));
    const std::string lower = lowered(word);
    // Nodes, zones and workers are told apart by figures of one or two characters.
    if (vocabulary().needed.contains(lower) || (word.size() <= 2 && figure.match(QString::fromUtf8(word)).hasMatch())) {
        return true;
    }
    if (userWords.contains(lower)) {
        return false;
    }
    if (vocabulary().readable.contains(lower) || figure.match(QString::fromUtf8(word)).hasMatch()) {
        return true;
    }
    Strings parts;
    for (const QRegularExpressionMatch& part : hump.globalMatch(QString::fromUtf8(word))) {
        parts.push_back(part.captured().toLower().toStdString());
    }
    // MaxPods is a setting, and MaxWest a person.
    const bool isBound = parts.size() > 1 && (parts[0] == "max" || parts[0] == "min");
    return parts.size() > 1 &&
           std::all_of(parts.begin() + (isBound ? 1 : 0), parts.end(), [&](const std::string& part) {
               return vocabulary().needed.contains(part) ||
                      (!isBound && vocabulary().readable.contains(part) && !userWords.contains(part));
           });
}

} // namespace headroom
