// Picks a few safe replies that answer all questions of one attacking army, as in a greedy set cover.
#pragma once

#include <algorithm>
#include <numbers>
#include <numeric>

#include "hindrance.hpp"
#include "preferences.hpp"

namespace halma::sweep {

// Within 0.06 of the natural logarithm, from a float's own bits.
inline float rough_log(int count) {
  const int bits = std::bit_cast<int>(static_cast<float>(count)) - std::bit_cast<int>(1.0F);
  return static_cast<float>(bits) * (std::numbers::ln2_v<float> / (1 << 23));
}

// For one thread only.
class Cover {
 public:
  Cover(const Referee& referee, const Shelters& shelters, const Preferences& preferences, int lookahead)
      : referee_(referee),
        shelters_(shelters),
        preferences_(preferences),
        hindrance_(referee, shelters),
        lookahead_(lookahead),
        places_(2 * referee.armies.all.size(), kUnseen) {}

  // The replies that it takes beyond the known ones.
  std::vector<Id> operator()(Id attacker, std::span<const Id> questions, std::span<const Id> known) {
    candidates_.clear();
    links_.clear();
    first_links_.assign(1, 0);
    for (const Id reply : known) place(referee_.army(reply)) = kTaken;
    for (const Id defender : questions) list_replies({attacker, defender});
    for (const Id reply : known) place(referee_.army(reply)) = kUnseen;
    for (Candidate& candidate : candidates_) candidate.reply = referee_.armies.id(candidate.army);
    for (Candidate& candidate : candidates_)
      place(candidate.army) = kUnseen, candidate.merit = preferences_.merit(candidate.reply);
    answers_.assign(first_links_.size() - 1, 0);
    return without_spares(pick(attacker));
  }

 private:
  static constexpr float kPerAnswer = 3;  // for each factor of e
  static constexpr float kAboveAnyCost = 1000;
  static constexpr int kUnseen = -1;
  static constexpr int kTaken = -2;

  struct Reply {
    Army army;
    int* place;
  };

  struct Candidate {
    Army army;
    Id reply = 0;
    float merit = 0;
    bool is_vetted = false;
    int open = 0;
    int last_link = -1;

    // The bits of positive floats are in their order.
    std::uint64_t rank() const {
      return std::bit_cast<std::uint32_t>(kAboveAnyCost + merit + kPerAnswer * rough_log(open));
    }
  };

  // A reply that one question allows. A question's links lie together, and a candidate's form a chain.
  struct Link {
    int candidate;
    int question;
    int previous;
  };

  int& place(Army reply) { return places_[ArmyList::rank(reply)]; }

  template <typename Visit>
  void for_questions(const Candidate& candidate, Visit visit) const {
    for (int link = candidate.last_link; link >= 0; link = links_[link].previous) visit(links_[link].question);
  }

  // Unless the question has its answer already, or the defender can finish.
  void list_replies(Pair question) {
    std::array<Reply, Children::kMost> replies;
    int count = 0;
    const Army goal = referee_.armies.all[0];
    bool is_answered = false;
    const bool is_symmetric = referee_.image(question.attacker) == question.attacker;
    for (const Army army : referee_.moves(referee_.army(question.defender), referee_.army(question.attacker))) {
      const Army reply = is_symmetric ? std::min(army, referee_.armies.mirror(army)) : army;
      int& its_place = place(reply);
      is_answered |= army == goal;
      is_answered |= its_place == kTaken;
      replies[count++] = {reply, &its_place};
    }
    if (is_answered) return;
    for (const auto& [reply, its_place] : std::span(replies).first(count)) {
      if (*its_place == kUnseen) {
        *its_place = static_cast<int>(candidates_.size());
        candidates_.push_back({reply});
      }
      Candidate& candidate = candidates_[*its_place];
      if (candidate.last_link >= first_links_.back()) continue;  // the mirror image of an earlier reply
      ++candidate.open;
      links_.push_back({*its_place, static_cast<int>(first_links_.size()) - 1,
                        std::exchange(candidate.last_link, static_cast<int>(links_.size()))});
    }
    first_links_.push_back(static_cast<int>(links_.size()));
  }

  // A candidate's rank only falls, so it is brought up to date, and vetted, when it comes to the top.
  std::vector<Candidate*> pick(Id attacker) {
    // A candidate's rank, and below it its place.
    std::vector<std::uint64_t> heap(candidates_.size());
    std::iota(heap.begin(), heap.end(), 0);
    const auto candidate_of = [&](std::uint64_t entry) { return &candidates_[static_cast<std::uint32_t>(entry)]; };
    const auto updated = [&](std::uint64_t entry) {
      return candidate_of(entry)->rank() << 32 | static_cast<std::uint32_t>(entry);
    };
    std::vector<Candidate*> picked;
    for (std::size_t open = answers_.size(), next_purge = open; open > 0;) {
      // Most candidates soon have nothing left to answer, and it is slow to pop them one by one.
      if (open <= next_purge) {
        std::erase_if(heap, [&](std::uint64_t entry) { return candidate_of(entry)->open == 0; });
        std::ranges::transform(heap, heap.begin(), updated);
        std::ranges::make_heap(heap);
        next_purge = open / 2;
      }
      if (heap.empty()) throw std::runtime_error("the sweep's bits contradict each other");
      std::ranges::pop_heap(heap);
      const std::uint64_t top = heap.back();
      heap.pop_back();
      Candidate* const best = candidate_of(top);
      if (best->open == 0) continue;
      const Pair claim{attacker, best->reply};
      if (updated(top) == top && !std::exchange(best->is_vetted, true)) {
        if (referee_.attacker_wins(claim)) continue;
        if (shelters_.plan(best->reply) == Plan::kBuild) best->merit -= hindrance_.risk(claim, lookahead_);
      }
      if (updated(top) != top) {
        heap.push_back(updated(top));
        std::ranges::push_heap(heap);
        continue;
      }
      picked.push_back(best);
      for_questions(*best, [&](int question) {
        if (answers_[question]++ > 0) return;
        --open;
        for (int link = first_links_[question]; link < first_links_[question + 1]; ++link)
          --candidates_[links_[link].candidate].open;
      });
    }
    return picked;
  }

  // Later picks may have answered all that an earlier one was picked for.
  std::vector<Id> without_spares(std::vector<Candidate*> picked) {
    std::ranges::sort(picked, {}, &Candidate::merit);
    std::vector<Id> needed;
    for (const Candidate* candidate : picked) {
      bool is_needed = false;
      for_questions(*candidate, [&](int question) { is_needed |= answers_[question] == 1; });
      if (is_needed)
        needed.push_back(candidate->reply);
      else
        for_questions(*candidate, [&](int question) { --answers_[question]; });
    }
    return needed;
  }

  const Referee& referee_;
  const Shelters& shelters_;
  const Preferences& preferences_;
  Hindrance hindrance_;
  int lookahead_;

  std::vector<int> places_;  // by rank, among the candidates
  std::vector<Candidate> candidates_;
  std::vector<Link> links_;
  // By question.
  std::vector<int> first_links_;
  std::vector<int> answers_;
};

}  // namespace halma::sweep
