// Retrograde analysis of who wins, for one group of attacking armies against every defending army.
#pragma once

#include "store.hpp"
#include "support/large_buffer.hpp"

namespace halma::sweep {

// No move goes backward, so a tile depends only on tiles that are done, and on itself through sideways moves. Each
// side's moves are made for thousands of the other's armies at once, so the bits are transposed between the two.
class Solver {
 public:
  Solver(const ArmyList& armies, const std::vector<ArmyList::Successors>& successors, Store& store)
      : armies_(armies), successors_(successors), store_(store) {}

  void solve(std::size_t group) {
    attackers_ = &armies_.groups[group];
    safe_ = {safe_memory_.as<Lane>().data(), 0, attackers_->lanes, safe_sets_.data()};
    draft_.bytes.clear();
    draft_.tiles.clear();
    // The defenders come in order of their progress too, and the first have won the race whatever the attacker does.
    bool any_won = false;
    for (std::size_t other = 0; other < armies_.groups.size(); ++other) {
      defenders_ = &armies_.groups[other];
      if (other > 0) any_won |= attack_forward(other);
      if (!any_won) {
        std::fill_n(&safe_sets_[defenders_->first], defenders_->size(), kEveryOpponent);
        draft_.tiles.push_back(0);
        continue;
      }
      defend_forward();
      while (attack_sideways()) defend_sideways();
      store_.pack_tile(*attackers_, *defenders_, lost_.lanes, draft_);
    }
    store_.write(group, draft_);
  }

 private:
  // A set of opponents for each army from number `first` on. It is also the source of a Mover.
  struct Matrix {
    Lane* row(std::uint32_t number) const { return lanes + std::size_t{number - first} * width; }
    Set find(ArmyList::Id id) const { return sets[id / 2 - first]; }
    void remove(Set set, ArmyList::Id id, Army /*army*/, const Lane* legal, Lane* open) const {
      const int half = width / 2;
      const Lane* plain = static_cast<const Lane*>(set) + id % 2 * half;
      const Lane* image = static_cast<const Lane*>(set) + (1 - id % 2) * half;
      for (int i = 0; i < half; ++i) open[i] &= ~(legal[i] & plain[i]), open[half + i] &= ~(legal[half + i] & image[i]);
    }
    void refresh(std::uint32_t number) const {
      sets[number - first] = is_empty(row(number), width) ? kNoOpponent : row(number);
    }

    Lane* lanes;
    std::uint32_t first;
    int width;
    Set* sets;
  };
  struct Anywhere {
    static Set find(ArmyList::Id /*id*/) { return kEveryOpponent; }
    void remove(Set /*set*/, ArmyList::Id /*id*/, Army /*army*/, const Lane* /*legal*/, Lane* /*open*/) const {}
  };
  enum Mark : std::uint8_t { kToDo = 1, kChanged = 2 };

  static constexpr std::size_t kMostInGroup = kMostLanes / 2 * kLaneBits;

  static LargeBuffer lanes_for(std::size_t armies) {
    LargeBuffer memory(armies * sizeof(Lanes));
    memory.will_fill(armies * sizeof(Lanes));
    return memory;
  }

  // Calls visit(number, army), with 0 for the padding.
  template <typename Visit>
  void for_each_in(const Group& group, Visit visit) const {
    for (std::uint32_t number = group.first; number < group.first + group.size(); ++number)
      visit(number, armies_.all[number]);
  }

  void start_row(Army army, const Group& opponents, Lane* row) const {
    army == 0 ? void(std::fill_n(row, opponents.lanes, Lane{})) : armies_.beside(army, opponents, row);
  }

  template <bool kSideways, typename Source>
  void move(std::uint32_t number, const Group& opponents, const Source& source, Lane* open) const {
    if (is_empty(open, opponents.lanes)) return;
    Mover<kSideways, Source>(armies_, armies_.all[number], successors_[number], opponents, source, open).move();
  }

