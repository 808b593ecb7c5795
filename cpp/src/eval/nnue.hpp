#pragma once

#include <array>
#include <cstdint>

#include "eval/model.hpp"
#include "eval/network.hpp"

namespace halma::eval {

// The NNUE: it runs a Network incrementally. Each seat's accumulator stays as it was for the last board asked about,
// and only the squares that differ are added or taken off, so callers need not report their moves.
class Nnue final : public Model {
 public:
  Nnue(const Network& network, const Features& features, bool avx2);

  int to_go(const Outlook& outlook) override;
  void to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) override;
  bool is_calibrated() const override { return true; }

  struct Accumulator {
    alignas(32) std::array<std::int16_t, Network::kWidths.back()> hidden{};
    int linear = 0;
    Planes own;
    Planes others;
  };
  using Routine = void(const Network&, const std::uint8_t* features, Accumulator&, const Outlook&, bool own_moves,
                       std::span<const Move>, int* out);

 private:
  const Network& network_;
  const Features& features_;
  Routine* routine_;
  std::array<Accumulator, kMaxSeats> accumulators_;
};

}  // namespace halma::eval
