#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace halma::text {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

// Lower case, with typographic dashes and arrows as '-', every kind of space as ' ', and no space around it.
std::string plain(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// Split at spaces, without the empty parts.
std::vector<std::string_view> words(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
// A whole number that fills the text. One too large to hold comes back as the largest.
std::optional<std::int64_t> whole_number(std::string_view text);
// Users' text for an error message: in quotes, short, and on one line.
std::string quote(std::string_view text);
// The candidate that takes the fewest edits to reach.
std::string nearest(std::string_view text, const std::vector<std::string>& candidates);

}  // namespace halma::text
