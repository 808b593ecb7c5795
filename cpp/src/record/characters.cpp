#include "record/characters.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace halma::record {
namespace {

// The first character that takes 1, 2, 3 and 4 bytes.
constexpr std::array<char32_t, 4> kLeastOfSize{0, 0x80, 0x800, 0x10000};

constexpr bool continues(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace

Character wide_character(std::string_view text) {
  constexpr Character kStray{0xFFFD, 1};
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return kStray;
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (!continues(byte)) return kStray;
    code = code << 6 | (byte & 0x3F);
  }
  return code < kLeastOfSize[size - 1] || code > 0x10FFFF ? kStray : Character{code, size};
}

void append_character(std::string& text, char32_t code) {
  const int more = static_cast<int>(std::ranges::upper_bound(kLeastOfSize, code) - kLeastOfSize.begin()) - 1;
  text += static_cast<char>((more == 0 ? 0 : 0xFF80U >> more) | code >> 6 * more);
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) text += static_cast<char>(0x80 | (code >> shift & 0x3F));
}

std::size_t count_characters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues));
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

std::string_view strip(std::string_view text, bool (*unwanted)(char32_t)) {
  Cursor front{text};
  front.take_all(unwanted);
  for (text = front.rest; !text.empty();) {
    std::size_t start = text.size() - 1;
    while (start > 0 && text.size() - start < 4 && continues(text[start])) --start;
    const Character last = first_character(text.substr(start));
    if (start + last.size != text.size() || !unwanted(last.code)) break;
    text = text.substr(0, start);
  }
  return text;
}

std::string with_commas(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
  return digits;
}

}  // namespace halma::record
