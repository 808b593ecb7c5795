#include "eval/estimator.hpp"

#include <utility>

#include "eval/handcrafted.hpp"
#include "eval/nnue.hpp"
#include "eval/value.hpp"
#include "support/random.hpp"

namespace halma::eval {
namespace {

unsigned ply_of(const Position& position) {
  const Options& options = position.rules().options();
  const unsigned rounds = position.move_number() + (position.turn() < options.first ? 1 : 0);
  return rounds * options.players + position.turn();
}

}  // namespace

std::unique_ptr<Model> make_model(const Tables& tables, bool uses_network) {
  if (!uses_network || !tables.network) return std::make_unique<Handcrafted>(*tables.rules, tables.distances);
  return make_nnue(*tables.network, tables.rules->players());
}

Estimator::Estimator(const Tables& tables, const Position& root, std::shared_ptr<Model> model)
    : rules_(*tables.rules),
      model_(std::move(model)),
      deadline_risk_(rules_, tables.distances, root.turn()),
      first_move_(root.moves_made(0)),
      depends_on_move_number_(rules_.players() == 1) {
  if (rules_.players() == 1) key_ = first_move_;
  if (rules_.options().vacate != 0) key_ += scramble(root.turn());
}

void Estimator::freeze(Seat seat, int value) {
  frozen_[seat] = value;
  key_ ^= scramble(value);
}

void Estimator::set_plan(Seat seat, std::shared_ptr<const RacePlan> plan) {
  if (plans_[seat]) key_ ^= plans_[seat]->key();
  key_ ^= plan->key();
  plans_[seat] = std::move(plan);
  depends_on_move_number_ = true;
}

// Under equal_moves the first seat also waits for the last reply. A lone army counts its moves since the root instead.
int Estimator::wait(Seat seat, Seat next, int moves_made) const {
  if (rules_.players() == 1) return kMove * (moves_made - first_move_);
  const int reply = rules_.options().equal_moves && seat == rules_.options().first ? 1 : 0;
  return kMove * (reply + (seat < next ? seat - next + rules_.players() : seat - next)) / rules_.players();
}

int Estimator::unplanned(const Outlook& outlook, int moves_made) {
  return model_->to_go(outlook) + deadline_risk_.of(outlook.seat, outlook.own, outlook.occupied, moves_made);
}

int Estimator::to_go(const Position& position, Seat seat) {
  if (const std::optional<int> frozen = frozen_[seat]) return *frozen;
  const RacePlan* plan = plans_[seat].get();
  const Planes& army = position.army(seat);
  const int moves_made = position.moves_made(seat);
  const int waits = wait(seat, position.turn(), moves_made);
  if (!position.is_playing(seat) && (!army.any() || position.has_arrived(seat)))
    return waits + (plan != nullptr ? plan->offset() : 0);
  const int estimate =
      unplanned({seat, army, position.occupied(), seat == position.turn(), ply_of(position)}, moves_made);
  return waits + (plan != nullptr ? plan->to_go(army, moves_made, estimate) : estimate);
}

void Estimator::to_go_after(const Position& position, Seat seat, std::span<const Move> moves, int* out) {
  const std::span<int> values(out, moves.size());
  if (const std::optional<int> frozen = frozen_[seat]) {
    std::ranges::fill(values, *frozen);
    return;
  }
  const bool own_moves = seat == position.turn();
  const Seat next = position.next_playing(position.turn());
  const Planes& army = position.army(seat);
  const int moves_made = position.moves_made(seat) + (own_moves ? 1 : 0);
  if (position.is_playing(seat)) {
    model_->to_go_after({seat, army, position.occupied(), seat == next, ply_of(position)}, own_moves, moves, out);
    deadline_risk_.add_after(position, seat, moves, out);
  } else {
    std::ranges::fill(values, 0);
  }
  if (const RacePlan* plan = plans_[seat].get())
    for (std::size_t i = 0; i < moves.size(); ++i)
      out[i] = plan->to_go(own_moves ? after(army, moves[i]) : army, moves_made, out[i]);
  const int waits = wait(seat, next, moves_made);
  for (int& value : values) value += waits;
}

}  // namespace halma::eval
