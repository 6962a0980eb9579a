#include "report/anonymise/vocabulary.h"

#include "groups/catalogue.h"

#include <QRegularExpression>

#include <unordered_set>

namespace headroom {
namespace {

// Every word that an answer depends on must be in it, and no name of a person.
const std::unordered_set<std::string>& vocabulary() {
    static const auto words = [] {
        QString all = QString::fromUtf8(
#include "vocabulary.txt.inc"
        );
        for (const InstanceType& type : catalogue()) {
            all += QString::fromStdString(" " + type.name + " " + type.gpu.value_or(GpuHardware()).model);
        }
        std::unordered_set<std::string> found;
        for (const QString& word : all.toLower().split(QRegularExpression(QStringLiteral("[^a-z0-9]+")))) {
            found.insert(word.toStdString());
        }
        return found;
    }();
    return words;
}

} // namespace

bool isCommonWord(std::string_view word) {
    // As in us-east-1a, 1g.5gb, 1h30m, v1beta1 and europe-west4.
    static const QRegularExpression figure(
        QStringLiteral(
            R"(^([a-z]|\d{1,3}[a-z]{0,2}|\d{1,3}vcpu|(\d{1,3}[hms]){2,3}|v\d{1,2}((alpha|beta)\d)?|(north|south)?(east|west|north|south|central)\d{1,2})$)"),
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression hump(QStringLiteral("[A-Z]+[0-9]*(?![a-z])|[A-Z]?[a-z0-9]+|."));
    const QString whole = QString::fromUtf8(word);
    if (vocabulary().contains(lowered(word)) || figure.match(whole).hasMatch()) {
        return true;
    }
    int count = 0;
    for (const QRegularExpressionMatch& part : hump.globalMatch(whole)) {
        const std::string each = part.captured().toLower().toStdString();
        if (!vocabulary().contains(each) && each != "max" && each != "min") {
            return false;
        }
        ++count;
    }
    return count > 1;
}

} // namespace headroom
