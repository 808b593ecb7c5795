#include "search/race_search.hpp"

#include <algorithm>

#include "race/finish.hpp"

namespace halma::search {
namespace {

constexpr int kDeepest = 15;  // a width of 16,384, which takes about 20 MB
constexpr int kNearlyOver = 4;
constexpr std::size_t kMovesRemembered = 20;
// What looking at one position's moves counts for, so that a node limit means about the same time as elsewhere.
constexpr int kNodesPerExpansion = 40;
constexpr int kExpansionsPerLook = 4;

int outside_goal(const Position& position, Seat seat) {
  return (position.army(seat) - position.rules().goal(seat)).count();
}

// A piece in the seat's goal may be parked there for good, so it does not count.
bool has_passed(const Position& position, Seat seat, const Terrain& terrain) {
  int last = 0;
  for (const Square square : position.army(seat)) last = std::max(last, terrain.lines_to_go(seat, square));
  for (const Square square : position.occupied() - position.army(seat) - position.rules().goal(seat))
    if (terrain.lines_to_go(seat, square) <= last) return false;
  return true;
}

// Under the plain rules a loser can draw by sitting in the winner's goal. This engine races to the end instead.
bool could_spoil(const Position& position) {
  const Options& options = position.rules().options();
  if (options.win == Win::kFilled || options.forced_jump || (options.vacate != 0)) return false;
  for (Seat rival = 0; rival < options.players; ++rival) {
    if (rival != position.turn() && position.is_playing(rival) && !options.play_on &&
        outside_goal(position, rival) <= std::max(1, options.pieces / 6))
      return true;
  }
  return false;
}

// Pieces that are still travelling will have moved on, so a plan must not count on hopping over them.
race::Race make_race(const Position& position, Seat seat, const Terrain& terrain, bool others_stay = false) {
  const Rules& rules = position.rules();
  const Planes others = position.occupied() - position.army(seat);
  Planes obstacles = others;
  if (!others_stay && !has_passed(position, seat, terrain)) {
    obstacles = others & rules.goal(seat);
    for (Seat other = 0; other < rules.players(); ++other)
      obstacles = obstacles | (others & position.army(other) & rules.goal(other));
  }
  const int vacate = rules.options().vacate;
  return {rules, seat, obstacles, obstacles & position.enemies(seat),
          vacate == 0 ? race::kNever : std::max(1, vacate + 1 - position.move_number())};
}

class ModelHeuristic final : public race::Heuristic {
 public:
  ModelHeuristic(Model& model, Seat seat, const Planes& others) : model_(model), seat_(seat), others_(others) {}

  void rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) override {
    model_.to_go_after({seat_, army, army | others_, false}, true, moves, costs.data());
  }

 private:
  Model& model_;
  Seat seat_;
  Planes others_;
};

}  // namespace

bool is_race(const Position& position, const Terrain& terrain, bool full_strength) {
  const Rules& rules = position.rules();
  const int outside = outside_goal(position, position.turn());
  if (rules.players() == 1) return full_strength || outside <= 2;
  if (is_close_fight(rules.options())) return false;
  // A partner who is still on the way may need a hand.
  if (rules.options().teams && outside > 1 && position.is_playing(rules.partner(position.turn()))) return false;
  if ((outside <= 1 && rules.options().pieces > 1) || could_spoil(position)) return true;
  return (full_strength || outside <= 2) && has_passed(position, position.turn(), terrain);
}

bool is_held_up(const Game& game) {
  const Seat seat = game.position().turn();
  std::vector<Planes> armies{game.position().army(seat)};
  for (int ply = static_cast<int>(game.moves().size()) - 1; ply >= 0 && armies.size() <= kMovesRemembered; --ply) {
    const Position& earlier = game.position_at(ply);
    if (earlier.turn() != seat || game.moves()[ply].is_pass()) continue;
    if (std::ranges::find(armies, earlier.army(seat)) != armies.end()) return true;
    armies.push_back(earlier.army(seat));
  }
  return false;
}

