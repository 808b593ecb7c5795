#include "search/planner.hpp"

#include <algorithm>
#include <utility>

#include "eval/params.hpp"
#include "eval/value.hpp"
#include "race/finish.hpp"

namespace halma::search {
namespace {

using eval::kMove;

// The searches ask whether to stop after every few positions, which takes about as long as this many nodes.
constexpr int kNodesPerBeamCheck = 160;
constexpr int kNodesPerFinishCheck = 40;

int outside_goal(const Position& position, Seat seat) {
  return (position.army(seat) - position.rules().goal(seat)).count();
}

// By how much the seat's last piece has passed all others. A piece in its goal may be parked there for good, so it
// does not count.
int distance_apart(const Position& position, Seat seat, const Distances& distances) {
  int last = 0;
  for (const Square square : position.army(seat)) last = std::max(last, distances.to_tip(seat, square));
  int nearest = eval::kInfinite;
  for (const Square square : position.occupied() - position.army(seat) - position.rules().goal(seat))
    nearest = std::min(nearest, distances.to_tip(seat, square));
  return nearest - last;
}

// Pieces that are still travelling will have moved on, unless they have been holding the army up.
race::Race make_race(const Position& position, Seat seat, bool others_stay) {
  const Rules& rules = position.rules();
  const Planes others = position.occupied() - position.army(seat);
  Planes obstacles = others_stay ? others : others & rules.goal(seat);
  for (Seat other = 0; other < rules.players(); ++other)
    obstacles = obstacles | (others & position.army(other) & rules.goal(other));
  const int vacate = rules.options().vacate;
  return {rules, seat, obstacles, obstacles & position.enemies(seat),
          vacate == 0 ? race::kNever : std::clamp(vacate - position.moves_made(seat), 1, race::kNever)};
}

class ModelHeuristic final : public race::Heuristic {
 public:
  ModelHeuristic(eval::Evaluator& evaluator, const race::Race& race) : evaluator_(evaluator), race_(race) {}

  void rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) override {
    const Seat seat = race_.seat();
    evaluator_.estimator().model().to_go_after({seat, army, army | race_.obstacles(), false}, true, moves,
                                               costs.data());
    const Planes& home = race_.rules().home(seat);
    if (race_.moves_to_vacate() >= 2 * race_.rules().options().pieces || !(army & home).any()) return;
    // The model knows of no deadline, and its liking for a ladder must not outweigh this.
    const auto delay = [&](Square square) {
      return params::kPlanDelayCost * evaluator_.distances().steps_out_of_home(seat, square);
    };
    int total = 0;
    for (const Square square : army& home) total += delay(square);
    for (std::size_t i = 0; i < moves.size(); ++i) costs[i] += total + delay(moves[i].to) - delay(moves[i].from);
  }

 private:
  eval::Evaluator& evaluator_;
  const race::Race& race_;
};

}  // namespace

bool Planner::is_useful(const Position& position, const Skill& skill, const eval::Evaluator& evaluator) {
  const Rules& rules = position.rules();
  if (params::kUseRacePlans == 0 || !evaluator.counts_moves()) return false;
  const Seat seat = position.turn();
  const int outside = outside_goal(position, seat);
  if (skill.is_stuck || (outside == 1 && rules.options().pieces > 1)) return true;
  // A partner who is still on the way may need a hand.
  if (rules.partner(seat) != seat && position.is_playing(rules.partner(seat))) return false;
  return (skill.plans_races || outside <= params::kLastPieces || rules.players() == 1) &&
         distance_apart(position, seat, evaluator.distances()) > 0;
}

Planner::Planner(const Position& position, Seat seat, const Skill& skill, eval::Evaluator& evaluator,
                 NodeCounter& counter, PlanMemory& memory)
    : position_(position),
      seat_(seat),
      army_(position.army(seat)),
      apart_(distance_apart(position, seat, evaluator.distances())),
      is_stuck_(skill.is_stuck && seat == position.turn()),
      evaluator_(evaluator),
      counter_(counter),
      memory_(memory),
      race_(make_race(position, seat, is_race() || is_stuck_)) {}

bool Planner::deepen(int depth, std::span<const RootMove> moves, std::size_t lines) {
  if (doublings_ < 0) {
    if (moves.empty()) allowed_ = race_.moves(army_);
    for (const RootMove& move : moves) allowed_.add(move.move);
    recall();
  }
  // A beam that has found no way by then is blocked, unless the army is alone.
  const int most = is_race() && (!lines_.empty() || position_.rules().players() == 1) ? params::kMostBeamDoublings
                                                                                      : params::kBeamDoublingsInContact;
  while (doublings_ < std::min(is_stuck_ ? params::kBeamDoublingsInContact : depth - 1, most) &&
         (doublings_ < 0 || !counter_.stopped())) {
    ++doublings_;
    widen(moves, lines);
  }
  if (!std::exchange(changed_, false)) return false;
  memory_ = {army_, lines_};
  evaluator_.estimator().set_plan(seat_, std::make_shared<const eval::RacePlan>(plan()));
  return true;
}

