#include "action_verbs.h"
#include "export_verbs.h"
#include "profile_verbs.h"
#include "read_only_verb.h"
#include "usage_verb.h"

#include <QGuiApplication>

#include <fmt/format.h>

#include <span>

namespace headroom {
namespace {

using namespace Qt::StringLiterals;

constexpr std::string_view program = "headroomctl";
constexpr auto seeHelp = "Run headroomctl --help to see the commands.";
constexpr std::string_view usage = R"(Usage: headroomctl COMMAND [OPTIONS]

Node groups, GPUs, Dask workers and the root causes of pending pods, from a Kubernetes cluster or a
dump of one.

Commands:
  contexts                 List the kubeconfig's contexts.
  groups                   List node groups, with their bounds and use.
  gpus                     List GPUs by group and resource.
  pending                  Say why each pending pod is waiting, and what fixes it.
  fit -f FILE              Say where the pods or workloads in FILE would land.
  workers                  List Dask clusters with their workers, and HorizontalPodAutoscalers.
  usage [--price TYPE=USD] [--spot-price TYPE=USD] [--prometheus URL|NS/SERVICE:PORT]
                           Show estimated cost, measured use beside requests, and what is idle.
  history [--since 24h] [--cluster C | --group G]
                           Show what the window has recorded.
  log                      Show the actions taken on this cluster.
  report --output FILE [--format html|pdf|md|csv|json] [--sections LIST] [--since 24h] [--profiles FILE] [--anonymise]
                           Write a capacity report, with the checks of any profiles that are named.
  snapshot --output FILE [--anonymise]
                           Save the cluster's state, without secrets, for --from.
  read-only [on|off|confirm]
                           List, set or clear the read-only marks, or confirm them after damage.

Commands that change the cluster. Each prints its plan and asks.
  retire -n NS --cluster C (--count N | --worker NAME... | --finish)
                           Move the results off Dask workers, then remove them.
  bounds (--group G | -n NS --cluster C | -n NS --hpa H) [--min N] [--max N] [--limit RESOURCE=Q]
                           Set an autoscaler's bounds, or a NodePool's limits.
  revert ID                Put back the bounds that an action of the log changed.
  drain NODE               Cordon a node, retire its Dask workers, and evict the pods that lose nothing.
  cordon NODE              Keep new pods off a node.
  uncordon NODE            Let a node take pods again.

  -y, --yes             Go ahead without asking.
  --dry-run             Stop after the plan and its checks.
  --timeout 10m         Stop safely after this long.
  --allow-spill         Retire even where the results do not fit in the other workers' memory.
  --allow-restart       Retire without waiting for a shuffle, or for tasks that would restart.
  --force               Also evict the pods, and retire the workers, that the plan would spare.
  --gateway-url URL     Scale a Gateway cluster through this gateway, with JUPYTERHUB_API_TOKEN.
  --use-secret          Scale a Gateway cluster with the token in its Secret instead.
  --cloud KEY=VALUE     Name the cloud's cluster, region, project, location or resource-group.
  --per-zone            On GKE, bound each zone instead of the whole pool.

Commands on a Nebari config, or on a hub's values files in Helm's order. They contact a cluster only
where --context or --kubeconfig names one.
  profiles list FILE...    List the profiles.
  profiles check FILE...   Say where each would land, and what is wrong with it.
  profiles set FILE... --profile NAME [KEY=VALUE...] [--group G] [--fit N]
                           Change one, and nothing else in the file. It prints the diff and asks.

