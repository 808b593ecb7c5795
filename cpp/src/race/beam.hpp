#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "race/heuristic.hpp"
#include "race/race.hpp"

namespace halma::race {

struct BeamLimits {
  // The positions kept at each depth.
  int width = 1;
  // Longer lines are not wanted, so positions whose lower bound exceeds this are dropped.
  int max_moves = 400;
  Stop stop{};
};

// Breadth-first search that keeps only the best-rated positions at each depth. The same arguments give the same line
// on every platform. Keep the object between searches, so that it can reuse its memory.
class Beam {
 public:
  // The result is proved if the width never forced a position out.
  Result search(const Race& race, const Planes& army, Heuristic& heuristic, const BeamLimits& limits);

  // How a kept position came from one of the depth before.
  struct Link {
    std::uint32_t parent;
    Move move;
  };
  // The last search's tree, in the order in which the heuristic saw it. The root is number 0.
  const std::vector<Link>& links() const { return links_; }

  // At most this much memory is used for each unit of width.
  static std::size_t bytes_per_width(int max_moves);

 private:
  struct Node {
    Planes army;
    std::uint64_t key;
  };
  struct Candidate {
    std::uint64_t rank;  // the cost, then part of the key to break ties evenly
    std::uint32_t parent;
    Move move;
  };
  // A cache of keys: forgetting one costs only a duplicate.
  struct Seen {
    std::uint64_t offered;  // plus the depth
    std::uint64_t kept;
  };

  void start(const Planes& army, const BeamLimits& limits);
  std::optional<Move> expand(const Race& race, std::uint32_t parent, int depth, Heuristic& heuristic);
  void drop_worst();
  void keep_candidates();
  std::vector<Move> line_to(std::size_t node) const;
  Seen& seen(std::uint64_t key) { return seen_[(key >> 32) & (seen_.size() - 1)]; }

  std::size_t width_ = 1;
  int max_moves_ = 0;
  bool dropped_any_ = false;
  std::uint64_t cutoff_ = 0;
  std::size_t level_start_ = 0;  // of level_ within links_
  std::vector<Node> level_;
  std::vector<Node> next_level_;
  std::vector<Candidate> candidates_;
  std::vector<Link> links_;
  std::vector<Seen> seen_;
};

}  // namespace halma::race
