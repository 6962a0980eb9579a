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
    if (!m_target) {
        openFirst();
    } else if (const auto now = std::ranges::find(m_targets, m_target->id, &Target::id);
               now != m_targets.end() && now->context && m_target->context) {
        // New credentials are picked up by the running session; another server needs another session.
        if (now->context->cluster != m_target->context->cluster || now->context->ns != m_target->context->ns ||
            !m_session) {
            open(std::string(now->id));
        }
    }
}

MarkedContext Workspace::markedContext() const {
    return m_target && m_target->context
               ? MarkedContext::of(*m_target->context, m_view ? &analysis()->snapshot() : nullptr)
               : MarkedContext();
}

void Workspace::rereadMarks() {
    const std::string notice = m_settings.notice();
    m_settings.rereadMarks();
    if (!m_settings.notice().empty() && m_settings.notice() != notice) {
        Q_EMIT noticed(Severity::Warning, m_settings.notice());
    }
    const MarkedContext open = markedContext();
    UserSettings bound = settings();
    bindMarks(bound, open);
    if (bound != settings()) {
        changeSettings([&](UserSettings& stored) { bindMarks(stored, open); });
    }
    m_settingsStamp = stampOf({{m_options.settingsPath}});
    const Writability now = open.id.empty() ? Writability::Writable : writabilityOf(m_settings, open);
    if (std::exchange(m_writability, now) != now) {
        Q_EMIT marksChanged();
    }
}

std::optional<Error> Workspace::markDoubt() const {
    const auto writable =
        m_writability == Writability::InDoubt ? checkWritable(m_settings, markedContext()) : Result<void>();
    return writable ? std::nullopt : std::optional(writable.error());
}

bool Workspace::isMarked(const Target& target) const {
    return target.context &&
           writabilityOf(m_settings,
                         target.id == markedContext().id ? markedContext() : MarkedContext::of(*target.context)) ==
               Writability::ReadOnly;
}

void Workspace::setReadOnly(bool isReadOnly) {
    changeSettings(
        [&, open = markedContext()](UserSettings& stored) { headroom::setReadOnly(stored, open, isReadOnly); });
    rereadMarks();
    // The button shows what was stored, which may not be what was clicked.
    Q_EMIT marksChanged();
}

void Workspace::confirmMarks(const std::map<std::string, bool>& marks) {
    changeSettings([&](UserSettings& stored) {
        // Where two contexts reach one server, the mark wins.
        for (const bool isReadOnly : {false, true}) {
            for (const Target& target : m_targets) {
                if (target.context && marks.contains(target.id) && marks.at(target.id) == isReadOnly) {
                    headroom::setReadOnly(stored, MarkedContext::of(*target.context), isReadOnly);
                }
            }
        }
        headroom::confirmMarks(stored);
    });
    rereadMarks();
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
        m_status = {ConnectionStatus::State::Lost, chosen.error(), true};
        Q_EMIT opened();
    }
}

void Workspace::close() {
    m_session.reset();
    m_view.reset();
    m_target.reset();
    m_own = {};
    m_writability = Writability::Writable;
    m_status = {};
}

void Workspace::open(const std::string& id) {
    const auto chosen = std::ranges::find(m_targets, id, &Target::id);
    if (chosen == m_targets.end()) {
        return;
    }
    close();
    const Target& target = m_target.emplace(*chosen);
    m_exec.environment = m_environment;
    m_exec.hasTerminal = m_options.hasTerminal;
    rereadMarks();
    m_own = settings().contexts.contains(target.id) ? settings().contexts.at(target.id) : ContextSettings();
    if (!m_flaggedId) {
        m_flaggedId = target.id;
        m_own.ns = m_options.ns.empty() ? m_own.ns : m_options.ns;
    }
    m_own.groupLabel = viewOptions(target).groupLabel;
    if (target.context && target.context->fault) {
        m_status = {ConnectionStatus::State::Lost, target.context->fault, true};
    } else {
        m_session = std::make_unique<Session>(
            sessionOptions(target),
            Session::Listener{[this](const std::shared_ptr<const ClusterView>& view) { takeView(view); },
                              [this](const ConnectionStatus& status) {
                                  m_status = status;
                                  Q_EMIT statusChanged();
                              },
                              [this](const std::string& text) { Q_EMIT noticed(Severity::Warning, text); }});
    }
    Q_EMIT opened();
    if (target.context && settings().lastContext != target.id) {
        changeSettings([&](UserSettings& stored) { stored.lastContext = target.id; });
    }
}

