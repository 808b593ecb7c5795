#include "train/self_play.hpp"

#include <algorithm>
#include <optional>

#include "board/movegen.hpp"
#include "halma/error.hpp"
#include "halma/position.hpp"
#include "race/race.hpp"
#include "search/eval/classic.hpp"
#include "search/eval/learned.hpp"
#include "search/eval/terrain.hpp"
#include "search/value.hpp"
#include "support/random.hpp"
#include "support/tune.hpp"

namespace halma::train {
namespace {

using search::kMove;

TUNE(kLambda, 40);
// Chances, in thousandths.
TUNE(kRandomMove, 10);
TUNE(kBlurredMove, 150);
TUNE(kBlur, 60);
TUNE(kConsidersRetreats, 100);
TUNE(kCap, 100);
TUNE(kSlack, 1000);
TUNE(kRival, 100);
TUNE(kGuidedSeat, 200);
TUNE(kCarelessSeat, 0);
TUNE(kPatience, 3);
constexpr int kSloppySeat = 40;
constexpr int kParkingSeat = 30;

Options filled(Options options) {
  options.win = Win::kFilled;  // so that a parked piece does not stall the game
  options.teams = options.play_on = false;
  return options;
}

class Playground {
 public:
  Playground(const Rules& rules, const search::Network& network, std::uint64_t seed)
      : rules_(Variant{rules.variant().preset, filled(rules.options())}),
        terrain_(rules_),
        inputs_(search::map_inputs(rules_)),
        model_(network, inputs_, rules_.kernel_name() == "avx2"),
        random_(seed) {}

  void play_game(std::vector<Sample>& samples) {
    begin();
    const int longest = 4 * rules_.geometry().size() + 8 * rules_.options().pieces;
    for (int number = 0; number < longest && racing_ > 0; ++number)
      for (Seat seat = 0; seat < rules_.players(); ++seat) take_turn(seat, number);
    for (Seat seat = 0; seat < rules_.players(); ++seat) learn_from(seats_[seat], samples);
  }

  double mean_length() const { return static_cast<double>(moves_) / std::max(armies_, 1); }

 private:
  struct Step {
    Sample sample;
    float estimate;  // before a move: 1 + the estimate after the best move
    bool explored;
  };

  struct Player {
    Planes army;
    bool arrived = false;
    // Real opponents play badly or leave a piece behind, so some seats do here.
    bool sloppy = false;
    int rival_weight = 100;
    bool guided = false;
    Square parked = 0;
    int parked_until = 0;
    int least_way_left = search::kInfinite;
    int last_progress = 0;
    std::vector<Step> steps;
  };

  bool chance(int thousandths) { return random_.below(1000) < thousandths; }

  void begin() {
    occupied_ = {};
    racing_ = rules_.players();
    for (Seat seat = 0; seat < rules_.players(); ++seat) {
      Player& player = seats_[seat] = {};
      player.army = rules_.home(seat);
      player.sloppy = chance(kSloppySeat);
      if (chance(kCarelessSeat)) player.rival_weight = random_.below(100);
      player.guided = chance(kGuidedSeat);
      occupied_ = occupied_ | player.army;
      if (!chance(kParkingSeat)) continue;
      int skip = random_.below(rules_.options().pieces);
      for (const Square square : player.army)
        if (skip-- == 0) player.parked = square;
      player.parked_until = random_.below(8 * rules_.options().pieces);
    }
  }

  void record(Seat seat, bool moves_next, int estimate, bool explored) {
    Sample sample{{}, {}, 0, moves_next ? 1 : 0};
    for (const Square square : seats_[seat].army) sample.own.add(inputs_[seat][square]);
    for (const Square square : occupied_ - seats_[seat].army) sample.others.add(inputs_[seat][square]);
    seats_[seat].steps.push_back({sample, static_cast<float>(estimate) / kMove, explored});
  }

  bool notice_arrival(Seat seat) {
    Player& player = seats_[seat];
    if (player.arrived || !has_arrived(rules_, seat, player.army, occupied_)) return player.arrived;
    player.arrived = true;
    --racing_;
    if (!player.sloppy && player.parked_until == 0) moves_ += std::ssize(player.steps) / 2, ++armies_;
    return true;
  }

  MoveList candidates(Seat seat, bool all) const {
    const Planes& army = seats_[seat].army;
    const MoveList legal = generate_moves({rules_, seat, army, occupied_ - army, occupied_});
    MoveList moves = legal;
    if (!all) moves.resize(terrain_.bring_advances_forward(seat, moves));
    return moves.empty() ? legal : moves;
  }

