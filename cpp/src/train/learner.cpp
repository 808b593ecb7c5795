#include "train/learner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "eval/handcrafted.hpp"
#include "eval/value.hpp"
#include "halma/error.hpp"
#include "race/symmetry.hpp"
#include "support/simd.hpp"

namespace halma::train {
namespace {

using eval::Network;
using Parameters = Learner::Parameters;
using Tensor = Learner::Tensor;

constexpr int kBatch = 512;
constexpr std::int16_t kFirstBias = 10;
constexpr int kFirstOutputSpread = 20;
// The units that are summed in registers at a time.
constexpr int kChunk = 32;
constexpr float kLargestHiddenWeight = 2;
constexpr float kLargestLinearWeight = 127;
// Without decay, long runs drift and play far worse than short ones.
constexpr float kWeightDecay = 0.15F;
// In moves. A larger error pulls no harder (Huber, 1964), since a few stalled games would outweigh all others.
constexpr float kLargestSlope = 1;

std::vector<int> mirror_images(const Rules& rules) {
  const race::Symmetry reflect = race::Symmetry::reflection(rules.geometry());
  if (reflect(rules.goal(0)) != rules.goal(0)) return {};
  const eval::Features inputs = eval::map_features(rules);
  std::vector<int> images;
  for (const Square square : rules.geometry().squares()) images.push_back(inputs[0][reflect(square)]);
  return images;
}

Tensor from_integers(const std::vector<std::int16_t>& weights, int unit) {
  const std::vector<float> zeros(weights.size());
  Tensor tensor{zeros, zeros, zeros, zeros};
  for (std::size_t i = 0; i < weights.size(); ++i)
    tensor.value[i] = static_cast<float>(weights[i]) / static_cast<float>(unit);
  return tensor;
}

// Rounds at random. An error that stayed would feed back through the targets, and add up over the length of a game.
void to_integers(const Tensor& tensor, int unit, Random& random, std::vector<std::int16_t>& weights) {
  constexpr int kSteps = 1024;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const int fine = static_cast<int>(tensor.value[i] * static_cast<float>(unit * kSteps));
    weights[i] = static_cast<std::int16_t>((fine + random.below(kSteps)) >> 10);
  }
}

// Adds one sample's gradient, and returns its squared error.
HALMA_INLINE float back_propagate(Parameters& net, const Sample& sample) {
  std::array<std::size_t, 2 * kSquareSlots> inputs;
  std::size_t count = 0;
  for (const Square input : sample.own) inputs[count++] = input;
  for (const Square input : sample.others) inputs[count++] = net.squares + input;
  const auto width = static_cast<std::size_t>(net.width);
  const std::size_t head = sample.moves_next != 0 ? 1 : 0;
  const float* weights = &net.output.value[head * width];

  std::array<float, Network::kWidths.back()> units;
  std::array<float, kChunk> totals{};
  for (std::size_t first = 0; first < width; first += kChunk) {
    std::array<float, kChunk> sums;
    for (int i = 0; i < kChunk; ++i) sums[i] = net.hidden_bias.value[first + i];
    for (std::size_t k = 0; k < count; ++k) {
      const float* row = &net.hidden.value[inputs[k] * width + first];
      for (int i = 0; i < kChunk; ++i) sums[i] += row[i];
    }
    for (int i = 0; i < kChunk; ++i) {
      const float unit = units[first + i] = std::min(std::max(sums[i], 0.0F), 1.0F);
      totals[i] += unit * unit * weights[first + i];
    }
  }
  float estimate = std::accumulate(totals.begin(), totals.end(), net.output_bias.value[head]);
  for (std::size_t k = 0; k < count; ++k) estimate += net.linear.value[inputs[k]];

  const float error = estimate - sample.moves_to_go;
  const float slope = std::min(std::max(error, -kLargestSlope), kLargestSlope);
  net.output_bias.gradient[head] += slope;
  for (std::size_t k = 0; k < count; ++k) net.linear.gradient[inputs[k]] += slope;
  for (std::size_t first = 0; first < width; first += kChunk) {
    std::array<float, kChunk> slopes;
    for (int i = 0; i < kChunk; ++i) {
      const float unit = units[first + i];
      slopes[i] = 2 * slope * weights[first + i] * (unit < 1 ? unit : 0);
    }
    float* output = &net.output.gradient[head * width + first];
    for (int i = 0; i < kChunk; ++i) output[i] += slope * units[first + i] * units[first + i];
    float* bias = &net.hidden_bias.gradient[first];
    for (int i = 0; i < kChunk; ++i) bias[i] += slopes[i];
    for (std::size_t k = 0; k < count; ++k) {
      float* row = &net.hidden.gradient[inputs[k] * width + first];
      for (int i = 0; i < kChunk; ++i) row[i] += slopes[i];
    }
  }
  return error * error;
}

HALMA_INLINE void pool(float* __restrict one, float* __restrict other, int count) {
  for (int i = 0; i < count; ++i) one[i] = other[i] = one[i] + other[i];
}

// The second half of the units sees the mirror image of what the first half sees, so every sample counts twice.
HALMA_INLINE void pool_mirror_images(Parameters& net) {
  const int half = net.width / 2;
  const auto row = [&](Tensor& tensor, int index) {
    return &tensor.gradient[static_cast<std::size_t>(index) * net.width];
  };
  pool(row(net.hidden_bias, 0), row(net.hidden_bias, 0) + half, half);
  for (const int kind : {0, 1}) {
    pool(row(net.output, kind), row(net.output, kind) + half, half);
    for (int square = 0; square < net.squares; ++square) {
      const int input = kind * net.squares + square;
      const int image = kind * net.squares + net.mirror[square];
      pool(row(net.hidden, input), row(net.hidden, image) + half, half);
      if (input < image) pool(&net.linear.gradient[input], &net.linear.gradient[image], 1);
    }
  }
}

HALMA_INLINE void descend(Tensor& tensor, float rate, float largest, float decay = 0) {
  const float kept = 1 - rate * decay;
  float* __restrict value = tensor.value.data();
  float* __restrict gradient = tensor.gradient.data();
  float* __restrict momentum = tensor.momentum.data();
  float* __restrict variance = tensor.variance.data();
  // The tiny terms keep an unused weight's averages from decaying into subnormal numbers, which are slow.
  for (std::size_t i = 0, size = tensor.value.size(); i < size; ++i) {
    momentum[i] += 0.1F * (gradient[i] + 1e-20F - momentum[i]);
    variance[i] += 0.002F * (gradient[i] * gradient[i] + 1e-4F - variance[i]);
    const float moved = kept * value[i] - rate * momentum[i] / std::sqrt(variance[i]);
    value[i] = std::min(std::max(moved, -largest), largest);
    gradient[i] = 0;
  }
}

HALMA_INLINE float learn_batch(Parameters& net, std::span<const Sample* const> batch, float rate) {
  float squared_error = 0;
  for (const Sample* sample : batch) squared_error += back_propagate(net, *sample);
  if (!net.mirror.empty()) pool_mirror_images(net);
  descend(net.hidden_bias, rate, kLargestHiddenWeight);
  descend(net.hidden, rate, kLargestHiddenWeight, kWeightDecay);
  descend(net.linear, rate, kLargestLinearWeight);
  descend(net.output, rate, float{Network::kLargestOutputWeight} / Network::kOutputUnit, kWeightDecay);
  descend(net.output_bias, rate, kLargestLinearWeight);
  return squared_error;
}

float learn_batch_portably(Parameters& net, std::span<const Sample* const> batch, float rate) {
  return learn_batch(net, batch, rate);
}

HALMA_BEGIN_AVX2
float learn_batch_with_avx2(Parameters& net, std::span<const Sample* const> batch, float rate) {
  return learn_batch(net, batch, rate);
}
HALMA_END_AVX2

}  // namespace

