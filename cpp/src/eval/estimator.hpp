#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "eval/deadline.hpp"
#include "eval/model.hpp"
#include "eval/race_plan.hpp"
#include "eval/tables.hpp"

namespace halma::eval {

// By seat; null for an army that has none. Threads share them.
using Plans = std::array<std::shared_ptr<const RacePlan>, kMaxSeats>;

std::unique_ptr<Model> make_model(const Tables& tables, bool uses_network = true);

// Estimates when each seat arrives if nobody blocks it, in hundredths of a move: by the model, the deadline and the
// race plans. One object serves one thread, for the positions that follow from `root`.
class Estimator {
 public:
  Estimator(const Tables& tables, const Position& root, std::shared_ptr<Model> model);

  Model& model() { return *model_; }

  // The moves to go, and the part of a round that the seat waits for its turn.
  int to_go(const Position& position, Seat seat);
  // The same after each of the mover's moves.
  void to_go_after(const Position& position, Seat seat, std::span<const Move> moves, int* out);
  // The model's moves to go, with the risk of missing the deadline. A plan's values take its place.
  int unplanned(const Outlook& outlook, int moves_made);

  // From now on the seat has this value in every position.
  void freeze(Seat seat, int value);
  const Plans& plans() const { return plans_; }
  void set_plan(Seat seat, std::shared_ptr<const RacePlan> plan);

  // Differs between estimators that give a position different values.
  std::uint64_t key() const { return key_; }
  bool depends_on_move_number() const { return depends_on_move_number_; }

 private:
  int wait(Seat seat, Seat next, int moves_made) const;

  const Rules& rules_;
  std::shared_ptr<Model> model_;
  DeadlineRisk deadline_risk_;
  int first_move_;
  Plans plans_;
  std::array<std::optional<int>, kMaxSeats> frozen_;
  std::uint64_t key_ = 0;
  bool depends_on_move_number_;
};

}  // namespace halma::eval