  void take_turn(Seat seat, int number) {
    if (notice_arrival(seat)) return;
    Player& player = seats_[seat];
    const bool at_random = chance(number < 3 ? 250 : kRandomMove);
    const int outside = (player.army - rules_.goal(seat)).count();
    const MoveList moves = candidates(seat, outside <= 2 || chance(kConsidersRetreats));
    const std::span<const Move> span(moves.begin(), moves.end());

    std::array<int, kMaxMoves> own;
    std::array<int, kMaxMoves> merit;
    model_.to_go_after({seat, player.army, occupied_, false}, true, span, own.data());
    if (rules_.players() == 2 && racing_ == 2 && kRival) {
      model_.to_go_after({1 - seat, seats_[1 - seat].army, occupied_, true}, false, span, merit.data());
      for (int i = 0; i < moves.size(); ++i) merit[i] = merit[i] * kRival / 100;
    } else {
      std::fill_n(merit.begin(), moves.size(), 0);
    }
    // A young network wanders before the goal, and would never learn how near it is. So it gets led on.
    const int way_left = guide_.to_go({seat, player.army, occupied_, true});
    if (way_left < player.least_way_left || number < player.parked_until)
      player.least_way_left = way_left, player.last_progress = number;
    if (number > player.last_progress + kPatience) {
      guide_.to_go_after({seat, player.army, occupied_, false}, true, span, merit.data());
      for (int i = 0; i < moves.size(); ++i) merit[i] = own[i] - merit[i];
    }
    const bool may_arrive = (rules_.goal(seat) - occupied_).count() == 1;
    for (int i = 0; i < moves.size(); ++i) {
      const bool arrives =
          may_arrive && has_arrived(rules_, seat, race::after(player.army, moves[i]), race::after(occupied_, moves[i]));
      own[i] = arrives ? 0 : own[i];
      merit[i] = arrives ? search::kWin : merit[i] - own[i];
    }

    const auto best_index = [&] {
      return std::max_element(merit.begin(), merit.begin() + moves.size()) - merit.begin();
    };
    const auto best = best_index();
    if (player.rival_weight != 100 && rules_.players() == 2 && racing_ == 2) {
      for (int i = 0; i < moves.size(); ++i)
        if (merit[i] != search::kWin) merit[i] = (merit[i] + own[i]) * player.rival_weight / 100 - own[i];
    }
    if (player.guided) {
      guide_.to_go_after({seat, player.army, occupied_, false}, true, span, merit.data());
      for (int i = 0; i < moves.size(); ++i) merit[i] = -merit[i];
    }
    const int blur = at_random ? 100 * kMove : (player.sloppy ? 2 * kMove : (chance(kBlurredMove) ? kBlur : 0));
    for (int i = 0; blur > 0 && i < moves.size(); ++i) merit[i] += random_.below(blur);
    for (int i = 0; number < player.parked_until && i < moves.size(); ++i)
      if (moves[i].from == player.parked) merit[i] = -search::kWin;
    const auto chosen = best_index();

    record(seat, true, kMove + std::max(0, own[best]), chosen != best);
    player.army = race::after(player.army, span[chosen]);
    occupied_ = race::after(occupied_, span[chosen]);
    record(seat, false, own[chosen], false);
    notice_arrival(seat);
  }

  // From the end backwards. What followed an exploring move says nothing about the position before it.
  static void learn_from(Player& player, std::vector<Sample>& samples) {
    const float lambda = static_cast<float>(kLambda) / 100;
    float later = player.arrived ? 0 : player.steps.back().estimate;
    for (auto step = player.steps.rbegin(); step != player.steps.rend(); ++step) {
      if (step->sample.moves_next != 0)
        later = step->explored ? step->estimate : lambda * (1 + later) + (1 - lambda) * step->estimate;
      if (player.arrived)
        later = std::min(later, static_cast<float>((step - player.steps.rbegin() + 1) / 2 * kCap / 100 + kSlack));
      step->sample.moves_to_go = later;
      samples.push_back(step->sample);
    }
  }

  Rules rules_;
  search::Terrain terrain_;
  search::InputMap inputs_;
  search::LearnedModel model_;
  search::ClassicModel guide_{rules_, terrain_};
  Random random_;
  std::array<Player, kMaxSeats> seats_;
  Planes occupied_;
  int racing_ = 0;
  std::int64_t moves_ = 0;
  int armies_ = 0;
};

}  // namespace

Experience self_play(const Rules& rules, const search::Network& network, std::size_t samples, std::uint64_t seed,
                     const Poll& poll) {
  if (!network.fits(rules.options())) throw ArgumentError("the weights are for another board than " + rules.text());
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