Network Learner::beginner(const Rules& rules, int width, std::uint64_t seed) {
  Network network(rules.options(), width);
  const eval::Handcrafted handcrafted(rules, Distances(rules));
  const Geometry& geometry = rules.geometry();
  const std::vector<int> mirror = mirror_images(rules);
  Random random(seed);
  const auto up_to = [&](int most) { return static_cast<std::int16_t>(random.below(2 * most + 1) - most); };
  for (int square = 0; square < network.squares; ++square) {
    const int cost = handcrafted.cost(0, geometry.squares()[square]) +
                     (rules.goal(0).has(geometry.squares()[square]) ? 0 : eval::kMove / 2);
    network.linear[square] = static_cast<std::int16_t>(cost * Network::kLinearUnit / eval::kMove);
  }
  const int half = width / 2;
  for (int unit = 0; unit < half; ++unit) {
    network.hidden_bias[unit] = network.hidden_bias[half + unit] = kFirstBias;
    const std::int16_t weight = up_to(kFirstOutputSpread);
    for (const int first : {0, half, width, width + half}) network.output[first + unit] = weight;
    // Each unit starts by watching one neighbourhood. That learns ladders several times as fast as a view of the whole
    // board.
    const int radius = 1 + unit % 3;
    const int spread = 150 - 30 * radius;
    const Square centre = geometry.squares()[random.below(network.squares)];
    for (int square = 0; square < network.squares; ++square) {
      if (geometry.distance(centre, geometry.squares()[square]) > radius) continue;
      const int image = mirror.empty() ? network.squares - 1 - square : mirror[square];
      const std::int16_t shared = up_to(spread);
      for (const int first : {0, network.squares}) {
        network.hidden[(first + square) * width + unit] = network.hidden[(first + image) * width + half + unit] =
            static_cast<std::int16_t>(shared + up_to(spread / 2));
      }
    }
  }
  return network;
}

