#include "profiles/descriptions.h"

#include "formats/spawner_values.h"
#include "profiles/resolved_profile.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace headroom {
namespace {

/// In cores or bytes.
struct Amount {
    bool isMemory = false;
    double before = 0;
    double after = 0;
};

std::vector<Amount> amountsOf(const ResolvedProfile& original, const ResolvedProfile& edited) {
    const RoleKeys& keys = keysOf(Role::Notebook);
    const Json before = original.settings();
    const Json after = edited.settings();
    std::vector<Amount> amounts;
    for (const std::string& key : {keys.memoryRequest, keys.memoryLimit, keys.cpuRequest, keys.cpuLimit}) {
        const bool isMemory = key == keys.memoryRequest || key == keys.memoryLimit;
        const auto read = [&](const Json& settings) {
            return isMemory ? spawnerBytes(at(settings, key)) : spawnerCores(at(settings, key), true);
        };
        if (const auto old = read(before), next = read(after); old && next) {
            amounts.push_back({isMemory, old->toDouble(), next->toDouble()});
        }
    }
    return amounts;
}

/// Descriptions round, and mix GB with GiB.
constexpr double roundingShare = 0.1;

std::string mended(const std::string& text, const std::vector<Amount>& amounts) {
    static const QRegularExpression size(
        QStringLiteral(
            R"((?<![\w.,])(\d+(?:\.\d+)?)\s?(?:([gm])i?b?|v?cpus?|cores?)\b(?!\s+(?:of\s+)?(?:gpu|vram|disk|storage|slice)))"),
        QRegularExpression::CaseInsensitiveOption);
    QString result = QString::fromStdString(text);
    qsizetype shift = 0;
    for (const QRegularExpressionMatch& match : size.globalMatch(QString::fromStdString(text))) {
        const bool isMemory = match.hasCaptured(2);
        const std::int64_t bytes = match.captured(2).toLower() == u"g" ? gibibyte : mebibyte;
        const auto unit = static_cast<double>(isMemory ? bytes : 1);
        const double said = match.captured(1).toDouble() * unit;
        const auto distance = [&](const Amount& each) {
            return each.isMemory == isMemory ? std::abs(each.before / said - 1) : 1.0;
        };
        const auto meant = std::ranges::min_element(amounts, {}, distance);
        if (meant == amounts.end() || distance(*meant) > roundingShare || meant->after == meant->before) {
            continue;
        }
        // Rounded down, so that it promises no more than there is.
        const double value = meant->after / unit;
        const double coarse = value < 100 ? 10 : 1;
        const double precision = value < 1 ? 100 : coarse;
        const QString figure =
            QString::fromStdString(fmt::format("{:g}", std::floor(value * precision + 1e-6) / precision));
        result.replace(match.capturedStart(1) + shift, match.capturedLength(1), figure);
        shift += figure.size() - match.capturedLength(1);
    }
    return result.toStdString();
}

const Choice* sameChoiceIn(const Profile& profile, const Choice& choice) {
    const auto option = std::ranges::find(profile.options, choice.option, &ProfileOption::key);
    if (option == profile.options.end()) {
        return nullptr;
    }
    const auto found = std::ranges::find(option->choices, choice.key, &Choice::key);
    return found == option->choices.end() ? nullptr : &*found;
}

} // namespace

std::vector<StaleText> findStaleTexts(const HubConfig& original, const HubConfig& edited) {
    std::vector<StaleText> stale;
    for (std::size_t position = 0; position < edited.profiles.size(); ++position) {
        const Profile& profile = edited.profiles[position];
        const auto old = std::ranges::find(original.profiles, profile.name, &Profile::name);
        if (old == original.profiles.end() || profile.kind != ProfileKind::JupyterLab) {
            continue;
        }
        const auto check = [&](const Json& before, const Json& after, const Place& place, const std::string& key,
                               const std::vector<Amount>& amounts) {
            const std::string text = textOf(at(after, key));
            // One that has been edited too is as its author wants it.
            if (const std::string better = text == textOf(at(before, key)) ? mended(text, amounts) : text;
                better != text) {
                stale.push_back(
                    {position, text, better, changeTo(edited, profile, {YamlEdit::set(place.path / key, better)})});
            }
        };
        // A profile's own name stays: links and its slug are made from it.
        check(old->body, profile.body, profile.place, "description", amountsOf({original, *old}, {edited, profile}));
        for (const ProfileOption& option : profile.options) {
            for (const Choice& choice : option.choices) {
                const Choice* earlier = sameChoiceIn(*old, choice);
                for (const char* key :
                     earlier ? std::vector{"display_name", "description"} : std::vector<const char*>()) {
                    check(earlier->body, choice.body, choice.place, key,
                          amountsOf({original, *old, {earlier}}, {edited, profile, {&choice}}));
                }
            }
        }
    }
    return stale;
}

} // namespace headroom
