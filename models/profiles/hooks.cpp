#include "profiles/hooks.h"

#include "profiles/python.h"
#include "profiles/resolved_profile.h"

#include <QRegularExpression>
#include <QSet>

namespace headroom {
namespace {

using Names = QSet<QString>;

struct Script {
    std::string name;
    YamlPath path;
};

std::vector<Script> scriptsIn(const Json& values) {
    const YamlPath extraConfig{{"hub", "extraConfig"}};
    std::vector<Script> scripts{{"extraConfig", extraConfig}};
    for (const auto& [name, code] : entriesOf(at(values, extraConfig))) {
        scripts.push_back({name, extraConfig / name});
    }
    for (const auto& [name, file] : entriesOf(at(values, "hub", "extraFiles"))) {
        if (textOf(at(file, "mountPath")).ends_with(".py")) {
            scripts.push_back({name, {{"hub", "extraFiles", name, "stringData"}}});
        }
    }
    return scripts;
}

QStringList namesIn(const QString& code) {
    static const QRegularExpression others(QStringLiteral(R"(\W+)"));
    return code.split(others, Qt::SkipEmptyParts);
}

/// The names that a hub's scripts bind. They all share one namespace.
struct Scope {
    Names defined{QStringLiteral("None"), QStringLiteral("lambda"), QStringLiteral("KubeSpawner")};
    Names foreign; ///< Imported from a package that may do anything to a spawner.

    void take(const QString& statement) {
        static const QRegularExpression definition(QStringLiteral(R"(^(?:async\s+)?(?:def|class)\s+(\w+))"));
        static const QRegularExpression importing(QStringLiteral(R"(^(?:from\s+([\w.]+)\s+)?import\s+(.*))"));
        // The last two replace the spawn form and refuse users over their quota. Neither changes a pod.
        static const QStringList harmless = namesIn(QStringLiteral(
            "asyncio copy functools inspect json jupyterhub kubernetes kubernetes_asyncio kubespawner logging "
            "oauthenticator os pprint shlex tornado traitlets z2jh jupyterhub_fancy_profiles jupyterhub_usage_quotas"));
        if (const auto own = definition.match(statement); own.hasMatch()) {
            defined.insert(own.captured(1));
        }
        const auto imported = importing.match(statement);
        for (const QString& item : imported.captured(2).split(u',', Qt::SkipEmptyParts)) {
            const QStringList names = namesIn(item);
            if (!names.empty() && !harmless.contains(namesIn(imported.captured(1) + u' ' + item).first())) {
                foreign.unite({names.first(), names.last()});
            }
        }
    }
};

/// The setting that places a pod, if any, that this statement may change.
QString settingTouchedBy(const QString& statement, const QString& script) {
    static const QRegularExpression amountsRead(
        QStringLiteral(R"(\.(cpu|mem)_(guarantee|limit)\b(?!.*(?:(?<![=!<>])|<<|>>)=(?!=)))"));
    static const QRegularExpression deletion(QStringLiteral(R"(\bdel\b)"));
    static const QRegularExpression placing(QStringLiteral(
        R"(\b((cpu|mem)_(guarantee|limit)|node_?[sS]elector|node_name|nodeName|tolerations|)"
        R"((\w+_)?affinity(_required)?|)"
        R"(extra_resource_\w+|extra_(pod|container)_config|priority_class_name|runtime_class_name|scheduler_name|)"
        R"(kubespawner_override|(?<!importlib\.)(?<=[."])resources|resources(?==)|(?<=.)resources(?=\s+=[^=]))\b)"));
    static const QRegularExpression containers(QStringLiteral(
        R"re(\b((?:extra_|init_)?containers)"?\]?\s*(?:\+?=(?!=)(?!\s*\[\])|:(?=\s*\S)|\.(?:append|extend|)re"
        R"re(insert|update)))re"));
    static const QRegularExpression literalContainer(QStringLiteral(R"("image"\s*:|\bimage\s*=)"));
    static const QRegularExpression profiles(
        QStringLiteral(R"((?:^|[."]|update\(.*)(profile_list)(?:"|(?:\[[^\]]*\])?\s*\+?=(?!=))"
                       R"((?!.*\.profile_list\s*[,)])|\.(?:append|extend|insert)))"));
    // A map or a list can be changed under another name, but reading a number changes nothing.
    const QString written = statement.contains(deletion) ? statement : QString(statement).remove(amountsRead);
    QString found = placing.match(written).captured(1);
    if (const auto match = profiles.match(statement); match.hasMatch()) {
        found = match.captured(1);
    }
    // A container that is spelled out here, with no resources, takes no room.
    return found.isEmpty() && !script.contains(literalContainer) ? containers.match(statement).captured(1) : found;
}

