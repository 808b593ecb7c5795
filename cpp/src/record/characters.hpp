// UTF-8, as far as records need it. Lone surrogates count as characters, since an escape can name one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace halma::record {

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // 0 at the end of the text
};

// A byte that starts no character comes back as U+FFFD.
Character wide_character(std::string_view text);
inline Character first_character(std::string_view text) {
  if (text.empty()) return {};
  return static_cast<unsigned char>(text[0]) < 0x80 ? Character{static_cast<char32_t>(text[0]), 1}
                                                    : wide_character(text);
}
void append_character(std::string& text, char32_t code);
std::size_t count_characters(std::string_view text);

constexpr bool is_space(char32_t c) {
  if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r') || (c >= 0x1C && c <= 0x1F);
  return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 ||
         c == 0x202F || c == 0x205F || c == 0x3000;
}
constexpr bool is_dash(char32_t c) { return c == '-' || (c >= 0x2010 && c <= 0x2015) || c == 0x2212 || c == 0x2192; }
constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char32_t c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_letter_or_digit(char32_t c) { return is_letter(c) || is_digit(c); }
constexpr bool is_word_character(char32_t c) { return is_letter_or_digit(c) || c == '_'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr auto one_of(std::u32string_view set) {
  return [set](char32_t c) {
    for (const char32_t member : set)  // NOLINT(readability-use-anyofallof): this form is unrolled
      if (member == c) return true;
    return false;
  };
}

std::string lower(std::string_view text);
// Without such characters at its ends.
std::string_view strip(std::string_view text, bool (*unwanted)(char32_t) = is_space);
// "100,000".
std::string with_commas(std::size_t number);

// Takes pieces off the front of a text. A piece that is not there is not taken.
struct Cursor {
  std::string_view rest;

  // What has been taken since then.
  std::string_view since(Cursor earlier) const { return earlier.rest.substr(0, earlier.rest.size() - rest.size()); }
  template <typename Wanted>
  bool sees(Wanted wanted) const {
    return !rest.empty() && wanted(first_character(rest).code);
  }
  template <typename Wanted>
  bool take_one(Wanted wanted) {
    const Character first = first_character(rest);
    if (first.size == 0 || !wanted(first.code)) return false;
    rest.remove_prefix(first.size);
    return true;
  }
  template <typename Wanted>
  bool take_all(Wanted wanted) {
    const std::size_t before = rest.size();
    while (take_one(wanted)) continue;
    return rest.size() < before;
  }
  // In either case; `literal` is in lower case.
  bool take(std::string_view literal) {
    if (rest.size() < literal.size()) return false;
    for (std::size_t at = 0; at < literal.size(); ++at)
      if (lower(rest[at]) != literal[at]) return false;
    rest.remove_prefix(literal.size());
    return true;
  }
  // Takes all that `steps` does if it returns true, and otherwise nothing.
  template <typename Steps>
  bool attempt(Steps steps) {
    const std::string_view before = rest;
    if (steps()) return true;
    rest = before;
    return false;
  }
  bool take_word(std::string_view word) {
    return attempt([&] { return take(word) && !sees(is_word_character); });
  }
};

}  // namespace halma::record
