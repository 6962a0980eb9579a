#include "options/console.h"

#include "present/text_output.h"

#include <fmt/format.h>

namespace headroom {

int reportError(std::string_view program, const Error& error) {
    printTo(stderr, forTerminal(fmt::format("{}: {}\n", program, error.describe())));
    return exitBadInput;
}

void printTo(std::FILE* stream, std::string_view text) {
    std::ignore = std::fwrite(text.data(), 1, text.size(), stream);
}

} // namespace headroom
