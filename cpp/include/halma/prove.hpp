#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "halma/game.hpp"
#include "halma/poll.hpp"
#include "halma/table.hpp"

namespace halma {

inline constexpr int kLeastProofMb = 4;

enum class ProveStage : std::uint8_t { kResuming, kSearching, kSaving, kWriting, kMeasuring, kOutOfMemory, kGivenUp };

// "resuming", "searching", "saving", "writing", "measuring", "out_of_memory" or "given_up".
std::string_view stage_name(ProveStage stage);

// The figures include those of the runs that this one goes on from.
struct ProveProgress {
  ProveStage stage = ProveStage::kSearching;
  // What the search expects so far, for the seat to move.
  Result likely = Result::kDraw;
  std::uint64_t nodes = 0;
  std::uint64_t stored = 0;
  // The share of the memory that those take.
  double memory = 0;
  double seconds = 0;
};

struct ProveOptions {
  // For this run. With no limit, it runs until the position is decided or the memory is full.
  std::optional<double> seconds{};
  int memory_mb = 1024;
  int threads = 1;
  // Where to save the proof. Until there is one, a checkpoint lies beside it.
  std::optional<std::filesystem::path> path{};
  double checkpoint_seconds = 300;
  // The content of a weights file, to guide the search instead of the compiled-in ones.
  std::string weights{};
  // Called on the caller's thread, as often as `poll`. Throw from either to stop; the last checkpoint stays.
  std::function<void(const ProveProgress&)> on_progress{};
  Poll poll{};
};

struct Proved {
  Verdict verdict;
  // If not, the verdict's plies are an upper bound.
  bool is_exact = true;
};

// The result of perfect play from the game's position, or nothing if it is still undecided at a limit. Like a table's
// verdict, it ignores earlier repetitions, and max_moves unless count_at_limit is set. If a proof is at `path` already,
// that answers. Throws VariantError without two players, StateError after the end, ArgumentError and FileError.
std::optional<Proved> prove_game(const Game& game, const ProveOptions& options = {});

// A saved proof, read from its file as needed. Any number of threads may use it at once.
class Proof {
 public:
  // Reads only the header. Throws FileError.
  explicit Proof(const std::filesystem::path& path);
  ~Proof();
  Proof(const Proof&) = delete;
  Proof& operator=(const Proof&) = delete;

  const std::filesystem::path& path() const;
  // The position that it was made for.
  const Position& root() const;
  std::uint64_t positions() const;

  // Throws ArgumentError, naming both variants, unless it holds under these rules.
  void require_fit(const Rules& rules) const;
  // These throw ArgumentError if the rules do not fit, and FileError if the part of the file that they read is damaged.
  Bounds probe(const Position& position) const;
  // Every legal move, the best that is proved first.
  std::vector<BoundedMove> judge_moves(const Position& position) const;

  // Checks every position by the rules and the race bound, and trusts nothing that the search has found. Returns the
  // verdict on the root. `on_fraction` is called on the caller's thread, and may throw. Throws FileError at a fault.
  Verdict check(int threads = 1, const std::function<void(double)>& on_fraction = {}) const;

 private:
  struct Contents;
  std::unique_ptr<const Contents> contents_;
};

// For EngineOptions::proof. Empty without a proof.
inline MoveJudge judge_of(std::shared_ptr<const Proof> proof) {
  if (!proof) return {};
  return [kept = std::move(proof)](const Position& position) { return kept->judge_moves(position); };
}

}  // namespace halma
