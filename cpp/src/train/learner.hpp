#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "eval/network.hpp"
#include "support/random.hpp"
#include "train/self_play.hpp"

namespace halma::train {

// Fits a Network to samples, in floating point, with Adam (Kingma and Ba, 2015).
class Learner {
 public:
  // A network that knows only how far each square is from the goal.
  static eval::Network beginner(const Rules& rules, int width, std::uint64_t seed);

  Learner(const eval::Network& start, std::uint64_t seed);

  // One pass over the samples, in random order. Returns the root mean square error, in moves.
  double learn(std::span<const Sample> samples, float rate);
  eval::Network network() const;

  // One of the network's arrays.
  struct Tensor {
    std::vector<float> value;
    std::vector<float> gradient;
    std::vector<float> momentum;
    std::vector<float> variance;
  };
  struct Parameters {
    int width;
    int squares;
    Tensor hidden_bias;
    Tensor hidden;
    Tensor linear;
    Tensor output;
    Tensor output_bias;
    // By square, the mirror image in the long diagonal; empty if the camps have no such symmetry.
    std::vector<int> mirror;
  };

 private:
  Options options_;
  Parameters parameters_;
  Random random_;
  int steps_ = 0;
  bool avx2_;
};

}  // namespace halma::train
