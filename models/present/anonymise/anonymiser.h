#pragma once

#include "formats/json.h"
#include "present/anonymise/pseudonyms.h"

namespace headroom {

/// Rewrites a cluster's objects so that they give the same answers and name nobody. A string is taken for a name
/// unless its field is known to hold something else, so a field that is new to this class leaks nothing.
class Anonymiser {
public:
    explicit Anonymiser(const ClusterSnapshot& snapshot, const Strings& pastUsers = {});

    /// The text of a snapshot of that cluster.
    std::string snapshot(std::string_view original);
    /// `key` is the one under which the value stands.
    Json value(const Json& original, std::string_view key = "");
    Pseudonyms& pseudonyms() { return m_pseudonyms; }

private:
    void learnUnits(const ClusterSnapshot& snapshot);
    Json scalar(const Json& original, std::string_view key);
    Json entry(const std::string& key, const Json& child, const Json& parent, std::string_view parentKey);
    std::string labelValue(std::string_view key, const std::string& original);
    std::string unitName(const std::string& original);
    std::string setting(std::string_view name, std::string_view original);
    std::string status(std::string_view original);

    Pseudonyms m_pseudonyms;
    std::set<std::string, std::less<>> m_numericLabels; ///< The keys that are compared with Gt or Lt.
    Labels m_unitNames;                                 ///< Those that hold their group's name cut short or run on.
};

} // namespace headroom
