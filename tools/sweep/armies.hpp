// All armies of six pieces on one of Winther's small boards, in the order in which the sweep solves them.
#pragma once

#include <immintrin.h>

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "table/combinations.hpp"

namespace halma::sweep {

// A bit for each square, by rank and then by file, with the army's own home at a1.
using Army = std::uint64_t;
// A bit for each of 256 armies.
using Lane = std::uint64_t __attribute__((vector_size(32)));

inline constexpr int kPieces = 6;
inline constexpr int kLaneBits = 256;
inline constexpr int kMostLanes = 48;
inline constexpr Lane kAll = ~Lane{};
// The first three go forward, and the others sideways.
inline constexpr int kForward = 3;
inline constexpr int kWays = 5;
inline constexpr int kOffBoard = -1;

inline bool is_empty(Lane lane) {
  return _mm256_testz_si256(std::bit_cast<__m256i>(lane), std::bit_cast<__m256i>(lane)) != 0;
}
constexpr Army bit(int square) { return Army{1} << square; }
constexpr bool has(Army army, int square) { return (army >> square & 1) != 0; }

template <typename Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// Armies that have come equally far, with all that a sideways move can make of them. Only the smaller of two mirror
// images has a number. A set of the group's armies takes `lanes` lanes: half for them, and half for their images.
struct Group {
  std::uint32_t first;
  int lanes;
  int progress;
  // In the opponent's frame: the squares that any of them stands on, and by square the set of those that do. One more
  // set has the numbers that stand for no army.
  Army reach = 0;
  std::vector<Lane> occupancy{};

  std::uint32_t size() const { return lanes / 2 * kLaneBits; }
  const Lane* on(int square) const { return &occupancy[square * lanes]; }
};

class ArmyList {
 public:
  // Twice an army's number, plus one for its mirror image.
  using Id = std::uint32_t;
  static constexpr Id kNone = ~Id{0};
  // For each piece, after its steps and then after a chain to each square of its plane.
  using Successors = std::array<std::array<Id, kWays + 9>, kPieces>;

  explicit ArmyList(int board_size) : size(board_size), squares(size * size) {
    make_board();
    make_groups();
    ids_.resize(kChoose[kPieces][squares]);
    for (Group& group : groups) index(group);
  }

  static std::uint32_t rank(Army army) {
    std::uint32_t sum = 0;
    for (int count = 1; count <= kPieces; ++count) sum += kChoose[count][std::countr_zero(army)], army &= army - 1;
    return sum;
  }

  Id id(Army army) const { return ids_[rank(army)]; }
  const Group& group_of(std::uint32_t number) const { return groups[group_index(number)]; }
  std::size_t group_index(std::uint32_t number) const { return group_of_lane_[number / kLaneBits]; }

  Army mirror(Army army) const {
    Army image = 0;
    for_each_bit(army, [&](int square) { image |= bit(square % size * size + square / size); });
    return image;
  }

  Successors successors(Army army) const {
    Successors after;
    for (auto& row : after) row.fill(kNone);
    int piece = 0;
    for_each_bit(army, [&](int from) {
      const auto add = [&](int place, int to) {
        if (to != kOffBoard && !has(army, to)) after[piece][place] = id(army ^ bit(from) ^ bit(to));
      };
      for (int way = 0; way < kWays; ++way) add(way, step[from][way]);
      for (int to = 0; to < squares; ++to)
        if (diagonal[to] >= diagonal[from] && (to % size - from % size) % 2 == 0 && (to / size - from / size) % 2 == 0)
          add(kWays + place_in_plane[to], to);
      ++piece;
    });
    return after;
  }

  // The opponents of the group that share no square with the army, by lane.
  auto beside(Army army, const Group& opponents) const {
    std::array<const Lane*, kPieces> on;
    for (const Lane*& lanes : on) lanes = opponents.on(std::countr_zero(army)), army &= army - 1;
    return [on, unused = opponents.on(squares)](int i) {
      return ~(unused[i] | on[0][i] | on[1][i] | on[2][i] | on[3][i] | on[4][i] | on[5][i]);
    };
  }

