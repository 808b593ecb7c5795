#include "train/self_play.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "board/movegen.hpp"
#include "eval/handcrafted.hpp"
#include "eval/nnue.hpp"
#include "eval/value.hpp"
#include "halma/error.hpp"
#include "race/race.hpp"
#include "search/movepick.hpp"
#include "support/random.hpp"
#include "train/close_play.hpp"

namespace halma::train {
namespace {

using eval::kMove;
using Values = std::array<int, kMaxMoves>;

// The share of a target that comes from how the game went on, and not from the next estimate (Sutton, 1988).
constexpr float kLambda = 0.7F;

// Chances, in thousandths.
constexpr int kRandomMove = 20;
constexpr int kBlurredMove = 400;
constexpr int kConsidersRetreats = 100;
constexpr int kGuidedSeat = 200;
constexpr int kCarelessSeat = 200;
constexpr int kLateSeat = 200;
constexpr int kRandomOpeningMove = 250;
constexpr int kSloppySeat = 40;
constexpr int kParkingSeat = 30;

constexpr int kOpeningMoves = 3;
constexpr int kMostMovesLate = 8;
constexpr int kBlur = 60;
// A young network wanders in front of the goal, and two old ones block each other for ever. After this many moves
// without progress, the hand-written evaluation's move counts as the best, which keeps the moves to go finite.
constexpr int kPatience = 3;

Options filled(Options options) {
  options.win = Win::kFilled;  // so that a parked piece does not stall the game
  options.teams = options.play_on = options.equal_moves = false;
  return options;
}

// How a seat strays from the best move in one game. The network has to judge all that real opponents do, while the
// targets are always those of best play.
struct Habits {
  int guided_until = 0;  // plays by the hand-written evaluation
  int regard = 100;      // for the rival's moves to go, in per cent
  bool sloppy = false;
  int late = 0;  // misses its first turns
  Square parked = 0;
  int parked_until = 0;
};

// A position in one seat's story, which alternates between before and after its own moves.
struct Step {
  Sample sample;
  // What the network expects if the best move comes next, and whether it did.
  std::optional<int> expected;
  bool followed = true;
};

struct Player {
  Planes army;
  Habits habits;
  bool arrived = false;
  int least_way_left = eval::kInfinite;
  int last_progress = 0;
  std::vector<Step> steps;
};

// From the end backwards. What came after a stray move says nothing about the position before it.
void add_targets(Player& player, std::vector<Sample>& samples) {
  std::optional<float> later;
  if (player.arrived) later = 0;
  for (std::size_t i = player.steps.size(); i-- > 0;) {
    Step& step = player.steps[i];
    const auto cost = static_cast<float>(step.sample.moves_next);
    if (step.expected) {
      const float expected = static_cast<float>(std::max(0, *step.expected)) / kMove;
      later = cost + (later && step.followed ? kLambda * *later + (1 - kLambda) * expected : expected);
    }
    if (!later) continue;
    step.sample.moves_to_go = *later;
    samples.push_back(step.sample);
  }
}

class Playground {
 public:
  Playground(const Rules& rules, const eval::Network& network, std::uint64_t seed)
      : rules_(Variant{rules.variant().preset, filled(rules.options())}),
        distances_(rules_),
        features_(eval::map_features(rules_)),
        model_(network, features_, rules_.kernel_name() == "avx2"),
        guide_(rules_, distances_),
        longest_(4 * rules_.geometry().size() + 8 * rules_.options().pieces),
        random_(seed) {}

  void play_game(std::vector<Sample>& samples) {
    occupied_ = {};
    racing_ = rules_.players();
    for (Seat seat = 0; seat < rules_.players(); ++seat) {
      players_[seat] = {.army = rules_.home(seat), .habits = draw_habits(seat), .steps = {}};
      occupied_ = occupied_ | rules_.home(seat);
    }
    for (number_ = 0; number_ < longest_ && racing_ > 0; ++number_)
      for (Seat seat = 0; seat < rules_.players(); ++seat)
        if (!notice_arrival(seat)) take_turn(seat);
    for (Seat seat = 0; seat < rules_.players(); ++seat) add_targets(players_[seat], samples);
  }

  double mean_length() const { return static_cast<double>(moves_) / std::max(armies_, 1); }

 private:
  bool chance(int thousandths) { return random_.below(1000) < thousandths; }

  Habits draw_habits(Seat seat) {
    Habits habits;
    if (chance(kGuidedSeat)) habits.guided_until = random_.below(longest_ / 3);
    if (chance(kCarelessSeat)) habits.regard = random_.below(100);
    if (chance(kLateSeat)) habits.late = random_.below(kMostMovesLate + 1);
    habits.sloppy = chance(kSloppySeat);
    if (chance(kParkingSeat)) {
      int skip = random_.below(rules_.options().pieces);
      for (const Square square : rules_.home(seat))
        if (skip-- == 0) habits.parked = square;
      habits.parked_until = random_.below(longest_ * 2 / 3);
    }
    return habits;
  }

  eval::Outlook outlook(Seat seat, bool moves_next) const { return {seat, players_[seat].army, occupied_, moves_next}; }

  void record(Seat seat, bool moves_next) {
    players_[seat].steps.push_back({make_sample(features_, outlook(seat, moves_next)), {}});
  }

