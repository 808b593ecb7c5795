#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "halma/perft.hpp"
#include "support/large_buffer.hpp"

namespace halma {

// The counts below positions, shared by threads without locks as a transposition table is. A position and its mirror
// image share an entry where the rules treat them alike.
//
// The keys are drawn afresh for each table. A look-up meets four entries, and each has four ways to match by chance in
// 64 bits that had no part in finding it. So it goes wrong with a chance of at most 2^-60, whatever the position.
class PerftTable {
 public:
  struct Key {
    std::uint64_t cluster = 0;
    std::uint64_t check = 0;

    Key operator^(Key other) const { return {cluster ^ other.cluster, check ^ other.check}; }
  };
  // The pieces, as they stand and in the mirror. Those of a seat that has been put out stay in.
  using Pieces = std::array<Key, 2>;

  // For the positions that follow from the root. Throws ArgumentError if the memory is not there.
  PerftTable(const Position& root, int megabytes);

  const Pieces& root() const { return root_; }
  Pieces after(const Pieces& pieces, Seat mover, Move move) const;
  Key key(const Pieces& pieces, const Position& position, int depth) const;

  void prefetch(Key key) const { halma::prefetch(&cluster(key)); }
  std::optional<std::uint64_t> probe(Key key) const;
  // In place of the cluster's smallest count, which is the quickest to find again.
  void store(Key key, std::uint64_t count);

 private:
  struct Slot {
    std::atomic<std::uint64_t> check;  // less the count, so that a torn write reads as another position's
    std::atomic<std::uint64_t> count;
  };
  struct alignas(64) Cluster {
    std::array<Slot, 4> slots;
  };

  Cluster& cluster(Key key) const { return clusters_[(key.cluster >> 32) * clusters_.size() >> 32]; }

  LargeBuffer memory_;
  std::span<Cluster> clusters_;
  int first_move_number_;
  Pieces root_{};
  std::array<std::array<Pieces, kSquareSlots>, kMaxSeats> piece_keys_;
  // By seat, by place, and by whether it has won.
  std::array<std::array<std::array<Key, 2>, kMaxSeats + 1>, kMaxSeats> standing_keys_;
  std::array<Key, kMaxSeats> turn_keys_;
  std::array<Key, kMaxPerftDepth + 1> depth_keys_;
  // Since the root. Deadlines make the move number part of a position.
  std::array<Key, kMaxPerftDepth + 1> round_keys_;
};

}  // namespace halma
