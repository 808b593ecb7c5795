// Any text as one printable line, so that it can neither end its tag or comment nor command a terminal.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "halma/record.hpp"

namespace halma::record {

using Printable = std::function<bool(char32_t)>;

// The characters in `special` get a backslash.
std::string escaped(std::string_view text, std::string_view special = "", const Printable& printable = is_printable);
// A backslash that starts no escape stands for itself.
std::string unescaped(std::string_view text);
// Another program's text with this one's escapes. In it, a backslash is an escape only before one of `special`.
std::string from_foreign(std::string_view text, std::string_view special);

}  // namespace halma::record
