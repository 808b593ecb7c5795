#pragma once

#include <array>
#include <cstdint>

#include "search/eval/model.hpp"
#include "search/eval/network.hpp"

namespace halma::search {

// Runs a Network incrementally. Each seat's hidden units stay as they were for the last board asked about, and only
// the squares that differ are added or taken off, so callers need not report their moves.
class LearnedModel final : public Model {
 public:
  LearnedModel(const Network& network, const InputMap& inputs, bool avx2);

  int to_go(const Outlook& outlook) override;
  void to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) override;
  bool is_calibrated() const override { return true; }

  struct Sums {
    alignas(32) std::array<std::int16_t, Network::kWidths.back()> hidden{};
    int linear = 0;
    Planes own;
    Planes others;
  };
  using Routine = void(const Network&, const std::uint8_t* inputs, Sums&, const Outlook&, bool own_moves,
                       std::span<const Move>, int* out);

 private:
  const Network& network_;
  const InputMap& inputs_;
  Routine* routine_;
  std::array<Sums, kMaxSeats> sums_;
};

}  // namespace halma::search
