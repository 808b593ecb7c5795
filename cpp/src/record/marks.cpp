#include "record/marks.hpp"

#include <algorithm>
#include <array>

#include "halma/error.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

constexpr std::array<std::string_view, 6> kGlyphs{"!", "?", "!!", "??", "!?", "?!"};

}  // namespace

std::optional<std::uint8_t> record::mark_number(std::string_view glyph) {
  for (std::size_t index = 0; index < kGlyphs.size(); ++index)
    if (glyph == kGlyphs[index]) return static_cast<std::uint8_t>(index + 1);
  const std::int64_t number = glyph.starts_with('$') ? text::whole_number(glyph.substr(1)).value_or(-1) : -1;
  if (number < 0 || number > 255) return {};
  return static_cast<std::uint8_t>(number);
}

void record::add_mark(Marks& marks, std::uint8_t number) {
  if (std::ranges::find(marks, number) == marks.end()) marks.push_back(number);
}

Marks parse_marks(std::string_view text) {
  Marks marks;
  for (const std::string_view glyph : text::words(text)) {
    const auto number = record::mark_number(glyph);
    if (!number) throw ArgumentError("a mark is ! ? !! ?? !? ?! or $0 to $255, not " + text::quote(glyph));
    record::add_mark(marks, *number);
  }
  return marks;
}

std::string marks_text(const Marks& marks) {
  std::vector<std::string> glyphs;
  for (const std::size_t number : marks)
    glyphs.push_back(number - 1 < kGlyphs.size() ? std::string(kGlyphs[number - 1]) : '$' + std::to_string(number));
  return text::join(glyphs, " ");
}

}  // namespace halma
