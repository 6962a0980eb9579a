#pragma once

#include "core/result.h"
#include "core/text.h"
#include "platforms/price_book.h"

#include <functional>
#include <map>

namespace headroom {

enum class ThemeChoice { System, Light, Dark };

/// What tells one API server from another. Each part is empty where it is not known.
struct ServerIdentity {
    std::string url;
    std::string authority; ///< The SHA-256 of its certificate authority.
    std::string uid;       ///< Of its namespace kube-system.

    bool operator==(const ServerIdentity&) const = default;
};

struct ContextSettings {
    bool readOnly = false;
    std::string colour; ///< As "#rrggbb". Empty for none.
    std::string ns;
    std::string groupLabel;
    std::string prometheus; ///< A URL, or a Service as NAMESPACE/NAME:PORT. Empty for none.
    ServerIdentity server;  ///< The one that `readOnly` binds. Empty in a mark that names only its context.
    bool isWatched = false;
    Labels cloudNames;       ///< Those of the last cloud command, such as its `cluster` and `region`.
    std::string cloudServer; ///< The API server that they were given for.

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
    bool areMarksLost = false; ///< The file was damaged, and the user has not confirmed the read-only marks since.

    bool operator==(const UserSettings&) const = default;
};

/// The user's settings as versioned JSON.
class SettingsFile {
public:
    explicit SettingsFile(std::string path);

    const UserSettings& values() const { return m_values; }
    /// Why the file could not be read at the start, or where a damaged one is kept. Empty where all is well.
    const std::string& notice() const { return m_notice; }
    /// Whether the file could be read, or there is none.
    bool isReadable() const { return m_isReadable; }
    /// Takes the read-only marks that are stored now. It keeps its own too where the file may lack them.
    void rereadMarks();
    /// The change holds for this run even where it cannot be saved. It is applied to the file as it is now,
    /// so that two running copies do not undo each other.
    Result<void> change(const std::function<void(UserSettings&)>& edit);

private:
    std::string m_path;
    std::string m_notice;
    UserSettings m_values;
    bool m_isReadable = true;
    bool m_hasUnsaved = false;
};

} // namespace headroom
