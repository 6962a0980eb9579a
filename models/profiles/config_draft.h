#pragma once

#include "profiles/change.h"
#include "profiles/descriptions.h"

namespace headroom {

/// Who else a change would reach through anchors and aliases.
struct Sharing {
    Strings users;
    std::optional<Error> refusal; ///< Why it cannot be made for all of them.

    bool needsChoice() const { return !users.empty() || refusal; }
};

/// Open config files with their unsaved changes. Nothing reaches the disk before save().
class ConfigDraft {
public:
    /// A file with broken YAML opens, so that it can be mended; config() then says what is wrong.
    static Result<ConfigDraft> open(const Strings& paths);
    /// Text that comes from no file, and cannot be changed.
    static ConfigDraft readOnly(ConfigText text);

    const std::vector<ConfigText>& texts() const { return m_steps[m_now].texts; }
    Strings paths() const;
    const Result<std::shared_ptr<const HubConfig>>& config() const { return m_config; }
    bool isReadOnly() const { return m_isReadOnly; }
    bool isModified() const { return texts() != m_saved; }
    std::string diff(std::size_t context = 3) const;
    /// Those that the unsaved changes have outdated.
    std::vector<StaleText> staleTexts() const;
    void setHints(HubHints hints);

    Result<Sharing> sharingOf(const ConfigChange& change) const;
    /// Steps of the same `run`, such as the keys typed into one field, are undone together.
    Result<void> apply(const ConfigChange& change, Reach reach, const std::string& run = "");
    void setBytes(std::size_t layer, std::string bytes, const std::string& run = "");
    /// Goes back to where this run began, if it is the last. Its next step then starts from untouched text.
    void rewind(const std::string& run);
    void endRun() { m_steps[m_now].run.clear(); }
    bool canUndo() const { return m_now > 0; }
    bool canRedo() const { return m_now + 1 < m_steps.size(); }
    void undo();
    void redo();

    /// Writes the layers that have changed. It writes none if one is broken, or has changed on disk since it was read.
    Result<void> save();

private:
    struct Step {
        std::vector<ConfigText> texts;
        std::string run;
    };

    explicit ConfigDraft(std::vector<ConfigText> texts, bool isReadOnly);
    void reread();
    Result<YamlDocument> changed(const ConfigChange& change, Reach reach) const;

    std::vector<ConfigText> m_saved;
    std::vector<Step> m_steps;
    std::size_t m_now = 0;
    bool m_isReadOnly;
    HubHints m_hints;
    Result<std::shared_ptr<const HubConfig>> m_config;
};

} // namespace headroom
