// Picks a few safe replies that answer all questions of one attacking army, as in a greedy set cover.
#pragma once

#include <algorithm>

#include "hindrance.hpp"
#include "preferences.hpp"

namespace halma::sweep {

// Each thread has one.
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
    for (const Id reply : known) places_[reply] = kTaken;
    for (const Id defender : questions) list_replies({attacker, defender});
    for (const Id reply : known) places_[reply] = kUnseen;
    for (const Candidate& candidate : candidates_) places_[candidate.reply] = kUnseen;
    answers_.assign(first_links_.size() - 1, 0);
    return without_spares(pick(attacker));
  }

 private:
  static constexpr float kPerAnswer = 3;  // for each factor of e
  static constexpr int kUnseen = -1;
  static constexpr int kTaken = -2;

  struct Candidate {
    Id reply;
    float merit;
    bool is_vetted = false;
    int open = 0;
    int last_link = -1;

    float rank() const { return merit + kPerAnswer * std::log(static_cast<float>(open)); }
  };

  // A reply that one question allows. A question's links lie together, and a candidate's form a chain.
  struct Link {
    int candidate;
    int question;
    int previous;
  };

  template <typename Visit>
  void for_questions(const Candidate& candidate, Visit visit) const {
    for (int link = candidate.last_link; link >= 0; link = links_[link].previous) visit(links_[link].question);
  }

  // Unless the question has its answer already, or the defender can finish.
  void list_replies(Pair question) {
    replies_.clear();
    const bool is_symmetric = referee_.image(question.attacker) == question.attacker;
    for (const Army army : referee_.moves(referee_.army(question.defender), referee_.army(question.attacker))) {
      const Id id = referee_.armies.id(army);
      const Id reply = is_symmetric ? std::min(id, referee_.image(id)) : id;
      if (army == referee_.armies.all[0] || places_[reply] == kTaken) return;
      replies_.push_back(reply);
    }
    for (const Id reply : replies_) {
      if (places_[reply] == kUnseen) {
        places_[reply] = static_cast<int>(candidates_.size());
        candidates_.push_back({reply, preferences_.merit(reply)});
      }
      Candidate& candidate = candidates_[places_[reply]];
      if (candidate.last_link >= first_links_.back()) continue;  // the mirror image of an earlier reply
      ++candidate.open;
      links_.push_back({places_[reply], static_cast<int>(first_links_.size()) - 1,
                        std::exchange(candidate.last_link, static_cast<int>(links_.size()))});
    }
    first_links_.push_back(static_cast<int>(links_.size()));
  }

  // A candidate's rank only falls, so it is brought up to date, and vetted, when it comes to the top.
  std::vector<Candidate*> pick(Id attacker) {
    std::vector<std::pair<float, Candidate*>> heap;
    for (Candidate& candidate : candidates_) heap.emplace_back(0, &candidate);
    std::vector<Candidate*> picked;
    for (std::size_t open = answers_.size(), next_purge = open; open > 0;) {
      // Most candidates soon have nothing left to answer, and it is slow to pop them one by one.
      if (open <= next_purge) {
        std::erase_if(heap, [](const auto& entry) { return entry.second->open == 0; });
        for (auto& [rank, candidate] : heap) rank = candidate->rank();
        std::ranges::make_heap(heap);
        next_purge = open / 2;
      }
      if (heap.empty()) throw std::runtime_error("the sweep's bits contradict each other");
      std::ranges::pop_heap(heap);
      const auto [old_rank, best] = heap.back();
      heap.pop_back();
      if (best->open == 0) continue;
      const Pair claim{attacker, best->reply};
      if (best->rank() >= old_rank && !std::exchange(best->is_vetted, true)) {
        if (referee_.attacker_wins(claim)) continue;
        if (shelters_.plan(best->reply) == Plan::kBuild) best->merit -= hindrance_.risk(claim, lookahead_);
      }
      if (best->rank() < old_rank) {
        heap.emplace_back(best->rank(), best);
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

  std::vector<int> places_;  // by id, among the candidates
  std::vector<Id> replies_;
  std::vector<Candidate> candidates_;
  std::vector<Link> links_;
  // By question.
  std::vector<int> first_links_;
  std::vector<int> answers_;
};

}  // namespace halma::sweep