  --deployed            Read the profiles that are deployed, and show how the files differ.
  --chart-version V     The version of the JupyterHub chart, where no cluster shows it.
  --strict              Let `check` fail on warnings too.
  --choice OPTION=KEY   Change one of the profile's choices.
  --group G             Write the selector and the tolerations for this node group.
  --fit N               Size it so that N fit on a node.
  --all-users           Change a value that YAML anchors share for all its users.

Output:
  -o table|json         The format; a table by default.

Exit codes: 0 done; 1 `fit` or `profiles check` found something that cannot run, or an action was
not done; 2 bad usage, input or connection.
)";

enum class Takes { Nothing, One, Any };

struct Verb {
    std::string_view name;
    Result<int> (*run)(const Invocation&);
    std::string_view flags;
    Takes takes = Takes::Nothing;
};

constexpr std::array verbs{
    Verb{"contexts", verb::contexts},
    Verb{"groups", verb::groups},
    Verb{"gpus", verb::gpus},
    Verb{"pending", verb::pending},
    Verb{"fit", verb::fit, "filename"},
    Verb{"workers", verb::workers},
    Verb{"usage", verb::usage, "price spot-price prometheus"},
    Verb{"history", verb::history, "since cluster group"},
    Verb{"log", verb::log},
    Verb{"report", verb::report, "format sections since profiles anonymise"},
    Verb{"snapshot", verb::snapshot, "anonymise"},
    Verb{"read-only", verb::readOnly, "", Takes::Any},
    Verb{"profiles list", verb::listProfiles, "deployed", Takes::Any},
    Verb{"profiles check", verb::checkProfiles, "deployed chart-version strict", Takes::Any},
    Verb{"profiles set", verb::setProfile, "yes dry-run chart-version profile choice group fit all-users", Takes::Any},
    Verb{"retire", verb::retire,
         "yes dry-run timeout allow-spill allow-restart force gateway-url use-secret cluster count worker finish",
         Takes::Any},
    Verb{"bounds", verb::bounds,
         "yes dry-run timeout allow-spill allow-restart force gateway-url use-secret cluster group hpa min max limit "
         "cloud per-zone"},
    Verb{"revert", verb::revert, "yes dry-run timeout allow-spill allow-restart force", Takes::One},
    Verb{"drain", verb::drain, "yes dry-run timeout allow-spill allow-restart force", Takes::One},
    Verb{"cordon", verb::cordon, "yes dry-run timeout", Takes::One},
    Verb{"uncordon", verb::uncordon, "yes dry-run timeout", Takes::One},
};

QList<QCommandLineOption> verbOptions() {
    QList<QCommandLineOption> options{{{u"f"_s, u"filename"_s}, {}, u"value"_s},
                                      QCommandLineOption(QStringList{u"y"_s, u"yes"_s})};
    for (
        const QString& name :
        u"since cluster group hpa count worker min max limit cloud timeout gateway-url chart-version profile choice fit format sections profiles price spot-price prometheus"_s
            .split(u' ')) {
        options.emplaceBack(name, QString(), u"value"_s);
    }
    for (const QString& name :
         u"dry-run finish allow-spill allow-restart force use-secret per-zone deployed strict all-users anonymise"_s
             .split(u' ')) {
        options.emplaceBack(name);
    }
    return options;
}

Result<Verb> chooseVerb(const Strings& words) {
    if (words.empty()) {
        return failure(Stage::Usage, "No command was given.", seeHelp);
    }
    const auto* verb = std::ranges::find(verbs, words[0], &Verb::name);
    if (verb == verbs.end()) {
        return failure(Stage::Usage, fmt::format("There is no command \"{}\".", words[0]),
                       words[0].starts_with("profiles") ? "Write profiles list, profiles check or profiles set."
                                                        : seeHelp);
    }
    if (verb->takes == Takes::Nothing && words.size() > 1) {
        return failure(Stage::Usage, fmt::format("{} takes no argument, and was given \"{}\".", words[0], words[1]),
                       seeHelp);
    }
    if (verb->takes == Takes::One && words.size() != 2) {
        return failure(Stage::Usage, fmt::format("{} takes one argument.", words[0]), seeHelp);
    }
    return *verb;
}

Result<int> call(const Verb& verb, const QCommandLineParser& parser, Invocation invocation) {
    // kubectl users write --output json, so it names a file only where one is written.
    const bool writesFile = verb.run == verb::snapshot || verb.run == verb::report;
    const QString format = parser.value(!writesFile && parser.isSet(u"output"_s) ? u"output"_s : u"o"_s);
    if (!format.isEmpty() && format != u"json" && format != u"table") {
        return failure(Stage::Usage, fmt::format("There is no output format \"{}\".", format.toStdString()),
                       "Use -o table or -o json.");
    }
    invocation.json = format == u"json";
    invocation.flags["output"] = stringsOf(parser.values(u"output"_s));
    for (const QCommandLineOption& option : verbOptions()) {
        const std::string name = option.names().last().toStdString();
        if (parser.isSet(option) && !includes(split(verb.flags, " "), name)) {
            return failure(Stage::Usage, fmt::format("{} does not take --{}.", verb.name, name),
                           name == "filename" ? "A dump is read with --from." : seeHelp);
        }
        if (parser.isSet(option)) {
            invocation.flags[name] = option.valueName().isEmpty() ? Strings() : stringsOf(parser.values(option));
        }
    }
    return verb.run(invocation);
}

Result<int> run(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOptions({{u"o"_s, {}, u"format"_s}, {u"output"_s, {}, u"file"_s}});
    parser.addOptions(verbOptions());
    return parseArguments(parser, arguments).and_then([&](const SourceOptions& source) -> Result<int> {
        if (answerHelp(parser, program, usage)) {
            return exitDone;
        }
        Strings words = stringsOf(parser.positionalArguments());
        if (words.size() > 1 && words[0] == "profiles") {
            words[1] = "profiles " + words[1];
            words.erase(words.begin());
        }
        return chooseVerb(words).and_then([&](const Verb& verb) {
            return call(verb, parser, {.source = source, .arguments = {words.begin() + 1, words.end()}});
        });
    });
}

} // namespace
} // namespace headroom

int main(int argc, char** argv) {
    using namespace headroom;
    QStringList arguments;
    std::ranges::transform(std::span(argv, argc), std::back_inserter(arguments),
                           [](const char* each) { return QString::fromUtf8(each); });
    // Only a PDF needs fonts, and they need a platform, though not a display.
    const bool mayPrint = arguments.contains(u"report") && !arguments.filter(u"pdf", Qt::CaseInsensitive).isEmpty();
    std::string flag = "-platform";
    std::string platform = "offscreen";
    std::array words{argv[0], flag.data(), platform.data()};
    int count = mayPrint ? 3 : 1;
    const auto application = mayPrint ? std::make_unique<QGuiApplication>(count, words.data())
                                      : std::make_unique<QCoreApplication>(count, words.data());
    const auto code = run(arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        return reportError(program, {Stage::File, "The output could not be written.", "Check that its disk has room."});
    }
    return code ? *code : reportError(program, code.error());
}
