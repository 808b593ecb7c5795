#include "train/gradient.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "support/simd.hpp"
#include "train/rank_sums.hpp"

namespace halma::train {
namespace {

using eval::Features;
using eval::Network;
using eval::Window;

// The units that are summed in registers at a time. The loops over them are written for the compiler to vectorise.
constexpr int kChunk = 32;
using Chunk = std::array<float, kChunk>;
// In moves. A larger error pulls no harder (Huber, 1964), since a few stalled games would outweigh all others.
constexpr float kLargestSlope = 0.08F;
// A position with this lead counts about half. Far beyond it the targets feed on themselves, and no game turns on them.
constexpr float kOpenLead = 1.5F;
constexpr float kLeastWeight = 0.05F;
// How long a game will last is hard to foresee and decides nothing, so the network should spend itself on the lead.
// The weight is the same at any lead, which keeps the estimates of lopsided positions from drifting.
constexpr float kSharedErrorWeight = 0.015F;
// In a close fight. It makes the slopes about as large as in a race.
constexpr float kResultWeight = 0.1F;

// A chunk of units in one sample. Each number is an offset into one of the network's arrays.
struct Units {
  int bias;
  int output;
  std::span<const int> inputs;
  int shift;  // of the inputs
  Chunk values;
};

struct Arrays {
  const float* bias;
  const float* inputs;
  const float* output;
  float* bias_gradient;
  float* input_gradient;
  float* output_gradient;
};

HALMA_INLINE void add(float* __restrict sum, const float* __restrict terms) {
  for (int i = 0; i < kChunk; ++i) sum[i] += terms[i];
}

HALMA_INLINE void forward(const Arrays& arrays, Units& units, Chunk& total) {
  Chunk sums;
  std::copy_n(arrays.bias + units.bias, kChunk, sums.begin());
  for (const int input : units.inputs) add(sums.data(), arrays.inputs + input + units.shift);
  const float* weights = arrays.output + units.output;
  for (float& sum : sums) sum = sum > 0 ? sum : 0;
  for (float& sum : sums) sum = sum < 1 ? sum : 1;
  Chunk parts;
  for (int i = 0; i < kChunk; ++i) parts[i] = sums[i] * sums[i] * weights[i];
  add(total.data(), parts.data());
  units.values = sums;
}

HALMA_INLINE void backward(const Arrays& arrays, const Units& units, float slope) {
  const float* weights = arrays.output + units.output;
  Chunk slopes;
  Chunk squares;
  for (int i = 0; i < kChunk; ++i) {
    const float value = units.values[i];
    slopes[i] = 2 * slope * weights[i] * (value < 1 ? value : 0);
    squares[i] = slope * value * value;
  }
  add(arrays.output_gradient + units.output, squares.data());
  add(arrays.bias_gradient + units.bias, slopes.data());
  for (const int input : units.inputs) add(arrays.input_gradient + input + units.shift, slopes.data());
}

class Pass {
 public:
  Pass(const Network& folded, const Features& features, RankSums& ranks, Network& gradient)
      : net_(folded),
        features_(features),
        ranks_(ranks),
        gradient_(gradient),
        bias_(folded.board_bias),
        bias_gradient_(bias_.size()),
        board_{bias_.data(),          net_.rows.data(),     net_.board_output.data(),
               bias_gradient_.data(), gradient.rows.data(), gradient.board_output.data()},
        pieces_{net_.rows.data(),     ranks.sums(),     net_.rows.data(),
                gradient.rows.data(), ranks.gradient(), gradient.rows.data()} {
    for_goal([&](std::size_t cell) {
      eval::add_scaled(bias_, &net_.rows[cell * net_.columns()], -1);
      full_goal_ += net_.linear[2 * cell];
    });
  }

  bool counts_moves() const { return net_.counts_moves(); }

  // Returns the estimate's error.
  HALMA_INLINE float estimate(const Example& example) {
    const Sample& sample = *example.sample;
    const int head = head_ = sample.moves_next != 0 ? 1 : 0;
    const int own = sample.own.count();
    gather(example);
    float linear = net_.output_bias[head] - full_goal_;
    for (const int input : linear_inputs_) linear += net_.linear[input];

    Chunk total{};
    chunks_ = 0;
    for (int first = 0; first < net_.width; first += kChunk)
      forward(board_, next_units(first, head * net_.width + first, board_inputs_, first), total);
    board_chunks_ = chunks_;
    for (int piece = 0; piece < own && net_.channels > 0; ++piece) {
      const std::span<const int> inputs = neighbours_of(piece);
      const int row = board_inputs_[piece];
      for (int first = 0; first < net_.channels; first += kChunk) {
        forward(pieces_,
                next_units(row + net_.bias_column() + first, row + net_.output_column(head) + first, inputs, first),
                total);
      }
    }
    return std::accumulate(total.begin(), total.end(), linear) - sample.moves_to_go;
  }

  // For the last estimate.
  HALMA_INLINE void correct(float slope) {
    gradient_.output_bias[head_] += slope;
    total_slope_ += slope;
    for (const int input : linear_inputs_) gradient_.linear[input] += slope;
    for (std::size_t i = 0; i < chunks_; ++i) backward(i < board_chunks_ ? board_ : pieces_, units_[i], slope);
  }

  // The pieces count from a full goal, so its cells have a part in every sample.
  void finish() {
    eval::add_scaled(gradient_.board_bias, bias_gradient_.data());
    for_goal([&](std::size_t cell) {
      eval::add_scaled({&gradient_.rows[cell * net_.columns()], bias_.size()}, bias_gradient_.data(), -1);
      gradient_.linear[2 * cell] -= total_slope_;
    });
  }

