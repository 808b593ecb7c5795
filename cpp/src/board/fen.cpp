#include <algorithm>
#include <charconv>
#include <string>

#include "halma/arrays.hpp"
#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

std::optional<Seat> seat_of(const Rules& rules, char letter) {
  if (letter < 'a' || letter >= 'a' + rules.players()) return {};
  return letter - 'a';
}

std::string seats_of(const Rules& rules) {
  if (rules.players() == 1) return "the only seat is A";
  return std::string("the seats are A ") + (rules.players() == 2 ? "and " : "to ") + seat_letter(rules.players() - 1);
}

std::string counted(std::int64_t count, const char* noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

void read_rank(const Rules& rules, std::string_view row, int rank, Armies& armies) {
  const Geometry& geometry = rules.geometry();
  const auto where = [&] { return "row " + std::to_string(rank + 1); };
  std::int64_t file = 0;
  while (!row.empty()) {
    const std::size_t digits = std::ranges::find_if_not(row, text::is_digit) - row.begin();
    if (digits > 0) {
      const std::int64_t empties = text::whole_number(row.substr(0, digits)).value_or(0);
      if (row[0] == '0' || empties > 99)
        throw FenError(where() + " has " + text::quote(row.substr(0, digits)) + " as a count of empty squares");
      file += empties;
    } else if (const auto seat = seat_of(rules, row[0])) {
      const Label label{static_cast<int>(std::min<std::int64_t>(file++, 99)), rank};
      if (const auto square = geometry.at(label)) armies[*seat].add(*square);
    } else if (text::is_lower(row[0])) {
      throw FenError(where() + " has a piece of seat " + seat_letter(row[0] - 'a') + ", but " + seats_of(rules));
    } else {
      throw FenError(where() + " is unreadable at " + text::quote(row) +
                     ": write seat letters and counts of empty squares");
    }
    row.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  if (file != geometry.rank_width(rank)) {
    throw FenError(where() + " has " + counted(file, "square") + ", but in " + rules.text() + " it has " +
                   std::to_string(geometry.rank_width(rank)));
  }
}

Position read_fen(const Rules& rules, std::string_view fen) {
  const std::vector<std::string_view> fields = text::words(fen);
  if (fields.size() != 3) {
    throw FenError("it takes three fields (the rows, the seat to move and the move number), not " +
                   std::to_string(fields.size()));
  }
  const std::vector<std::string_view> rows = text::split(fields[0], '/');
  const int ranks = rules.geometry().height();
  if (std::ssize(rows) != ranks) {
    throw FenError("it has " + counted(std::ssize(rows), "row") + ", but " + rules.text() + " has " +
                   std::to_string(ranks));
  }
  Armies armies{};
  for (int row = 0; row < ranks; ++row) read_rank(rules, rows[row], ranks - 1 - row, armies);

  const auto turn = fields[1].size() == 1 ? seat_of(rules, fields[1][0]) : std::nullopt;
  if (!turn) throw FenError("the seat to move is " + text::quote(fields[1]) + ", but " + seats_of(rules));
  const std::int64_t move_number = text::whole_number(fields[2]).value_or(0);
  if (move_number < 1 || move_number > kMaxMoveNumber + 1)
    throw FenError("the move number has to be from 1 to 1000000001, not " + text::quote(fields[2]));
  return {rules, armies, *turn, static_cast<int>(move_number)};
}

Armies read_pieces(const Rules& rules, std::span<const std::vector<std::string>> pieces) {
  if (std::ssize(pieces) != rules.players()) {
    throw FenError("it has " + counted(std::ssize(pieces), "list") + " of squares, but " + rules.text() + " has " +
                   counted(rules.players(), "seat"));
  }
  Armies armies{};
  Planes taken;
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    for (const std::string& name : pieces[seat]) {
      const Square square = parse_square(rules.geometry(), name);
      if (taken.has(square)) throw FenError("two pieces stand on " + rules.geometry().name(square));
      taken.add(square);
      armies[seat].add(square);
    }
  }
  return armies;
}

Armies read_cells(const Rules& rules, std::span<const std::int8_t> cells) {
  const Geometry& geometry = rules.geometry();
  const int width = geometry.width();
  if (std::ssize(cells) != std::ptrdiff_t{width} * geometry.height()) {
    throw FenError("it has " + counted(std::ssize(cells), "cell") + ", but " + rules.text() + " has " +
                   std::to_string(geometry.height()) + " rows of " + std::to_string(width));
  }
  Armies armies{};
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell] == kEmptyCell) continue;
    const auto square = geometry.at(Point{cell % width, cell / width});
    if (!square && cells[cell] == kCellOffBoard) continue;
    if (!square || cells[cell] < 0 || cells[cell] >= rules.players()) {
      throw FenError(
          "cell [" + std::to_string(cell / width) + ", " + std::to_string(cell % width) + "] holds " +
          std::to_string(cells[cell]) + ", but " +
          (square ? "a square holds -1 if it is empty, or a seat from 0 to " + std::to_string(rules.players() - 1)
                  : "it is off the board"));
    }
    armies[cells[cell]].add(*square);
  }
  return armies;
}

template <typename ReadArmies>
Position set_up(const Rules& rules, Seat turn, int move_number, ReadArmies read_armies) {
  try {
    if (turn < 0 || turn >= rules.players()) throw FenError("the seat to move does not exist: " + seats_of(rules));
    if (move_number < 1 || move_number > kMaxMoveNumber + 1)
      throw FenError("the move number has to be from 1 to 1000000001, not " + std::to_string(move_number));
    return {rules, read_armies(), turn, move_number};
  } catch (const Error& error) {
    throw FenError(std::string("bad position: ") + error.what());
  }
}

}  // namespace

Position parse_pieces(const Rules& rules, std::span<const std::vector<std::string>> pieces, Seat turn,
                      int move_number) {
  return set_up(rules, turn, move_number, [&] { return read_pieces(rules, pieces); });
}

Position parse_array(const Rules& rules, std::span<const std::int8_t> cells, Seat turn, int move_number) {
  return set_up(rules, turn, move_number, [&] { return read_cells(rules, cells); });
}

Position parse_fen(const Rules& rules, std::string_view fen) {
  try {
    return read_fen(rules, text::plain(fen));
  } catch (const FenError& error) {
    throw FenError(std::string("bad FEN: ") + error.what());
  }
}

std::string fen(const Position& position) {
  const Geometry& geometry = position.rules().geometry();
  std::array<char, kSquareSlots> letters{};  // by index
  for (Seat seat = 0; seat < position.rules().players(); ++seat)
    for (const Square square : position.army(seat)) letters[geometry.index(square)] = seat_letter(seat);
  std::array<char, std::size_t{2} * kSquareSlots> text;
  char* out = text.data();
  const auto write = [&](int number) { out = std::to_chars(out, text.data() + text.size(), number).ptr; };
  const char* end = letters.data() + geometry.squares().size();
  for (int rank = geometry.height() - 1; rank >= 0; end -= geometry.rank_width(rank--)) {
    for (const char* at = end - geometry.rank_width(rank); at != end;) {
      const char* const piece = std::find_if(at, end, [](char letter) { return letter != 0; });
      if (piece != at) write(static_cast<int>(piece - at));
      for (at = piece; at != end && *at != 0; ++at) *out++ = *at;
    }
    *out++ = rank > 0 ? '/' : ' ';
  }
  *out++ = seat_letter(position.turn());
  *out++ = ' ';
  write(position.move_number());
  return {text.data(), out};
}

}  // namespace halma
