#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>

#include "halma/prove.hpp"
#include "prove/search.hpp"

namespace halma::prove {

// Decides one position by two questions, whether each seat can force a win. It asks the likelier one in rounds with
// ever wider thresholds, as was done for checkers (Schaeffer and others, 2007). The narrow rounds find the right moves
// cheaply, before the wide ones spend millions of positions on what follows from them.
class Prover {
 public:
  Prover(const Game& game, const eval::Tables& tables, const ProveOptions& options);

  // Searches until it is done, or until `should_pause` says so. That is asked as often as a Poll, and may throw.
  void advance(const std::function<bool()>& should_pause);
  bool is_done() const { return is_full_ || verdict() || !next_question(); }
  bool has_lacked_memory() const;
  std::optional<Verdict> verdict() const;
  // Without the time.
  ProveProgress progress(ProveStage stage) const;

  // These throw FileError. A checkpoint keeps the seconds that it has cost.
  void save_checkpoint(const std::filesystem::path& path, double seconds, const Poll& poll) const;
  double load_checkpoint(const std::filesystem::path& path, const Poll& poll);
  // Nothing may follow this.
  void write_proof(const std::filesystem::path& path, const Poll& poll);

 private:
  struct Question {
    Round round;
    // The last round's.
    int value;
    int low_step;
    int high_step;

    void learn(int answer);
    template <typename Self>
    static auto numbers(Self& self) {
      return std::array{&self.round.low, &self.round.high, &self.value, &self.low_step, &self.high_step};
    }
  };

  std::optional<Seat> next_question() const;
  std::vector<std::uint64_t> root_key() const;

  const Position& root_;
  Keys keys_;
  FactTable facts_;
  Popularity popularity_;
  std::deque<Search> searches_;
  std::array<Question, 2> questions_{};  // by attacker
  std::optional<Seat> under_way_;
  std::uint64_t earlier_nodes_ = 0;
  bool is_full_ = false;
};

}  // namespace halma::prove
