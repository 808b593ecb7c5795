#include <algorithm>
#include <array>
#include <optional>

#include "train/teacher.hpp"

namespace halma::train {
namespace {

using eval::kMove;

// The share of a target that comes from how the game went on, and not from the search (Sutton, 1988).
constexpr float kLambda = 0.8F;

// Chances, in thousandths.
constexpr int kRandomMove = 10;
constexpr int kNoisyMove = 250;
constexpr int kRandomOpeningMove = 400;
constexpr int kGuidedSeat = 100;
constexpr int kLateSeat = 100;
constexpr int kSloppySeat = 30;
constexpr int kParkingSeat = 40;

constexpr int kOpeningMoves = 3;
constexpr int kMostMovesLate = 8;
constexpr int kMostPiecesParked = 3;
constexpr int kNoise = 80;
constexpr int kAnyMove = 100 * kMove;
// A young network wanders in front of the goal, and two old ones block each other for ever. After so many moves without
// progress the handcrafted evaluation's move counts as the best, which keeps the moves to go finite.
constexpr int kPatience = 3;
constexpr int kMostIdleMoves = 8;

// How a seat strays from the best move in one game. The network has to judge all that real opponents do, while the
// targets are always those of best play.
struct Habits {
  int guided_until = 0;  // plays by the handcrafted evaluation
  int random_until = 0;
  bool sloppy = false;
  Planes parked;
  int parked_until = 0;
};

struct Progress {
  int least_way_left = eval::kInfinite;
  int move_number = 0;
};

struct RaceStep {
  // Each seat's moves to go along the search's line, unless that puts the seat out.
  std::array<std::optional<float>, kMaxSeats> expected;
  int lead = 0;
  bool followed = true;
};

class RaceGame {
 public:
  RaceGame(Teacher& teacher, Random& random)
      : teacher_(teacher),
        random_(random),
        rules_(*teacher.tables().rules),
        game_(teacher.game()),
        learned_(teacher.evaluator()),
        guide_(teacher.tables(), game_.position(), {.uses_network = false, .plays_for_draws = false}),
        longest_(4 * rules_.geometry().size() + 8 * rules_.options().pieces) {
    for (Seat seat = 0; seat < rules_.players(); ++seat) habits_[seat] = draw_habits(seat);
  }

  void play() {
    while (!game_.is_over() && number() <= longest_) {
      const int idle = count_idle_moves();
      if (idle > kMostIdleMoves) return;
      Teacher::Advice advice = teacher_.advise();
      Move best = advice.line.front();
      if (idle > kPatience && !search::after(game_.position(), advice.line).is_over()) {
        best = choose_by(guide_, 0, {});
        advice.line = {&best, 1};
      }
      const Move move = choose(best);
      steps_.push_back({expectations(advice), advice.value, move == best});
      game_.push(move);
    }
  }

  // From the end backwards. What came after a stray move says nothing about the position before it.
  void add_samples(std::vector<Sample>& samples) const {
    std::array<std::optional<float>, kMaxSeats> later;
    for (int ply = static_cast<int>(steps_.size()) - 1; ply >= 0; --ply) {
      const RaceStep& step = steps_[ply];
      const Position& position = game_.position_at(ply);
      for (Seat seat = 0; seat < rules_.players(); ++seat) {
        const bool moves_next = seat == position.turn();
        const std::optional<float> expected = step.expected[seat];
        const std::optional<float> next = later[seat];
        if (expected && next && step.followed) {
          later[seat] = kLambda * (*next + (moves_next ? 1.0F : 0.0F)) + (1 - kLambda) * *expected;
        } else {
          later[seat] = expected;
        }
      }
      // The learner takes pairs, so a seat without a target gives its place to the other.
      Seat one = position.turn();
      Seat other = ply > 0 ? game_.position_at(ply - 1).turn() : position.next_playing(one);
      if (!later[one]) one = other;
      if (!later[other]) other = one;
      for (const Seat seat : {one, other})
        if (const std::optional<float> target = later[seat])
          samples.push_back(make_sample(teacher_.network(), game_, ply, seat, *target, step.lead));
    }
  }

 private:
  int number() const { return game_.position().move_number(); }
  bool chance(int thousandths) { return random_.below(1000) < thousandths; }

