#include "analysis/analyzer.h"

#include "groups/shapes.h"

namespace headroom {
namespace {

// How out of date the "seen" of an unchanged node may get, which spares a write on every snapshot.
constexpr std::chrono::minutes refreshInterval{5};

void eraseNamed(GroupTemplates& templates, const std::string& name) {
    std::erase_if(templates, [&](const GroupTemplate& each) { return each.name == name; });
}

} // namespace

Analyzer::Analyzer(const std::string& databasePath, GroupTemplates flagged, std::string customLabel, Prices prices)
    : m_store(databasePath.empty() ? std::nullopt : std::optional(GroupStore(databasePath))),
      m_hints{{}, std::move(flagged), std::move(customLabel), std::move(prices)} {}

void Analyzer::load() {
    if (std::exchange(m_isLoaded, true) || !m_store) {
        return;
    }
    const auto stored = m_store->load();
    if (!stored || !stored->notice.empty()) {
        m_notices.push_back(stored ? stored->notice : "Remembered groups cannot be read. " + stored.error().message);
    }
    // A file on the command line may be only a plan, so later runs apply it only to groups that have come to exist.
    GroupTemplates flagged = m_hints.declared;
    std::ranges::for_each(flagged, [](GroupTemplate& each) { each.onlyIfListed = true; });
    for (const GroupTemplate& each : stored ? stored->templates : GroupTemplates()) {
        GroupTemplates& list = each.origin == Origin::Remembered ? m_hints.remembered : m_hints.declared;
        list.insert(list.begin(), each);
        if (const auto same = std::ranges::find(flagged, each.name, &GroupTemplate::name);
            same != flagged.end() && each.origin != Origin::Remembered) {
            same->onlyIfListed = each.onlyIfListed;
        }
    }
    save(flagged);
}

std::shared_ptr<const Analysis> Analyzer::analyse(std::shared_ptr<const ClusterSnapshot> snapshot) {
    load();
    auto analysis = std::make_shared<const Analysis>(std::move(snapshot), m_hints);
    const ClusterSnapshot& facts = analysis->snapshot();
    if (m_store && facts.source(Kind::Node).state == SourceState::Live &&
        facts.source(Kind::Pod).state != SourceState::Loading) {
        remember(*analysis);
    } else {
        save({});
    }
    return analysis;
}

void Analyzer::remember(const Analysis& analysis) {
    const Time now = analysis.snapshot().now;
    GroupTemplates changed;
    for (const auto& group : analysis.model.groups()) {
        auto memory = memoryOf(*group, now);
        if (!memory) {
            continue;
        }
        if (const auto old = std::ranges::find(m_hints.remembered, memory->name, &GroupTemplate::name);
            old != m_hints.remembered.end()) {
            // A group shrinks one node at a time, and must not forget a zone with each.
            std::ranges::for_each(old->zones, [&](const std::string& zone) { appendUnique(memory->zones, zone); });
            std::ranges::sort(memory->zones);
            GroupTemplate asOfNow = *old;
            asOfNow.seen = now;
            if (asOfNow == *memory && now - old->seen.value_or(Time()) < refreshInterval) {
                continue;
            }
        }
        eraseNamed(m_hints.remembered, memory->name);
        m_hints.remembered.push_back(*memory);
        changed.push_back(std::move(*memory));
    }
    save(changed);
}

void Analyzer::declare(const GroupTemplates& groups) {
    load();
    for (const GroupTemplate& group : groups) {
        eraseNamed(m_hints.declared, group.name);
        m_hints.declared.push_back(group);
    }
    save(groups);
}

void Analyzer::forget(const std::string& name) {
    load();
    eraseNamed(m_hints.declared, name);
    eraseNamed(m_hints.remembered, name);
    eraseNamed(m_unsaved, name);
    if (const auto done = m_store ? m_store->forget(name) : Result<void>(); !done) {
        m_notices.push_back("The group will be back at the next start. " + done.error().message);
    }
}

void Analyzer::save(const GroupTemplates& templates) {
    for (const GroupTemplate& each : templates) {
        std::erase_if(m_unsaved, [&](const GroupTemplate& old) {
            return old.name == each.name && (old.origin == Origin::Remembered) == (each.origin == Origin::Remembered);
        });
        m_unsaved.push_back(each);
    }
    const auto start = std::chrono::steady_clock::now();
    if (templates.empty() && start < m_nextTry) {
        return;
    }
    const auto saved = m_store && !m_unsaved.empty() ? m_store->save(m_unsaved) : Result<void>();
    // A locked database takes seconds to refuse, and the analysis waits meanwhile.
    m_nextTry = start + 20 * std::chrono::floor<Seconds>(std::chrono::steady_clock::now() - start);
    if (saved) {
        m_unsaved.clear();
    } else if (!templates.empty()) {
        appendUnique(m_notices, "Groups cannot be remembered. " + saved.error().message);
    }
}

} // namespace headroom
