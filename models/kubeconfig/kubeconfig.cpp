#include "kubeconfig/kubeconfig.h"

#include "formats/text_file.h"
#include "formats/yaml.h"

#include <QDir>
#include <QFileInfo>
#include <QUrl>

#include <fmt/format.h>

namespace headroom {
namespace {

struct Entry {
    Json value;
    std::string file;

    std::string text(std::string_view key) const { return textOf(at(value, key)); }

    std::string resolved(const std::string& path) const {
        const QDir folder = QFileInfo(QString::fromStdString(file)).absoluteDir();
        return path.empty() ? "" : QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(path))).toStdString();
    }

    PemSource pem(const std::string& key) const { return {key, text(key + "-data"), resolved(text(key))}; }
};

using Entries = std::map<std::string, Entry>;

ClusterConfig clusterOf(const Entry& entry) {
    ClusterConfig cluster{entry.text("server"),
                          entry.pem("certificate-authority"),
                          entry.text("proxy-url"),
                          entry.text("tls-server-name"),
                          isTrue(at(entry.value, "insecure-skip-tls-verify")),
                          !isTrue(at(entry.value, "disable-compression"))};
    if (!cluster.server.empty() && !contains(cluster.server, "://")) {
        const bool usesTls = cluster.insecure || !cluster.authority.base64.empty() || !cluster.authority.path.empty();
        cluster.server.insert(0, usesTls ? "https://" : "http://");
    }
    for (const Json& extension : itemsOf(at(entry.value, "extensions"))) {
        if (at(extension, "name") == "client.authentication.k8s.io/exec") {
            cluster.execExtension = printJson(at(extension, "extension"));
        }
    }
    return cluster;
}

ExecConfig execOf(const Entry& user) {
    const Entry exec{at(user.value, "exec"), user.file};
    const std::string command = exec.text("command");
    ExecConfig config{exec.text("apiVersion"),
                      contains(command, "/") ? exec.resolved(command) : command,
                      stringsOf(at(exec.value, "args")),
                      {},
                      exec.text("installHint"),
                      exec.text("interactiveMode"),
                      isTrue(at(exec.value, "provideClusterInfo"))};
    for (const Json& variable : itemsOf(at(exec.value, "env"))) {
        config.environment[textOf(at(variable, "name"))] = textOf(at(variable, "value"));
    }
    return config;
}

Strings impersonationOf(const Entry& user) {
    Strings headers;
    const auto add = [&](const std::string& name, const Strings& values) {
        for (const std::string& value : values) {
            if (!value.empty()) {
                headers.push_back(fmt::format("Impersonate-{}: {}", name, value));
            }
        }
    };
    add("User", {user.text("as")});
    add("Uid", {user.text("as-uid")});
    add("Group", stringsOf(at(user.value, "as-groups")));
    for (const auto& [key, values] : entriesOf(at(user.value, "as-user-extra"))) {
        add("Extra-" + QByteArray::fromStdString(key).toPercentEncoding().toStdString(), stringsOf(values));
    }
    return headers;
}

UserConfig userOf(const Entry& entry) {
    UserConfig user{entry.pem("client-certificate"),         entry.pem("client-key"), entry.text("token"),
                    entry.resolved(entry.text("tokenFile")), entry.text("username"),  entry.text("password")};
    if (at(entry.value, "exec").is_object()) {
        user.exec = execOf(entry);
    }
    const Json& provider = at(entry.value, "auth-provider");
    if (at(provider, "name") == "oidc") {
        user.token = textOf(at(provider, "config", "id-token"));
    } else {
        user.retiredProvider = textOf(at(provider, "name"));
    }
    user.impersonation = impersonationOf(entry);
    return user;
}

std::string faultOf(const Context& context) {
    const QUrl server(QString::fromStdString(context.cluster.server));
    if (!server.isValid() || server.host().isEmpty() || (server.scheme() != u"https" && server.scheme() != u"http")) {
        return "has no valid http or https server URL";
    }
    if (!context.user.retiredProvider.empty()) {
        return fmt::format("uses the auth-provider \"{}\", which Kubernetes has replaced with an exec plugin",
                           context.user.retiredProvider);
    }
    if (const auto& exec = context.user.exec) {
        if (exec->command.empty()) {
            return "has an exec plugin without a command";
        }
        if (exec->apiVersion != "client.authentication.k8s.io/v1" &&
            exec->apiVersion != "client.authentication.k8s.io/v1beta1") {
            return fmt::format(
                "has an exec plugin whose apiVersion \"{}\" is neither client.authentication.k8s.io/v1 nor v1beta1",
                exec->apiVersion);
        }
    }
    return "";
}