  // An army that has no move passes, which counts as a sideways move to itself.
  void move_sideways(std::uint32_t number, const Group& opponents, const Matrix& source, Lane* open) const {
    move<true>(number, opponents, source, open);
    if (is_empty(open, opponents.lanes)) return;
    Army steps = 0;
    for_each_bit(armies_.all[number], [&](int from) {
      for (const int to : armies_.step[from]) steps |= to == kOffBoard ? 0 : bit(to);
    });
    if (std::popcount(steps & ~armies_.all[number]) > kPieces) return;
    Lanes stuck;
    for (int i = 0; i < opponents.lanes; ++i) stuck[i] = open[i] & source.row(number)[i];
    move<false>(number, opponents, Anywhere{}, stuck.data());
    move<true>(number, opponents, Anywhere{}, stuck.data());
    for (int i = 0; i < opponents.lanes; ++i) open[i] &= ~stuck[i];
  }

  // Returns whether any position is won.
  bool attack_forward(std::size_t other) {
    const auto matrix = [](const LargeBuffer& memory, const Group& rows, const Group& opponents, Set* sets = nullptr) {
      return Matrix{memory.as<Lane>().data(), rows.first, opponents.lanes, sets};
    };
    unwon_ = matrix(tile_memory_[0], *attackers_, *defenders_);
    lost_ = matrix(tile_memory_[1], *attackers_, *defenders_, lost_sets_.data());
    doubtful_ = matrix(tile_memory_[2], *defenders_, *attackers_);
    first_lost_ = matrix(tile_memory_[3], *defenders_, *attackers_);
    bool any_won = false;
    for_each_in(*attackers_, [&](std::uint32_t number, Army army) {
      Lanes all;
      Lane* const unwon = unwon_.row(number);
      start_row(army, *defenders_, all.data());
      std::copy_n(all.begin(), unwon_.width, unwon);
      move<false>(number, *defenders_, Store::Losers{store_, other}, unwon);
      any_won = any_won || std::memcmp(all.data(), unwon, unwon_.width * sizeof(Lane)) != 0;
    });
    return any_won;
  }

  void defend_forward() {
    transpose(unwon_, *attackers_, safe_, *defenders_);
    for_each_in(*defenders_, [&](std::uint32_t number, Army army) {
      safe_.refresh(number);
      start_row(army, *attackers_, doubtful_.row(number));
      if (std::memcmp(doubtful_.row(number), safe_.row(number), safe_.width * sizeof(Lane)) == 0)
        safe_sets_[number] = kEveryOpponent;
    });
    for_each_in(*defenders_, [&](std::uint32_t number, Army /*army*/) {
      move<false>(number, *attackers_, safe_, doubtful_.row(number));
      find_lost(number, first_lost_.row(number));
    });
    transpose(first_lost_, *defenders_, lost_, *attackers_);
    for_each_in(*attackers_, [&](std::uint32_t number, Army /*army*/) { lost_.refresh(number); });
    attacker_marks_.assign(attackers_->size(), kToDo);
    defender_marks_.assign(defenders_->size(), 0);
  }

  // The doubtful positions in which no sideways move is safe either. They are no longer in doubt.
  void find_lost(std::uint32_t number, Lane* lost) const {
    Lane* const doubtful = doubtful_.row(number);
    std::copy_n(doubtful, doubtful_.width, lost);
    move_sideways(number, *attackers_, safe_, lost);
    for (int i = 0; i < doubtful_.width; ++i) doubtful[i] &= ~lost[i];
  }

  // Returns whether it has won any more.
  bool attack_sideways() {
    for_each_in(*attackers_, [&](std::uint32_t number, Army /*army*/) {
      if (std::exchange(attacker_marks_[number - attackers_->first], 0) == 0) return;
      Lanes won;
      Lane* const unwon = unwon_.row(number);
      std::copy_n(unwon, unwon_.width, won.begin());
      move_sideways(number, *defenders_, lost_, unwon);
      for (int i = 0; i < unwon_.width; ++i) won[i] ^= unwon[i];
      flip_column(safe_, *defenders_, number - attackers_->first, won, defender_marks_);
    });
    return mark_neighbours(safe_, *defenders_, defender_marks_);
  }

  void defend_sideways() {
    for_each_in(*defenders_, [&](std::uint32_t number, Army /*army*/) {
      if (std::exchange(defender_marks_[number - defenders_->first], 0) == 0) return;
      Lanes lost;
      find_lost(number, lost.data());
      flip_column(lost_, *attackers_, number - defenders_->first, lost, attacker_marks_);
    });
    mark_neighbours(lost_, *attackers_, attacker_marks_);
  }

