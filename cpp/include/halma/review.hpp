#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "halma/engine.hpp"

namespace halma {

enum class Mark : std::uint8_t { kInaccuracy, kMistake, kBlunder };

// "inaccuracy", "mistake" or "blunder".
std::string_view mark_name(Mark mark);

// How much worse one move is than another.
struct Judgement {
  // In hundredths of a move.
  int loss = 0;
  // The mover's expected points that it gives away.
  double cost = 0;
  std::optional<Mark> mark{};
};

// Both scores have to come from one search.
Judgement judge(const Rules& rules, const Score& best, const Score& played);

struct ReviewedMove {
  Seat seat = 0;
  int move_number = 1;
  Line played;
  Line best;  // the same, if nothing was better
  Judgement judgement;
};

struct ReviewRequest {
  // For each search. At least one is needed.
  std::optional<double> seconds;
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  // Called after each move. Throw from it to abandon the review.
  std::function<void(const ReviewedMove&)> on_progress;
  Poll poll;
};

// Judges every move of the game. It resets the engine first, so with one thread and no time limit it repeats exactly.
// Throws what Engine::search does.
std::vector<ReviewedMove> review(const Game& game, Engine& engine, const ReviewRequest& request);

// From 0 to 100, for the costs of one seat's moves; nothing if it made none.
std::optional<double> accuracy(std::span<const double> costs);

}  // namespace halma
