#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "halma/engine.hpp"

namespace halma {

enum class Mark : std::uint8_t { kInaccuracy, kMistake, kBlunder };
inline constexpr std::array kMarks{Mark::kInaccuracy, Mark::kMistake, Mark::kBlunder};

// "inaccuracy", "mistake" or "blunder".
std::string_view mark_name(Mark mark);
// "?!", "?" or "??".
std::string mark_glyph(Mark mark);
// Throws ArgumentError.
Mark parse_mark(std::string_view name);

// How much worse one move is than another.
struct Judgement {
  // In hundredths of a move.
  int loss = 0;
  // The mover's expected points that it gives away.
  double cost = 0;
  std::optional<Mark> mark{};
};

// Both scores have to come from one search. `is_solved` is that of ReviewRequest.
Judgement judge(const Rules& rules, const Score& best, const Score& played, bool is_solved = false);

// How much a move matters, by its loss or its cost, whichever is worse. The marks begin at 1, 2 and 4.
double severity(const Judgement& judgement);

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
  // Set it if the engine has a table or a proof. A move is then marked only for what it does to the result.
  bool is_solved = false;
};

// Judges every move of the game. It resets the engine first, so with one thread and no time limit it repeats exactly.
// Throws what Engine::search does.
std::vector<ReviewedMove> review(const Game& game, Engine& engine, const ReviewRequest& request);

// How well one seat has played.
struct Performance {
  // The moves lost for each move played.
  double error_rate = 0;
  // From 0 to 100.
  double accuracy = 100;
  // The engine level that errs as much.
  int level = kMaxLevel;
};

// Nothing if the seat made none of the moves. They may come from several games under the same rules.
std::optional<Performance> performance(const Rules& rules, std::span<const ReviewedMove> moves, Seat seat);

}  // namespace halma
