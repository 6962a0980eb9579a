#include "core/system.h"
#include "ctl/commands.h"
#include "options/command_line.h"
#include "options/console.h"

#include <QGuiApplication>

#include <fmt/format.h>

namespace headroom {
namespace {

Result<int> runCommand(Invocation call, char* programPath) {
    const Subcommand& command = *call.command;
    // kubectl users write --output json, so it names a file only where one is written.
    if (call.has("output") && std::ranges::count(command.flags, "output", &Flag::key) == 0) {
        call.flags["o"] = call.values("output");
    }
    if (!includes(Strings{"", "table", "json"}, call.value("o"))) {
        return failure(Stage::Usage, fmt::format("There is no output format \"{}\".", call.value("o")),
                       "Use -o table or -o json.");
    }
    // Only a PDF needs fonts, and they need a platform, though not a display.
    const bool mayPrint =
        command.name == "report" && contains(lowered(call.value("format") + call.value("output")), "pdf");
    std::string flag = "-platform";
    std::string platform = "offscreen";
    std::array words{programPath, flag.data(), platform.data()};
    int count = mayPrint ? 3 : 1;
    const auto application = mayPrint ? std::make_unique<QGuiApplication>(count, words.data())
                                      : std::make_unique<QCoreApplication>(count, words.data());
    return command.run(call);
}

} // namespace
} // namespace headroom

int main(int argc, char** argv) {
    using namespace headroom;
    raiseOpenFileLimit();
    const Program program = ctlProgram();
    const auto code = parseCommandLine(program, Strings(argv + 1, argv + argc)).and_then([&](const auto& call) {
        return call ? runCommand(*call, argv[0]) : exitDone;
    });
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        return reportError(program.name,
                           {Stage::File, "The output could not be written.", "Check that its disk has room."});
    }
    return code ? *code : reportError(program.name, code.error());
}
