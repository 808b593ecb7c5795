// The commands in a move's comment, such as [%clk 0:04:58]. docs/formats.md gives them.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "halma/game_tree.hpp"

namespace halma::record {

// Of a best line, in plies. A race plan would run to the end of the game.
inline constexpr std::size_t kLongestLine = 8;
// An expectation or a cost is a whole number of these.
inline constexpr int kShareUnits = 10'000;
inline constexpr double kLongestClock = 1e9;

inline std::uint8_t glyph_of(Mark mark) { return std::array<std::uint8_t, 3>{6, 2, 4}[static_cast<int>(mark)]; }

inline std::shared_ptr<const Annotation> shared(Annotation annotation) {
  return std::make_shared<const Annotation>(std::move(annotation));
}

// Moves a comment's commands into the notes, and returns the rest, or nothing if they were all of it. The comment still
// has its escapes. A command that is not understood, or that the notes have already, stays in the text.
std::optional<std::string> take_commands(std::string_view comment, const Position& before, Move played, Notes& notes);

// Escapes whatever in a user's comment could be taken for a command.
std::string shielded(std::string comment);

}  // namespace halma::record
