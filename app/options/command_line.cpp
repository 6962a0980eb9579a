#include "options/command_line.h"

#include "options/console.h"

// It is slow to compile, so no other file includes it.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

namespace headroom {
namespace {

constexpr std::size_t termWidth = 28;
constexpr std::size_t lineWidth = 100;

CLI::Option* addFlag(CLI::App& app, const Flag& flag) {
    CLI::Option* option = flag.value.empty() ? app.add_flag(flag.names) : app.add_option(flag.names);
    return option->type_name(flag.value)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

std::string wrapped(const std::string& prose, std::size_t width) {
    Strings lines;
    for (const std::string& word : split(prose, " ")) {
        if (lines.empty() || lines.back().size() + word.size() >= width) {
            lines.push_back(word);
        } else {
            lines.back() += " " + word;
        }
    }
    return join(lines, "\n");
}

/// A term, with its meaning in a column beside it.
std::string helpEntry(const std::string& term, const std::string& meaning) {
    const std::string nextLine = "\n" + std::string(termWidth, ' ');
    const std::string start = "  " + term;
    return (start.size() < termWidth ? fmt::format("{:{}}", start, termWidth) : start + nextLine) +
           join(split(wrapped(meaning, lineWidth - termWidth), "\n"), nextLine) + "\n";
}

// CLI11's own layout differs from one of its versions to the next, and the newer ones break the example's line.
std::string helpOf(const Program& program, const Subcommand* command) {
    std::string own;
    std::string shared;
    for (const Flag& flag : program.flagsOf(command)) {
        const bool isOwn = !command || std::ranges::count(command->flags, flag.names, &Flag::names) > 0;
        (isOwn ? own : shared) += helpEntry(flag.names + (flag.value.empty() ? "" : " " + flag.value), flag.meaning);
    }
    std::string help =
        fmt::format("{}\n\nUsage: {}\n", wrapped(command ? command->meaning : program.meaning, lineWidth),
                    program.usageOf(command));
    help += own.empty() ? "" : "\nOptions:\n" + own;
    help += shared.empty() ? "" : "\nOptions of every command:\n" + shared;
    const bool listsCommands = !command && !program.families.empty();
    for (const CommandFamily& family : listsCommands ? program.families : std::vector<CommandFamily>()) {
        help += "\n" + family.title + ":\n";
        for (const Subcommand& each : family.commands) {
            help += helpEntry(each.name, std::string(before(each.meaning + " ", ". ")) + ".");
        }
    }
    help += fmt::format("\nExample:\n  {} {}\n", program.name, command ? command->example : program.example);
    if (listsCommands) {
        help += fmt::format("\nRun {} COMMAND --help to see a command's own options.\n\n{}\n", program.name,
                            wrapped("Exit codes: " + program.exitCodes, lineWidth));
    }
    return help;
}

std::string seeHelp(const Program& program, const Subcommand* command = nullptr) {
    return fmt::format("Run {}{} --help to see the usage.", program.name, command ? " " + command->name : "");
}

/// CLI11 would give "--flag=" the next word as its value, which may be --dry-run, and would keep the "=" of "-o=json".
Strings withValuesApart(const Strings& words) {
    Strings apart;
    bool hasFlagsEnded = false;
    for (const std::string& word : words) {
        const std::size_t sign = word.find('=');
        const bool isCut = word.starts_with("--") ? sign == word.size() - 1 : word.starts_with('-') && sign == 2;
        if (isCut && !hasFlagsEnded) {
            apart.insert(apart.end(), {word.substr(0, sign), word.substr(sign + 1)});
        } else {
            apart.push_back(word);
        }
        hasFlagsEnded = hasFlagsEnded || word == "--";
    }
    return apart;
}

Result<void> checkValues(const std::string& key, const CLI::Option& option, const Strings& words) {
    for (const std::string& value : option.results()) {
        if (option.get_expected() == 0 && value != "true") {
            return failure(Stage::Usage, fmt::format("--{} takes no value.", key), "Give it alone, or leave it out.");
        }
        // With an empty $NS, "-n $NS --dry-run" would otherwise act for real.
        if (value.starts_with("--") && includes(words, value)) {
            const std::string name = option.get_name();
            return failure(Stage::Usage, fmt::format("{} needs a value, and is followed by {}.", name, value),
                           fmt::format("Give its value. If that is the value, write {}={}.", name, value));
        }
    }
    return {};
}

/// Any flag may stand before its command, and a node may have a command's name. CLI11's subcommands allow neither, so
/// this reads the flags of all commands at once, and leaves the command among the arguments.
Result<Invocation> readWords(const Program& program, const Strings& words) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::map<std::string, CLI::Option*> options;
    std::vector<const Subcommand*> commands = program.commands();
    commands.push_back(nullptr);
    for (const Subcommand* command : commands) {
        for (const Flag& flag : command ? command->flags : program.flags) {
            if (!options.contains(flag.key())) {
                options[flag.key()] = addFlag(app, flag);
            }
        }
    }
    try {
        const Strings apart = withValuesApart(words);
        app.parse(Strings(apart.rbegin(), apart.rend()));
    } catch (const CLI::ArgumentMismatch&) {
        return failure(Stage::Usage, words.back() + " needs a value.", seeHelp(program));
    } catch (const CLI::ParseError& error) {
        return failure(Stage::Usage, error.what(), seeHelp(program));
    }
    Invocation call;
    for (const auto& [key, option] : options) {
        if (const auto checked = checkValues(key, *option, words); !checked) {
            return tl::make_unexpected(checked.error());
        }
        if (option->count() > 0) {
            call.flags[key] = option->results();
        }
    }
    bool hasFlagsEnded = false;
    for (const std::string& word : app.remaining()) {
        if (hasFlagsEnded || word.size() < 2 || word[0] != '-') {
            call.arguments.push_back(word);
        } else if (word == "--") {
            hasFlagsEnded = true;
        } else {
            return failure(Stage::Usage, fmt::format("There is no option {}.", before(word, "=")), seeHelp(program));
        }
    }
    return call;
}

/// Takes the command's words off the arguments.
Result<void> takeCommand(const Program& program, Invocation& call) {
    Strings& words = call.arguments;
    if (program.families.empty()) {
        return words.empty() ? Result<void>()
                             : failure(Stage::Usage, program.name + " takes only options.", seeHelp(program));
    }
    if (words.empty()) {
        return failure(Stage::Usage, "No command was given.", seeHelp(program));
    }
    Strings alike;
    for (const Subcommand* command : program.commands()) {
        const Strings name = split(command->name, " ");
        if (const auto [own, rest] = std::ranges::mismatch(name, words); own == name.end()) {
            words.erase(words.begin(), rest);
            call.command = command;
            return {};
        }
        if (name[0] == words[0]) {
            alike.push_back(command->name);
        }
    }
    const std::string named = words[0] + (alike.empty() || words.size() < 2 ? "" : " " + words[1]);
    return failure(Stage::Usage, fmt::format("There is no command \"{}\".", named),
                   alike.empty() ? seeHelp(program) : fmt::format("Write one of these: {}.", join(alike, ", ")));
}

Result<void> checkUsage(const Program& program, const Invocation& call) {
    if (!call.command) {
        return {};
    }
    const Subcommand& command = *call.command;
    const std::string remedy = seeHelp(program, &command);
    if (command.operands.count == Operands::Count::None && !call.arguments.empty()) {
        return failure(Stage::Usage,
                       fmt::format("{} takes no argument, and was given \"{}\".", command.name, call.arguments[0]),
                       remedy);
    }
    if (command.operands.count == Operands::Count::One && call.arguments.size() != 1) {
        return failure(Stage::Usage, command.name + " takes one argument.", remedy);
    }
    const Flags taken = program.flagsOf(&command);
    for (const auto& [key, values] : call.flags) {
        if (std::ranges::find(taken, key, &Flag::key) == taken.end()) {
            return failure(Stage::Usage, fmt::format("{} does not take --{}.", command.name, key),
                           key == "filename" ? "A dump is read with --from." : remedy);
        }
    }
    return {};
}

} // namespace

Result<std::optional<Invocation>> parseCommandLine(const Program& program, const Strings& words) {
    return readWords(program, words).and_then([&](Invocation call) -> Result<std::optional<Invocation>> {
        const Result<void> chosen = takeCommand(program, call);
        if (call.has("help") || call.has("version")) {
            printTo(stdout, call.has("help") ? helpOf(program, call.command)
                                             : fmt::format("{} {}\n", program.name, programVersion()));
            return std::nullopt;
        }
        return chosen.and_then([&] { return checkUsage(program, call); })
            .and_then([&] { return sourceOptionsOf(call); })
            .map([&](SourceOptions source) {
                call.source = std::move(source);
                return std::optional(std::move(call));
            });
    });
}

} // namespace headroom