Context contextOf(const std::string& name, const Entry& entry, const Entries& clusters, const Entries& users) {
    Context context{name, entry.file, entry.text("namespace")};
    const auto cluster = clusters.find(entry.text("cluster"));
    const auto user = users.find(entry.text("user"));
    std::string fault;
    if (cluster == clusters.end()) {
        fault = fmt::format("names the cluster \"{}\", which no kubeconfig defines", entry.text("cluster"));
    } else if (user == users.end() && !entry.text("user").empty()) {
        fault = fmt::format("names the user \"{}\", which no kubeconfig defines", entry.text("user"));
    } else {
        context.cluster = clusterOf(cluster->second);
        context.user = user == users.end() ? UserConfig() : userOf(user->second);
        fault = faultOf(context);
    }
    if (!fault.empty()) {
        context.fault = badFile(entry.file, 0, fmt::format("context \"{}\" {}", name, fault),
                                "Fix that entry, or fetch the cluster's kubeconfig again.")
                            .value();
    }
    return context;
}

Result<Json> readFile(const std::string& path) {
    return readTextFile(path).and_then([&](const std::string& text) -> Result<Json> {
        auto document = parseDocument(text, path);
        if (!document || document->is_null()) {
            return document;
        }
        const std::string kind = textOf(at(*document, "kind"));
        const bool hasSections = document->contains("clusters") || document->contains("contexts") ||
                                 document->contains("users") || document->contains("current-context");
        if (kind != "Config" && (!kind.empty() || !hasSections)) {
            return badFile(path, 1, "it is not a kubeconfig",
                           "Name a kubeconfig. A dump of objects is opened with --from.");
        }
        for (const std::string section : {"clusters", "users", "contexts"}) {
            if (const Json& list = at(*document, section); !list.is_null() && !list.is_array()) {
                return badFile(path, findLine(text, 1, {section}), section + " is not a list",
                               "Start each of its entries with \"- \".");
            }
        }
        return document;
    });
}

} // namespace

std::string Context::id() const {
    return name + "@" + QFileInfo(QString::fromStdString(file)).canonicalFilePath().toStdString();
}

KubeconfigFiles KubeconfigFiles::choose(const std::string& flag, const Environment& environment) {
    if (!flag.empty()) {
        return {{flag}, true};
    }
    KubeconfigFiles files;
    for (const std::string& path : split(labelValue(environment, "KUBECONFIG"), ":")) {
        if (!path.empty()) {
            appendUnique(files.paths, path);
        }
    }
    if (files.paths.empty() && environment.contains("HOME")) {
        files.paths.push_back(environment.at("HOME") + "/.kube/config");
    }
    return files;
}

Kubeconfig Kubeconfig::load(const KubeconfigFiles& files) {
    Kubeconfig config;
    Entries clusters;
    Entries users;
    Entries contexts;
    for (const std::string& path : files.paths) {
        if (!files.mustExist && !QFileInfo::exists(QString::fromStdString(path))) {
            continue;
        }
        const auto document = readFile(path);
        if (!document) {
            config.faults.push_back(document.error());
            continue;
        }
        const auto merge = [&](Entries& entries, const std::string& noun) {
            for (const Json& item : itemsOf(at(*document, noun + "s"))) {
                entries.emplace(textOf(at(item, "name")), Entry{at(item, noun), path});
            }
        };
        merge(clusters, "cluster");
        merge(users, "user");
        merge(contexts, "context");
        if (config.currentContext.empty()) {
            config.currentContext = textOf(at(*document, "current-context"));
        }
    }
    contexts.erase("");
    for (const auto& [name, entry] : contexts) {
        config.contexts.push_back(contextOf(name, entry, clusters, users));
    }
    return config;
}

Result<Context> Kubeconfig::select(const std::string& name) const {
    const std::string& wanted = name.empty() ? currentContext : name;
    // The unreadable file may be the one that sets the current context, and guessing would open the wrong cluster.
    const bool mayBeWrong = name.empty() && !faults.empty();
    const auto found = std::ranges::find(contexts, wanted, &Context::name);
    if (found != contexts.end() && !mayBeWrong) {
        return found->fault ? Result<Context>(tl::make_unexpected(*found->fault)) : *found;
    }
    if (!faults.empty()) {
        return tl::make_unexpected(faults.front());
    }
    if (contexts.empty()) {
        return failure(Stage::File, "No kubeconfig with a context was found.",
                       "Set KUBECONFIG, name one with --kubeconfig, or open a dump with --from.");
    }
    Strings names;
    std::ranges::transform(contexts, std::back_inserter(names), &Context::name);
    return failure(Stage::File,
                   wanted.empty() ? "The kubeconfig has no current context."
                                  : fmt::format("The kubeconfig has no context \"{}\".", wanted),
                   fmt::format("Choose a context from {}.", listed(names, 8)));
}

} // namespace headroom
