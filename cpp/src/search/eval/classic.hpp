#pragma once

#include "halma/rules.hpp"
#include "search/eval/model.hpp"
#include "search/eval/terrain.hpp"

namespace halma::search {

// The hand-written estimate: each piece's distance, and at the end the way to the holes that are left.
class ClassicModel final : public Model {
 public:
  ClassicModel(const Rules& rules, const Terrain& terrain) : rules_(rules), terrain_(terrain) {}

  int to_go(const Outlook& outlook) override;
  void to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) override;
  bool is_calibrated() const override { return false; }

 private:
  int travel(const Outlook& outlook) const;
  Planes holes(Seat seat, const Planes& own, const Planes& occupied) const;
  int filling(Seat seat, const Planes& own, const Planes& occupied) const;

  const Rules& rules_;
  const Terrain& terrain_;
};

}  // namespace halma::search
