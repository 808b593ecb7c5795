// The positions that still need a reply from the defender, who is to move there.
#pragma once

#include <mutex>

#include "referee.hpp"

namespace halma::sweep {

// For each of the attacker's armies, the defender's armies that it can face. Any thread may add to them, but only one
// has a group in hand and takes its questions.
class Questions {
 public:
  explicit Questions(const Referee& referee) : referee_(referee), lists_(referee.armies.all.size()) {}

  void add(Id attacker, std::span<const Id> defenders) {
    const std::scoped_lock lock(locks_[attacker / 2 % locks_.size()]);
    std::vector<Id>& list = lists_[attacker / 2];
    // These lists fill most of the memory, so they grow in small steps, and only when they have no repeats.
    if (list.size() + defenders.size() > list.capacity()) {
      drop_repeats(list);
      const std::size_t size = list.size() + defenders.size();
      if (size + size / 8 > list.capacity()) list.reserve(size + size / 3);
    }
    const bool is_plain = attacker % 2 == 0 && referee_.image(attacker) != attacker;
    for (const Id defender : defenders)
      list.push_back(is_plain ? defender : referee_.canonical({attacker, defender}).defender);
  }

  // The attacker is to move against each of these armies, and every move of its asks a question.
  void add_moves(Id attacker, std::span<const Id> defenders) {
    constexpr int kEnds = 65;  // a pass has no squares, and counts as 64
    thread_local std::array<std::vector<Id>, kEnds * kEnds> by_move;
    std::vector<std::pair<int, Army>> played;
    const Army army = referee_.army(attacker);
    for (const Id defender : defenders) {
      for (const Army next : referee_.moves(army, referee_.army(defender))) {
        const int move = std::countr_zero(army & ~next) * kEnds + std::countr_zero(next & ~army);
        if (by_move[move].empty()) played.emplace_back(move, next);
        by_move[move].push_back(defender);
      }
    }
    for (const auto& [move, next] : played) add(referee_.armies.id(next), by_move[move]), by_move[move].clear();
  }

  std::vector<Id> take(Id attacker) {
    drop_repeats(lists_[attacker / 2]);
    return std::exchange(lists_[attacker / 2], {});
  }

 private:
  void drop_repeats(std::vector<Id>& list) const {
    thread_local std::vector<std::uint64_t> seen(lists_.size() / 32 + 1);
    std::size_t kept = 0;
    for (const Id id : list) {
      list[kept] = id;
      kept += has(seen[id / 64], id % 64) ? 0 : 1;
      seen[id / 64] |= bit(id % 64);
    }
    list.resize(kept);
    for (const Id id : list) seen[id / 64] = 0;
  }

  const Referee& referee_;
  std::vector<std::vector<Id>> lists_;  // by number
  std::array<std::mutex, 1024> locks_;
};

}  // namespace halma::sweep