RaceSearch::RaceSearch(const Position& position, Evaluator& evaluator, Budget& budget,
                       const std::vector<RootMove>& moves, int lines, const Plan& plan, bool others_stay)
    : position_(position),
      evaluator_(evaluator),
      budget_(budget),
      army_(position.army(position.turn())),
      race_(make_race(position, position.turn(), evaluator.terrain(), others_stay)),
      lines_(std::min<std::size_t>(lines, moves.size())),
      restricted_(std::ssize(moves) < position.count_legal_moves()) {
  for (const RootMove& move : moves) candidates_.push_back({move.pick.move, {}});
  if (plan.army != army_) return;
  Planes army = army_;
  for (const Move move : plan.moves) {
    if (!race_.moves(army).contains(move)) return;
    army = race::after(army, move);
  }
  if (race_.is_finished(army)) offer(plan.moves);
}

void RaceSearch::offer(const std::vector<Move>& line) {
  if (line.empty()) return;
  const auto candidate = std::ranges::find(candidates_, line.front(), &Candidate::move);
  if (candidate == candidates_.end() || (!candidate->line.empty() && candidate->line.size() <= line.size())) return;
  candidate->line = line;
  const auto slower = std::find_if(candidates_.begin(), candidate, [&](const Candidate& other) {
    return other.line.empty() || other.line.size() > line.size();
  });
  std::rotate(slower, candidate, candidate + 1);
}

bool RaceSearch::out_of_budget() {
  // The first round is small, and always runs to its end.
  const bool spent = budget_.spend(std::uint64_t{kNodesPerExpansion} * kExpansionsPerLook, true);
  stopped_ = spent && depth_ > 1;
  return stopped_;
}

// A line of at most `most_moves`.
race::Result RaceSearch::run(const race::Race& race, const Planes& army, int width, int most_moves) {
  const int holes = (race.target() - army).count();
  race::Result found;
  if (holes > 1) {
    ModelHeuristic learned(evaluator_.model(), race.seat(), race.obstacles());
    found = beam_.search(race, army, learned, {width, most_moves, [this] { return out_of_budget(); }});
    if (found.proved || holes > 3 || stopped_) return found;
  }
  int looks = 4 * width;
  race::Result exact =
      race::fastest_finish(race, army, found.finished ? static_cast<int>(found.moves.size()) - 1 : most_moves,
                           [&] { return --looks < 0 || out_of_budget(); });
  if (exact.finished || !found.finished) return exact;
  found.proved = exact.proved;
  return found;
}

void RaceSearch::follow_first_move(Move first, int width) {
  const Seat seat = position_.turn();
  const Planes army = race::after(army_, first);
  if (race_.is_finished(army)) {
    offer({first});
    return;
  }
  if (first.is_pass() || !race_.can_vacate(army, 1)) return;
  const race::Race rest(position_.rules(), seat, race_.obstacles(), race_.obstacles() & position_.enemies(seat),
                        race_.moves_to_vacate() - 1);
  race::Result found = run(rest, army, width, longest_useful_line());
  found.moves.insert(found.moves.begin(), first);
  if (found.finished) offer(found.moves);
}

int RaceSearch::longest_useful_line() const {
  return 3 * position_.rules().geometry().size() + 5 * outside_goal(position_, position_.turn());
}