  // After the first round few bits change, and they are transposed one by one.
  static void flip_column(const Matrix& matrix, const Group& rows, std::uint32_t column, const Lanes& changes,
                          std::vector<std::uint8_t>& marks) {
    const int half = rows.lanes / 2;
    for (int lane = 0; lane < rows.lanes; ++lane) {
      if (is_empty(changes[lane])) continue;
      const int image = lane < half ? 0 : 1;
      for (int word = 0; word < 4; ++word) {
        for_each_bit(changes[lane][word], [&](int low) {
          const std::uint32_t member = (lane - image * half) * kLaneBits + 64 * word + low;
          Lane& target = matrix.row(rows.first + member)[image * matrix.width / 2 + column / kLaneBits];
          target[column / 64 % 4] ^= bit(column % 64);
          marks[member] = kChanged;
        });
      }
    }
  }

  // Sideways moves can be taken back, so the armies that lead to a changed one are those that it leads to.
  bool mark_neighbours(const Matrix& matrix, const Group& rows, std::vector<std::uint8_t>& marks) const {
    bool any = false;
    for_each_in(rows, [&](std::uint32_t number, Army army) {
      if ((marks[number - rows.first] & kChanged) == 0) return;
      any = true;
      matrix.refresh(number);
      const auto* after = successors_[number].data();
      const auto mark = [&](ArmyList::Id id) { id == ArmyList::kNone ? 0 : marks[id / 2 - rows.first] |= kToDo; };
      for_each_bit(army, [&](int from) {
        for (int way = kForward; way < kWays; ++way) {
          mark((*after)[way]);
          for (int to = armies_.hop[from][way]; to != kOffBoard; to = armies_.hop[to][way])
            mark((*after)[kWays + armies_.place_in_plane[to]]);
        }
        ++after;
      });
    });
    return any;
  }

  // In blocks of 64 rows and one lane, by swapping ever smaller squares across the diagonal.
  static void transpose(const Matrix& from, const Group& rows, const Matrix& to, const Group& columns) {
    for (int lane = 0; lane < columns.lanes; ++lane) {
      const int image = lane / (columns.lanes / 2);
      const std::uint32_t first_column = columns.first + lane % (columns.lanes / 2) * kLaneBits;
      for (std::uint32_t block = 0; block < rows.size() / 64; ++block) {
        std::array<Lane, 64> bits;
        for (std::uint32_t i = 0; i < 64; ++i) bits[i] = from.row(rows.first + 64 * block + i)[lane];
        std::uint64_t mask = 0xffffffff;
#pragma GCC unroll 6
        for (int side = 32; side != 0; side /= 2, mask ^= mask << side) {
          for (int i = 0; i < 64; i = (i + side + 1) & ~side) {
            const Lane swapped = ((bits[i] >> side) ^ bits[i + side]) & mask;
            bits[i] ^= swapped << side, bits[i + side] ^= swapped;
          }
        }
        for (std::uint32_t i = 0; i < kLaneBits; ++i)
          to.row(first_column + i)[image * to.width / 2 + block / 4][block % 4] = bits[i % 64][i / 64];
      }
    }
  }

  const ArmyList& armies_;
  const std::vector<ArmyList::Successors>& successors_;
  Store& store_;
  const Group* attackers_ = nullptr;
  const Group* defenders_ = nullptr;

  // With the attacker to move and not yet winning: by attacker for this tile, and by defender for all so far.
  Matrix unwon_{};
  Matrix safe_{};
  // With the defender to move. A doubtful position has no safe forward move.
  Matrix doubtful_{};
  Matrix first_lost_{};
  Matrix lost_{};

  LargeBuffer safe_memory_ = lanes_for(armies_.all.size());
  std::array<LargeBuffer, 4> tile_memory_{lanes_for(kMostInGroup), lanes_for(kMostInGroup), lanes_for(kMostInGroup),
                                          lanes_for(kMostInGroup)};
  std::vector<Set> safe_sets_ = std::vector<Set>(armies_.all.size());
  std::vector<Set> lost_sets_ = std::vector<Set>(kMostInGroup);
  std::vector<std::uint8_t> attacker_marks_;
  std::vector<std::uint8_t> defender_marks_;
  Store::Draft draft_;
};

}  // namespace halma::sweep
