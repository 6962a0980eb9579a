#include "core/system.h"
#include "kubeconfig/environment.h"
#include "options/command_line.h"
#include "options/console.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/theme.h"
#include "window/program.h"

#include <QApplication>

#include <fmt/format.h>

#include <unistd.h>

namespace headroom {
namespace {

int showWindow(const SourceOptions& source, GroupTemplates groups, Page page, const Strings& profileFiles) {
    const bool hasTerminal = isatty(STDIN_FILENO) == 1;
    Workspace workspace({source.kubeconfig, source.context, source.ns, source.dumps, std::move(groups),
                         source.groupLabel, source.readOnly, settingsPath(), dataFolder(), hasTerminal});
    QApplication::setApplicationVersion(QString::fromUtf8(programVersion()));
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

Result<int> openWindow(const Invocation& call, char** argv) {
    const Strings& pages = pageFlagNames();
    const auto page = call.has("page") ? std::ranges::find(pages, call.value("page")) : pages.begin();
    if (page == pages.end()) {
        return failure(Stage::Usage, fmt::format("There is no page \"{}\".", call.value("page")),
                       fmt::format("Choose from {}.", join(pages, ", ")));
    }
    if (!hasDisplay()) {
        return failure(Stage::Usage, "There is no display to open the window on.",
                       "Run it from a desktop, or use headroomctl.");
    }
    return call.source.readViewOptions().map([&](ViewOptions flags) {
        int count = 1;
        const QApplication application(count, argv);
        return showWindow(call.source, std::move(flags.groups), static_cast<Page>(page - pages.begin()),
                          call.values("profiles"));
    });
}

} // namespace
} // namespace headroom

// The arguments are read before Qt looks for a display, so that --help works without one.
int main(int argc, char** argv) {
    using namespace headroom;
    raiseOpenFileLimit();
    const Program program = windowProgram();
    const auto code = parseCommandLine(program, Strings(argv + 1, argv + argc)).and_then([&](const auto& call) {
        return call ? openWindow(*call, argv) : exitDone;
    });
    return code ? *code : reportError(program.name, code.error());
}
