#include "eval/nnue.hpp"

#include <algorithm>

#include "eval/value.hpp"
#include "support/simd.hpp"

namespace halma::eval {
namespace {

using Accumulator = Nnue::Accumulator;

// Plain loops of a fixed length, which compilers vectorise for whichever instruction set they are inlined into.
template <int kWidth>
struct Layer {
  // The weights for one kind of piece, by square.
  struct Rows {
    const std::int16_t* hidden;
    const std::int16_t* linear;
    const std::uint8_t* features;

    HALMA_INLINE const std::int16_t* of(Square square) const { return hidden + std::size_t{kWidth} * features[square]; }
    HALMA_INLINE int linear_of(Square square) const { return linear[features[square]]; }
  };

  template <int kSign>
  HALMA_INLINE static void add(std::int16_t* __restrict units, const std::int16_t* __restrict row) {
    for (int i = 0; i < kWidth; ++i) units[i] = static_cast<std::int16_t>(units[i] + kSign * row[i]);
  }

  HALMA_INLINE static void catch_up(Accumulator& accumulator, Rows rows, Planes& known, const Planes& now) {
    for (const Square square : known - now)
      add<-1>(accumulator.hidden.data(), rows.of(square)), accumulator.linear -= rows.linear_of(square);
    for (const Square square : now - known)
      add<1>(accumulator.hidden.data(), rows.of(square)), accumulator.linear += rows.linear_of(square);
    known = now;
  }

  HALMA_INLINE static int weigh(const std::int16_t* units, const std::int16_t* row, const std::int16_t* weights) {
    int sum = 0;
    for (int i = 0; i < kWidth; ++i) {
      auto unit = static_cast<std::int16_t>(units[i] + row[i]);
      unit = unit < 0 ? std::int16_t{0} : unit;
      unit = unit > Network::kUnit ? std::int16_t{Network::kUnit} : unit;
      sum += static_cast<std::int16_t>(unit * weights[i]) * unit;
    }
    return sum;
  }

  HALMA_INLINE static void run(const Network& network, const std::uint8_t* features, Accumulator& accumulator,
                               const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) {
    constexpr std::int64_t kOne = std::int64_t{kMove} << 32;
    constexpr std::int64_t kPerSum = kOne / (std::int64_t{Network::kUnit} * Network::kUnit * Network::kOutputUnit);
    constexpr std::int64_t kPerLinear = kOne / Network::kLinearUnit;
    constexpr std::int64_t kHalf = std::int64_t{1} << 31;
    const Rows own{network.hidden.data(), network.linear.data(), features};
    const Rows others{own.hidden + std::size_t{kWidth} * network.squares, own.linear + network.squares, features};
    catch_up(accumulator, own, accumulator.own, outlook.own);
    catch_up(accumulator, others, accumulator.others, outlook.occupied - outlook.own);

    const Rows rows = own_moves ? own : others;
    const int head = outlook.moves_next ? 1 : 0;
    const std::int16_t* weights = network.output.data() + std::size_t{kWidth} * head;
    for (const Move *move = moves.data(), *end = move + moves.size(); move != end;) {
      const Square from = move->from;
      const std::int16_t* from_row = rows.of(from);
      alignas(32) std::array<std::int16_t, kWidth> lifted;
      for (int i = 0; i < kWidth; ++i) lifted[i] = static_cast<std::int16_t>(accumulator.hidden[i] - from_row[i]);
      const int linear = accumulator.linear + network.output_bias[head] - rows.linear_of(from);
      for (; move != end && move->from == from; ++move) {
        const int sum = weigh(lifted.data(), rows.of(move->to), weights);
        *out++ = static_cast<int>((sum * kPerSum + (linear + rows.linear_of(move->to)) * kPerLinear + kHalf) >> 32);
      }
    }
  }
};

template <int kWidth, typename... Arguments>
void run_portably(Arguments... arguments) {
  Layer<kWidth>::run(arguments...);
}

HALMA_BEGIN_AVX2
template <int kWidth, typename... Arguments>
void run_with_avx2(Arguments... arguments) {
  Layer<kWidth>::run(arguments...);
}
HALMA_END_AVX2

template <int kWidth = Network::kWidths.front()>
Nnue::Routine* choose_routine(int width, bool avx2) {
  if constexpr (kWidth < Network::kWidths.back()) {
    if (width > kWidth) return choose_routine<2 * kWidth>(width, avx2);
  }
  if (avx2) return run_with_avx2<kWidth>;
  return run_portably<kWidth>;
}

}  // namespace

Nnue::Nnue(const Network& network, const Features& features, bool avx2)
    : network_(network), features_(features), routine_(choose_routine(network.width, avx2)) {
  for (Accumulator& accumulator : accumulators_) std::ranges::copy(network.hidden_bias, accumulator.hidden.begin());
}

int Nnue::to_go(const Outlook& outlook) {
  const Move pass{};
  int estimate = 0;
  to_go_after(outlook, true, {&pass, 1}, &estimate);
  return estimate;
}

void Nnue::to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) {
  routine_(network_, features_[outlook.seat].data(), accumulators_[outlook.seat], outlook, own_moves, moves, out);
}

}  // namespace halma::eval