  Habits draw_habits(Seat seat) {
    Habits habits;
    if (chance(kGuidedSeat)) habits.guided_until = random_.below(longest_ / 3);
    if (chance(kLateSeat)) habits.random_until = random_.below(kMostMovesLate + 1);
    habits.sloppy = chance(kSloppySeat);
    if (chance(kParkingSeat)) {
      const int pieces = 1 + random_.below(kMostPiecesParked);
      for (const Square square : rules_.home(seat))
        if (random_.below(rules_.options().pieces) < pieces) habits.parked.add(square);
      habits.parked_until = random_.below(longest_ * 2 / 3);
    }
    return habits;
  }

  // The mover's, since it last came nearer to its goal than ever before.
  int count_idle_moves() {
    const Seat seat = game_.position().turn();
    const Habits& habits = habits_[seat];
    Progress& progress = progress_[seat];
    const int way_left = to_go(guide_, game_.position(), seat);
    if (way_left < progress.least_way_left || number() <= std::max(habits.parked_until, habits.random_until))
      progress = {way_left, number()};
    return number() - progress.move_number;
  }

  Move choose(Move best) {
    const Position& position = game_.position();
    const Habits& habits = habits_[position.turn()];
    const Planes parked = number() <= habits.parked_until ? habits.parked : Planes{};
    const bool guided = number() <= habits.guided_until;
    int noise = chance(kNoisyMove) ? kNoise : 0;
    if (habits.sloppy) noise = 2 * kMove;
    if (number() <= habits.random_until || chance(number() <= kOpeningMoves ? kRandomOpeningMove : kRandomMove))
      noise = kAnyMove;
    if (noise == 0 && !guided && !parked.has(best.from)) return best;
    return choose_by(guided ? guide_ : learned_, noise, parked);
  }

  Move choose_by(eval::Evaluator& evaluator, int noise, const Planes& parked) {
    const Position& position = game_.position();
    const MoveList moves = position.legal_moves();
    std::array<int, kMaxMoves> leads;
    evaluator.leads_after(position, moves, leads.data());
    Move best = moves[0];
    std::optional<int> top;
    for (int i = 0; i < moves.size(); ++i) {
      const int merit = leads[i] + random_.below(noise + 1);
      if (!parked.has(moves[i].from) && merit > top) top = merit, best = moves[i];
    }
    return best;
  }

  std::array<std::optional<float>, kMaxSeats> expectations(Teacher::Advice best) {
    const Position& start = game_.position();
    Position end = start;
    std::array<int, kMaxSeats> spent{};
    for (const Move move : best.line) {
      if (end.is_over()) break;
      spent[end.turn()] += kMove;
      end.play(move);
    }
    std::array<std::optional<float>, kMaxSeats> expected;
    for (Seat seat = 0; seat < rules_.players(); ++seat) {
      if (!start.is_playing(seat) || (!end.is_playing(seat) && !end.has_arrived(seat))) continue;
      const int rest = end.has_arrived(seat) ? 0 : std::max(kMove, to_go(learned_, end, seat));
      // Even a lone straggler gets home within this, so a higher estimate is only feeding on itself.
      const int most = 2 * (to_go(guide_, start, seat) + kMove * rules_.geometry().size());
      expected[seat] = static_cast<float>(std::min(spent[seat] + rest, most)) / kMove;
    }
    return expected;
  }

  static int to_go(eval::Evaluator& evaluator, const Position& position, Seat seat) {
    return evaluator.estimator().model().to_go(
        {seat, position.army(seat), position.occupied(), seat == position.turn()});
  }

  Teacher& teacher_;
  Random& random_;
  const Rules& rules_;
  Game& game_;
  eval::Evaluator& learned_;
  eval::Evaluator guide_;
  int longest_;
  std::array<Habits, kMaxSeats> habits_;
  std::array<Progress, kMaxSeats> progress_;
  std::vector<RaceStep> steps_;
};

}  // namespace

void race_play(Teacher& teacher, Random& random, std::vector<Sample>& samples) {
  RaceGame race(teacher, random);
  race.play();
  race.add_samples(samples);
}

}  // namespace halma::train