void RaceSearch::deepen() {
  const int width = 1 << depth_++;
  const bool has_best = !candidates_.front().line.empty();
  if (!restricted_ && !proved_) {
    const race::Result found = run(race_, army_, width, has_best ? moves_to_finish() - 1 : longest_useful_line());
    if (found.finished) offer(found.moves);
    proved_ = found.proved && (!found.finished || moves_to_finish() == std::ssize(found.moves));
  }

  // Some first moves get a search of their own: those asked for, and the last piece's, which may hop over passers-by.
  std::vector<Move> firsts;
  const bool has_passers_by = race_.obstacles() != position_.occupied() - army_;
  const bool last_piece = depth_ == 1 && has_passers_by && (race_.target() - army_).count() == 1;
  const std::size_t best_few = lines_ > 1 || restricted_ || candidates_.front().line.empty() ? lines_ + 2 : 0;
  for (std::size_t i = 0; i < candidates_.size(); ++i)
    if (i < best_few || (last_piece && !race_.target().has(candidates_[i].move.from)))
      firsts.push_back(candidates_[i].move);
  for (const Move first : firsts)
    if (!stopped_) follow_first_move(first, last_piece ? 0 : width);

  if (position_.rules().players() == 2 && !stopped_ && (depth_ == 1 || depth_ > 4)) {
    const Seat rival = 1 - position_.turn();
    const int most = rival_line_.empty() ? 3 * longest_useful_line() : static_cast<int>(rival_line_.size()) - 1;
    const race::Result found =
        run(make_race(position_, rival, evaluator_.terrain()), position_.army(rival), std::max(1, width / 8), most);
    if (found.finished) rival_line_ = found.moves;
  }
  if (stopped_) --depth_;
}

bool RaceSearch::has_lines() const { return !candidates_[lines_ - 1].line.empty(); }

bool RaceSearch::is_resolved() const {
  // If a few widths find no way, something blocks it.
  constexpr int kDepthToFindAWay = 6;
  if (!has_lines()) return proved_ || depth_ >= kDepthToFindAWay;
  return depth_ >= kDeepest || (proved_ && (lines_ == 1 || depth_ >= kDepthToFindAWay));
}

bool RaceSearch::is_nearly_over() const {
  if (position_.rules().players() != 2 || !has_lines()) return false;
  return moves_to_finish() <= kNearlyOver || (!rival_line_.empty() && std::ssize(rival_line_) <= kNearlyOver);
}

int RaceSearch::lead(const Candidate& candidate) {
  const Seat seat = position_.turn();
  const int own = kMove * static_cast<int>(candidate.line.size());
  if (!rival_line_.empty()) return kMove * static_cast<int>(rival_line_.size()) + kMove / 2 - own;
  return evaluator_.lead(position_, seat) + evaluator_.model().to_go({seat, army_, position_.occupied(), true}) - own;
}

// The others' moves are put in for as long as the line stays legal.
std::vector<Move> RaceSearch::with_replies(const std::vector<Move>& line) {
  std::vector<Move> pv;
  Position position = position_;
  for (std::size_t own = 0, rival = 0; own < line.size() && !position.is_over();) {
    Move move{};
    if (position.turn() == position_.turn()) {
      move = line[own++];
    } else if (rival < rival_line_.size()) {
      move = rival_line_[rival++];
    } else {
      move = likeliest_move(position, evaluator_).move;
    }
    if (!position.legal_moves().contains(move)) break;
    position.play(move);
    pv.push_back(move);
  }
  return pv;
}

std::vector<Line> RaceSearch::lines() {
  std::vector<Line> result;
  for (const Candidate& candidate : std::span(candidates_).first(lines_)) {
    Line line{{lead(candidate), {}}, with_replies(candidate.line)};
    Position end = position_;
    for (const Move move : line.pv) end.play(move);
    // Alone, any line that finishes is a proof. Otherwise the others have a say, unless this is the last move.
    if (end.has_won(position_.turn()) && (position_.rules().players() == 1 || line.pv.size() == 1) &&
        position_.move_number() + std::ssize(line.pv) - 1 <= position_.rules().options().max_moves)
      line.score.plies_to_end = static_cast<int>(line.pv.size());
    result.push_back(line);
  }
  return result;
}

Plan RaceSearch::plan() const {
  const std::vector<Move>& line = candidates_.front().line;
  return {race::after(army_, line.front()), {line.begin() + 1, line.end()}};
}

}  // namespace halma::search
