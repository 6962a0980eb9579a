#include "report/anonymiser.h"

#include <fmt/format.h>

#include <span>

namespace headroom {
namespace {

constexpr auto userKey = "hub.jupyter.org/username";

bool isInWord(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || static_cast<unsigned char>(letter) >= 0x80;
}

void addWords(std::set<std::string, std::less<>>& words, std::string_view text) {
    for (auto start = text.begin(); (start = std::find_if(start, text.end(), isInWord)) != text.end();) {
        const auto end = std::find_if_not(start, text.end(), isInWord);
        words.emplace(start, end);
        start = end;
    }
}

/// KubeSpawner names a user's pod and claim after them.
std::string_view userIn(std::string_view objectName) {
    return objectName.starts_with("jupyter-") || objectName.starts_with("claim-") ? after(objectName, "-") : "";
}

} // namespace

Anonymiser::Anonymiser(const ClusterSnapshot& snapshot) {
    addWords(
        m_commonWords,
        "a admin and cluster cpu dask default fit for gateway group hub in is jupyter memory no node of on pod pods "
        "scheduler server system the to user worker workers");
    for (const auto& node : snapshot.nodes) {
        addWords(m_commonWords, join(describeLabels(node->labels), " "));
        std::ranges::for_each(node->taints, [this](const Taint& each) { addWords(m_commonWords, each.describe()); });
    }
    // In an order that tells nothing of the names.
    std::vector<const Object*> objects;
    const auto gather = [&](const auto& records) {
        std::ranges::transform(records, std::back_inserter(objects), [](const auto& each) { return each.get(); });
    };
    gather(snapshot.pods);
    gather(snapshot.claims);
    gather(snapshot.deployments);
    gather(snapshot.operatorClusters);
    gather(snapshot.workerGroups);
    std::erase_if(objects, [](const Object* each) {
        return !each->labels.contains(userKey) && !each->annotations.contains(userKey) &&
               !each->name.starts_with("claim-");
    });
    std::ranges::sort(objects, {}, [](const Object* each) { return std::hash<std::string>()(each->uid + each->name); });
    std::ranges::for_each(objects, [this](const Object* each) { learn(*each, each->name); });
    for (const auto& cluster : snapshot.gatewayClusters) {
        cluster->user.empty() ? void() : void(pseudonymOf(cluster->user));
    }
    // Events and volumes outlast the pods and claims of users who have left.
    std::ranges::for_each(snapshot.events, [this](const auto& event) { learn({}, event->subject.name); });
    std::ranges::for_each(snapshot.volumes, [this](const auto& volume) { learn({}, after(volume->claim, "/")); });
}

const std::string& Anonymiser::pseudonymOf(const std::string& user) {
    m_lengths.insert(user.size());
    const auto [entry, isNew] = m_pseudonyms.try_emplace(user);
    return entry->second = isNew ? fmt::format("anon-{}", ++m_count) : entry->second;
}

void Anonymiser::learn(const Object& object, std::string_view objectName) {
    const std::string escaped = labelValue(object.labels, userKey);
    const std::string real = object.annotations.contains(userKey) ? labelValue(object.annotations, userKey) : escaped;
    if (!real.empty()) {
        const std::string pseudonym = m_pseudonyms.contains(escaped) ? m_pseudonyms[escaped] : pseudonymOf(real);
        for (const std::string& spelling : {real, escaped.empty() ? real : escaped}) {
            m_pseudonyms.emplace(spelling, pseudonym);
            m_lengths.insert(spelling.size());
        }
    }
    // After two hyphens comes the name of a server. Anything else is the user's name in yet another spelling.
    const std::string_view spelled = userIn(objectName);
    if (const std::string name(contains(spelled, "---") ? spelled : before(spelled, "--")); !name.empty()) {
        pseudonymOf(name);
    }
}

std::string Anonymiser::text(std::string_view original) const {
    std::string result;
    for (std::size_t at = 0; at < original.size();) {
        const bool startsWord = at == 0 || !isInWord(original[at - 1]);
        const auto isName = [&](std::size_t length) {
            const std::string_view word = original.substr(at, length);
            const std::string_view lead = original.substr(0, at);
            const bool isAnnounced = lead.ends_with("jupyter-") || lead.ends_with("claim-") ||
                                     lead.ends_with("ub user ") ||
                                     (lead.ends_with('(') && original.substr(at + word.size()).starts_with(')'));
            // A name of digits alone would otherwise change amounts and dates.
            const bool isCommon =
                m_commonWords.contains(word) || word.find_first_not_of("0123456789") == std::string_view::npos;
            return word.size() == length && (at + length == original.size() || !isInWord(original[at + length])) &&
                   m_pseudonyms.contains(word) && (isAnnounced || !isCommon);
        };
        const auto length = startsWord ? std::ranges::find_if(m_lengths, isName) : m_lengths.end();
        if (length == m_lengths.end()) {
            result += original[at++];
        } else {
            result += m_pseudonyms.find(original.substr(at, *length))->second;
            at += *length;
        }
    }
    return result;
}

Json Anonymiser::value(const Json& original) const {
    if (!original.is_structured()) {
        return original.is_string() ? Json(text(original.get_ref<const std::string&>())) : original;
    }
    Json copy = original.is_array() ? Json::array() : Json::object();
    std::ranges::transform(itemsOf(original), std::back_inserter(copy),
                           [this](const Json& item) { return value(item); });
    for (const auto& [key, child] : entriesOf(original)) {
        const auto known = key == userKey || key == "username" || key == "owner" ? m_pseudonyms.find(textOf(child))
                                                                                 : m_pseudonyms.end();
        // Readings of a Dask cluster or a pod are kept under its "namespace/name".
        copy[child.is_object() && contains(key, "/") ? text(key) : key] =
            known == m_pseudonyms.end() ? value(child) : Json(known->second);
    }
    return copy;
}

std::string Anonymiser::snapshot(std::string_view original) const {
    // It has one object to a line, between the list's opening and its end.
    constexpr std::string_view closing = "]}";
    Strings lines = split(original, "\n");
    const Json header = value(at(parseJson(lines.at(0) + std::string(closing), "").value(), "headroom"));
    lines[0] = fmt::format(R"({{"apiVersion":"v1","kind":"List","headroom":{},"items":[)", printJson(header));
    for (std::string& line : std::span(lines).subspan(1, lines.size() - 2)) {
        const bool hasComma = line.ends_with(',');
        line = printJson(value(parseJson(line.substr(0, line.size() - (hasComma ? 1 : 0)), "").value())) +
               (hasComma ? "," : "");
    }
    return join(lines, "\n") + "\n";
}

} // namespace headroom
