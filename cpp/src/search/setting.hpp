#pragma once

#include <memory>
#include <utility>

#include "search/eval/classic.hpp"
#include "search/eval/evaluator.hpp"
#include "search/eval/learned.hpp"

namespace halma::search {

// What the engine works out once for a variant.
class Setting {
 public:
  // Without a network, the hand-written evaluation serves.
  Setting(std::shared_ptr<const Rules> rules, const Network* network)
      : rules_(std::move(rules)), terrain_(*rules_), inputs_(map_inputs(*rules_)), network_(network) {}

  const Rules& rules() const { return *rules_; }

  bool has_network() const { return network_ != nullptr; }

  Evaluator make_classic_evaluator() const { return {terrain_, std::make_unique<ClassicModel>(*rules_, terrain_)}; }

  Evaluator make_evaluator() const {
    if (!has_network()) return make_classic_evaluator();
    return {terrain_, std::make_unique<LearnedModel>(*network_, inputs_, rules_->kernel_name() == "avx2")};
  }

 private:
  std::shared_ptr<const Rules> rules_;
  Terrain terrain_;
  InputMap inputs_;
  const Network* network_;
};

}  // namespace halma::search
