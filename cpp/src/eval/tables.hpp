#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "board/distances.hpp"
#include "eval/blockade.hpp"
#include "eval/quantised.hpp"

namespace halma::eval {

// What is worked out once for a variant, and shared by all threads.
struct Tables {
  // Without a network, the handcrafted evaluation serves.
  Tables(std::shared_ptr<const Rules> variant, const Network* weights)
      : rules(std::move(variant)), distances(rules->distances()), blockades(*rules, distances) {
    if (weights != nullptr) network.emplace(*rules, *weights);
  }

  std::shared_ptr<const Rules> rules;
  const Distances& distances;
  Blockades blockades;
  std::optional<Quantised> network;
};

}  // namespace halma::eval