 private:
  template <typename Visit>
  void for_goal(const Visit& visit) const {
    for (std::size_t cell = 0; cell < features_.cells.size(); ++cell)
      if (features_.cells[cell].in_goal) visit(cell);
  }

  HALMA_INLINE Units& next_units(int bias, int output, std::span<const int> inputs, int shift) {
    if (chunks_ == units_.size()) units_.emplace_back();
    Units& units = units_[chunks_++];
    units.bias = bias, units.output = output, units.inputs = inputs, units.shift = shift;
    return units;
  }

  // The seat's own pieces come first.
  HALMA_INLINE void gather(const Example& example) {
    board_inputs_.clear();
    linear_inputs_.clear();
    points_.clear();
    files_ = {};
    for (const int kind : {0, 1}) {
      for (const int stored : kind == 0 ? example.sample->own : example.sample->others) {
        const int cell = example.mirrored ? features_.cells[stored].mirror : stored;
        board_inputs_.push_back(cell * net_.columns() + net_.board_column(kind));
        linear_inputs_.push_back(2 * cell + kind);
        const Point point = points_.emplace_back(features_.cells[cell].point);
        files_[kind][Window::kReach + point.y] |= 1U << (Window::kReach + point.x);
      }
    }
  }

  HALMA_INLINE std::span<const int> neighbours_of(int piece) {
    const Point point = points_[piece];
    std::size_t input = 0;
    for (const int kind : {0, 1})
      for (int rank = 0; rank < RankSums::kSide; ++rank)
        neighbours_[piece][input++] =
            ranks_.row(kind, rank, files_[kind][point.y + rank] >> point.x & (RankSums::kPatterns - 1));
    return neighbours_[piece];
  }

  const Network& net_;
  const Features& features_;
  const RankSums& ranks_;
  Network& gradient_;
  Floats bias_;
  Floats bias_gradient_;
  float full_goal_ = 0;
  float total_slope_ = 0;
  Arrays board_;
  Arrays pieces_;
  std::vector<int> board_inputs_;
  std::vector<int> linear_inputs_;
  std::vector<Point> points_;
  std::array<std::array<unsigned, Features::kSpan + RankSums::kSide>, 2> files_{};  // by kind and rank
  std::array<std::array<int, RankSums::kInputs>, kMaxPieces> neighbours_{};
  std::vector<Units> units_;
  std::size_t chunks_ = 0;
  std::size_t board_chunks_ = 0;
  int head_ = 0;
};

using Passes = std::array<Pass, 2>;

float capped(float error) { return std::clamp(error, -kLargestSlope, kLargestSlope); }

// How far the lead between a position's two samples is off, in moves, and how hard that pulls on each estimate.
struct Misfit {
  float error;
  float slope;
  float shared_weight = kSharedErrorWeight;
};

// `one` and `other` are the errors of the two estimates.
HALMA_INLINE Misfit misfit_in_race(const Sample& first, const Sample& second, float one, float other) {
  const float lead = (one + first.moves_to_go - other - second.moves_to_go) / kOpenLead;
  const float weight = kLeastWeight + 1 / (1 + lead * lead);
  return {.error = first.others.any() ? one - other : one,  // alone, both are one sample
          .slope = weight * capped((one - other) / 2),
          .shared_weight = first.moves_next != second.moves_next ? kSharedErrorWeight : weight};
}

// The slope is that of the cross-entropies of a win and of a loss.
HALMA_INLINE Misfit misfit_in_close_fight(const Sample& first, const Sample& second, float one, float other) {
  const float target = (first.moves_next != 0 ? 0.5F : -0.5F) + second.moves_to_go - first.moves_to_go;
  const float error = target - result_target(target + other - one);
  return {.error = error, .slope = kResultWeight * error};
}

HALMA_INLINE float learn_all(Passes& passes, std::span<const Example> examples) {
  float squared_error = 0;
  for (std::size_t i = 0; i + 1 < examples.size(); i += 2) {
    const Sample& first = *examples[i].sample;
    const Sample& second = *examples[i + 1].sample;
    const float one = passes[0].estimate(examples[i]);
    const float other = passes[1].estimate(examples[i + 1]);
    const Misfit misfit = passes[0].counts_moves() ? misfit_in_race(first, second, one, other)
                                                   : misfit_in_close_fight(first, second, one, other);
    const float alike = misfit.shared_weight * capped((one + other) / 2);
    passes[0].correct(alike + misfit.slope);
    passes[1].correct(alike - misfit.slope);
    squared_error += 2 * misfit.error * misfit.error;
  }
  return squared_error;
}

float learn_all_portably(Passes& passes, std::span<const Example> examples) { return learn_all(passes, examples); }

HALMA_BEGIN_AVX2
float learn_all_with_avx2(Passes& passes, std::span<const Example> examples) { return learn_all(passes, examples); }
HALMA_END_AVX2

HALMA_BEGIN_AVX512
float learn_all_with_avx512(Passes& passes, std::span<const Example> examples) { return learn_all(passes, examples); }
HALMA_END_AVX512

}  // namespace

float add_gradient(const Network& folded, const Features& features, std::span<const Example> examples,
                   Network& gradient) {
  RankSums ranks(folded);
  Passes passes{Pass(folded, features, ranks, gradient), Pass(folded, features, ranks, gradient)};
  const Simd simd = best_simd();
  const auto with_simd = simd >= Simd::kAvx512 ? learn_all_with_avx512 : learn_all_with_avx2;
  const float squared_error = (simd == Simd::kPortable ? learn_all_portably : with_simd)(passes, examples);
  for (Pass& pass : passes) pass.finish();
  ranks.pass_gradient_to(gradient);
  return squared_error;
}

}  // namespace halma::train
