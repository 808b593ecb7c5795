#include "eval/evaluator.hpp"

#include <algorithm>
#include <cstdlib>

#include "eval/handcrafted.hpp"
#include "eval/nnue.hpp"
#include "eval/value.hpp"
#include "support/random.hpp"

namespace halma::eval {
namespace {

constexpr int kStrandedCost = 40 * kMove;
constexpr int kWallCost = 6 * kMove;

// A rival in the goal is taken to leave in the end, but it is the more of a risk with each of the last holes.
constexpr int kLastHoles = 6;
constexpr int kIntruderCost = 40;
// A rival who is merely slow has moved another piece out of the goal by then.
constexpr int kPatience = 4;
// The mover settles for staying once the rival lacks no more than so many squares.
constexpr int kHolesToDeny = 2;
// For each step that a rival who stays strays from the goal, which is more than the step gains it in the race.
constexpr int kStrayingCost = 2 * kMove;
// While a seat is shut out, the values up to here all stand for a draw. The search still tells them apart.
constexpr int kDrawRange = 10'000;

// The part of a round that a seat waits for its turn. Under equal_moves the first seat also waits for the last reply.
int wait(const Rules& rules, Seat seat, Seat next) {
  const int reply = rules.options().equal_moves && seat == rules.options().first ? 1 : 0;
  return kMove * (reply + (seat < next ? seat - next + rules.players() : seat - next)) / rules.players();
}

// A team is as slow as its slower partner, but either may turn out to be that one.
int team_to_go(int one, int other) { return (3 * std::max(one, other) + std::min(one, other)) / 4; }

// A rival has to show that it means to stay in the seat's goal. The mover knows that it can.
bool will_be_shut_out(const Tables& tables, const Game& game, Seat seat) {
  const Position& position = game.position();
  const Planes& goal = game.rules().goal(seat);
  if (seat != position.turn() && (position.army(1 - seat) & goal).any() &&
      tables.blockades.is_guarded(seat, position.army(seat)) && (position.army(seat) - goal).count() <= kHolesToDeny)
    return true;
  return measure_stall(game, tables.distances, seat).shut_out >= kPatience;
}

int clamped(int lead) { return std::clamp(lead, -kLargestLead, kLargestLead); }

}  // namespace

std::unique_ptr<Model> make_model(const Tables& tables, bool uses_network) {
  if (!uses_network || !tables.network) return std::make_unique<Handcrafted>(*tables.rules, tables.distances);
  return make_nnue(*tables.network, tables.rules->players());
}

Evaluator::Evaluator(const Tables& tables, const Game& game, Style style, std::shared_ptr<Model> model)
    : tables_(tables),
      rules_(*tables.rules),
      model_(model ? std::move(model) : make_model(tables, style.uses_network)),
      minds_rivals_(style.minds_rivals),
      counts_moves_(!style.uses_network || !tables.network || tables.network->counts_moves),
      minds_walls_(counts_moves_ && rules_.players() > 1 && rules_.options().win == Win::kAll),
      plays_for_draws_(style.plays_for_draws && rules_.players() == 2),
      deadline_frees_goals_(rules_.players() == 2 && rules_.options().vacate != 0 &&
                            rules_.options().vacate <= rules_.options().max_moves),
      deadline_risk_(rules_, tables.distances, game.position().turn()),
      first_move_(game.position().moves_made(0)),
      depends_on_move_number_(rules_.players() == 1) {
  if (minds_walls_ && plays_for_draws_ && !deadline_frees_goals_)
    for (const Seat seat : {0, 1}) shut_out_[seat] = will_be_shut_out(tables, game, seat);
  key_ = (shut_out_[0] ? 1 : 0) + (shut_out_[1] ? 2 : 0) + (rules_.players() == 1 ? first_move_ : 0);
  if (rules_.options().vacate != 0) key_ += scramble(game.position().turn());
}

void Evaluator::set_plan(Seat seat, RacePlan plan) {
  std::optional<RacePlan>& slot = plans_[seat];
  key_ ^= (slot ? slot->key() : 0) ^ plan.key();
  slot = std::move(plan);
  depends_on_move_number_ = true;
}

int Evaluator::reported(int lead) const {
  if (!has_stalled()) return lead;
  const int size = std::abs(lead);
  const int shown = size <= kDrawRange ? size * kDrawishLead / kDrawRange : std::max(kDrawishLead, size - kDrawRange);
  return lead < 0 ? -shown : shown;
}

bool Evaluator::is_hopeless(int value) const { return is_loss(value) || (has_stalled() && value < -kDrawRange); }

bool Evaluator::is_blockade(const Position& position) {
  if (has_stalled()) return true;
  for (Seat seat = 0; minds_walls_ && seat < rules_.players(); ++seat)
    if (walls(position.armies(), seat) > 0) return true;
  return false;
}

bool Evaluator::is_shut_out(const Position& position, Seat seat) const {
  return rules_.players() == 2 && steps_to_deny(position.armies(), seat, 0).has_value();
}

// Whether the models' estimates are all that there is to say, here and after any move.
bool Evaluator::is_plain(const Position& position) const {
  if (has_stalled() || (counts_moves_ && tables_.blockades.can_strand())) return false;
  for (Seat seat = 0; seat < rules_.players(); ++seat)
    if (plans_[seat] || (minds_walls_ && tables_.blockades.may_seal(position, seat))) return false;
  return true;
}

int Evaluator::estimate(const Outlook& outlook, int moves_made) {
  return model_->to_go(outlook) + deadline_risk_.of(outlook.seat, outlook.own, outlook.occupied, moves_made);
}

void Evaluator::estimate_after(const Position& position, Seat seat, std::span<const Move> moves, int* out) {
  const Seat mover = position.turn();
  const Outlook outlook{seat, position.army(seat), position.occupied(), seat == position.next_playing(mover)};
  model_->to_go_after(outlook, seat == mover, moves, out);
  deadline_risk_.add_after(position, seat, moves, out);
}

int Evaluator::walls(const Armies& armies, Seat owner) {
  Planes intruders;
  for (Seat seat = 0; seat < rules_.players(); ++seat)
    if (seat != owner) intruders = intruders | (armies[seat] & rules_.goal(owner));
  // Early walls usually open by themselves, but not those of a game that has stalled.
  if (!intruders.any() || !(has_stalled() || tables_.blockades.is_guarded(owner, armies[owner]))) return 0;
  return walls_(intruders, armies[owner] & tables_.blockades.walled_area(owner),
                [&] { return tables_.blockades.walls(armies, owner); });
}

int Evaluator::to_go(Seat seat, const Planes& army, int moves_made, int estimate, int wait) const {
  const std::optional<RacePlan>& plan = plans_[seat];
  // With no rival to measure it against, a lone army's lead counts from the game's last position.
  const int spent = rules_.players() == 1 ? kMove * (moves_made - first_move_) : wait;
  return spent + (plan ? plan->to_go(army, moves_made, estimate) : estimate);
}

Evaluator::Prospect Evaluator::hindrances(const Armies& armies, Seat seat) {
  return {.to_go = 0,
          .stranded = counts_moves_ && !plans_[seat] ? tables_.blockades.stranded(seat, armies[seat]) : 0,
          .walls = minds_walls_ ? walls(armies, seat) : 0};
}

int Evaluator::to_go(const Position& position, Seat seat, Seat next) {
  if (!position.is_playing(seat)) return 0;
  const int moves_made = position.moves_made(seat);
  const int estimated = estimate({seat, position.army(seat), position.occupied(), seat == next}, moves_made);
  return to_go(seat, position.army(seat), moves_made, estimated, wait(rules_, seat, next));
}

Evaluator::Prospect Evaluator::prospect(const Position& position, Seat seat, Seat next) {
  if (!position.is_playing(seat)) return {};
  Prospect prospect = hindrances(position.armies(), seat);
  prospect.to_go = to_go(position, seat, next);
  return prospect;
}

// Most moves touch none of the squares on which the seat's hindrances turn.
void Evaluator::prospects_after(const Position& position, Seat seat, std::span<const Move> moves, const int* estimates,
                                Prospect* out) {
  const Seat mover = position.turn();
  const int moves_made = position.moves_made(seat) + (seat == mover ? 1 : 0);
  const int waits = wait(rules_, seat, position.next_playing(mover));
  const Planes area = has_stalled() ? rules_.geometry().board() : tables_.blockades.area_of_change(position, seat);
  std::optional<Prospect> unchanged;
  for (const Move move : moves) {
    if (area.has(move.from) || area.has(move.to)) {
      Armies armies = position.armies();
      armies[mover] = after(armies[mover], move);
      *out = hindrances(armies, seat);
    } else {
      if (!unchanged) unchanged = hindrances(position.armies(), seat);
      *out = *unchanged;
    }
    const Planes& army = position.army(seat);
    out++->to_go =
        to_go(seat, plans_[seat] && seat == mover ? after(army, move) : army, moves_made, *estimates++, waits);
  }
}

int Evaluator::handicapped(const Prospect& prospect) const {
  // Whoever is sealed in at the deadline loses, so then the walls are in their builder's favour.
  const int wall_cost = deadline_frees_goals_ && plays_for_draws_ ? -kWallCost : kWallCost;
  return prospect.to_go + kStrandedCost * prospect.stranded + wall_cost * prospect.walls;
}

// True of one seat on each other side that is still playing.
bool Evaluator::heads_rival_side(const Position& position, Seat rival, Seat seat) const {
  const Seat partner = rules_.partner(rival);
  return rival <= partner && rival != seat && partner != seat &&
         (position.is_playing(rival) || position.is_playing(partner));
}

int Evaluator::rivals_to_go(const Position& position, Seat seat, Seat next) {
  int total = 0;
  int least = kInfinite;
  int sides = 0;
  for (Seat rival = 0; rival < rules_.players(); ++rival) {
    if (!heads_rival_side(position, rival, seat)) continue;
    const Seat partner = rules_.partner(rival);
    const int own = to_go(position, rival, next);
    const int side = partner == rival ? own : team_to_go(own, to_go(position, partner, next));
    total += side, least = std::min(least, side), ++sides;
  }
  return to_beat(total, least, sides);
}

// If a rival who has stayed in the seat's goal before could be back before it is full: the steps that this would take.
std::optional<int> Evaluator::steps_to_deny(const Armies& armies, Seat seat, int to_go) const {
  if (!shut_out_[seat]) return {};
  int steps = kInfinite;
  for (const Square square : armies[1 - seat] - rules_.goal(1 - seat))
    steps = std::min(steps, distances().steps_to_goal(seat, square));
  if (steps > std::max((armies[seat] - rules_.goal(seat)).count(), (to_go + kMove / 4) / kMove)) return {};
  return steps;
}

int Evaluator::duel_lead(const Armies& armies, Seat seat, const Prospect& own, const Prospect& rival) const {
  if (own.stranded > 0 && rival.stranded > 0 && plays_for_draws_) return 0;
  if (!plays_for_draws_ || deadline_frees_goals_) return handicapped(rival) - handicapped(own);
  const int lead = rival.to_go - own.to_go + kStrandedCost * (rival.stranded - own.stranded);
  if (lead < 0) return -duel_lead(armies, 1 - seat, rival, own);

  // Neither army can arrive while a piece is sealed in.
  if (const int walls = own.walls + rival.walls; walls > 0) return std::min(lead, 2 * kDrawishLead / (walls + 1));
  if (!has_stalled()) {
    const bool has_intruder = minds_walls_ && (armies[1 - seat] & rules_.goal(seat)).any();
    if (!has_intruder || !tables_.blockades.is_guarded(seat, armies[seat])) return lead;
    const int nearly_home =
        std::max(0, std::min(kLastHoles, rules_.options().pieces / 2 + 1) - (armies[seat] - rules_.goal(seat)).count());
    return lead - std::min(lead / 2, kIntruderCost * nearly_home);
  }
  const std::optional<int> steps = steps_to_deny(armies, seat, own.to_go);
  return steps ? std::min(kDrawRange / 2 + lead + kStrayingCost * *steps, kDrawRange) : kDrawRange + lead;
}

int Evaluator::lead(const Position& position, Seat seat) {
  const Seat next = position.turn();
  const Prospect own = prospect(position, seat, next);
  if (rules_.players() == 2)
    return clamped(duel_lead(position.armies(), seat, own, prospect(position, 1 - seat, next)));
  const Seat partner = rules_.partner(seat);
  const int side =
      partner == seat ? handicapped(own) : team_to_go(handicapped(own), handicapped(prospect(position, partner, next)));
  return clamped(rivals_to_go(position, seat, next) - side);
}

void Evaluator::leads_after(const Position& position, std::span<const Move> moves, int* out) {
  if (rules_.players() == 2) {
    duel_leads_after(position, moves, out);
  } else {
    group_leads_after(position, moves, out);
  }
  for (int& lead : std::span(out, moves.size())) lead = clamped(lead);
}

void Evaluator::duel_leads_after(const Position& position, std::span<const Move> moves, int* out) {
  const Seat mover = position.turn();
  const Seat rival = 1 - mover;
  std::array<int, kMaxMoves> rivals;
  estimate_after(position, mover, moves, out);
  estimate_after(position, rival, moves, rivals.data());
  if (is_plain(position)) {
    const int waits = wait(rules_, rival, rival) - wait(rules_, mover, rival);
    for (std::size_t i = 0; i < moves.size(); ++i) out[i] = rivals[i] - out[i] + waits;
    return;
  }
  std::array<Prospect, kMaxMoves> own;
  std::array<Prospect, kMaxMoves> theirs;
  prospects_after(position, mover, moves, out, own.data());
  prospects_after(position, rival, moves, rivals.data(), theirs.data());
  Armies armies = position.armies();
  for (std::size_t i = 0; i < moves.size(); ++i) {
    armies[mover] = after(position.army(mover), moves[i]);
    out[i] = duel_lead(armies, mover, own[i], theirs[i]);
  }
}

void Evaluator::side_to_go_after(const Position& position, Seat seat, std::span<const Move> moves, bool is_handicapped,
                                 int* out) {
  const auto rate = [&](Seat member, std::span<int> values) {
    if (!position.is_playing(member)) {
      std::ranges::fill(values, 0);
      return;
    }
    estimate_after(position, member, moves, values.data());
    if (is_handicapped) {
      std::array<Prospect, kMaxMoves> prospects;
      prospects_after(position, member, moves, values.data(), prospects.data());
      for (std::size_t i = 0; i < moves.size(); ++i) values[i] = handicapped(prospects[i]);
    } else {
      const int waits = wait(rules_, member, position.next_playing(position.turn()));
      for (int& value : values) value += waits;
    }
  };
  rate(seat, {out, moves.size()});
  if (rules_.partner(seat) == seat) return;
  std::array<int, kMaxMoves> partners;
  rate(rules_.partner(seat), {partners.data(), moves.size()});
  for (std::size_t i = 0; i < moves.size(); ++i) out[i] = team_to_go(out[i], partners[i]);
}

void Evaluator::group_leads_after(const Position& position, std::span<const Move> moves, int* out) {
  std::array<int, kMaxMoves> total;
  std::array<int, kMaxMoves> least;
  std::fill_n(total.begin(), moves.size(), 0);
  std::fill_n(least.begin(), moves.size(), kInfinite);
  int sides = 0;
  for (Seat rival = 0; minds_rivals_ && rival < rules_.players(); ++rival) {
    if (!heads_rival_side(position, rival, position.turn())) continue;
    side_to_go_after(position, rival, moves, false, out);
    for (std::size_t i = 0; i < moves.size(); ++i) total[i] += out[i], least[i] = std::min(least[i], out[i]);
    ++sides;
  }
  side_to_go_after(position, position.turn(), moves, rules_.players() == 1 || !is_plain(position), out);
  for (std::size_t i = 0; i < moves.size(); ++i) out[i] = to_beat(total[i], least[i], sides) - out[i];
}

}  // namespace halma::eval
