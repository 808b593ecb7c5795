// How much the defender likes each of its armies as a reply. The more its lines have in common, the smaller the proof.
#pragma once

#include <atomic>
#include <cmath>

#include "shelters.hpp"

namespace halma::sweep {

class Preferences {
 public:
  Preferences(const Referee& referee, const Shelters& shelters)
      : referee_(referee), shelters_(shelters), entries_(referee.armies.all.size()) {}

  float merit(Id reply) const { return entries_[reply / 2].merit.load(std::memory_order_relaxed); }

  // Any thread may call this. A count that another overwrites does no harm.
  void note_use(Id reply) {
    std::atomic<float>& uses = entries_[reply / 2].uses;
    uses.store(uses.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    update(reply);
  }

  void fade() {
    for (Entry& entry : entries_) entry.uses = entry.uses * kKeptUses;
  }

  // An army is also as good as those that it leads to, so that stray lines find back to the much used ones.
  // One that is building is judged by its hindrance.
  void look_ahead() {
    for (Id id = 0; id < 2 * entries_.size(); id += 2) entries_[id / 2].prospect = 0, update(id);
    for (int round = 0; round < kRounds; ++round) {
      for (Id id = 2; id < 2 * entries_.size(); id += 2)
        if (shelters_.plan(id) != Plan::kBuild)
          entries_[id / 2].prospect = kProspectShare * std::max(kWorstProspect, best_sequel(id) + shelters_.cost(id));
      for (Id id = 0; id < 2 * entries_.size(); id += 2) update(id);
    }
  }

 private:
  static constexpr float kPerUse = 3;  // for each factor of e
  static constexpr float kKeptUses = 0.8;
  static constexpr int kRounds = 2;
  static constexpr float kProspectShare = 0.7;
  static constexpr float kWorstProspect = -40;

  struct Entry {
    std::atomic<float> merit;
    std::atomic<float> uses;
    float prospect = 0;
  };

  void update(Id id) {
    Entry& entry = entries_[id / 2];
    const float habit = kPerUse * std::log(entry.uses.load(std::memory_order_relaxed) + 1);
    entry.merit.store(habit + entry.prospect - shelters_.cost(id), std::memory_order_relaxed);
  }

  float best_sequel(Id id) const {
    float best = -INFINITY;
    if (referee_.army(id) == 0) return best;
    const Plan plan = shelters_.plan(id);
    for (const Army army : referee_.moves(referee_.army(id), 0)) {
      const Id next = referee_.armies.id(army);
      if (plan == shelters_.plan(next)) best = std::max(best, merit(next));
    }
    return best;
  }

  const Referee& referee_;
  const Shelters& shelters_;
  std::vector<Entry> entries_;  // by number
};

}  // namespace halma::sweep
