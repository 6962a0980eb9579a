#pragma once

#include <string>
#include <string_view>

namespace headroom {

/// Each URL loses its query and its password, where signatures and tokens travel.
std::string withoutUrlSecrets(std::string text);
/// Each character that would reverse the text after it becomes U+FFFD.
std::string withoutBidiControls(std::string text);

} // namespace headroom
