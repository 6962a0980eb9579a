#include "present/anonymise/pseudonyms.h"

#include "core/hub_user.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <array>

namespace headroom {
namespace {

constexpr std::string_view omission = "…";
constexpr std::string_view digits = "0123456789";
constexpr std::string_view hexDigits = "0123456789abcdef";
constexpr std::string_view uuidShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
constexpr std::size_t longestUser = 253;

bool isInWord(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || static_cast<unsigned char>(letter) >= 0x80;
}

bool isMadeOf(std::string_view word, std::string_view letters) {
    return word.find_first_not_of(letters) == std::string_view::npos;
}

/// It counts as one word.
bool startsWithUuid(std::string_view text) {
    return text.size() >= uuidShape.size() &&
           std::ranges::equal(text.substr(0, uuidShape.size()), uuidShape, [](char letter, char shape) {
               return shape == '-' ? letter == '-' : std::isxdigit(static_cast<unsigned char>(letter)) != 0;
           });
}

/// KubeSpawner names a user's pod and claim after them.
bool announcesUser(std::string_view lead) {
    return lead.ends_with("jupyter-") || lead.ends_with("claim-");
}

/// These words are also names of people, so they are sure to stay only in the phrases that answers depend on.
bool isInPhrase(std::string_view word, std::string_view lead, std::string_view rest) {
    constexpr auto phrases = std::to_array<std::string_view>(
        {"max-size", "min-size", "max-pods", "max-shared", "max node", "max total", "max cluster", "max volume",
         "max limit", "min node", "(max: ", "group-at-max", "do-not-", "-per-gpu", "habana.ai", "low-priority"});
    return word.size() <= 3 && std::ranges::any_of(phrases, [&](std::string_view phrase) {
               const std::size_t at = phrase.find(word);
               return at != std::string_view::npos && lead.ends_with(phrase.substr(0, at)) &&
                      rest.starts_with(phrase.substr(at + word.size()));
           });
}

/// A user's name may be a number, so a large one stays only with a unit, or with what it counts.
bool isFigure(std::string_view word, std::string_view lead, std::string_view rest) {
    static const QRegularExpression pattern(QStringLiteral(
        R"((^|[ ="])<\d+([KMGT]i|[mkMG])>|(cpu|memory|storage|pods|gpu)(=|":")<\d+>|(^|[:,] |\d/)<\d+>(/\d+)? (node|Insufficient|Too many|max |in backoff|not ready))"));
    constexpr std::size_t context = 16;
    return std::isdigit(static_cast<unsigned char>(word[0])) != 0 &&
           pattern
               .match(QString::fromStdString(fmt::format("{}<{}>{}",
                                                         lead.substr(lead.size() - std::min(lead.size(), context)),
                                                         word, rest.substr(0, context + 8))))
               .hasMatch();
}

/// One mark stands for a run of omitted words.
void omit(std::string& text) {
    const std::size_t end = text.find_last_not_of(" -_./@%+=&") + 1;
    if (std::string_view(text).substr(0, end).ends_with(omission)) {
        text.resize(end);
    } else {
        text += omission;
    }
}

} // namespace

Pseudonyms::Pseudonyms(const ClusterSnapshot& snapshot, const Strings& pastUsers)
    : m_userWords(wordsOf(join(pastUsers, " "))) {
    const Object none;
    std::vector<std::pair<const Object*, std::string_view>> named;
    const auto gather = [&](const auto& records) {
        std::ranges::for_each(records, [&](const auto& each) { named.emplace_back(each.get(), each->name); });
    };
    gather(snapshot.pods);
    gather(snapshot.claims);
    gather(snapshot.operatorClusters);
    // Events and volumes outlast the pods and claims of users who have left.
    std::ranges::for_each(snapshot.events, [&](const auto& event) { named.emplace_back(&none, event->subject.name); });
    std::ranges::for_each(snapshot.volumes,
                          [&](const auto& each) { named.emplace_back(&none, after(each->claim, "/")); });
    // The numbers must tell nothing of the names' order. Those whose objects say who they are come first, and
    // a name before any that was made from it.
    std::ranges::shuffle(named, m_random);
    std::ranges::stable_sort(
        named, {}, [](const auto& each) { return each.first->labels.contains(hubUserKey) ? 0 : each.second.size(); });
    std::ranges::for_each(named, [this](const auto& each) { learn(*each.first, each.second); });
    for (const auto& cluster : snapshot.gatewayClusters) {
        user(cluster->user);
    }
    for (const auto& [spelling, pseudonym] : m_users) {
        m_userWords.merge(wordsOf(spelling));
    }
}

