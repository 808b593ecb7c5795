#pragma once

#include <memory>
#include <span>

#include "halma/position.hpp"
#include "search/eval/model.hpp"
#include "search/eval/terrain.hpp"

namespace halma::search {

// Turns the seats' moves to go into a lead: by how many hundredths of a move a side should arrive before its rivals.
class Evaluator {
 public:
  Evaluator(const Terrain& terrain, std::unique_ptr<Model> model) : terrain_(terrain), model_(std::move(model)) {}

  const Terrain& terrain() const { return terrain_; }
  Model& model() { return *model_; }

  int lead(const Position& position, Seat seat);
  // The mover's lead after each move. It does not notice that a move ends the game.
  void leads_after(const Position& position, std::span<const Move> moves, int* out);

 private:
  int to_go(const Position& position, Seat seat, Seat next);
  int rivals_to_go(const Position& position, Seat seat, Seat next);
  int work_at_home(const Position& position, Seat seat) const;
  void add_vacate_risk(const Position& position, std::span<const Move> moves, int* to_go) const;

  const Terrain& terrain_;
  std::unique_ptr<Model> model_;
};

}  // namespace halma::search
