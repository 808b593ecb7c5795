#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "halma/position.hpp"

namespace halma {

// Throws FenError.
Position parse_fen(const Rules& rules, std::string_view fen);
std::string fen(const Position& position);
// The position with each seat's pieces on the named squares. Throws FenError.
Position parse_pieces(const Rules& rules, std::span<const std::vector<std::string>> pieces, Seat turn, int move_number);

// The board in plain letters, from the top, without a final line end.
std::string diagram(const Position& position);

// Throws ArgumentError.
Square parse_square(const Geometry& geometry, std::string_view name);

// The legal move that text such as "c3-e5", "C3E5", "a1-c3-e5" or "pass" stands for. Throws MoveError, saying why not.
Move parse_move(const Position& position, std::string_view text);
// "c3-e5" or "pass".
std::string move_text(const Geometry& geometry, Move move);
std::string chain_text(const Geometry& geometry, std::span<const Square> chain);

// The start and every landing square of a shortest chain for a legal move. A pass has none.
std::vector<Square> path(const Position& position, Move move);

}  // namespace halma