void Workspace::takeView(const std::shared_ptr<const ClusterView>& view) {
    const bool isSameAnalysis = analysis() == view->analysis;
    const auto knowsCluster = [this] { return m_view && findRecord(analysis()->snapshot().namespaces, "kube-system"); };
    const bool knewCluster = knowsCluster();
    m_view = view;
    if (!knewCluster && knowsCluster()) {
        rereadMarks();
    }
    Q_EMIT(isSameAnalysis ? viewChanged() : analysisChanged());
}

ActionContext Workspace::context() const {
    return {.context = m_view ? analysis()->snapshot().context : "",
            .database = m_session ? m_session->database() : "",
            .isDump = !m_target || m_target->isDump(),
            .isReadOnly = isReadOnly(),
            .settingsPath = m_options.settingsPath,
            .server = markedContext(),
            .isCurrent = m_status.isCurrent,
            .environment = m_environment};
}

std::optional<LiveOptions> Workspace::liveOptions() const {
    if (!m_target || !m_target->context) {
        return std::nullopt;
    }
    return LiveOptions{m_target->files, *m_target->context, m_exec, {.fallbackNamespace = m_own.ns}};
}

ViewOptions Workspace::viewOptions(const Target& target) const {
    const ViewOptions flags =
        m_flaggedId == target.id ? ViewOptions{m_options.groups, m_options.groupLabel} : ViewOptions();
    return mergeOptions(flags, settings(), target.context ? target.id : "");
}

SessionOptions Workspace::sessionOptions(const Target& target) const {
    SessionOptions options{.live = liveOptions(), .dataFolder = m_options.dataFolder, .view = viewOptions(target)};
    if (!options.live) {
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

void Workspace::retry() {
    if (m_session && m_target && m_target->context) {
        m_session->retry();
        return;
    }
    loadTargets();
    m_target ? open(std::string(m_target->id)) : openFirst();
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
    if (m_target && std::ranges::find(m_targets, m_target->id, &Target::id) == m_targets.end()) {
        openFirst();
    }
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
    if (!m_session) {
        Q_EMIT noticed(Severity::Warning, "Open a cluster first: groups are remembered for each cluster.");
        return;
    }
    inBackground(
        m_session.get(), [path] { return readGroupFile(path); },
        [this, path](const Result<GroupTemplates>& groups) {
            if (!groups) {
                Q_EMIT noticed(Severity::Critical, groups.error().describe());
                return;
            }
            m_session->amend([declared = *groups](Analyzer& analyzer) { analyzer.declare(declared); });
            Q_EMIT noticed(Severity::Good, fmt::format("Imported {} from {}.", counted(std::ssize(*groups), "group"),
                                                       fileNameOf(path)));
        });
}

void Workspace::changeContextSettings(const std::function<void(ContextSettings&)>& edit) {
    const ContextSettings old = m_own;
    edit(m_own);
    if (m_target && m_target->context) {
        changeSettings([&, id = m_target->id](UserSettings& stored) { edit(stored.contexts[id]); });
    }
    if (m_session && m_own.ns != old.ns) {
        m_session->setNamespace(m_own.ns);
    }
    if (m_session && m_own.prometheus != old.prometheus) {
        m_session->setPrometheus(m_own.prometheus);
    }
    if (m_session && m_target && m_own.groupLabel != old.groupLabel) {
        if (m_flaggedId == m_target->id) {
            // The flag must not undo this choice when the target is opened again.
            m_options.groupLabel.clear();
        }
        m_session->amend([key = m_own.groupLabel](Analyzer& analyzer) { analyzer.setCustomLabel(key); });
    }
    Q_EMIT targetsChanged();
    Q_EMIT analysisChanged();
}

void Workspace::changeSettings(const std::function<void(UserSettings&)>& edit) {
    const Prices oldPrices = settings().prices;
    if (const auto saved = m_settings.change(edit); !saved) {
        Q_EMIT noticed(Severity::Warning, "Settings will last only until you quit. " + saved.error().message);
    }
    if (m_session && settings().prices != oldPrices) {
        m_session->amend([prices = settings().prices](Analyzer& analyzer) { analyzer.setPrices(prices); });
    }
}

} // namespace headroom
