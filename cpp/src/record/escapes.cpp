#include "record/escapes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "record/characters.hpp"

namespace halma {

bool is_printable(char32_t character) {
  static constexpr auto kUnprintable = std::to_array<std::pair<char32_t, char32_t>>({
      {0, 0x1F},
      {0x7F, 0xA0},
      {0xAD, 0xAD},
      {0x61C, 0x61C},
      {0x1680, 0x1680},
      {0x180E, 0x180E},
      {0x2000, 0x200F},
      {0x2028, 0x202F},
      {0x205F, 0x206F},
      {0x3000, 0x3000},
      {0xD800, 0xF8FF},
      {0xFEFF, 0xFEFF},
      {0xFFF0, 0xFFFB},
      {0xFFFE, 0xFFFF},
      {0xE0000, 0xE00FF},
      {0xF0000, 0x10FFFF},
  });
  return std::ranges::none_of(kUnprintable,
                              [&](auto range) { return character >= range.first && character <= range.second; });
}

namespace record {
namespace {

constexpr std::string_view kLetters = "nrt\\\"{}";
constexpr std::string_view kMeanings = "\n\r\t\\\"{}";

// Takes the u or U and its digits.
std::optional<char32_t> take_code(std::string_view& text) {
  const std::size_t digits = text.starts_with('u') ? 4 : 8;
  if (text.size() <= digits || lower(text[0]) != 'u') return {};
  std::uint32_t code = 0;
  const char* end = text.data() + 1 + digits;
  if (std::from_chars(text.data() + 1, end, code, 16).ptr != end || code > 0x10FFFF) return {};
  text.remove_prefix(1 + digits);
  return code;
}

}  // namespace

std::string escaped(std::string_view text, std::string_view special, const Printable& printable) {
  std::string result;
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    if (printable(code) && special.find(text[0]) == std::string_view::npos) {
      append_character(result, code);
    } else if (const std::size_t known = kMeanings.find(text[0]); known != std::string_view::npos) {
      result += {'\\', kLetters[known]};
    } else {
      result += code > 0xFFFF ? "\\U" : "\\u";
      for (int shift = code > 0xFFFF ? 28 : 12; shift >= 0; shift -= 4)
        result += "0123456789abcdef"[code >> shift & 15];
    }
    text.remove_prefix(size);
  }
  return result;
}

std::string unescaped(std::string_view text) {
  std::string result;
  for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
    result += text.substr(0, at);
    text.remove_prefix(at + 1);
    if (const std::size_t known = text.empty() ? std::string_view::npos : kLetters.find(text[0]);
        known != std::string_view::npos) {
      result += kMeanings[known];
      text.remove_prefix(1);
    } else {
      append_character(result, take_code(text).value_or('\\'));
    }
  }
  return result.append(text);
}

std::string from_foreign(std::string_view text, std::string_view special) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    result += text[at];
    if (text[at] != '\\') continue;
    result += at + 1 < text.size() && special.find(text[at + 1]) != std::string_view::npos ? text[++at] : '\\';
  }
  return result;
}

}  // namespace record
}  // namespace halma
