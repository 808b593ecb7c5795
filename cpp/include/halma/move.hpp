#pragma once

#include <algorithm>
#include <array>

#include "halma/planes.hpp"

namespace halma {

// A move is its two ends, whatever chain joins them. `Move{}` is the pass.
struct Move {
  Square from;
  Square to;

  constexpr bool is_pass() const { return from == to; }
  constexpr bool operator==(const Move&) const = default;
};

// The squares that hold a piece after the move, of a set that had its start.
constexpr Planes after(Planes pieces, Move move) {
  pieces.flip(move.from);
  pieces.flip(move.to);
  return pieces;
}

inline constexpr int kMaxPieces = 25;
// A piece has at most eight steps, and can hop to at most the other squares of its plane.
inline constexpr int kMaxMoves = kMaxPieces * (8 + 63);

// A list that never allocates, and is left unfilled until it is written.
class MoveList {
 public:
  MoveList() {}  // NOLINT(modernize-use-equals-default): a defaulted constructor would let `MoveList{}` zero 3 KB

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move* begin() { return moves_.data(); }
  Move* end() { return begin() + size_; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return begin() + size_; }
  Move operator[](int index) const { return moves_[index]; }
  bool contains(Move move) const { return std::ranges::find(begin(), end(), move) != end(); }

  void add(Move move) { moves_[size_++] = move; }
  void resize(int size) { size_ = size; }
  template <typename Predicate>
  void keep_if(Predicate wanted) {
    size_ = static_cast<int>(std::remove_if(begin(), end(), [&](Move move) { return !wanted(move); }) - begin());
  }

 private:
  static constexpr int kOvershoot = 8;  // the generator writes several moves at a time

  std::array<Move, kMaxMoves + kOvershoot> moves_;
  int size_ = 0;
};

}  // namespace halma
