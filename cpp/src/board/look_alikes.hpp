// Cyrillic letters that look like the Latin letters of files. A Russian keyboard gives them without the typist
// noticing.
#pragma once

#include <string>
#include <string_view>

namespace halma {

inline constexpr std::size_t kLookAlikeBytes = 2;

// The lower-case Latin letter that the text's first character looks like, or 0.
char look_alike(std::string_view text);
std::string with_latin_letters(std::string_view text);

}  // namespace halma
