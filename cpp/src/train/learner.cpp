#include "train/learner.hpp"

#include <algorithm>
#include <cmath>

#include "halma/error.hpp"
#include "train/gradient.hpp"

namespace halma::train {
namespace {

using eval::Features;
using eval::Network;

constexpr std::size_t kBatch = 1024;
constexpr int kWarmUpSteps = 200;  // until Adam's averages have settled
// Without decay, long runs drift and play far worse than short ones.
constexpr float kWeightDecay = 0.02F;
// A cell has about ten rows, which would otherwise move it ten times as fast.
constexpr float kSharedRate = 0.3F;

Network zeroed(Network network) {
  for (Floats* array : Network::arrays(network)) std::ranges::fill(*array, 0.0F);
  return network;
}

void check(const Features& features, std::span<const Sample> samples) {
  Planes strays;
  for (auto cell = features.cells.size(); cell < kSquareSlots; ++cell) strays.add(static_cast<Square>(cell));
  for (const Sample& sample : samples)
    if (((sample.own | sample.others) & strays).any() || !std::isfinite(sample.moves_to_go))
      throw ArgumentError("the samples are for another board");
}

// The reverse of Network::folded: each row gets the gradients of all cells that it has a part in.
void unfold(const Features& features, const Network& of_cells, Network& gradient) {
  const auto columns = static_cast<std::size_t>(gradient.columns());
  for (std::size_t cell = 0; cell < features.cells.size(); ++cell) {
    for (const std::size_t row : features.cells[cell].rows) {
      eval::add_scaled({&gradient.rows[row * columns], columns}, &of_cells.rows[cell * columns]);
      eval::add_scaled({&gradient.linear[2 * row], 2}, &of_cells.linear[2 * cell]);
    }
  }
  gradient.neighbours = of_cells.neighbours;
  gradient.board_bias = of_cells.board_bias;
  gradient.board_output = of_cells.board_output;
  gradient.output_bias = of_cells.output_bias;
}

void adam(std::span<float> values, float* __restrict gradient, float* __restrict momentum, float* __restrict variance,
          float rate, float decay) {
  float* __restrict value = values.data();
  const float kept = 1 - rate * decay;
  // The tiny terms keep an unused weight's averages from decaying into subnormal numbers, which are slow.
  for (std::size_t i = 0; i < values.size(); ++i) {
    momentum[i] += 0.1F * (gradient[i] + 1e-20F - momentum[i]);
    variance[i] += 0.005F * (gradient[i] * gradient[i] + 1e-4F - variance[i]);
    value[i] = kept * value[i] - rate * momentum[i] / std::sqrt(variance[i]) + 1e-20F;
    gradient[i] = 0;
  }
}

}  // namespace

Learner::Learner(const Network& start, std::uint64_t seed)
    : network_(start), gradient_(zeroed(start)), momentum_(gradient_), variance_(gradient_), random_(seed) {}

double Learner::learn(const Rules& rules, std::span<const Sample> samples, float rate) {
  if (!network_.fits(rules.options())) throw ArgumentError("the weights are for another board than " + rules.text());
  const Features features(rules, network_.options);
  check(features, samples);
  double squared_error = 0;
  std::vector<Example> batch;
  for (std::size_t first = 0; first < samples.size(); first += kBatch) {
    batch.clear();
    for (const Sample& sample : samples.subspan(first, std::min(kBatch, samples.size() - first)))
      batch.push_back({&sample, random_.below(2) == 0});
    const Network folded = network_.folded(features);
    Network of_cells = zeroed(folded);
    squared_error += add_gradient(folded, features, batch, of_cells);
    unfold(features, of_cells, gradient_);
    steps_ = std::min(steps_ + 1, kWarmUpSteps);
    descend(rate * static_cast<float>(steps_) / kWarmUpSteps);
  }
  return std::sqrt(squared_error / static_cast<double>(std::max<std::size_t>(samples.size(), 1)));
}

void Learner::descend(float rate) {
  const auto step = [&](Floats Network::* array, std::size_t from, std::size_t to, float pace, float decay) {
    adam(std::span(network_.*array).subspan(from, to - from), (gradient_.*array).data() + from,
         (momentum_.*array).data() + from, (variance_.*array).data() + from, pace, decay);
  };
  const auto step_all = [&](Floats Network::* array, float decay) {
    step(array, 0, (network_.*array).size(), rate, decay);
  };
  const std::size_t shared = std::size_t{Features::kSharedRows} * network_.columns();
  step(&Network::rows, 0, shared, rate * kSharedRate, kWeightDecay);
  step(&Network::rows, shared, network_.rows.size(), rate, kWeightDecay);
  step_all(&Network::neighbours, kWeightDecay);
  step_all(&Network::board_output, kWeightDecay);
  for (const auto array : {&Network::linear, &Network::board_bias, &Network::output_bias}) step_all(array, 0);
}

}  // namespace halma::train
