#include "ui/workspace/workspace.h"

#include "formats/text_file.h"
#include "groups/declared/group_file.h"
#include "kube/dump.h"
#include "profiles/hub_settings.h"
#include "session/background.h"

#include <QDir>

#include <fmt/format.h>

namespace headroom {
namespace {

constexpr auto examplePath = ":/example/cluster.json";

std::string fileNameOf(const std::string& path) {
    return QDir(QString::fromStdString(path)).dirName().toStdString();
}

Target dumpTarget(const Strings& paths) {
    return {"dump " + join(paths, " "),
            paths[0] == examplePath ? "Example cluster" : fileNameOf(paths[0]),
            std::nullopt,
            {},
            paths};
}

/// New credentials are picked up by a running session. Another server needs another session.
bool needsNewSession(const Link& link, const Target& now) {
    const std::optional<Context>& old = link.target().context;
    return old && now.context &&
           (now.context->cluster != old->cluster || now.context->ns != old->ns || !link.session());
}

} // namespace

bool Target::isExample() const {
    return includes(dumps, examplePath);
}

Workspace::Workspace(WorkspaceOptions options)
    : m_options(std::move(options)), m_settings(m_options.settingsPath), m_dumps{dumpTarget({examplePath})} {
    connect(&m_poll, &QTimer::timeout, this, &Workspace::rereadIfChanged);
}

void Workspace::start(Environment environment) {
    m_environment = std::move(environment);
    if (!m_settings.notice().empty()) {
        Q_EMIT noticed(Severity::Warning, m_settings.notice());
    }
    loadTargets();
    // Tools replace a kubeconfig by renaming over it, which a watch on the file would miss.
    m_poll.start(Seconds(1));
    if (m_options.dumps.empty()) {
        openFirst();
    } else {
        addDump(m_options.dumps);
    }
    followWatched();
}

// An added file stands alone: merged, two files that both say "default" would mix their clusters and users.
std::vector<KubeconfigFiles> Workspace::kubeconfigs() const {
    std::vector<KubeconfigFiles> sets{KubeconfigFiles::choose(m_options.kubeconfig, m_environment)};
    for (const std::string& path : settings().kubeconfigs) {
        if (!includes(sets[0].paths, path)) {
            sets.push_back({{path}, true});
        }
    }
    return sets;
}

void Workspace::loadTargets() {
    m_targets.clear();
    m_stamp.clear();
    Strings faults;
    for (const KubeconfigFiles& files : kubeconfigs()) {
        m_stamp += stampOf(files);
        const Kubeconfig config = Kubeconfig::load(files);
        std::ranges::transform(config.faults, std::back_inserter(faults), &Error::describe);
        for (const Context& context : config.contexts) {
            if (std::ranges::find(m_targets, context.id(), &Target::id) != m_targets.end()) {
                continue;
            }
            const bool isTaken = std::ranges::find(m_targets, context.name, &Target::label) != m_targets.end();
            m_targets.push_back(
                {context.id(), isTaken ? fmt::format("{} ({})", context.name, fileNameOf(context.file)) : context.name,
                 context, files});
        }
    }
    m_targets.insert(m_targets.end(), m_dumps.begin(), m_dumps.end());
    for (const std::string& fault : faults) {
        if (!includes(m_reportedFaults, fault)) {
            Q_EMIT noticed(Severity::Warning, fault);
        }
    }
    m_reportedFaults = faults;
    Q_EMIT targetsChanged();
}

void Workspace::rereadIfChanged() {
    std::string stamp;
    std::ranges::for_each(kubeconfigs(), [&](const KubeconfigFiles& files) { stamp += stampOf(files); });
    if (stampOf({{m_options.settingsPath}}) != m_settingsStamp) {
        rereadMarks();
    }
    if (stamp == m_stamp) {
        return;
    }
    loadTargets();
    if (!m_open) {
        openFirst();
    } else if (const auto now = std::ranges::find(m_targets, target()->id, &Target::id);
               now != m_targets.end() && needsNewSession(*m_open, *now)) {
        open(std::string(now->id));
    }
    followWatched();
}

void Workspace::openFirst() {
    const auto isOffered = [this](const std::string& id) {
        return std::ranges::find(m_targets, id, &Target::id) != m_targets.end();
    };
    const bool isNamed = !m_options.context.empty() || !m_options.kubeconfig.empty();
    const Kubeconfig config = Kubeconfig::load(kubeconfigs()[0]);
    const auto chosen = config.select(m_options.context);
    if (!isNamed && isOffered(settings().lastContext)) {
        open(std::string(settings().lastContext));
    } else if (chosen) {
        open(chosen->id());
    } else if (!isNamed && config.contexts.empty() && config.faults.empty()) {
        open(std::string(m_targets.front().id));
    } else {
        close();
        m_closedStatus = {ConnectionStatus::State::Lost, chosen.error(), true};
        Q_EMIT opened();
    }
}

void Workspace::close() {
    if (session()) {
        session()->setCalm(true);
    }
    m_visit.reset();
    m_open.reset();
    m_own = {};
    m_writability = Writability::Writable;
    m_knowsCluster = false;
    m_closedStatus = {};
    Q_EMIT closed();
}

bool Workspace::reaches(const Target& earlier) const {
    const auto serverOf = [](const Target& each) { return each.context ? each.context->cluster.server : ""; };
    return target() && target()->id == earlier.id && serverOf(*target()) == serverOf(earlier);
}

void Workspace::switchTo(const std::string& id) {
    if (!target() || target()->id != id) {
        open(id);
    }
}

void Workspace::open(const std::string& id) {
    const auto found = std::ranges::find(m_targets, id, &Target::id);
    if (found == m_targets.end()) {
        return;
    }
    const Target& chosen = *found;
    // A login that failed in the background may need the terminal.
    const auto watched = m_watched.find(id);
    if (watched != m_watched.end() && (watched->second == m_open || watched->second->status().waitsForUser)) {
        m_watched.erase(watched);
    }
    close();
    m_visit = std::make_unique<QObject>();
    m_own = storedFor(chosen.id);
    if (!m_flaggedId) {
        m_flaggedId = chosen.id;
        m_own.ns = m_options.ns.empty() ? m_own.ns : m_options.ns;
    }
    m_own.groupLabel = viewOptions(chosen).groupLabel;
    m_open = m_watched.contains(chosen.id) ? m_watched.at(chosen.id) : connectTo(chosen, true);
    if (session()) {
        session()->setCalm(false);
        session()->setNamespace(m_own.ns);
    }
    rereadMarks();
    followWatched();
    Q_EMIT opened();
    if (chosen.context && settings().lastContext != chosen.id) {
        changeSettings([&](UserSettings& stored) { stored.lastContext = chosen.id; });
    }
}

std::shared_ptr<Link> Workspace::connectTo(const Target& target, bool isOpen) {
    const Link::Listener listener{[this](Link& link, bool isNewAnalysis) { takeView(link, isNewAnalysis); },
                                  [this](const Link& link) {
                                      if (&link == m_open.get()) {
                                          Q_EMIT statusChanged();
                                      }
                                      Q_EMIT linksChanged();
                                  },
                                  [this](const Link&) { Q_EMIT trendsChanged(); },
                                  [this](const Link& link, const std::string& text) {
                                      // It may still be on show once another cluster is open.
                                      Q_EMIT noticed(Severity::Warning, link.target().label + ": " + text);
                                  }};
    if (target.context && target.context->fault) {
        return std::make_shared<Link>(target, std::nullopt, target.context->fault, listener);
    }
    auto link = std::make_shared<Link>(target, sessionOptions(target, isOpen), std::nullopt, listener);
    link->session()->setCalm(!isOpen);
    return link;
}

ContextSettings Workspace::storedFor(const std::string& id) const {
    return settings().contexts.contains(id) ? settings().contexts.at(id) : ContextSettings();
}

bool Workspace::isWatched(const std::string& id) const {
    return storedFor(id).isWatched;
}

void Workspace::setWatched(const std::map<std::string, bool>& choices) {
    changeSettings([&](UserSettings& stored) {
        for (const auto& [id, isChosen] : choices) {
            if (isChosen || stored.contexts.contains(id)) {
                stored.contexts[id].isWatched = isChosen;
            }
        }
    });
    followWatched();
}

void Workspace::followWatched() {
    const auto old = std::exchange(m_watched, {});
    for (const Target& each : m_targets) {
        if (!each.context || !isWatched(each.id)) {
            continue;
        }
        if (m_open && target()->id == each.id) {
            m_watched[each.id] = m_open;
        } else {
            const bool isKept = old.contains(each.id) && !needsNewSession(*old.at(each.id), each);
            m_watched[each.id] = isKept ? old.at(each.id) : connectTo(each, false);
        }
    }
    Q_EMIT linksChanged();
}

std::vector<Link*> Workspace::links() const {
    std::vector<Link*> all;
    for (const Target& each : m_targets) {
        if (m_watched.contains(each.id)) {
            all.push_back(m_watched.at(each.id).get());
        }
    }
    if (m_open && !includes(all, m_open.get())) {
        all.insert(all.begin(), m_open.get());
    }
    return all;
}

void Workspace::takeView(Link& link, bool isNewAnalysis) {
    if (const auto news = link.takeNews()) {
        Q_EMIT notified(link.target().label, *news);
    }
    if (&link == m_open.get()) {
        if (findRecord(analysis()->snapshot().namespaces, "kube-system") && !std::exchange(m_knowsCluster, true)) {
            rereadMarks();
        }
        Q_EMIT(isNewAnalysis ? analysisChanged() : viewChanged());
    }
    Q_EMIT linksChanged();
}

ActionContext Workspace::context() const {
    return {.context = view() ? analysis()->snapshot().context : "",
            .database = session() ? session()->database() : "",
            .isDump = !target() || target()->isDump(),
            .isReadOnly = isReadOnly(),
            .settingsPath = m_options.settingsPath,
            .server = markedContext(),
            .isCurrent = status().isCurrent,
            .environment = m_environment};
}

std::optional<LiveOptions> Workspace::liveOptions() const {
    std::optional<LiveOptions> live = m_open ? m_open->liveOptions() : std::nullopt;
    if (live) {
        live->exec.hasTerminal = m_options.hasTerminal;
        live->reading.fallbackNamespace = m_own.ns;
    }
    return live;
}

ViewOptions Workspace::viewOptions(const Target& target) const {
    const ViewOptions flags =
        m_flaggedId == target.id ? ViewOptions{m_options.groups, m_options.groupLabel} : ViewOptions();
    return mergeOptions(flags, settings(), target.context ? target.id : "");
}

SessionOptions Workspace::sessionOptions(const Target& target, bool isOpen) const {
    SessionOptions options{.dataFolder = m_options.dataFolder, .view = viewOptions(target)};
    if (target.context) {
        options.live = LiveOptions{target.files,
                                   *target.context,
                                   {.environment = m_environment, .hasTerminal = isOpen && m_options.hasTerminal},
                                   {.fallbackNamespace = isOpen ? m_own.ns : storedFor(target.id).ns}};
    } else {
        options.readDump = [paths = target.dumps] { return readDump(paths); };
    }
    if (target.isExample()) {
        constexpr auto values = ":/example/values.yaml";
        const HubConfig config = HubConfig::read({{values, readTextFile(values).value()}}).value();
        options.hubs["hub"] = std::make_shared<const HubSettings>(settingsOf(config, "hub"));
        options.exampleHistory = ":/example/history.json";
    }
    return options;
}

void Workspace::retry(const std::string& id) {
    const std::shared_ptr<Link> link = m_watched.contains(id) ? m_watched.at(id) : m_open;
    if (link && link->session() && link->target().context) {
        link->session()->retry();
        return;
    }
    loadTargets();
    if (link == m_open) {
        m_open ? open(std::string(target()->id)) : openFirst();
    }
    followWatched();
}

void Workspace::addKubeconfig(const std::string& path) {
    const Kubeconfig config = Kubeconfig::load({{path}, true});
    if (config.contexts.empty()) {
        Q_EMIT noticed(Severity::Critical,
                       config.faults.empty() ? path + " has no contexts." : config.faults[0].describe());
        return;
    }
    changeSettings([&](UserSettings& stored) { appendUnique(stored.kubeconfigs, path); });
    loadTargets();
    open(config.select("").value_or(config.contexts[0]).id());
}

void Workspace::removeKubeconfig(const std::string& path) {
    changeSettings([&](UserSettings& stored) { std::erase(stored.kubeconfigs, path); });
    loadTargets();
    if (target() && std::ranges::find(m_targets, target()->id, &Target::id) == m_targets.end()) {
        openFirst();
    }
    followWatched();
}

void Workspace::addDump(const Strings& paths) {
    const Target target = dumpTarget(paths);
    if (std::ranges::find(m_dumps, target.id, &Target::id) == m_dumps.end()) {
        m_dumps.push_back(target);
    }
    loadTargets();
    open(target.id);
}

void Workspace::importGroups(const std::string& path) {
    if (!session()) {
        Q_EMIT noticed(Severity::Warning, "Open a cluster first: groups are remembered for each cluster.");
        return;
    }
    inBackground(
        visit(), [path] { return readGroupFile(path); },
        [this, path](const Result<GroupTemplates>& groups) {
            if (!groups) {
                Q_EMIT noticed(Severity::Critical, groups.error().describe());
                return;
            }
            session()->amend([declared = *groups](Analyzer& analyzer) { analyzer.declare(declared); });
            Q_EMIT noticed(Severity::Good, fmt::format("Imported {} from {}.", counted(std::ssize(*groups), "group"),
                                                       fileNameOf(path)));
        });
}

void Workspace::changeContextSettings(const std::function<void(ContextSettings&)>& edit) {
    const ContextSettings old = m_own;
    edit(m_own);
    if (target() && target()->context) {
        changeSettings([&, id = target()->id](UserSettings& stored) { edit(stored.contexts[id]); });
    }
    if (session() && m_own.ns != old.ns) {
        session()->setNamespace(m_own.ns);
    }
    if (session() && m_own.prometheus != old.prometheus) {
        session()->setPrometheus(m_own.prometheus);
    }
    if (session() && target() && m_own.groupLabel != old.groupLabel) {
        if (m_flaggedId == target()->id) {
            // The flag must not undo this choice when the target is opened again.
            m_options.groupLabel.clear();
        }
        session()->amend([key = m_own.groupLabel](Analyzer& analyzer) { analyzer.setCustomLabel(key); });
    }
    Q_EMIT targetsChanged();
    Q_EMIT analysisChanged();
}

void Workspace::changeSettings(const std::function<void(UserSettings&)>& edit) {
    const Prices oldPrices = settings().prices;
    if (const auto saved = m_settings.change(edit); !saved) {
        Q_EMIT noticed(Severity::Warning, "Settings will last only until you quit. " + saved.error().message);
    }
    for (const Link* link : settings().prices == oldPrices ? std::vector<Link*>() : links()) {
        if (link->session()) {
            link->session()->amend([prices = settings().prices](Analyzer& analyzer) { analyzer.setPrices(prices); });
        }
    }
}

} // namespace headroom
