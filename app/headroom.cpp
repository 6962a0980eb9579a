#include "options.h"

#include "core/enum_names.h"
#include "kubeconfig/environment.h"
#include "ui/common/theme.h"
#include "ui/shell/main_window.h"

#include <QApplication>

#include <fmt/format.h>

#include <span>
#include <unistd.h>

namespace headroom {
namespace {

using namespace Qt::StringLiterals;

constexpr std::string_view program = "headroom";
constexpr auto pageNames =
    enumNames<Page>("overview", "groups", "gpus", "pending", "workers", "profiles", "what-if", "cost");
constexpr std::string_view usage = R"(Usage: headroom [OPTIONS]

A dashboard of node groups, GPUs, pending pods and Dask workers for a Kubernetes cluster.
With no kubeconfig, it opens an example cluster.

  --page PAGE           Open on overview, groups, gpus, pending, workers, profiles, what-if or cost.
  --profiles FILE       Open this Nebari config or values file on the Profiles page. May be repeated,
                        for layers in Helm's order.
)";

int showWindow(const SourceOptions& source, GroupTemplates groups, Page page, const Strings& profileFiles) {
    const bool hasTerminal = isatty(STDIN_FILENO) == 1;
    Workspace workspace({source.kubeconfig, source.context, source.ns, source.dumps, std::move(groups),
                         source.groupLabel, source.readOnly, settingsPath(), dataFolder(), hasTerminal});
    QApplication::setApplicationVersion(QStringLiteral(HEADROOM_VERSION));
    applyTheme(workspace.settings().theme);
    MainWindow window(workspace);
    window.showPage(page);
    window.show();
    if (!profileFiles.empty()) {
        window.openProfiles(profileFiles);
    }
    // Started from a terminal, it already has the shell's variables.
    if (hasTerminal || !source.dumps.empty()) {
        workspace.start(processEnvironment());
    } else {
        addLoginShell(processEnvironment(), &workspace,
                      [&workspace](const Environment& environment) { workspace.start(environment); });
    }
    return QApplication::exec();
}

// The arguments are read before Qt looks for a display, so that --help works without one.
Result<int> run(int argc, char** argv) {
    QStringList arguments;
    std::ranges::transform(std::span(argv, argc), std::back_inserter(arguments),
                           [](const char* each) { return QString::fromUtf8(each); });
    QCommandLineParser parser;
    parser.addOption({u"page"_s, {}, u"page"_s, u"overview"_s});
    parser.addOption({u"profiles"_s, {}, u"file"_s});
    return parseArguments(parser, arguments).and_then([&](const SourceOptions& source) -> Result<int> {
        if (answerHelp(parser, program, usage)) {
            return exitDone;
        }
        const auto page = pageNames.parse(parser.value(u"page"_s).toStdString());
        if (!page || !parser.positionalArguments().isEmpty()) {
            return failure(Stage::Usage,
                           page ? "headroom takes only options."
                                : fmt::format("There is no page \"{}\".", parser.value(u"page"_s).toStdString()),
                           "Run with --help to see the usage.");
        }
        if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
            qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
            return failure(Stage::Usage, "There is no display to open the window on.",
                           "Run it from a desktop, or use headroomctl.");
        }
        return source.readViewOptions().map([&](ViewOptions flags) {
            int count = 1;
            const QApplication application(count, argv);
            return showWindow(source, std::move(flags.groups), *page, stringsOf(parser.values(u"profiles"_s)));
        });
    });
}

} // namespace
} // namespace headroom

int main(int argc, char** argv) {
    const auto code = headroom::run(argc, argv);
    return code ? *code : headroom::reportError(headroom::program, code.error());
}
