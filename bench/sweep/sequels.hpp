// One army's moves against one rival. A proof takes billions of these, and a whole board fits into a word here.
#pragma once

#include "armies.hpp"

namespace halma::sweep {

// An army after each of its moves.
class Sequels {
 public:
  void add(Army army) { armies_[size_++] = army; }
  bool empty() const { return size_ == 0; }
  const Army* begin() const { return armies_.data(); }
  const Army* end() const { return begin() + size_; }

 private:
  std::array<Army, kPieces*(kWays + 8)> armies_;
  int size_ = 0;
};

class MoveGenerator {
 public:
  explicit MoveGenerator(const ArmyList& armies) : squares_(armies.squares), home_(armies.home) {
    for (int square = 0; square < squares_; ++square) {
      for (int way = 0; way < kWays; ++way) {
        const int next = armies.step[square][way];
        if (next == kOffBoard) continue;
        neighbours_[square] |= bit(next);
        ways_[way].offset = next - square;
        ways_[way].starts |= bit(square);
      }
    }
  }

  // The squares from which a step that way leads to one of these.
  Army before(Army squares, int way) const { return std::rotr(squares, ways_[way].offset) & ways_[way].starts; }

  // Each army is in its own frame.
  Sequels operator()(Army mover, Army rival) const {
    Army enemies = 0;
    for_each_bit(rival, [&](int square) { enemies |= bit(squares_ - 1 - square); });
    const Army occupied = mover | enemies;
    Hops hops{};
    Hops forced{};
    for (int way = 0; way < kWays; ++way) {
      const Army hurdles = before(~occupied, way) & occupied;
      hops[way] = before(hurdles, way);
      if (way < kForward) forced[way] = before(hurdles & enemies, way) & mover & home_;
    }
    const bool is_forced = (forced[0] | forced[1] | forced[2]) != 0;
    Sequels sequels;
    for_each_bit(mover, [&](int from) {
      Army ends = 0;
      for (Army news = hop(bit(from), is_forced ? forced : hops); news != 0; news = hop(news, hops) & ~ends)
        ends |= news;
      if (!is_forced) ends |= neighbours_[from] & ~occupied;
      for_each_bit(ends, [&](int to) { sequels.add(mover ^ bit(from) ^ bit(to)); });
    });
    if (sequels.empty()) sequels.add(mover);
    return sequels;
  }

 private:
  // By way, the squares from which a piece can hop.
  using Hops = std::array<Army, kWays>;

  struct Way {
    int offset = 0;
    Army starts = 0;
  };

  Army hop(Army from, const Hops& hops) const {
    Army landings = 0;
    for (int way = 0; way < kWays; ++way) landings |= std::rotl(from & hops[way], 2 * ways_[way].offset);
    return landings;
  }

  int squares_;
  Army home_;
  std::array<Way, kWays> ways_;
  std::array<Army, 36> neighbours_{};
};

}  // namespace halma::sweep