Learner::Learner(const Network& start, std::uint64_t seed)
    : options_(start.options),
      parameters_{start.width,
                  start.squares,
                  from_integers(start.hidden_bias, Network::kUnit),
                  from_integers(start.hidden, Network::kUnit),
                  from_integers(start.linear, Network::kLinearUnit),
                  from_integers(start.output, Network::kOutputUnit),
                  from_integers(start.output_bias, Network::kLinearUnit),
                  mirror_images(Rules(Variant{{}, start.options}))},
      random_(seed),
      avx2_(use_avx2()) {}

double Learner::learn(std::span<const Sample> samples, float rate) {
  Planes strays;
  for (int input = parameters_.squares; input < kSquareSlots; ++input) strays.add(static_cast<Square>(input));
  std::vector<const Sample*> order;
  for (const Sample& sample : samples) {
    if (((sample.own | sample.others) & strays).any() || !std::isfinite(sample.moves_to_go))
      throw ArgumentError("the samples are for another board");
    order.push_back(&sample);
    std::swap(order.back(), order[random_.below(static_cast<int>(order.size()))]);
  }
  constexpr int kWarmUpSteps = 1000;  // until Adam's averages have settled
  double squared_error = 0;
  for (std::size_t first = 0; first < order.size(); first += kBatch) {
    steps_ = std::min(steps_ + 1, kWarmUpSteps);
    const auto batch = std::span(order).subspan(first, std::min<std::size_t>(kBatch, order.size() - first));
    squared_error += (avx2_ ? learn_batch_with_avx2 : learn_batch_portably)(
        parameters_, batch, rate * static_cast<float>(steps_) / kWarmUpSteps);
  }
  return std::sqrt(squared_error / static_cast<double>(std::max<std::size_t>(order.size(), 1)));
}

Network Learner::network() const {
  Network network(options_, parameters_.width);
  Random random = random_;
  to_integers(parameters_.hidden_bias, Network::kUnit, random, network.hidden_bias);
  to_integers(parameters_.hidden, Network::kUnit, random, network.hidden);
  to_integers(parameters_.linear, Network::kLinearUnit, random, network.linear);
  to_integers(parameters_.output, Network::kOutputUnit, random, network.output);
  to_integers(parameters_.output_bias, Network::kLinearUnit, random, network.output_bias);
  return network;
}

}  // namespace halma::train
