#include "halma/prove.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "eval/built_in.hpp"
#include "halma/engine.hpp"
#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "prove/prover.hpp"
#include "search/mate.hpp"
#include "support/poller.hpp"
#include "support/range.hpp"

namespace halma {
namespace {

namespace fs = std::filesystem;
using namespace prove;

// The mate search may take about a tenth as long as the proof, and at least a few hundredths of a second.
constexpr std::uint64_t kLeastMateNodes = 400'000;
constexpr std::uint64_t kMateNodesPerNode = 3;
constexpr int kMateHashMb = 16;

void check(const Game& game, const ProveOptions& options) {
  if (game.rules().players() != 2)
    throw VariantError("cannot prove a position of " + game.rules().text() + ": a verdict takes exactly two players");
  require_range("threads", options.threads, 1, kMaxThreads);
  require_range("memory_mb", options.memory_mb, kLeastProofMb, kMaxHashMb);
  if (options.seconds && !(*options.seconds > 0)) throw ArgumentError("time has to be above 0");
  if (!(options.checkpoint_seconds > 0)) throw ArgumentError("the time between checkpoints has to be above 0");
  game.require_live();
}

// The same position without its history, and without a move limit that only draws.
Game timeless(const Game& game) {
  Variant variant = game.rules().variant();
  if (!variant.options.count_at_limit) variant.options.max_moves = kMaxMoveNumber;
  return Game(std::make_shared<const Rules>(variant), fen(game.position()));
}

// One call's clock, reports and files.
class Run {
 public:
  Run(const Game& game, const ProveOptions& options) : game_(game), options_(options) {}

  std::optional<Proved> go() {
    const std::optional<Verdict> verdict = options_.path ? open_or_save(*options_.path) : search({});
    if (!verdict) return {};
    progress_.likely = verdict->result;
    reporting(ProveStage::kMeasuring)();
    return verdict->result == Result::kDraw ? Proved{*verdict} : measure(*verdict);
  }

 private:
  double seconds() const { return poller_.seconds(); }
  bool is_out_of_time() const { return options_.seconds && seconds() >= *options_.seconds; }

  // A new stage is reported at once.
  Poll reporting(ProveStage stage) {
    return
        [this, stage] { std::exchange(progress_.stage, stage) == stage ? poller_.poll_if_due(seconds()) : report_(); };
  }

  std::optional<Verdict> open_or_save(const fs::path& path) {
    if (!is_there(path)) {
      const fs::path target = prepare_target(path);
      FileLock lock(target);
      if (!lock.try_lock()) throw FileError("cannot write " + path_text(path) + ": another call is at work on it");
      for (const char* suffix : {"", ".checkpoint"}) discard(DraftFile::path_for(with_suffix(target, suffix)));
      if (!is_there(target)) return search(target);
    }
    const Proof proof(path);
    if (const std::optional<Verdict> verdict = proof.probe(game_.position()).verdict()) return verdict;
    throw FileError(path_text(path) + " already holds the proof of another position, " + fen(proof.root()));
  }

  std::optional<Verdict> search(const std::optional<fs::path>& target) {
    const Game game(game_.shared_rules(), fen(game_.position()));
    std::optional<eval::Network> own;
    if (!options_.weights.empty()) own = eval::Network::read(options_.weights);
    const eval::Network network = eval::network_for(game.rules(), own);
    const eval::Tables tables(game.shared_rules(), &network);
    Prover prover(game, tables, options_);
    const fs::path checkpoint = target ? with_suffix(*target, ".checkpoint") : fs::path();
    if (target && is_there(checkpoint))
      earlier_seconds_ = prover.load_checkpoint(checkpoint, reporting(ProveStage::kResuming));

    const Poll report = reporting(ProveStage::kSearching);
    do {
      const double due = seconds() + options_.checkpoint_seconds;
      prover.advance([&] {
        progress_ = prover.progress(progress_.stage);
        report();
        return is_out_of_time() || (target && seconds() >= due);
      });
      progress_ = prover.progress(progress_.stage);
      if (target && !prover.verdict())
        prover.save_checkpoint(checkpoint, earlier_seconds_ + seconds(), reporting(ProveStage::kSaving));
    } while (!prover.is_done() && !is_out_of_time());

    if (prover.is_done() && !prover.verdict())
      reporting(prover.has_lacked_memory() ? ProveStage::kOutOfMemory : ProveStage::kGivenUp)();
    if (target && prover.verdict()) {
      prover.write_proof(*target, reporting(ProveStage::kWriting));
      discard(checkpoint);
    }
    return prover.verdict();
  }

  // A proof keeps to the first win that it finds, so its plies are only an upper bound. The engine's mate search looks
  // for the exact distance.
  Proved measure(Verdict proved) {
    const Game game = timeless(game_);
    const std::uint64_t nodes = kLeastMateNodes + kMateNodesPerNode * progress_.nodes;
    search::NodeCounter counter([&](std::uint64_t /*nodes*/) {
      poller_.poll_if_due(seconds());
      return is_out_of_time();
    });
    search::TranspositionTable tt(std::min(kMateHashMb, options_.memory_mb));
    tt.new_search(static_cast<double>(nodes));
    search::MateSearch mate(game, game.rules().distances(), tt, counter);
    mate.limit_nodes(nodes);

    const Seat winner = proved.result == Result::kWin ? game.position().turn() : 1 - game.position().turn();
    for (int plies = 1; plies < proved.plies; ++plies) {
      if (plies > kMaxDepth) return {proved, false};
      if (mate.wins(winner, plies)) return {{proved.result, plies}};
      if (mate.has_run_out()) return {proved, false};
    }
    return {proved};
  }

  const Game& game_;
  const ProveOptions& options_;
  double earlier_seconds_ = 0;
  ProveProgress progress_;
  Poll report_ = [this] {
    progress_.seconds = earlier_seconds_ + seconds();
    if (options_.poll) options_.poll();
    if (options_.on_progress) options_.on_progress(progress_);
  };
  Poller poller_{report_};
};

}  // namespace

std::string_view stage_name(ProveStage stage) {
  constexpr std::array<std::string_view, 7> kNames{"resuming",  "searching",     "saving",  "writing",
                                                   "measuring", "out_of_memory", "given_up"};
  return kNames[static_cast<std::size_t>(stage)];
}

std::optional<Proved> prove_game(const Game& game, const ProveOptions& options) {
  check(game, options);
  return Run(game, options).go();
}

}  // namespace halma
