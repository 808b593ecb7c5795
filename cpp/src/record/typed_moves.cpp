#include "record/typed_moves.hpp"

#include "halma/error.hpp"
#include "halma/notation.hpp"

namespace halma::record {
namespace {

using Parts = std::vector<std::string_view>;

bool is_same(std::string_view one, std::string_view other) {
  return !one.empty() && one.back() == other.back() && lower(spelt(one)) == lower(spelt(other));
}

std::string_view last_square(std::string_view move) {
  std::size_t start = move.size() - 1;
  while (start > 0 && is_digit(move[start])) --start;
  if (start > 0 && !is_letter(move[start])) --start;  // a Cyrillic letter has two bytes
  return move.substr(start);
}

// Takes the next move if it starts on that square. This runs after every move, so the first test is a cheap one.
std::optional<std::string_view> take_next_hop(Cursor& line, std::string_view from) {
  Cursor at = line;
  at.take_all([](char32_t c) { return c == ',' || is_space(c); });
  if (Cursor after = at; !take_square(after) || !is_same(after.since(at), from)) return {};
  const Token token = take_token(at);
  if (token.kind != Token::Kind::kMove) return {};
  line = at;
  return token.text;
}

bool has_another_move(Cursor line) {
  Token token = take_token(line);
  while (token.kind == Token::Kind::kFiller || token.kind == Token::Kind::kNumber || token.kind == Token::Kind::kGlyph)
    token = take_token(line);
  return token.kind == Token::Kind::kMove || token.kind == Token::Kind::kSquares;
}

bool is_legal(const Game& game, std::string_view move) {
  try {
    game.parse_move(spelt(move));
  } catch (const MoveError&) {
    return false;
  }
  return true;
}

// Each part starts where the one before it ends. Only a lone player can move the same piece twice running, so only
// there could they be several moves. They are then one only if they fill their line.
void play_parts(Draft& draft, const Parts& parts, bool fills_line) {
  std::string chain(parts[0]);
  for (std::string_view part : std::span(parts).subspan(1)) {
    take_next_square(part);
    chain += part;
  }
  const Game& game = draft.tree().game();
  if (parts.size() > 1 && game.rules().players() == 1) {
    if (!fills_line || !is_legal(game, chain)) {
      for (const std::string_view part : parts) draft.play(part);
      return;
    }
    draft.assume("a line of hops by one piece is one move; number the moves if it is not");
  }
  draft.play(chain);
}

// Without dashes, a move runs until the next square that holds a piece.
void play_squares(Draft& draft, std::string_view whole, bool fills_line) {
  std::string_view text = whole;
  const Game& game = draft.tree().game();
  Cursor start{text};  // of the last part
  Parts parts{take_next_square(text)};
  std::string_view last = parts[0];
  for (std::string_view square = take_next_square(text); !square.empty(); square = take_next_square(text)) {
    const bool is_whole = parts.back().data() != last.data();
    if (is_whole && is_same(square, last)) {
      parts.push_back(square);
    } else if (is_whole && game.position().piece_at(parse_square(game.rules().geometry(), square))) {
      fills_line = false;
      play_parts(draft, parts, fills_line);
      parts = {square};
    } else {
      parts.back() = Cursor{text}.since(start);
    }
    if (parts.back().data() == square.data()) start = {whole.substr(whole.size() - text.size() - square.size())};
    last = square;
  }
  if (parts.back().data() == last.data() && parts.size() > 1)
    throw MoveError("cannot read the move that starts on " + std::string(last) + ": it has no end square");
  play_parts(draft, parts, fills_line);
}

}  // namespace

void play_typed(Draft& draft, const Token& token, Cursor& line, bool is_first) {
  if (token.kind == Token::Kind::kSquares) {
    play_squares(draft, token.text, is_first && !has_another_move(line));
    return;
  }
  auto hop = take_next_hop(line, last_square(token.text));
  if (!hop) {
    draft.play(token.text);
    return;
  }
  Parts parts{token.text};
  for (; hop; hop = take_next_hop(line, last_square(*hop))) parts.push_back(*hop);
  play_parts(draft, parts, is_first && !has_another_move(line));
}

}  // namespace halma::record
