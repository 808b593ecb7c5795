#pragma once

#include <cstdint>
#include <span>

#include "eval/network.hpp"
#include "support/random.hpp"
#include "train/sample.hpp"

namespace halma::train {

// Fits a Network to samples with AdamW (Loshchilov and Hutter, 2019).
class Learner {
 public:
  Learner(const eval::Network& start, std::uint64_t seed);

  // One pass over pairs of samples of these rules. Returns the root mean square error of their leads, in moves.
  double learn(const Rules& rules, std::span<const Sample> samples, float rate);
  const eval::Network& network() const { return network_; }

 private:
  void descend(float rate);

  eval::Network network_;
  // These have only its shape.
  eval::Network gradient_;
  eval::Network momentum_;
  eval::Network variance_;
  Random random_;
  int steps_ = 0;
};

}  // namespace halma::train
