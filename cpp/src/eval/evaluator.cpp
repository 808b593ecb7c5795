#include "eval/evaluator.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "eval/close_fight.hpp"
#include "eval/params.hpp"
#include "eval/value.hpp"

namespace halma::eval {
namespace {

// A team is as slow as its slower partner, but either may turn out to be that one.
int team_to_go(int one, int other) {
  return (params::kSlowerPartner * std::max(one, other) + (16 - params::kSlowerPartner) * std::min(one, other)) / 16;
}

// The networks have learned from races, and in a siege they would hover in front of the goal. So there the handcrafted
// model rates the moves. An only opponent's estimate stays what it is at the root, since to hold up its pieces would
// only keep them in the goal.
Estimator make_estimator(const Tables& tables, const Position& root, std::shared_ptr<Model> model, bool is_siege) {
  Estimator racing(tables, root, std::move(model));
  if (!is_siege) return racing;
  Estimator besieging(tables, root, make_model(tables, false));
  if (tables.rules->players() > 2) return besieging;
  const Seat seat = root.turn();
  const auto lead = [&](Estimator& one) { return one.to_go(root, 1 - seat) - one.to_go(root, seat); };
  besieging.freeze(1 - seat, besieging.to_go(root, seat) + std::max(lead(racing), lead(besieging)));
  return besieging;
}

}  // namespace

Evaluator::Evaluator(const Tables& tables, const Position& root, Style style, std::shared_ptr<Model> model)
    : tables_(tables),
      rules_(*tables.rules),
      counts_moves_(!style.uses_network || !tables.network || tables.network->counts_moves),
      plays_for_draws_(style.plays_for_draws && rules_.players() == 2),
      hindrances_(tables, root, params::kUseBlockades != 0 && counts_moves_),
      estimator_(make_estimator(tables, root, model ? std::move(model) : make_model(tables, style.uses_network),
                                hindrances_.is_siege())) {}

bool Evaluator::is_blockade(const Position& position) {
  for (Seat seat = 0; hindrances_.minds_intruders() && seat < rules_.players(); ++seat)
    if (hindrances_.of(position.armies(), seat).walls > 0) return true;
  return false;
}

Planes Evaluator::blocking_squares(const Position& position) const {
  if (params::kUseSpoiling == 0 || !hindrances_.minds_intruders() || !plays_for_draws_) return {};
  const Seat opponent = 1 - position.turn();
  return tables_.blockades.is_guarded(opponent, position.army(opponent)) ? rules_.goal(opponent) : Planes{};
}

// Under win=filled a plan may leave pieces behind, but only for as long as the intruders that it counts on are there.
int Evaluator::stranded(Seat seat, const Hindrance& hindrance) const {
  return params::kStrandedCost * (hindrance.stranded - (estimator_.plans()[seat] ? hindrance.spared : 0));
}

int Evaluator::cost(Seat seat, const Hindrance& hindrance) const {
  // Whoever is sealed in at the deadline loses, so then the walls are in their builder's favour.
  const int wall_cost = hindrances_.deadline_frees_goals() && plays_for_draws_ ? -params::kWallCost : params::kWallCost;
  return stranded(seat, hindrance) + wall_cost * hindrance.walls + hindrance.crowding;
}

// For two players. The leader has to let an intruder out, and the other is glad of a blockade.
int Evaluator::hindered_lead(Seat seat, int lead, const Hindrance& own, const Hindrance& opponent) const {
  if (plays_for_draws_ && stranded(seat, own) > 0 && stranded(1 - seat, opponent) > 0) return 0;
  if (!plays_for_draws_ || hindrances_.deadline_frees_goals()) return lead + cost(1 - seat, opponent) - cost(seat, own);
  const int ahead = lead + stranded(1 - seat, opponent) - stranded(seat, own);
  if (ahead < 0) return -hindered_lead(1 - seat, -lead, opponent, own);
  // Without backward moves, the leader may be unable to open its own walls.
  if (const int walls = opponent.walls + (rules_.options().backward ? 0 : own.walls); walls > 0)
    return std::min(ahead, 2 * params::kDrawishLead / (walls + 1));
  // The intruders take their whole cost off a large lead, and leave some of a small one.
  const int delay = params::kWallCost * own.walls + own.crowding + own.risk;
  return 2 * delay <= ahead ? ahead - delay : static_cast<int>(std::int64_t{ahead} * ahead / (4 * delay));
}

// True of one seat on each other side that is still in the race, or has just won it.
bool Evaluator::heads_opposing_side(const Position& position, Seat opponent, Seat seat) const {
  const Seat partner = rules_.partner(opponent);
  return opponent <= partner && opponent != seat && partner != seat &&
         (position.is_playing(opponent) || position.is_playing(partner) ||
          (position.is_over() && position.has_arrived(opponent)));
}

int Evaluator::side_to_go(const Position& position, Seat seat, bool is_hindered) {
  const auto of = [&](Seat member) {
    return estimator_.to_go(position, member) +
           (is_hindered ? cost(member, hindrances_.of(position.armies(), member)) : 0);
  };
  return rules_.partner(seat) == seat ? of(seat) : team_to_go(of(seat), of(rules_.partner(seat)));
}

int Evaluator::bounded(int lead) const { return counts_moves_ ? clamped(lead) : short_of_sure(lead); }

int Evaluator::lead(const Position& position, Seat seat) {
  if (rules_.players() == 2) {
    const int lead = estimator_.to_go(position, 1 - seat) - estimator_.to_go(position, seat);
    return bounded(hindered_lead(seat, lead, hindrances_.of(position.armies(), seat),
                                 hindrances_.of(position.armies(), 1 - seat)));
  }
  int total = 0;
  int least = kInfinite;
  int sides = 0;
  for (Seat opponent = 0; opponent < rules_.players(); ++opponent) {
    if (!heads_opposing_side(position, opponent, seat)) continue;
    const int side = side_to_go(position, opponent, false);
    total += side, least = std::min(least, side), ++sides;
  }
  return clamped(to_beat(total, least, sides) - side_to_go(position, seat, true));
}

void Evaluator::leads_after(const Position& position, std::span<const Move> moves, int* out) {
  if (rules_.players() == 2) {
    duel_leads_after(position, moves, out);
  } else {
    group_leads_after(position, moves, out);
  }
  for (int& lead : std::span(out, moves.size())) lead = bounded(lead);
}

void Evaluator::duel_leads_after(const Position& position, std::span<const Move> moves, int* out) {
  const Seat mover = position.turn();
  std::array<int, kMaxMoves> opponent_to_go;
  estimator_.to_go_after(position, mover, moves, out);
  estimator_.to_go_after(position, 1 - mover, moves, opponent_to_go.data());
  for (std::size_t i = 0; i < moves.size(); ++i) out[i] = opponent_to_go[i] - out[i];
  if (!hindrances_.may_matter(position)) return;
  std::array<Hindrance, kMaxMoves> own;
  std::array<Hindrance, kMaxMoves> opponent;
  hindrances_.after_moves(position, mover, moves, own.data());
  hindrances_.after_moves(position, 1 - mover, moves, opponent.data());
  for (std::size_t i = 0; i < moves.size(); ++i) out[i] = hindered_lead(mover, out[i], own[i], opponent[i]);
}

void Evaluator::side_to_go_after(const Position& position, Seat seat, std::span<const Move> moves, bool is_hindered,
                                 int* out) {
  const auto rate = [&](Seat member, int* values) {
    estimator_.to_go_after(position, member, moves, values);
    if (!is_hindered) return;
    std::array<Hindrance, kMaxMoves> hindrances;
    hindrances_.after_moves(position, member, moves, hindrances.data());
    for (std::size_t i = 0; i < moves.size(); ++i) values[i] += cost(member, hindrances[i]);
  };
  rate(seat, out);
  if (rules_.partner(seat) == seat) return;
  std::array<int, kMaxMoves> partners;
  rate(rules_.partner(seat), partners.data());
  for (std::size_t i = 0; i < moves.size(); ++i) out[i] = team_to_go(out[i], partners[i]);
}

void Evaluator::group_leads_after(const Position& position, std::span<const Move> moves, int* out) {
  std::array<int, kMaxMoves> total;
  std::array<int, kMaxMoves> least;
  std::fill_n(total.begin(), moves.size(), 0);
  std::fill_n(least.begin(), moves.size(), kInfinite);
  int sides = 0;
  for (Seat opponent = 0; opponent < rules_.players(); ++opponent) {
    if (!heads_opposing_side(position, opponent, position.turn())) continue;
    side_to_go_after(position, opponent, moves, false, out);
    for (std::size_t i = 0; i < moves.size(); ++i) total[i] += out[i], least[i] = std::min(least[i], out[i]);
    ++sides;
  }
  side_to_go_after(position, position.turn(), moves, hindrances_.may_matter(position), out);
  for (std::size_t i = 0; i < moves.size(); ++i) out[i] = to_beat(total[i], least[i], sides) - out[i];
}

}  // namespace halma::eval
