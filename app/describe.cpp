#include "ctl/commands.h"
#include "formats/json.h"
#include "options/console.h"
#include "present/json_parts.h"
#include "window/program.h"

// A step of the build. It prints the definitions of both programs, for their manual pages and completions.

namespace headroom {
namespace {

Json flagJson(const Flag& flag) {
    return {{"names", split(flag.names, ",")}, {"value", flag.value}, {"meaning", flag.meaning}};
}

Json programJson(const Program& program) {
    Json commands = Json::array();
    for (const CommandFamily& family : program.families) {
        for (const Subcommand& command : family.commands) {
            commands.push_back({{"name", command.name},
                                {"family", family.title},
                                {"usage", program.usageOf(&command)},
                                {"operands", command.operands.text},
                                {"meaning", command.meaning},
                                {"example", command.example},
                                {"flags", listOf(program.flagsOf(&command), flagJson)}});
        }
    }
    return {{"name", program.name},
            {"version", programVersion()},
            {"usage", program.usageOf(nullptr)},
            {"meaning", program.meaning},
            {"example", program.example},
            {"exit_codes", program.exitCodes},
            {"flags", listOf(program.flags, flagJson)},
            {"commands", std::move(commands)}};
}

} // namespace
} // namespace headroom

int main() {
    using namespace headroom;
    printTo(stdout, printJson(listOf(std::array{windowProgram(), ctlProgram()}, programJson), 2) + "\n");
}
