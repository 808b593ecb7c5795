#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "halma/poll.hpp"
#include "halma/position.hpp"

namespace halma {

enum class Result : std::uint8_t { kLoss, kDraw, kWin };

// "loss", "draw" or "win".
std::string_view result_name(Result result);

// What perfect play gives the seat to move. Endless play is a draw; earlier repetitions and max_moves are ignored.
struct Verdict {
  Result result = Result::kDraw;
  // The winner's fastest finish against the longest defence; 0 in a draw and in a finished position.
  int plies = 0;

  // The verdict on a move, for the seat that makes it, if this is the verdict on the position after it.
  constexpr Verdict before_move() const {
    if (result == Result::kDraw) return {};
    return {result == Result::kWin ? Result::kLoss : Result::kWin, plies + 1};
  }
  // Higher is better: a quick win, a slow win, a draw, a slow loss, a quick loss.
  constexpr int merit() const { return (static_cast<int>(result) - 1) * (1'000'000 - plies); }
  constexpr bool operator==(const Verdict&) const = default;
};

// What a proof shows of a position, for the seat to move. A win or a loss takes at most `plies`.
struct Bounds {
  Result least = Result::kLoss;
  Result most = Result::kWin;
  int plies = 0;

  constexpr std::optional<Verdict> verdict() const {
    if (least != most) return {};
    return Verdict{least, least == Result::kDraw ? 0 : plies};
  }
  constexpr Bounds before_move() const {
    return {Verdict{most}.before_move().result, Verdict{least}.before_move().result, plies + 1};
  }
};

struct BoundedMove {
  Move move;
  Bounds bounds;  // for the mover, the move included
};

using MoveJudge = std::function<std::vector<BoundedMove>(const Position&)>;

struct JudgedMove {
  Move move;
  Verdict verdict;  // for the mover, the move included
};

// Every placement of the two armies, with A to move.
struct Counts {
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  std::uint64_t draws = 0;
  std::uint64_t already_won = 0;  // A has arrived
};

// A solved variant, read from its file as needed. Any number of threads may use it at once.
class Table {
 public:
  // Reads only the header. Throws FileError.
  explicit Table(const std::filesystem::path& path);
  ~Table();
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  const std::filesystem::path& path() const;
  const Rules& rules() const;
  Counts counts() const;
  // The most plies that any position takes.
  int longest() const;

  // Whether the verdicts hold under these rules. first, max_moves and play_on do not matter.
  bool fits(const Rules& rules) const;
  // Throws ArgumentError, naming both variants, unless they do.
  void require_fit(const Rules& rules) const;

  // Either seat may be to move, and the position may be finished. These throw ArgumentError if its rules do not fit,
  // and FileError if the part of the file that they read is damaged.
  Verdict probe(const Position& position) const;
  // Every legal move, the best first.
  std::vector<JudgedMove> judge_moves(const Position& position) const;

  // Checks every block of the file, and then random positions against their successors. Throws FileError.
  void verify(std::uint64_t samples, std::uint64_t seed, const Poll& poll = {}) const;

 private:
  struct Contents;
  std::unique_ptr<const Contents> contents_;
};

}  // namespace halma
