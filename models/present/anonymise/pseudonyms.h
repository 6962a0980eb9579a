#pragma once

#include "core/cluster_snapshot.h"
#include "present/anonymise/vocabulary.h"

#include <random>
#include <set>
#include <unordered_map>

namespace headroom {

/// Keeps the common words of a name, and gives each other word a random pseudonym. Names that were equal stay so, and
/// so does one that was made from another, as a pod's is from its Deployment's.
class Pseudonyms {
public:
    /// Hub and Gateway users become "anon-1", "anon-2" and so on, whatever words their names are. The words of
    /// `pastUsers` are hidden as theirs are. All must be known from the outset, or equal names would not stay so.
    explicit Pseudonyms(const ClusterSnapshot& snapshot, const Strings& pastUsers = {});

    std::string name(std::string_view original);
    std::string user(std::string_view original);
    /// Keeps the common words and the figures of amounts and counts. A word of a name that has been seen gets its
    /// pseudonym, and the rest become "…".
    std::string text(std::string_view original);

private:
    enum class Form { Name, Text };

    void learn(const Object& object, std::string_view objectName);
    std::string replace(std::string_view original, Form form);
    /// The longest user's name with which `text` starts, and that ends a word.
    std::string_view userAtStartOf(std::string_view text) const;
    bool isCommon(const std::string& word);
    const std::string& pseudonymOf(const std::string& word);
    std::string invent(const std::string& word, std::size_t extra);

    std::map<std::string, std::string, std::less<>> m_users; ///< By each spelling of a name.
    int m_userCount = 0;
    WordSet m_userWords;
    std::unordered_map<std::string, std::string> m_words;
    std::unordered_map<std::string, bool> m_isCommon;
    WordSet m_taken;
    std::mt19937_64 m_random{std::random_device()()};
};

} // namespace headroom
