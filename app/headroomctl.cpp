#include "verbs.h"

#include <QCoreApplication>

#include <fmt/format.h>

namespace headroom {
namespace {

using namespace Qt::StringLiterals;

constexpr std::string_view program = "headroomctl";
constexpr std::string_view usage = R"(Usage: headroomctl COMMAND [OPTIONS]

Node groups, GPUs and the root causes of pending pods, from a Kubernetes cluster or a dump of one.

Commands:
  contexts                 List the kubeconfig's contexts.
  groups                   List node groups, with their bounds and use.
  gpus                     List GPUs by group and resource.
  pending                  Say why each pending pod is waiting, and what fixes it.
  fit -f FILE              Say where the pods or workloads in FILE would land.
  snapshot --output FILE   Save the cluster's state, without secrets, for --from.

Output:
  -o table|json         The format; a table by default.

Exit codes: 0 done; 1 `fit` found something that cannot run; 2 bad usage, input or connection.
)";

using Verb = Result<int> (*)(const Invocation&);

Result<Verb> chooseVerb(const QStringList& words) {
    static const std::map<QString, Verb> verbs{{u"contexts"_s, verb::contexts}, {u"groups"_s, verb::groups},
                                               {u"gpus"_s, verb::gpus},         {u"pending"_s, verb::pending},
                                               {u"fit"_s, verb::fit},           {u"snapshot"_s, verb::snapshot}};
    constexpr auto remedy = "Run headroomctl --help to see the commands.";
    if (words.isEmpty()) {
        return failure(Stage::Usage, "No command was given.", remedy);
    }
    if (!verbs.contains(words[0])) {
        return failure(Stage::Usage, fmt::format("There is no command \"{}\".", words[0].toStdString()), remedy);
    }
    if (words.size() > 1) {
        return failure(
            Stage::Usage,
            fmt::format("{} takes no argument, and was given \"{}\".", words[0].toStdString(), words[1].toStdString()),
            remedy);
    }
    return verbs.at(words[0]);
}

Result<int> run(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOptions(
        {{u"o"_s, {}, u"format"_s}, {u"output"_s, {}, u"file"_s}, {{u"f"_s, u"filename"_s}, {}, u"file"_s}});
    return parseArguments(parser, arguments).and_then([&](const SourceOptions& source) -> Result<int> {
        if (answerHelp(parser, program, usage)) {
            return exitDone;
        }
        return chooseVerb(parser.positionalArguments()).and_then([&](Verb chosen) -> Result<int> {
            // kubectl users write --output json, so it names a file only where one is written.
            const QString format =
                parser.value(chosen != verb::snapshot && parser.isSet(u"output"_s) ? u"output"_s : u"o"_s);
            if (!format.isEmpty() && format != u"json" && format != u"table") {
                return failure(Stage::Usage, fmt::format("There is no output format \"{}\".", format.toStdString()),
                               "Use -o table or -o json.");
            }
            if (chosen != verb::fit && parser.isSet(u"f"_s)) {
                return failure(Stage::Usage, "Only fit takes -f.", "A dump is read with --from.");
            }
            Invocation call{source, format == u"json", {}, parser.value(u"output"_s).toStdString()};
            std::ranges::transform(parser.values(u"f"_s), std::back_inserter(call.manifests), &QString::toStdString);
            return chosen(call);
        });
    });
}

} // namespace
} // namespace headroom

int main(int argc, char** argv) {
    using namespace headroom;
    const QCoreApplication application(argc, argv);
    const auto code = run(QCoreApplication::arguments());
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        return reportError(program, {Stage::File, "The output could not be written.", "Check that its disk has room."});
    }
    return code ? *code : reportError(program, code.error());
}