// Takes up what is left of the last search's lines, if they still hold.
void Planner::recall() {
  for (const std::vector<Move>& line : memory_.lines) {
    Planes army = memory_.army;
    auto rest = line.begin();
    while (rest != line.end() && army != army_) army = after(army, *rest++);
    auto move = rest;
    for (int made = 1; move != line.end() && race_.moves(army).contains(*move); ++move, ++made) {
      army = after(army, *move);
      if (!race_.can_vacate(army, made)) break;
    }
    if (move == line.end() && race_.is_finished(army)) offer({rest, line.end()});
  }
}

void Planner::widen(std::span<const RootMove> moves, std::size_t lines) {
  const bool restricted = !moves.empty() && std::ssize(moves) < position_.count_legal_moves();
  if (!restricted && !proved_) {
    const int most_moves = lines_.empty() ? longest_useful_line() : static_cast<int>(lines_.front().size()) - 1;
    const race::Result found = run(race_, army_, most_moves);
    if (found.finished) offer(found.moves);
    // The way is blocked for now if a passer-by stands on the first move's path.
    proved_ = found.proved && (!found.finished || (!lines_.empty() && lines_.front().size() == found.moves.size()));
    if (lines == 1 && (!found.finished || !lines_.empty())) moves = moves.first(0);
  } else if (!restricted && lines == 1) {
    return;
  }
  for (const RootMove& move : moves.first(std::min(lines + 2, moves.size())))
    if ((doublings_ == 0 && lines_.empty()) || !counter_.stopped()) follow(move.move);
  // The last piece may hop over passers-by, which the race leaves out.
  if (doublings_ > 0 || is_race() || seat_ != position_.turn() || outside_goal(position_, seat_) != 1) return;
  for (const Move first : allowed_)
    if (!race_.target().has(first.from)) follow(first);
}

// A line of at most `most_moves`. The narrowest beam is quick, and always runs to its end.
race::Result Planner::run(const race::Race& race, const Planes& army, int most_moves) {
  const auto must_stop = [this](int nodes) {
    counter_.count(nodes);
    return counter_.stopped() && doublings_ > 0;
  };
  const int width = 1 << doublings_;
  const int holes = (race.target() - army).count();
  race::Result found;
  if (holes > 1) {
    ModelHeuristic heuristic(evaluator_, race);
    found = beam_.search(race, army, heuristic, {width, most_moves, [&] { return must_stop(kNodesPerBeamCheck); }});
    if (found.proved || holes > 3 || must_stop(0)) return found;
  }
  int checks = 4 * (width - 1);
  race::Result exact =
      race::fastest_finish(race, army, found.finished ? static_cast<int>(found.moves.size()) - 1 : most_moves,
                           [&] { return --checks < 0 || must_stop(kNodesPerFinishCheck); });
  if (exact.finished || !found.finished) return exact;
  found.proved = exact.proved;
  return found;
}

void Planner::follow(Move first) {
  const Planes army = after(army_, first);
  if (first.is_pass() || !race_.can_vacate(army, 1)) return;
  const race::Race rest(position_.rules(), seat_, race_.obstacles(), race_.obstacles() & position_.enemies(seat_),
                        race_.moves_to_vacate() - 1);
  race::Result found = run(rest, army, longest_useful_line());
  found.moves.insert(found.moves.begin(), first);
  if (found.finished) offer(found.moves);
}

void Planner::offer(const std::vector<Move>& line) {
  if (line.empty() || !allowed_.contains(line.front())) return;
  const auto same_start = std::ranges::find(lines_, line.front(), [](const auto& known) { return known.front(); });
  if (same_start != lines_.end()) {
    if (same_start->size() <= line.size()) return;
    lines_.erase(same_start);
  }
  lines_.insert(std::ranges::upper_bound(lines_, line.size(), {}, &std::vector<Move>::size), line);
  changed_ = true;
}

int Planner::longest_useful_line() const {
  return 3 * position_.rules().geometry().size() + 5 * outside_goal(position_, seat_);
}

eval::RacePlan Planner::plan() {
  const int moves_made = position_.moves_made(seat_);
  const Planes others = position_.occupied() - army_;
  std::vector<eval::RacePlan::Line> lines;
  for (const std::vector<Move>& moves : lines_) {
    eval::RacePlan::Line& line = lines.emplace_back();
    Planes army = army_;
    for (int made = 0; made <= std::ssize(moves); ++made) {
      const Move move = made < std::ssize(moves) ? moves[made] : Move{};
      line.push_back(
          {army, move, evaluator_.estimator().unplanned({seat_, army, army | others, made == 0}, moves_made + made)});
      army = after(army, move);
    }
  }
  // The plan's count of moves takes over from the estimate as the armies draw apart, so that the score does not jump.
  const int handover = Distances::kStep * position_.rules().geometry().size();
  const int error = lines.front().front().estimate - kMove * static_cast<int>(lines_.front().size());
  return {lines, moves_made, error * std::clamp(handover - apart_, 0, handover) / handover};
}

}  // namespace halma::search