void Pseudonyms::learn(const Object& object, std::string_view objectName) {
    const std::string escaped = labelValue(object.labels, hubUserKey);
    const std::string real = labelValue(object.annotations, hubUserKey);
    if (!real.empty() && !escaped.empty()) {
        m_users.emplace(real, user(escaped));
    }
    user(real.empty() ? escaped : real);
    // After two hyphens comes the name of a server, and after three a hash. Anything else is yet another spelling.
    const std::string_view prefix = objectName.substr(0, objectName.find('-') + 1);
    const std::string_view spelled = objectName.substr(prefix.size());
    if ((prefix == "jupyter-" || prefix == "claim-") && !object.controller && userAtStartOf(spelled).empty()) {
        user(contains(spelled, "---") ? spelled : before(spelled, "--"));
    }
}

std::string Pseudonyms::user(std::string_view original) {
    if (original.empty()) {
        return "";
    }
    const auto [entry, isNew] = m_users.try_emplace(std::string(original));
    m_taken.insert(entry->first);
    return entry->second = isNew ? fmt::format("anon-{}", ++m_userCount) : entry->second;
}

std::string_view Pseudonyms::userAtStartOf(std::string_view text) const {
    for (std::size_t length = std::min(text.size(), longestUser); length > 0; --length) {
        if ((length == text.size() || !isInWord(text[length])) && m_users.contains(text.substr(0, length))) {
            return text.substr(0, length);
        }
    }
    return {};
}

std::string Pseudonyms::name(std::string_view original) {
    return replace(original, Form::Name);
}

std::string Pseudonyms::text(std::string_view original) {
    return replace(original, Form::Text);
}

std::string Pseudonyms::replace(std::string_view original, Form form) {
    std::string result;
    for (std::size_t at = 0; at < original.size();) {
        const std::string_view lead = original.substr(0, at);
        const std::string_view known = announcesUser(lead) ? userAtStartOf(original.substr(at)) : "";
        const auto end =
            std::find_if_not(original.begin() + at + (startsWithUuid(original.substr(at)) ? uuidShape.size() : 0),
                             original.end(), isInWord);
        const std::string word(original.begin() + at, end);
        const std::string_view rest(end, original.end());
        if (!known.empty()) {
            result += user(known);
        } else if (word.empty()) {
            result += original[at];
        } else if (isCommon(word) || isInPhrase(word, lead, rest) ||
                   (form == Form::Text && (word.size() <= 4 || !m_userWords.contains(lowered(word))) &&
                    isFigure(word, lead, rest))) {
            result += word;
        } else if (form == Form::Name || m_words.contains(word)) {
            result += pseudonymOf(word);
        } else {
            omit(result);
        }
        at += known.empty() ? std::max<std::size_t>(word.size(), 1) : known.size();
    }
    return result;
}

bool Pseudonyms::isCommon(const std::string& word) {
    const auto [entry, isNew] = m_isCommon.try_emplace(word);
    if (isNew) {
        entry->second = isCommonWord(word, m_userWords);
    }
    return entry->second;
}

const std::string& Pseudonyms::pseudonymOf(const std::string& word) {
    const auto [entry, isNew] = m_words.try_emplace(word);
    m_taken.insert(word);
    for (std::size_t tries = 0; isNew && entry->second.empty(); ++tries) {
        // Short pseudonyms run out in a large cluster.
        std::string drawn = invent(word, tries / 8);
        entry->second = !isCommonWord(drawn) && m_taken.insert(drawn).second ? std::move(drawn) : "";
    }
    return entry->second;
}

// The platforms' names are told apart by the shape of their hashes, and some parts are known by a word within a word.
std::string Pseudonyms::invent(const std::string& word, std::size_t extra) {
    constexpr std::array markers{"placeholder", "overprovision", "autoscaler", "karpenter", "nvidia", "gpu"};
    constexpr std::string_view consonants = "bcdfghjkmnpqrstvwxz23456789";
    const auto draw = [&](std::string_view letters, std::size_t length) {
        std::string drawn(length + extra, ' ');
        std::ranges::generate(drawn, [&] { return letters[m_random() % letters.size()]; });
        return drawn;
    };
    if (startsWithUuid(word)) {
        Strings parts = split(word, "-");
        std::ranges::for_each(parts, [&](std::string& part) { part = draw(hexDigits, part.size()); });
        return join(parts, "-");
    }
    if (isMadeOf(word, digits)) {
        return draw(digits.substr(1), std::max<std::size_t>(word.size(), 4));
    }
    if (isMadeOf(word, hexDigits) && word.size() >= 4) {
        return draw(hexDigits, word.size());
    }
    const auto* marker = std::ranges::find_if(markers, [&](const char* each) { return contains(word, each); });
    return "x" + draw(consonants, word.size() <= 4 ? 3 : 5) + (marker == markers.end() ? "" : *marker);
}

} // namespace headroom
