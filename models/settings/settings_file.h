#pragma once

#include "core/result.h"
#include "core/text.h"

#include <functional>
#include <map>

namespace headroom {

enum class ThemeChoice { System, Light, Dark };

/// US dollars for an hour of one node, by instance type.
using Prices = std::map<std::string, double, std::less<>>;

struct ContextSettings {
    bool readOnly = false;
    std::string colour; ///< As "#rrggbb". Empty for none.
    std::string ns;
    std::string groupLabel;
    std::string prometheus; ///< A URL, or a Service as NAMESPACE/NAME:PORT. Empty for none.

    /// Whether what belongs to this namespace, or to none, is listed.
    bool lists(std::string_view other) const { return ns.empty() || other.empty() || other == ns; }
    bool operator==(const ContextSettings&) const = default;
};

struct UserSettings {
    ThemeChoice theme = ThemeChoice::System;
    Strings kubeconfigs; ///< Those added with File > Open kubeconfig.
    std::string lastContext;
    std::map<std::string, ContextSettings> contexts;
    bool notifies = false;
    std::map<std::string, std::string, std::less<>>
        view;                            ///< How the window was left: its size, columns and filters, by widget.
    std::vector<Strings> recentProfiles; ///< The files of each, the newest first.
    Prices prices;

    bool operator==(const UserSettings&) const = default;
};

/// The user's settings as versioned JSON.
class SettingsFile {
public:
    explicit SettingsFile(std::string path);

    const UserSettings& values() const { return m_values; }
    /// Why the file could not be read at the start, or where a damaged one is kept. Empty where all is well.
    const std::string& notice() const { return m_notice; }
    /// The change holds for this run even where it cannot be saved. It is applied to the file as it is now,
    /// so that two running copies do not undo each other.
    Result<void> change(const std::function<void(UserSettings&)>& edit);

private:
    std::string m_path;
    std::string m_notice;
    UserSettings m_values;
};

} // namespace headroom
