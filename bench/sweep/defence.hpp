// Draws a small strategy out of the sweep's bits, by which one side never loses.
#pragma once

#include <queue>

#include "shelters.hpp"

namespace halma::sweep {

// It goes forward in layers, by the attacker's progress. So all the defender's armies that one army of the attacker's
// can face are known together, and a few replies can be picked that serve for all of them, as in a greedy set cover.
class Defence {
 public:
  explicit Defence(const Referee& referee)
      : referee_(referee),
        armies_(referee.armies),
        shelters_(referee),
        attackers_(armies_.all.size()),
        uses_(armies_.all.size()),
        places_(2 * armies_.all.size(), kUnseen) {}

  // The defender is to move there, and needs a reply.
  void add_question(Pair pair) {
    pair = referee_.canonical(pair);
    Attacker& attacker = attackers_[pair.attacker / 2];
    if (attacker.questions.empty() && referee_.progress(pair.attacker) == layer_) waiting_.push(pair.attacker);
    attacker.questions.push_back(pair.defender);
    if (attacker.questions.size() > 2 * attacker.distinct + 24) attacker.drop_repeats();
  }

  // The attacker is to move there, and cannot win.
  void add_claim(Pair pair) {
    uses_[pair.defender / 2] += 1;
    for (const Army next : referee_.moves(referee_.army(pair.attacker), referee_.army(pair.defender)))
      add_question({armies_.id(next), pair.defender});
  }

  // The claims that answer all questions of the layer. Those before it have to be closed.
  std::vector<Pair> answer_layer(int progress) {
    layer_ = progress;
    for_layer(progress, [&](Id id, Attacker& attacker) { attacker.questions.empty() ? void() : waiting_.push(id); });
    for (; !waiting_.empty(); waiting_.pop()) answer(waiting_.front());
    std::vector<Pair> claims;
    for_layer(progress, [&](Id id, Attacker& attacker) {
      for (const Id reply : attacker.replies) claims.push_back({id, reply});
    });
    return claims;
  }

  void close_layer(int progress) {
    for_layer(progress, [](Id /*id*/, Attacker& attacker) { attacker = {}; });
    for (float& uses : uses_) uses /= 2;
    shelters_.forget();
  }

 private:
  // For each factor of e in how often the last layers have used a reply, and in the questions that it answers.
  static constexpr float kPerUse = 3;
  static constexpr float kPerAnswer = 3;
  static constexpr int kUnseen = -1;
  static constexpr int kTaken = -2;

  struct Attacker {
    std::vector<Id> questions;
    std::vector<Id> replies;
    std::size_t distinct = 0;

    void drop_repeats() {
      std::ranges::sort(questions);
      questions.erase(std::unique(questions.begin(), questions.end()), questions.end());
      distinct = questions.size();
    }
  };

  struct Candidate {
    Id reply;
    float merit;
    bool is_vetted = false;
    int open = 0;
    int last_link = -1;
  };

  // A reply that one question allows. A question's links lie together, and a candidate's form a chain.
  struct Link {
    int candidate;
    int question;
    int previous;
  };

  template <typename Visit>
  void for_layer(int progress, Visit visit) {
    for (const Group& group : armies_.groups)
      for (std::uint32_t member = 0; group.progress == progress && member < group.size(); ++member)
        visit(2 * (group.first + member), attackers_[group.first + member]);
  }

  // The first moves decide the most, and are the fewest.
  int lookahead() const {
    constexpr std::array kLastLayers{14, 17, 22};
    return 2 + static_cast<int>(std::ranges::count_if(kLastLayers, [&](int last) { return layer_ <= last; }));
  }

  void answer(Id id) {
    Attacker& attacker = attackers_[id / 2];
    attacker.drop_repeats();
    for (const Id reply : attacker.replies) places_[reply] = kTaken;
    candidates_.clear();
    links_.clear();
    first_links_.assign(1, 0);
    for (const Id defender : std::exchange(attacker.questions, {})) list_replies({id, defender});
    attacker.distinct = 0;
    for (const Id reply : attacker.replies) places_[reply] = kUnseen;
    for (const Candidate& candidate : candidates_) places_[candidate.reply] = kUnseen;
    cover(id);
  }

  // Unless the question has its answer already.
  void list_replies(Pair question) {
    replies_.clear();
    for (const Army army : referee_.moves(referee_.army(question.defender), referee_.army(question.attacker))) {
      if (army == armies_.all[0]) return;
      replies_.push_back(referee_.canonical({question.attacker, armies_.id(army)}).defender);
    }
    if (std::ranges::any_of(replies_, [&](Id reply) { return places_[reply] == kTaken; })) return;
    for (const Id reply : replies_) {
      if (places_[reply] == kUnseen) {
        places_[reply] = static_cast<int>(candidates_.size());
        candidates_.push_back(
            {reply, kPerUse * std::log(uses_[reply / 2] + 1) - static_cast<float>(shelters_.cost(reply))});
      }
      Candidate& candidate = candidates_[places_[reply]];
      ++candidate.open;
      links_.push_back({places_[reply], static_cast<int>(first_links_.size()) - 1,
                        std::exchange(candidate.last_link, static_cast<int>(links_.size()))});
    }
    first_links_.push_back(static_cast<int>(links_.size()));
  }

  // A candidate's rank only falls, so it is brought up to date, and vetted, when it comes to the top.
  void cover(Id attacker) {
    const auto rank = [&](const Candidate& one) {
      return one.merit + kPerAnswer * std::log(static_cast<float>(one.open));
    };
    std::priority_queue<std::pair<float, Candidate*>> queue;
    for (Candidate& candidate : candidates_) queue.emplace(rank(candidate), &candidate);
    std::vector<bool> is_answered(first_links_.size() - 1);
    for (std::size_t open = is_answered.size(); open > 0;) {
      if (queue.empty()) throw std::runtime_error("the sweep's bits contradict each other");
      const auto [old_rank, best] = queue.top();
      queue.pop();
      if (best->open == 0) continue;
      const Pair claim{attacker, best->reply};
      if (rank(*best) >= old_rank && !std::exchange(best->is_vetted, true)) {
        if (referee_.attacker_wins(claim)) continue;
        if (shelters_.is_building(best->reply)) best->merit -= shelters_.risk(claim, lookahead());
      }
      if (rank(*best) < old_rank) {
        queue.emplace(rank(*best), best);
        continue;
      }
      attackers_[attacker / 2].replies.push_back(best->reply);
      add_claim(claim);
      for (int link = best->last_link; link >= 0; link = links_[link].previous) {
        const int question = links_[link].question;
        if (is_answered[question]) continue;
        is_answered[question] = true, --open;
        for (int other = first_links_[question]; other < first_links_[question + 1]; ++other)
          --candidates_[links_[other].candidate].open;
      }
    }
  }

  const Referee& referee_;
  const ArmyList& armies_;
  Shelters shelters_;
  int layer_ = -1;
  std::queue<Id> waiting_;
  // By number.
  std::vector<Attacker> attackers_;
  std::vector<float> uses_;

  // For the attacker in hand. By id, `places_` has a reply's place among the candidates.
  std::vector<int> places_;
  std::vector<Id> replies_;
  std::vector<Candidate> candidates_;
  std::vector<Link> links_;
  std::vector<int> first_links_;
};

}  // namespace halma::sweep