  bool notice_arrival(Seat seat) {
    Player& player = players_[seat];
    if (player.arrived || !has_arrived(rules_, seat, player.army, occupied_)) return player.arrived;
    player.arrived = true;
    --racing_;
    // A piece that it has walled in would never arrive, and its moves to go would grow without bound.
    if (player.army != rules_.goal(seat)) occupied_ = occupied_ - std::exchange(player.army, {});
    if (!player.habits.sloppy && player.habits.parked_until == 0) moves_ += number_ + 1 - player.habits.late, ++armies_;
    return true;
  }

  MoveList candidates(Seat seat) {
    const Planes& army = players_[seat].army;
    MoveList moves = generate_moves({rules_, seat, army, occupied_ - army, occupied_});
    if ((army - rules_.goal(seat)).count() <= 2 || chance(kConsidersRetreats)) return moves;
    if (const int advances = search::bring_advances_forward(distances_, seat, moves); advances > 0)
      moves.resize(advances);
    return moves;
  }

  // Fills in both seats' moves to go after each move. Without a single rival, the second are all zero.
  void look_ahead(Seat seat, std::span<const Move> moves, Values& own, Values& rival) {
    model_.to_go_after(outlook(seat, false), true, moves, own.data());
    if (is_duel()) {
      model_.to_go_after(outlook(1 - seat, true), false, moves, rival.data());
    } else {
      std::fill_n(rival.begin(), moves.size(), 0);
    }
    if ((rules_.goal(seat) - occupied_).count() != 1) return;
    for (std::size_t i = 0; i < moves.size(); ++i)
      if (has_arrived(rules_, seat, after(players_[seat].army, moves[i]), after(occupied_, moves[i])))
        own[i] = -eval::kLargestLead;
  }

  bool is_duel() const { return rules_.players() == 2 && racing_ == 2; }

  bool is_stalled(Seat seat) {
    Player& player = players_[seat];
    const int way_left = guide_.to_go(outlook(seat, true));
    if (way_left < player.least_way_left || number_ < player.habits.parked_until)
      player.least_way_left = way_left, player.last_progress = number_;
    return number_ > player.last_progress + kPatience;
  }

  Values guides_merits(Seat seat, std::span<const Move> moves) {
    Values merits;
    guide_.to_go_after(outlook(seat, false), true, moves, merits.data());
    for (int& merit : std::span(merits).first(moves.size())) merit = -merit;
    return merits;
  }

  static Values merits(int count, const Values& own, const Values& rival, int regard) {
    Values merits;
    for (int i = 0; i < count; ++i) merits[i] = rival[i] * regard / 100 - own[i];
    return merits;
  }

  Move choose(Seat seat, std::span<const Move> moves, const Values& merits) {
    const Habits& habits = players_[seat].habits;
    if (number_ < habits.late) return {};
    int blur = chance(kBlurredMove) ? kBlur : 0;
    if (habits.sloppy) blur = 2 * kMove;
    if (chance(number_ < kOpeningMoves ? kRandomOpeningMove : kRandomMove)) blur = 100 * kMove;

    Move choice{};
    std::optional<int> top;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (number_ < habits.parked_until && moves[i].from == habits.parked) continue;
      const int merit = merits[i] + (blur > 0 ? random_.below(blur) : 0);
      if (merit > top) top = merit, choice = moves[i];
    }
    return choice;
  }

  // Even a lone straggler gets home within this, so a higher estimate is only feeding on itself.
  int most_to_go(Seat seat) { return 2 * (guide_.to_go(outlook(seat, true)) + kMove * rules_.geometry().size()); }

  void take_turn(Seat seat) {
    const MoveList moves = candidates(seat);
    const Habits& habits = players_[seat].habits;
    Values own;
    Values rival;
    look_ahead(seat, moves, own, rival);
    const bool stalled = is_stalled(seat);
    Values merit = stalled ? guides_merits(seat, moves) : merits(moves.size(), own, rival, 100);
    const auto best = static_cast<int>(std::max_element(merit.begin(), merit.begin() + moves.size()) - merit.begin());
    if (!stalled && number_ < habits.guided_until) {
      merit = guides_merits(seat, moves);
    } else if (!stalled && habits.regard < 100) {
      merit = merits(moves.size(), own, rival, habits.regard);
    }
    const Move move = choose(seat, moves, merit);

    const auto expect = [&](Seat whose, int to_go) {
      Step& step = players_[whose].steps.back();
      step.expected = std::min(to_go, most_to_go(whose));
      step.followed = move == moves[best];
    };
    record(seat, true);
    expect(seat, own[best]);
    if (is_duel() && !players_[1 - seat].steps.empty()) expect(1 - seat, rival[best]);
    players_[seat].army = after(players_[seat].army, move);
    occupied_ = after(occupied_, move);
    record(seat, false);
    notice_arrival(seat);
  }

  Rules rules_;
  Distances distances_;
  eval::Features features_;
  eval::Nnue model_;
  eval::Handcrafted guide_;
  int longest_;
  Random random_;
  std::array<Player, kMaxSeats> players_;
  Planes occupied_;
  int number_ = 0;
  int racing_ = 0;
  std::int64_t moves_ = 0;
  int armies_ = 0;
};

}  // namespace

Experience self_play(const Rules& rules, const eval::Network& network, std::size_t samples, std::uint64_t seed,
                     const Poll& poll) {
  if (!network.fits(rules.options())) throw ArgumentError("the weights are for another board than " + rules.text());
  if (eval::is_close_fight(rules.options())) return close_play(rules, network, samples, seed, poll);
  Playground playground(rules, network, seed);
  Experience experience;
  while (experience.samples.size() < samples) {
    playground.play_game(experience.samples);
    if (poll) poll();
  }
  experience.mean_length = playground.mean_length();
  return experience;
}

}  // namespace halma::train
