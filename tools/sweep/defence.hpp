// Draws a small strategy out of the sweep's bits, by which one side never loses.
#pragma once

#include "cover.hpp"
#include "parallel.hpp"
#include "questions.hpp"

namespace halma::sweep {

// Positions in which the attacker is to move and cannot win. Each of its armies is followed by a count, and by so many
// of the defender's.
class Claims {
 public:
  void add(Id attacker, std::span<const Id> defenders) {
    words.insert(words.end(), {attacker, static_cast<Id>(defenders.size())});
    words.insert(words.end(), defenders.begin(), defenders.end());
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t at = 0; at < words.size(); at += 2 + words[at + 1])
      visit(words[at], std::span(words).subspan(at + 2, words[at + 1]));
  }

  std::vector<Id> words;
};

// It goes forward in layers, by the attacker's progress. So all the defender's armies that one army of the attacker's
// can face are known together, and a few replies can be picked that serve for all of them.
class Defence {
 public:
  Defence(const Referee& referee, const Shelters& shelters)
      : referee_(referee), shelters_(shelters), preferences_(referee, shelters), questions_(referee) {}

  // The defender is to move there, and needs a reply.
  void add_question(Pair pair) { questions_.add(pair.attacker, {&pair.defender, 1}); }

  void add_claims(Id attacker, std::span<const Id> defenders) {
    for (const Id defender : defenders) {
      preferences_.note_use(defender);
      if (!has_race_ && shelters_.plan(defender) == Plan::kRace) has_race_ = true;
    }
    questions_.add_moves(attacker, defenders);
  }

  // The claims that answer all questions of the layer. Those before it have to be closed.
  Claims answer_layer(int progress, int threads) {
    preferences_.look_ahead();
    const std::vector<const Group*> groups = groups_of(progress);
    Claims claims;
    std::mutex claims_lock;
    parallel_for(threads, 0, groups.size(), [&](int /*thread*/, std::size_t index) {
      const Group& group = *groups[index];
      const std::vector<std::vector<Id>> replies = answer_group(group);
      const std::scoped_lock lock(claims_lock);
      for (std::uint32_t member = 0; member < group.size(); ++member)
        if (!replies[member].empty()) claims.add(2 * (group.first + member), replies[member]);
    });
    return claims;
  }

  void close_layer(int progress) {
    for (const Group* group : groups_of(progress))
      for (std::uint32_t member = 0; member < group->size(); ++member) questions_.take(2 * (group->first + member));
    preferences_.fade();
  }

 private:
  std::vector<const Group*> groups_of(int progress) const {
    std::vector<const Group*> groups;
    for (const Group& group : referee_.armies.groups)
      if (group.progress == progress) groups.push_back(&group);
    return groups;
  }

  // The first moves decide the most, and are the fewest. A single race spreads to most of the attacker's armies, so it
  // is worth much to avoid the first, and little to avoid one more.
  int lookahead(int progress) const {
    constexpr std::array kLastLayers{14, 17, 22, 24};
    return 1 + static_cast<int>(
                   std::ranges::count_if(kLastLayers, [&](int last) { return progress <= last || !has_race_; }));
  }

  // A sideways move stays in the group, and asks new questions there.
  std::vector<std::vector<Id>> answer_group(const Group& group) {
    Cover cover(referee_, shelters_, preferences_, lookahead(group.progress));
    std::vector<std::vector<Id>> replies(group.size());
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (std::uint32_t member = 0; member < group.size(); ++member) {
        const Id attacker = 2 * (group.first + member);
        const std::vector<Id> questions = questions_.take(attacker);
        if (questions.empty()) continue;
        const std::vector<Id> more = cover(attacker, questions, replies[member]);
        add_claims(attacker, more);
        replies[member].insert(replies[member].end(), more.begin(), more.end());
        has_grown |= !more.empty();
      }
    }
    return replies;
  }

  const Referee& referee_;
  const Shelters& shelters_;
  Preferences preferences_;
  Questions questions_;
  std::atomic<bool> has_race_ = false;
};

}  // namespace halma::sweep
