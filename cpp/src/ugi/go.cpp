#include "ugi/go.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace halma::ugi {
namespace {

constexpr auto kMaxMilliseconds = static_cast<std::int64_t>(1000 * kMaxSeconds);
constexpr std::int64_t kMaxNodes = 1'000'000'000'000'000'000;
constexpr double kLeastMovetime = 1e-4;
// For a line whose only limit could not be read.
constexpr double kFallbackSeconds = 1;
constexpr auto kKeywords =
    std::to_array<std::string_view>({"movetime", "depth", "nodes", "infinite", "ponder", "movestogo", "searchmoves"});

// The seat in a word such as "p2time".
std::optional<Seat> seat_in(std::string_view word, std::string_view suffix) {
  if (word.size() < 2 || word[0] != 'p' || word.substr(2) != suffix) return {};
  const Seat seat = word[1] - '1';
  return seat >= 0 && seat < kMaxSeats ? std::optional(seat) : std::nullopt;
}

bool is_keyword(std::string_view word) {
  return std::ranges::find(kKeywords, word) != kKeywords.end() || seat_in(word, "time") || seat_in(word, "inc");
}

class Parser {
 public:
  Parser(const Game& game, Words words, const Settings& settings) : game_(game), rest_(words), settings_(settings) {}

  Go parse() {
    while (!rest_.empty()) attempt([&] { read(take()); });
    SearchRequest& request = go_.request;
    request.lines = settings_.lines;
    if (has_clock_) request.clock = clock_;
    if (go_.infinite || has_clock_ || request.seconds || request.depth || request.nodes) return go_;
    if (mentions_clock_) complain("go lacks p" + std::to_string(mover() + 1) + "time, the clock of the seat to move");
    if (go_.complaint) request.seconds = kFallbackSeconds;
    go_.infinite = !go_.complaint;
    return go_;
  }

 private:
  Seat mover() const { return game_.position().turn(); }
  bool has_argument() const { return !rest_.empty() && !is_keyword(rest_.front()); }

  std::string_view take() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  void complain(const std::string& cause) {
    if (!go_.complaint) go_.complaint = cause;
  }

  template <typename Step>
  void attempt(Step step) {
    try {
      step();
    } catch (const Error& error) {
      complain(error.what());
    }
  }

  void read(std::string_view word) {
    SearchRequest& request = go_.request;
    const auto value = [&](std::int64_t low, std::int64_t high) {
      return number(word, has_argument() ? take() : std::string_view(), low, high);
    };
    const auto seconds = [&](std::int64_t low) { return static_cast<double>(value(low, kMaxMilliseconds)) / 1000; };
    if (word == "infinite") {
      go_.infinite = true;
    } else if (word == "ponder") {
      go_.ponder = true;
    } else if (word == "movetime") {
      request.seconds = std::max(kLeastMovetime, settings_.usable_movetime(seconds(0)));
    } else if (word == "depth") {
      request.depth = static_cast<int>(value(1, kMaxDepth));
    } else if (word == "nodes") {
      request.nodes = value(1, kMaxNodes);
    } else if (word == "movestogo") {
      clock_.moves_to_go = static_cast<int>(value(1, kMaxMoveNumber));
      mentions_clock_ = true;
    } else if (const auto timed = seat_in(word, "time")) {
      const double left = seconds(-kMaxMilliseconds);  // a lenient controller lets a clock run below zero
      mentions_clock_ = true;
      if (timed == mover()) clock_.left = left, has_clock_ = true;
    } else if (const auto credited = seat_in(word, "inc")) {
      const double increment = seconds(0);
      mentions_clock_ = true;
      if (credited == mover()) clock_.increment = increment;
    } else if (word == "searchmoves") {
      if (!has_argument()) throw ArgumentError("searchmoves takes at least one move");
      while (has_argument()) attempt([&] { request.moves.push_back(game_.parse_move(take())); });
    } else {
      throw ArgumentError("go does not know " + text::quote(word));
    }
  }

  const Game& game_;
  Words rest_;
  const Settings& settings_;
  Go go_;
  Clock clock_{.overhead = settings_.overhead()};
  bool mentions_clock_ = false;
  bool has_clock_ = false;
};

}  // namespace

Go parse_go(const Game& game, Words words, const Settings& settings) { return Parser(game, words, settings).parse(); }

}  // namespace halma::ugi