/// Whether the statement hands the spawner, its pod or the configuration to code that is not in these scripts.
bool runsOtherCode(const QString& statement, const Scope& scope) {
    static const QRegularExpression dynamic(QStringLiteral(
        R"((?<![.\w])(exec|eval|load_subconfig)\(|\b(setattr|set_config_if_not_none)\([^,]*,(?!\s*")|)"
        R"(\.spec\s*=(?!=)|^c\.\w*Spawner\s*=(?!=)|[^=!]=\s*c\.\w*Spawner$|)"
        R"(\._apply_overrides\(|\.set_trait\((?!\s*")|\bc\.(update|merge)\(|)"
        R"((Spawner("\])?|spawner\.__dict__)(\[(?!")|\.(update|merge)\((?!\s*(\{\s*"|dict\(\s*\w+=|\w+=))))"));
    static const QRegularExpression hook(QStringLiteral(
        R"(\b(?:pre_spawn_hook|modify_pod_hook|auth_state_hook|spawner_class|options_from_form|apply_user_options|)"
        R"re(group_overrides)"?\]?\s*(?:=(?!=)|:)\s*(?:(?:functools\.)?partial\(\s*)?)re"
        R"re((?:kubespawner\.)?("[^"]*"|\w+))re"));
    static const QRegularExpression heir(QStringLiteral(R"(^class\s+\w+\(.*(Spawner|Mixin|Authenticator))"));
    static const QRegularExpression call(
        QStringLiteral(R"(\b(\w+)[\w.]*\((?:[^()]*[,=])?\s*(?:c|c\.\w*Spawner|spawner|pod)\s*[,)])"));
    for (const QRegularExpressionMatch& match : hook.globalMatch(statement)) {
        const QString name = match.captured(1);
        if (!scope.defined.contains(name) && name != u"\"kubespawner.KubeSpawner\"" && name != u"\"simple\"") {
            return true;
        }
    }
    for (const QRegularExpressionMatch& match : call.globalMatch(statement)) {
        if (scope.foreign.contains(match.captured(1)) && !statement.contains(u" for c in ")) {
            return true;
        }
    }
    const auto isForeign = [&](const QString& name) { return scope.foreign.contains(name); };
    return statement.contains(dynamic) ||
           (statement.contains(heir) && std::ranges::any_of(namesIn(statement), isForeign));
}

std::optional<Hook> hookIn(const Script& script, const QStringList& statements, const Scope& scope) {
    const QString whole = statements.join(u'\n');
    std::optional<Hook> hook;
    for (const QString& statement : statements) {
        const std::string setting = settingTouchedBy(statement, whole).toStdString();
        // That it replaces the profiles says more than what one of them sets.
        if (setting == "profile_list" || (!hook && (!setting.empty() || runsOtherCode(statement, scope)))) {
            hook = {script.name, script.path, setting};
        }
    }
    return hook;
}

/// YAML can name a spawner of its own, and give groups of users other settings.
void addConfiguredHooks(std::vector<Hook>& hooks, const Json& values) {
    const YamlPath spawnerClass{{"hub", "config", "JupyterHub", "spawner_class"}};
    if (const std::string custom = textOf(at(values, spawnerClass));
        !custom.empty() && custom != "kubespawner.KubeSpawner") {
        hooks.push_back({"spawner_class", spawnerClass, ""});
    }
    for (const char* spawner : {"Spawner", "KubeSpawner"}) {
        const YamlPath overrides{{"hub", "config", spawner, "group_overrides"}};
        for (const auto& [name, group] : entriesOf(at(values, overrides))) {
            for (const auto& [key, value] : entriesOf(at(group, "spawner_override"))) {
                if (affectsPlacement(key) && !key.ends_with("_containers")) {
                    hooks.push_back({"group_overrides", overrides / name, key});
                }
            }
        }
    }
}

} // namespace

std::vector<Hook> findHooks(const Json& values) {
    const std::vector<Script> scripts = scriptsIn(values);
    std::vector<QStringList> statements;
    Scope scope;
    for (const Script& script : scripts) {
        statements.push_back(pythonStatements(QString::fromStdString(textOf(at(values, script.path)))));
        std::ranges::for_each(statements.back(), [&](const QString& each) { scope.take(each); });
    }
    std::vector<Hook> hooks;
    for (std::size_t index = 0; index < scripts.size(); ++index) {
        if (auto hook = hookIn(scripts[index], statements[index], scope)) {
            hooks.push_back(std::move(*hook));
        }
    }
    addConfiguredHooks(hooks, values);
    return hooks;
}

bool pythonMentions(const Json& values, std::string_view text) {
    return std::ranges::any_of(scriptsIn(values),
                               [&](const Script& each) { return contains(textOf(at(values, each.path)), text); });
}

} // namespace headroom
