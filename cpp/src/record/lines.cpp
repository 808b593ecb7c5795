#include "record/lines.hpp"

#include <algorithm>

#include "halma/record.hpp"
#include "record/characters.hpp"

namespace halma::record {
namespace {

constexpr std::size_t kMostBytes = 4 * std::size_t{kMaxLineCharacters};

// Byte order marks (also inside joined files), the zero-width space, and DOS's end of file.
bool is_blank(char32_t c) { return is_space(c) || c == 0xFEFF || c == 0x200B || c == 0x1A; }

// A Markdown fence, or Excel's name for its delimiter.
bool is_wrapping(std::string_view line) {
  Cursor cursor{line};
  if (cursor.take("```")) {
    cursor.take_all(is_word_character);
    return cursor.rest.empty();
  }
  return cursor.take("sep=") && count_characters(cursor.rest) <= 1;
}

}  // namespace

bool Lines::advance() {
  if (rest_.empty()) return false;
  ++number_;
  const std::string_view most = rest_.substr(0, kMostBytes + 1);
  const auto end = std::ranges::find_if(most, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
  line_ = {};
  const std::string_view line = rest_.substr(0, static_cast<std::size_t>(end - most.begin()));
  rest_.remove_prefix(line.size());
  // These two would pass for comments.
  const bool is_document = number_ == 1 && (line.starts_with("{\\rtf1") || line.starts_with("%PDF-"));
  if (rest_.starts_with('\0') || is_document)
    throw LineError(number_, "this is not a text file; save the game or position as plain text");
  if (line.size() > kMaxLineCharacters && (line.size() > kMostBytes || count_characters(line) > kMaxLineCharacters))
    throw LineError(number_, "a line has at most " + with_commas(kMaxLineCharacters) + " characters");
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  line_ = strip(line, is_blank);
  if (is_wrapping(line_)) line_ = {};
  return true;
}

}  // namespace halma::record
