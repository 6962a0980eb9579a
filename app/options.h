#pragma once

#include "core/endpoint.h"
#include "session/session_options.h"

#include <QCommandLineParser>

namespace headroom {

/// The flags that both programs take.
struct SourceOptions {
    std::string kubeconfig;
    std::string context;
    std::string ns;
    Strings dumps;
    Strings groupFiles;
    std::string groupLabel;
    bool readOnly = false;

    Prices prices;
    std::string prometheus;

    /// Reads the group files. The result is for mergeOptions().
    Result<ViewOptions> readViewOptions() const;
};

inline constexpr int exitDone = 0;
inline constexpr int exitCannotRun = 1;
inline constexpr int exitBadInput = 2;

/// Adds those flags, with --help and --version, and parses the arguments.
Result<SourceOptions> parseArguments(QCommandLineParser& parser, const QStringList& arguments);
/// Prints the help or the version where one was asked for.
bool answerHelp(const QCommandLineParser& parser, std::string_view program, std::string_view usage);
/// Prints the error, and returns the exit code for it.
int reportError(std::string_view program, const Error& error);
void printTo(std::FILE* stream, std::string_view text);
Strings stringsOf(const QStringList& list);

std::string dataFolder();
std::string settingsPath();

} // namespace headroom
