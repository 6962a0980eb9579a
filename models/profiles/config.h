#pragma once

#include "core/group_template.h"
#include "profiles/hooks.h"
#include "profiles/yaml/document.h"

#include <QVersionNumber>

namespace headroom {

/// Where a value is written, or would be.
struct Place {
    std::size_t layer = 0;
    YamlPath path;

    template <class Step>
    Place operator/(const Step& step) const {
        return {layer, path / step};
    }
};

enum class ProfileKind { JupyterLab, DaskWorker };

struct Choice {
    std::string option;
    std::string key;
    std::string name;
    bool isDefault = false; ///< It is what a user gets who does not choose.
    Place place;
    Json body;
};

struct ProfileOption {
    std::string key;
    std::string name;
    std::vector<Choice> choices;
    std::optional<Choice> unlisted; ///< Where users may type their own. A word stands in for their text.
};

struct Profile {
    ProfileKind kind = ProfileKind::JupyterLab;
    std::string name;
    std::size_t hub = 0;
    Place place;
    Json body;
    bool isBuiltIn = false; ///< One of Nebari's defaults, which the file does not spell out.
    bool isDefault = false;
    std::vector<ProfileOption> options; ///< In the order in which they are applied.
    bool isServer = false;              ///< It is no profile, but the one server of a hub that lists none.

    /// As written, or as KubeSpawner makes it from the name.
    std::string slug() const;
};

/// The values of one JupyterHub chart, with all layers merged.
struct Hub {
    YamlPath prefix;
    Json values;
    bool mayLackLayers = false; ///< A chart wraps it, whose own values are not among the layers.
    std::vector<Hook> hooks;

    /// Whether 2i2c's basehub chart wraps it.
    bool isBasehub() const;
};

/// What a Nebari or QHub config says beyond its profiles.
struct Nebari {
    QVersionNumber version; ///< Null for early QHub files.
    std::string ns;
    Labels userSelector;
    Labels workerSelector;
    YamlPath groupsPath; ///< Empty for a provider without node groups.
    Json groupSettings;  ///< With the defaults, where the file has none.
    Strings groupNames;  ///< In the file's order.
    GroupTemplates groups;
    std::string groupFault;
    std::size_t groupFaultLine = 0;

    bool isFrom(const QVersionNumber& first) const { return version >= first; }
};

struct ConfigText {
    std::string path;
    std::string bytes;

    bool operator==(const ConfigText&) const = default;
};

/// What is known about the hub from outside its files.
struct HubHints {
    QVersionNumber chartVersion;
    Json deployedValues;       ///< They stand in for the layers that are not open.
    bool hasAllLayers = false; ///< The user vouches that no wrapping chart adds to the files.

    bool operator==(const HubHints&) const = default;
};

/// One Nebari config, or the layers of one Helm release.
struct HubConfig {
    std::vector<YamlDocument> layers;
    std::optional<Nebari> nebari;
    std::vector<Hub> hubs; ///< At least one.
    std::vector<Profile> profiles;
    std::optional<bool> mergesMaps; ///< Whether KubeSpawner is 5.0 or later. Absent where nothing tells.
    Strings notes;
    std::vector<Profile> servers; ///< One for each hub that has no profiles. They are judged, but cannot be edited.
    bool needsLists = false;      ///< KubeSpawner is known to be older than 7.0, and takes no map for a list.

    /// The texts are in Helm's order: a later one wins.
    static Result<HubConfig> read(const std::vector<ConfigText>& texts, const HubHints& hints = {});

    /// In the last layer that sets this value of the hub's chart; absent where none does.
    std::optional<Place> placeOf(const Hub& hub, const YamlPath& path) const;
    /// Where profiles of this kind are listed, or would be.
    Place listOf(ProfileKind kind, std::size_t hub = 0) const;
    std::size_t lineOf(const Place& place) const { return layers[place.layer].lineOf(place.path); }
};

/// By its name, its slug, or its place in the list as "#2".
Result<const Profile*> profileNamed(const HubConfig& config, const std::string& wanted);
std::string_view kindName(ProfileKind kind);
std::string fileNameIn(std::string_view path);

} // namespace headroom
