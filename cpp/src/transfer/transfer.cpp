#include "halma/transfer.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <chrono>
#include <cmath>
#include <memory>
#include <string>

#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "race/beam.hpp"
#include "race/finish.hpp"
#include "support/range.hpp"
#include "support/workers.hpp"
#include "transfer/best_line.hpp"
#include "transfer/distance_heuristic.hpp"
#include "transfer/learner.hpp"
#include "transfer/proof.hpp"

namespace halma {
namespace {

using Clock = std::chrono::steady_clock;
using race::kNever;

constexpr int kLongestLine = 400;
constexpr std::size_t kMegabyte = std::size_t{1} << 20;

// 1, 1, 2, 1, 1, 2, 4, ...: each size gets the same share of the work (Luby, Sinclair and Zuckerman, 1993).
std::uint64_t luby(std::uint64_t index) {
  for (++index; !std::has_single_bit(index + 1);) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

void check_known_line(Position position, const std::vector<Move>& line) {
  if (line.size() >= kNever) throw MoveError("the known line is too long to be of use");
  for (const Move move : line) {
    if (!position.legal_moves().contains(move))
      throw MoveError("the known line has an illegal move, " + move_text(position.rules().geometry(), move));
    position.play(move);
  }
  if (!position.has_won(0)) throw MoveError("the known line does not take the army to its goal");
}

class TransferSearch {
 public:
  TransferSearch(const Position& position, const TransferOptions& options)
      : options_(options),
        deadline_(Clock::now() +
                  std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(options.seconds))),
        race_(race::solitaire_race(position)),
        army_(position.army(0)),
        learner_bytes_(std::min(128 * kMegabyte, options.memory_mb * kMegabyte / 4 / options.threads)) {}

  Transfer run() {
    if (race_.is_finished(army_)) best_.offer({});
    if (options_.known) best_.offer(*options_.known);
    best_.raise_bound(race_.can_vacate(army_, 0) ? race_.lower_bound(army_) : kNever);
    find_first_line();
    report();
    Workers(options_.threads, cancelled_, [this](int worker) { work(worker); }).wait([this] {
      if (options_.poll) options_.poll();
      report();
    });
    report();
    if (reported_) return *reported_;
    throw StateError(best_.is_proved() ? "the army cannot reach its goal from this position"
                                       : "found no way to the goal within the limits; there may be none");
  }

 private:
  void report() {
    const auto latest = best_.transfer();
    if (!latest || latest == reported_) return;
    reported_ = latest;
    if (options_.on_progress) options_.on_progress(*latest);
  }

  void take(const race::Result& result) {
    if (result.finished) best_.offer(result.moves);
  }

  race::Result plain_beam(int width, const race::Stop& stop) const {
    transfer::DistanceHeuristic distances(race_);
    return race::Beam().search(race_, army_, distances, {width, kLongestLine, stop});
  }

  // This takes a few milliseconds and ignores the clock, so that even the shortest limit gets an answer.
  void find_first_line() {
    if (best_.is_proved()) return;
    const race::Result plain = plain_beam(64, {});
    take(plain);
    plain_length_ = plain.finished ? static_cast<int>(plain.moves.size()) : 3 * race_.lower_bound(army_);
    if ((army_ - race_.target()).count() == 1)
      take(race::fastest_finish(race_, army_, std::min(best_.length(), kLongestLine), [] { return true; }));
  }

  bool is_done() const {
    return cancelled_ || best_.is_proved() || best_.length() <= options_.target || Clock::now() >= deadline_;
  }

  // Runs one learner after another, since each settles on one ladder. The first worker also advances the proof.
  void work(int worker) {
    // The full question takes a lock and reads the clock, which is too slow for every few positions.
    const race::Stop stop = [this, calls = 0U]() mutable { return ++calls % 16 == 0 && is_done(); };
    std::unique_ptr<transfer::Proof> proof;
    bool wants_proof = worker == 0 && options_.mode != TransferMode::kAnytime;
    std::unique_ptr<transfer::Learner> learner;
    while (!is_done()) {
      if (!learner) learner = next_learner();
      const race::Result result = learner->practise(stop);
      take(result);
      if (learner->has_settled()) {
        take(learner->perform(std::min(best_.length() - 1, plain_length_), stop));
        learner.reset();
      }
      if (!wants_proof) continue;
      if (!proof) proof = transfer::Proof::make(race_, army_, best_, proof_bytes());
      if (proof->advance(proof_share() * (result.nodes + 1), [this] { return is_done(); })) continue;
      proof.reset();
      wants_proof = false;
      if (options_.mode == TransferMode::kExact) cancelled_ = true;
    }
  }

  std::unique_ptr<transfer::Learner> next_learner() {
    constexpr std::uint64_t kNarrowest = 64;
    const std::uint64_t round = rounds_++;
    const std::uint64_t widest =
        std::max<std::size_t>(learner_bytes_ / transfer::Learner::bytes_per_width(plain_length_), 1);
    const auto width = static_cast<int>(std::min(kNarrowest * luby(round), widest));
    // Dead ends have stopped every search so far. A wide beam gets past them more surely than learning does.
    if (best_.length() == kNever) take(plain_beam(8 * width, [this] { return is_done(); }));
    return std::make_unique<transfer::Learner>(race_, army_, plain_length_, width,
                                               scramble(scramble(options_.seed) + round));
  }

  // The proof's positions for each of the learner's. A large army's proof seldom succeeds unless it is quick.
  std::uint64_t proof_share() const {
    if (options_.mode == TransferMode::kExact || options_.threads > 1) return 32;
    return army_.count() <= 6 ? 4 : 1;
  }

  // An eighth is left for what the allocator wastes as the table grows.
  std::size_t proof_bytes() const {
    return (options_.memory_mb * kMegabyte - options_.threads * learner_bytes_) / 8 * 7;
  }

  const TransferOptions& options_;
  Clock::time_point deadline_;
  race::Race race_;
  Planes army_;
  std::size_t learner_bytes_;
  int plain_length_ = 1;
  transfer::BestLine best_;
  std::optional<Transfer> reported_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<std::uint64_t> rounds_ = 0;
};

}  // namespace

Variant solitaire_variant(const Rules& rules) {
  Variant variant = rules.variant();
  Options& options = variant.options;
  options.players = 1;
  options.homes = 0;
  options.first = 0;
  options.teams = false;
  options.play_on = false;
  options.equal_moves = false;
  options.count_at_limit = false;
  options.max_moves =
      std::max(options.max_moves, std::min(options.vacate, kMaxMoveNumber - kLongestLine) + kLongestLine);
  return variant;
}

Game solitaire(const Position& position) {
  const Options& options = position.rules().options();
  if (!position.army(0).any()) throw FenError("seat A is out of the game, so it has no army to transfer");
  const auto turn_order = [&](Seat seat) { return (seat - options.first + options.players) % options.players; };
  const int next_move = position.move_number() + (turn_order(0) < turn_order(position.turn()) ? 1 : 0);
  const auto rules = std::make_shared<const Rules>(solitaire_variant(position.rules()));
  const Position alone(*rules, {position.army(0)}, 0, std::min({next_move, options.vacate + 1, kMaxMoveNumber}));
  return Game(rules, fen(alone));
}

Transfer shortest_transfer(const Position& position, const TransferOptions& options) {
  if (position.rules().players() != 1) throw ArgumentError("a transfer starts from a solitaire position");
  if (std::isnan(options.seconds) || options.seconds <= 0 || options.seconds > 1e9)
    throw ArgumentError("the time has to be above 0 and finite");
  require_range("threads", options.threads, 1, kMaxThreads);
  if (options.memory_mb < kTransferMegabytesPerThread * options.threads) {
    throw ArgumentError("the memory has to be at least " + std::to_string(kTransferMegabytesPerThread) +
                        " MB for each thread, not " + std::to_string(options.memory_mb) + " MB in all");
  }
  if (options.known) check_known_line(position, *options.known);
  if (position.is_over() && !position.has_won(0)) throw StateError("seat A is out: it has not left home in time");
  return TransferSearch(position, options).run();
}

}  // namespace halma
