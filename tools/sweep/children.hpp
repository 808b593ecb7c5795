// One army's moves against one opponent. A proof takes billions of these, and a whole board fits into a word here.
#pragma once

#include "armies.hpp"

namespace halma::sweep {

// An army after each of its moves.
class Children {
 public:
  static constexpr int kMost = kPieces * (kWays + 8);

  // Writes a fixed number first, since a loop of the right length would be mispredicted.
  void add(Army others, Army ends) {
    constexpr int kUsual = 7;
    Army* out = &armies_[size_];
    size_ += std::popcount(ends);
    const auto put = [&] { *out++ = others | _blsi_u64(ends), ends = _blsr_u64(ends); };
    for (int count = 0; count < kUsual; ++count) put();
    while (ends != 0) put();
  }
  bool empty() const { return size_ == 0; }
  const Army* begin() const { return armies_.data(); }
  const Army* end() const { return begin() + size_; }

 private:
  std::array<Army, kMost> armies_;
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
  Children operator()(Army mover, Army opponent) const {
    Army enemies = 0;
    for_each_bit(opponent, [&](int square) { enemies |= bit(squares_ - 1 - square); });
    const Army occupied = mover | enemies;
    Hops hops{};
    Hops forced{};
    for (int way = 0; way < kWays; ++way) {
      const Army hurdles = before(~occupied, way) & occupied;
      hops[way] = before(hurdles, way);
      if (way < kForward) forced[way] = before(hurdles & enemies, way) & mover & home_;
    }
    const bool is_forced = (forced[0] | forced[1] | forced[2]) != 0;
    Pieces pieces{};
    Army left = mover;
    for (int piece = 0; piece < kPieces; ++piece) pieces[piece] = _blsi_u64(left), left = _blsr_u64(left);
    Pieces ends{};
    for (Pieces news = hop(pieces, is_forced ? forced : hops); has_any(news); news = hop(news, hops) & ~ends)
      ends |= news;
    const Army open = is_forced ? 0 : ~occupied;
    Children children;
    for (int piece = 0; piece < kPieces; ++piece)
      children.add(mover ^ pieces[piece], ends[piece] | (neighbours_[std::countr_zero(pieces[piece])] & open));
    if (children.empty()) children.add(mover & (mover - 1), _blsi_u64(mover));
    return children;
  }

 private:
  // By way, the squares from which a piece can hop.
  using Hops = std::array<Army, kWays>;

  // A set of squares for each piece.
  using Pieces = Army __attribute__((vector_size(64)));

  struct Way {
    int offset = 0;
    Army starts = 0;
  };

  static bool has_any(const Pieces& squares) {
    Army any = 0;
    for (int piece = 0; piece < 8; ++piece) any |= squares[piece];
    return any != 0;
  }

  Pieces hop(const Pieces& from, const Hops& hops) const {
    Pieces landings{};
    for (int way = 0; way < kWays; ++way) {
      const int offset = 2 * ways_[way].offset;
      landings |= way + 1 < kWays ? (from & hops[way]) << offset : (from & hops[way]) >> -offset;
    }
    return landings;
  }

  int squares_;
  Army home_;
  std::array<Way, kWays> ways_;
  std::array<Army, 36> neighbours_{};
};

}  // namespace halma::sweep
