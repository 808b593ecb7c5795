// Splits a line into the words of the grammar, as programs write them and as people type them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "record/characters.hpp"

namespace halma::record {

struct Token {
  enum class Kind : std::uint8_t {
    kEnd,
    kMove,     // c1-c3-c5, C1C5 or pass
    kSquares,  // c1 c3 c5, which may be several moves
    kNumber,   // of a move
    kFiller,   // a bullet, a seat's letter, dots, a separator, or a bracket of a printed list
    kPoints,   // 1-0 or *
    kFen,
    kTag,
    kGlyph,
    kOpenComment,
    kRemark,  // a comment to the end of the line
    kOpenVariation,
    kCloseVariation,
    kUnreadable,
  };

  Kind kind = Kind::kEnd;
  std::string_view text{};
  // Of a tag, still with its escapes.
  std::string_view name{};
  bool name_is_quoted = false;
};

Token take_token(Cursor& line);
bool take_square(Cursor& at);
// Whether the line is outside the grammar, and cannot be meant as a move or a position.
bool is_title(std::string_view line);
// The next square of a kMove or kSquares token; empty after the last.
std::string_view take_next_square(std::string_view& token);
// As Game::push takes it, since the grammar takes more kinds of dashes and spaces than a move's own text does.
std::string spelt(std::string_view move);
// The first two squares of such a token, or more if they are sure to be one move.
std::string first_move(const Token& token);
// Points in the writer's spelling, such as 1/2-1/2.
std::string plain_points(std::string_view points);

}  // namespace halma::record
