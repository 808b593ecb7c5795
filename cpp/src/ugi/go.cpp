#include "ugi/go.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace halma::ugi {
namespace {

constexpr auto kMaxMilliseconds = static_cast<std::int64_t>(1000 * kMaxSeconds);
constexpr std::int64_t kMaxNodes = 1'000'000'000'000'000'000;
constexpr double kLeastMovetime = 1e-4;
constexpr auto kKeywords =
    std::to_array<std::string_view>({"movetime", "depth", "nodes", "infinite", "movestogo", "searchmoves"});

// The seat in a word such as "p2time".
std::optional<Seat> seat_in(std::string_view word, std::string_view suffix) {
  if (word.size() < 2 || word[0] != 'p' || word.substr(2) != suffix) return {};
  const Seat seat = word[1] - '1';
  return seat >= 0 && seat < kMaxSeats ? std::optional(seat) : std::nullopt;
}

bool is_keyword(std::string_view word) {
  return std::ranges::find(kKeywords, word) != kKeywords.end() || seat_in(word, "time") || seat_in(word, "inc");
}

}  // namespace

Go parse_go(const Game& game, Words words, double overhead) {
  Go go;
  SearchRequest& request = go.request;
  const Seat mover = game.position().turn();
  Clock clock{.overhead = overhead};
  bool mentions_clock = false;
  bool has_clock = false;

  for (std::size_t next = 0; next < words.size();) {
    const std::string_view word = words[next++];
    const auto value = [&](std::int64_t low, std::int64_t high) {
      return number(word, next < words.size() ? words[next++] : std::string_view(), low, high);
    };
    const auto seconds = [&](std::int64_t low) { return static_cast<double>(value(low, kMaxMilliseconds)) / 1000; };
    if (word == "infinite") {
      go.infinite = true;
    } else if (word == "movetime") {
      request.seconds = std::max(kLeastMovetime, seconds(0));
    } else if (word == "depth") {
      request.depth = static_cast<int>(value(1, kMaxDepth));
    } else if (word == "nodes") {
      request.nodes = value(1, kMaxNodes);
    } else if (word == "movestogo") {
      clock.moves_to_go = static_cast<int>(value(1, kMaxMoveNumber));
      mentions_clock = true;
    } else if (const auto timed = seat_in(word, "time")) {
      const double left = seconds(-kMaxMilliseconds);  // a lenient controller lets a clock run below zero
      mentions_clock = true;
      if (timed == mover) clock.left = left, has_clock = true;
    } else if (const auto credited = seat_in(word, "inc")) {
      const double increment = seconds(0);
      mentions_clock = true;
      if (credited == mover) clock.increment = increment;
    } else if (word == "searchmoves") {
      while (next < words.size() && !is_keyword(words[next])) request.moves.push_back(game.parse_move(words[next++]));
      if (request.moves.empty()) throw ArgumentError("searchmoves takes at least one move");
    } else {
      throw ArgumentError("go does not know " + text::quote(word));
    }
  }

  if (has_clock) request.clock = clock;
  if (!has_clock && !request.seconds && !request.depth && !request.nodes) {
    if (mentions_clock && !go.infinite)
      throw ArgumentError("go lacks p" + std::to_string(mover + 1) + "time, the clock of the seat to move");
    go.infinite = true;
  }
  return go;
}

}  // namespace halma::ugi
