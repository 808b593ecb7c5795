#include "record/tokens.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "board/look_alikes.hpp"

namespace halma::record {
namespace {

using Kind = Token::Kind;

constexpr auto is_padding = [](char32_t c) { return is_space(c) || one_of(U",|\"'“”\u200b")(c); };
constexpr auto is_seat = one_of(U"ABCDEFabcdef");
constexpr auto is_space_or(std::u32string_view others) {
  return [others](char32_t c) { return is_space(c) || one_of(others)(c); };
}
constexpr auto is_not(std::u32string_view set) {
  return [set](char32_t c) { return !one_of(set)(c); };
}

bool is_link(char32_t c) { return is_dash(c) || c == ':'; }

// A square after a dash, a colon, an arrow or nothing.
bool take_landing(Cursor& at) {
  return at.attempt([&] { return at.take("-") && take_square(at); }) || take_square(at) || at.attempt([&] {
    at.take_all(is_space);
    const bool dash = at.take_one(is_link);
    if (dash) at.take_one(is_dash);
    if (!at.take(">") && !dash) return false;
    at.take_all(is_space);
    return take_square(at);
  });
}

bool take_move(Cursor& at) {
  return at.attempt([&] {
    if (!take_square(at)) return at.take_word("pass");
    if (!take_landing(at)) return false;
    while (take_landing(at)) continue;
    return !at.sees(is_letter_or_digit) &&
           (!at.rest.starts_with('/') || at.rest.starts_with("//"));  // or it is a FEN's row
  });
}

bool take_squares(Cursor& at) {
  const auto take_another = [&] {
    if (!at.take_all(is_space_or(U",")) || !take_square(at) || at.sees(is_letter_or_digit)) return false;
    Cursor after = at;
    after.take_all(is_space);
    return !after.sees(is_link);
  };
  return at.attempt([&] {
    if (!take_square(at) || !at.attempt(take_another)) return false;
    while (at.attempt(take_another)) continue;
    return true;
  });
}

bool take_position(Cursor& at) {
  for (int row = 0; row < 3; ++row)
    if (!at.take_all(is_letter_or_digit) || !at.take("/")) return false;
  at.take_all([](char32_t c) { return is_letter_or_digit(c) || c == '/'; });
  if (at.attempt([&] { return at.take_all(is_space) && at.take_one(is_letter) && !at.sees(is_word_character); }))
    at.attempt([&] { return at.take_all(is_space) && at.take_all(is_digit); });
  return true;
}

// Also as an engine is told it: position fen ... moves.
std::optional<Token> take_fen(Cursor& line) {
  Cursor at = line;
  at.attempt([&] { return at.take("position") && at.take_all(is_space); });
  if (at.take_word("fen")) at.take_all(is_space_or(U":="));
  const Cursor start = at;
  if (!at.take_word("startpos") && !take_position(at)) return {};
  const Token token{Kind::kFen, at.since(start)};
  at.attempt([&] { return at.take_all(is_space) && at.take_word("moves"); });
  line = at;
  return token;
}

bool take_points(Cursor& at) {
  const auto take_share = [&] { return at.take("1/2") || at.take("0.5") || at.take_one(one_of(U"01½")); };
  const auto take_another = [&] {
    at.take_one(is_space);
    if (!at.take_one(is_dash)) return false;
    at.take_one(is_space);
    return take_share() && !at.sees(is_digit);
  };
  return at.take("*") || at.attempt([&] {
    if (!take_share() || !take_another()) return false;
    while (at.attempt(take_another)) continue;
    return true;
  });
}

bool take_number(Cursor& at) {
  const auto take_stop = [&] {
    at.take_all(is_space);
    return at.take_all(one_of(U".):…"));
  };
  return at.attempt([&] {
    return at.take_all(is_digit) && (at.attempt(take_stop) || at.rest.empty() || at.sees(is_space_or(U",;|\"")));
  });
}

// Up to the closing quotation mark, which it takes too.
std::optional<std::string_view> take_quoted(Cursor& at) {
  std::size_t end = 0;
  while (end < at.rest.size() && at.rest[end] != '"') end += at.rest[end] == '\\' ? 2 : 1;
  if (end >= at.rest.size()) return {};
  const std::string_view inside = at.rest.substr(0, end);
  at.rest.remove_prefix(end + 1);
  return inside;
}

std::optional<std::string_view> take_tag_value(Cursor& at) {
  if (at.take("\"")) return take_quoted(at);
  if (!at.take_one(one_of(U"“„"))) return {};
  const Cursor start = at;
  at.take_all(is_not(U"“”"));
  const std::string_view inside = at.since(start);
  return at.take_one(one_of(U"“”")) ? std::optional(inside) : std::nullopt;
}

std::optional<Token> take_tag(Cursor& line) {
  Cursor at = line;
  if (!at.take("[")) return {};
  at.take_all(is_space);
  const Cursor start = at;
  const bool is_quoted = at.take("\"");
  std::optional<std::string_view> name;
  if (is_quoted) {
    name = take_quoted(at);
  } else if (at.take_all([](char32_t c) { return !is_space_or(U"\"“„[]")(c); })) {
    name = at.since(start);
  }
  at.take_all(is_space);
  const auto value = take_tag_value(at);
  at.take_all(is_space);
  if (!name || !value || !at.take("]")) return {};
  line = at;
  return Token{Kind::kTag, *value, *name, is_quoted};
}

bool starts_a_move(Cursor at) {
  if (!take_square(at)) return false;
  at.take_one(is_space);
  at.take_one(is_link);
  at.take_one(is_space);
  return take_square(at);
}

bool take_list_bracket(Cursor& at) {
  Cursor after = at;
  if (after.take("[")) {
    after.take_all(is_space_or(U"\"'"));
    return (after.rest.empty() || starts_a_move(after)) && at.take("[");
  }
  if (!after.take("]")) return false;
  after.take_all(is_space_or(U","));
  return after.rest.empty() && at.take("]");
}

// A semicolon begins a comment, unless nothing follows it, or a move with any number and seat.
bool take_separator(Cursor& at) {
  return at.attempt([&] {
    if (!at.take(";")) return false;
    at.take_all(is_space_or(U";\""));
    Cursor after = at;
    const auto take_gap = [&] { return after.take_all(is_space_or(U".):;")); };
    after.attempt([&] { return after.take_all(is_digit) && take_gap(); });
    after.attempt([&] { return after.take_one(is_seat) && take_gap(); });
    return at.rest.empty() || starts_a_move(after) || take_move(after) || take_squares(after);
  });
}

// What a spreadsheet shows in a cell whose content is lost, such as #REF! or #N/A.
bool is_lost_cell(Cursor at) {
  const auto is_capital = [](char32_t c) {
    return (c >= 'A' && c <= 'Z') || (c >= U'А' && c <= U'Я') || c == '/' || c == '0';
  };
  return at.take("#") && (at.take_word("n/a") || (at.take_all(is_capital) && at.take_one(one_of(U"!?"))));
}

bool take_filler(Cursor& at) {
  return at.take("…") || at.attempt([&] { return at.take_all(one_of(U".")) && !at.sees(is_digit); }) ||
         at.attempt([&] { return at.take_one(is_seat) && at.take(":"); }) ||
         at.attempt([&] { return (at.take_one(is_dash) || at.take("•")) && at.sees(is_space); }) ||
         take_list_bracket(at) || take_separator(at);
}

Kind take_plain_token(Cursor& at) {
  if (at.take("{")) return Kind::kOpenComment;
  if (take_points(at)) return Kind::kPoints;
  if (take_number(at)) return Kind::kNumber;
  if (take_squares(at)) return Kind::kSquares;
  if (take_filler(at)) return Kind::kFiller;
  if (at.take("(")) return Kind::kOpenVariation;
  if (at.take(")")) return Kind::kCloseVariation;
  if (at.take_all(one_of(U"!?")) || at.attempt([&] { return at.take("$") && at.take_all(is_digit); }))
    return Kind::kGlyph;
  if (!is_lost_cell(at) && (at.take_one(one_of(U"#;%")) || at.take("//"))) return Kind::kRemark;
  at.take_all([](char32_t c) { return !is_space(c); });
  return Kind::kUnreadable;
}

}  // namespace

bool take_square(Cursor& at) {
  constexpr std::size_t kMostDigits = 4;
  const std::string_view text = at.rest;
  if (text.size() < 2 || (!is_letter(text[0]) && look_alike(text) == 0)) return false;
  const std::size_t letter = is_letter(text[0]) ? 1 : kLookAlikeBytes;
  std::size_t size = letter;
  while (size < std::min(letter + kMostDigits, text.size()) && is_digit(text[size])) ++size;
  if (size > letter) at.rest.remove_prefix(size);
  return size > letter;
}

bool is_title(std::string_view line) {
  constexpr std::size_t kLongestTitle = 1000;
  if (line.size() > kLongestTitle || line.starts_with('[')) return false;
  for (Cursor at{line};;) {
    const Kind kind = take_token(at).kind;
    if (kind == Kind::kUnreadable) break;
    if (kind == Kind::kEnd || kind == Kind::kOpenComment || kind == Kind::kTag || kind == Kind::kFen ||
        kind == Kind::kMove || kind == Kind::kSquares)
      return false;
  }
  bool has_word = false;
  bool has_number = false;
  int letters = 0;
  int digits = 0;
  for (Cursor at{line}; !at.rest.empty(); at.rest.remove_prefix(first_character(at.rest).size)) {
    if (Cursor position = at; starts_a_move(at) || take_position(position)) return false;
    const char32_t c = first_character(at.rest).code;
    letters = is_letter(c) || (c >= 0xC0 && c < 0x2000) || c > 0x3000 ? letters + 1 : 0;
    digits = is_digit(c) ? digits + 1 : 0;
    has_word = has_word || letters == 3 || digits == 4;  // a year counts
    has_number = has_number || digits > 0;
  }
  return has_word || !has_number;  // or it may be a mistyped move
}

Token take_token(Cursor& line) {
  line.take_all(is_padding);
  if (line.rest.empty()) return {};
  const Cursor start = line;
  if (take_move(line)) return {Kind::kMove, line.since(start)};
  if (const auto token = line.rest[0] == '[' ? take_tag(line) : take_fen(line)) return *token;
  const Kind kind = take_plain_token(line);
  if (kind != Kind::kRemark) return {kind, line.since(start)};
  line.take_all(one_of(U"#"));
  return {kind, strip(std::exchange(line.rest, {}))};
}

std::string_view take_next_square(std::string_view& token) {
  Cursor at{token};
  while (!token.empty() && !take_square(at)) at.rest = token = token.substr(1);
  return at.since({std::exchange(token, at.rest)});
}

std::string spelt(std::string_view move) {
  std::string plain = with_latin_letters(move);
  for (char& c : plain)
    if (!is_letter_or_digit(c)) c = '-';
  return plain;
}

std::string first_move(const Token& token) {
  if (token.kind == Token::Kind::kMove) return spelt(token.text);
  std::string_view rest = token.text;
  take_next_square(rest);
  take_next_square(rest);
  return spelt(token.text.substr(0, token.text.size() - rest.size()));
}

std::string plain_points(std::string_view points) {
  std::string plain;
  for (Cursor at{points}; !at.rest.empty();) {
    if (at.take_one(is_dash)) {
      plain += '-';
    } else if (at.take("½") || at.take("0.5")) {
      plain += "1/2";
    } else if (!at.take_one(is_space)) {
      plain += at.rest[0];
      at.rest.remove_prefix(1);
    }
  }
  return plain.empty() || plain == "?" ? "*" : plain;
}

}  // namespace halma::record
