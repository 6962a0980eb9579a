#include "options.h"

#include "groups/declared/group_file.h"
#include "present/text_output.h"

#include <QStandardPaths>

#include <fmt/format.h>

namespace headroom {
namespace {

using namespace Qt::StringLiterals;

constexpr std::string_view sourceHelp = R"(
Sources:
  --kubeconfig FILE     Use this kubeconfig instead of KUBECONFIG or ~/.kube/config.
  --context NAME        Use this context instead of the current one.
  --from FILE|DIR       Read a dump instead of a cluster: the output of `kubectl get -o json|yaml`
                        or of `headroomctl snapshot`. May be repeated.
  -n, --namespace NS    List only this namespace. Totals still count all of them.
  -A, --all-namespaces  List every namespace, which is the default.
  --groups FILE         Take node groups from a Nebari config, `terraform show -json` or an eksctl
                        file. May be repeated.
  --group-label KEY     Group the nodes that no platform claims by this label.
  --read-only           Forbid any change to the cluster.

  -h, --help            Show this help.
  --version             Show the version.
)";

} // namespace

Result<ViewOptions> SourceOptions::readViewOptions() const {
    GroupTemplates all;
    for (const std::string& file : groupFiles) {
        auto groups = readGroupFile(file);
        if (!groups) {
            return tl::make_unexpected(groups.error());
        }
        std::ranges::move(*groups, std::back_inserter(all));
    }
    return ViewOptions{std::move(all), groupLabel, prices, prometheus};
}

Result<SourceOptions> parseArguments(QCommandLineParser& parser, const QStringList& arguments) {
    constexpr auto seeHelp = "Run with --help to see the usage.";
    for (const QStringList& names : {QStringList{u"kubeconfig"_s},
                                     {u"context"_s},
                                     {u"from"_s},
                                     {u"n"_s, u"namespace"_s},
                                     {u"groups"_s},
                                     {u"group-label"_s}}) {
        parser.addOption({names, {}, u"value"_s});
    }
    for (const QStringList& names :
         {QStringList{u"read-only"_s}, {u"A"_s, u"all-namespaces"_s}, {u"h"_s, u"help"_s}, {u"version"_s}}) {
        parser.addOption(QCommandLineOption(names));
    }
    if (!parser.parse(arguments)) {
        return failure(Stage::Usage, parser.errorText().toStdString(), seeHelp);
    }
    const auto value = [&](const QString& name) { return parser.value(name).toStdString(); };
    SourceOptions options{value(u"kubeconfig"_s),
                          value(u"context"_s),
                          parser.isSet(u"A"_s) ? "" : value(u"n"_s),
                          stringsOf(parser.values(u"from"_s)),
                          stringsOf(parser.values(u"groups"_s)),
                          value(u"group-label"_s),
                          parser.isSet(u"read-only"_s)};
    if (!options.dumps.empty() && (!options.kubeconfig.empty() || !options.context.empty())) {
        return failure(Stage::Usage, "--from reads a dump, so it cannot go with --kubeconfig or --context.",
                       "Name one source.");
    }
    return options;
}

bool answerHelp(const QCommandLineParser& parser, std::string_view program, std::string_view usage) {
    if (parser.isSet(u"help"_s)) {
        printTo(stdout, fmt::format("{}{}", usage, sourceHelp));
    } else if (parser.isSet(u"version"_s)) {
        printTo(stdout, fmt::format("{} {}\n", program, HEADROOM_VERSION));
    }
    return parser.isSet(u"help"_s) || parser.isSet(u"version"_s);
}

int reportError(std::string_view program, const Error& error) {
    printTo(stderr, forTerminal(fmt::format("{}: {}\n", program, error.describe())));
    return exitBadInput;
}

void printTo(std::FILE* stream, std::string_view text) {
    std::ignore = std::fwrite(text.data(), 1, text.size(), stream);
}

Strings stringsOf(const QStringList& list) {
    Strings strings;
    std::ranges::transform(list, std::back_inserter(strings), &QString::toStdString);
    return strings;
}

std::string dataFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() + "/headroom";
}

std::string settingsPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation).toStdString() +
           "/headroom/settings.json";
}

} // namespace headroom
