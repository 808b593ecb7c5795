#pragma once

#include <span>

#include "eval/network.hpp"
#include "train/sample.hpp"

namespace halma::train {

struct Example {
  const Sample* sample;
  bool mirrored;
};

// Backpropagation through a folded network, in floating point. Adds the gradient of the examples' loss to `gradient`,
// which has the same shape. They come in pairs, and each counts the squared error of its pair's lead into the result.
float add_gradient(const eval::Network& folded, const eval::Features& features, std::span<const Example> examples,
                   eval::Network& gradient);

}  // namespace halma::train
