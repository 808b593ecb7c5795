#include "halma/notation.hpp"

#include <algorithm>

#include "board/explain.hpp"
#include "board/look_alikes.hpp"
#include "halma/error.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

constexpr std::size_t kLongestChain = 256;

// Takes a letter and its digits off the front.
std::optional<Label> take_label(std::string_view& text) {
  if (text.size() < 2 || !text::is_lower(text[0]) || !text::is_digit(text[1])) return {};
  const std::size_t end = std::find_if_not(text.begin() + 1, text.end(), text::is_digit) - text.begin();
  const std::int64_t number = text::whole_number(text.substr(1, end - 1)).value_or(0);
  if (number > 9999) return {};
  const Label label{text[0] - 'a', static_cast<int>(number) - 1};
  text.remove_prefix(end);
  return label;
}

std::string no_such_square(Label label) { return "this board has no square " + label.text(); }

std::vector<Square> read_squares(const Geometry& geometry, std::string_view typed) {
  const auto unreadable = [&](const std::string& why) {
    return MoveError("cannot read the move " + text::quote(typed) + ": " + why);
  };
  const std::string plain = text::plain(with_latin_letters(typed));
  std::vector<Square> squares;
  if (plain == "pass") return squares;
  squares.reserve(2);
  for (std::string_view rest = plain; squares.size() < 2 || !rest.empty();) {
    if (!squares.empty()) rest.remove_prefix(std::min(rest.find_first_not_of("-> ,:"), rest.size()));
    const auto label = take_label(rest);
    if (!label) throw unreadable("write its start and end squares, as in c3-e5");
    const auto square = geometry.at(*label);
    if (!square) throw unreadable(no_such_square(*label));
    if (squares.size() == kLongestChain) throw unreadable("a chain has at most 256 squares");
    squares.push_back(*square);
  }
  return squares;
}

}  // namespace

char look_alike(std::string_view text) {
  constexpr std::string_view kCyrillic = "аАвВсСеЕнНіІјЈкКмМоОрР";
  constexpr std::string_view kLatin = "abcehijkmop";
  if (text.size() < kLookAlikeBytes || (text[0] & 0xFE) != 0xD0) return 0;
  const std::size_t at = kCyrillic.find(text.substr(0, kLookAlikeBytes));
  return at == std::string_view::npos ? '\0' : kLatin[at / (2 * kLookAlikeBytes)];
}

std::string with_latin_letters(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char latin = look_alike(text);
    result += latin != 0 ? latin : text[0];
    text.remove_prefix(latin != 0 ? kLookAlikeBytes : 1);
  }
  return result;
}

Square parse_square(const Geometry& geometry, std::string_view name) {
  const std::string plain = text::plain(with_latin_letters(name));
  std::string_view rest = plain;
  const auto label = take_label(rest);
  if (!label || !rest.empty()) throw ArgumentError(text::quote(name) + " is not the name of a square, such as c3");
  const auto square = geometry.at(*label);
  if (!square) throw ArgumentError(no_such_square(*label));
  return *square;
}

Move parse_move(const Position& position, std::string_view text) {
  return checked_move(position, read_squares(position.rules().geometry(), text));
}

std::string move_text(const Geometry& geometry, Move move) {
  return move.is_pass() ? "pass" : geometry.name(move.from) + '-' + geometry.name(move.to);
}

std::string chain_text(const Geometry& geometry, std::span<const Square> chain) {
  std::string result;
  for (const Square square : chain) result.append(result.empty() ? "" : "-").append(geometry.name(square));
  return chain.empty() ? "pass" : result;
}

}  // namespace halma