  void beside(Army army, const Group& opponents, Lane* out) const {
    const auto lane = beside(army, opponents);
    for (int i = 0, lanes = opponents.lanes; i < lanes; ++i) out[i] = lane(i);
  }

  int size;
  int squares;
  Army home = 0;
  std::array<std::array<int, kWays>, 36> step{};
  std::array<std::array<int, kWays>, 36> hop{};
  std::array<int, 36> diagonal{};
  std::array<int, 36> place_in_plane{};
  // By number, or 0 where a group is padded. The furthest advanced come first, and the goal has a group to itself.
  std::vector<Army> all;
  std::vector<Group> groups;

 private:
  void make_board() {
    constexpr std::array<std::array<int, 2>, kWays> kOffsets{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, -1}}};
    for (int square = 0; square < squares; ++square) {
      const int x = square % size;
      const int y = square / size;
      const auto at = [&](int way, int steps) {
        const int file = x + steps * kOffsets[way][0];
        const int row = y + steps * kOffsets[way][1];
        return file < 0 || row < 0 || file >= size || row >= size ? kOffBoard : row * size + file;
      };
      for (int way = 0; way < kWays; ++way) step[square][way] = at(way, 1), hop[square][way] = at(way, 2);
      diagonal[square] = x + y;
      place_in_plane[square] = x / 2 + y / 2 * 3;
      if (x + y < 3) home |= bit(square);
    }
  }

  // A sideways move keeps the number of pieces on each diagonal, which is the army's profile.
  void make_groups() {
    std::map<int, std::map<std::uint64_t, std::vector<Army>>, std::greater<>> by_progress;
    for_each_placement(squares, kPieces, [&](std::uint32_t /*rank*/, const Placement& placement) {
      Army army = 0;
      std::uint64_t profile = 0;
      int progress = 0;
      for (const int square : std::span(placement).first(kPieces))
        army |= bit(square), profile += bit(3 * (10 - diagonal[square])), progress += diagonal[square];
      if (army <= mirror(army)) by_progress[progress][profile].push_back(army);
    });
    for (const auto& [progress, profiles] : by_progress) {
      auto first = static_cast<std::uint32_t>(all.size());
      std::size_t left = profiles.size();
      for (const auto& [profile, armies] : profiles) {
        all.insert(all.end(), armies.begin(), armies.end());
        const std::size_t count = all.size() - first;
        const std::size_t padded = (count + kLaneBits - 1) / kLaneBits * kLaneBits;
        // Large enough to spread the work on each army over many opponents, and with little padding.
        const bool is_good_size = count >= 2000 || (count >= 1100 && 20 * (padded - count) < count);
        if (--left > 0 && !is_good_size) continue;
        all.resize(first + padded);
        group_of_lane_.resize(all.size() / kLaneBits, static_cast<std::uint16_t>(groups.size()));
        groups.push_back({first, static_cast<int>(2 * padded / kLaneBits), progress});
        first = static_cast<std::uint32_t>(all.size());
      }
    }
  }

  void index(Group& group) {
    group.occupancy.resize((squares + 1) * group.lanes);
    for (std::uint32_t member = 0; member < group.size(); ++member) {
      const Army army = all[group.first + member];
      for (const int image : {1, 0}) {
        const auto put = [&](int square) {
          const std::uint32_t lane = square * group.lanes + image * group.lanes / 2 + member / kLaneBits;
          group.occupancy[lane][member / 64 % 4] |= bit(member % 64);
        };
        if (army == 0) {
          put(squares);
          continue;
        }
        const Army seen = image == 1 ? mirror(army) : army;
        ids_[rank(seen)] = 2 * (group.first + member) + image;
        for_each_bit(seen, [&](int square) { put(squares - 1 - square), group.reach |= bit(squares - 1 - square); });
      }
    }
  }

  std::vector<Id> ids_;  // by rank
  std::vector<std::uint16_t> group_of_lane_;
};

}  // namespace halma::sweep
