#pragma once

#include <cstdint>

#include "search/eval/model.hpp"
#include "search/eval/network.hpp"

namespace halma::train {

// A board as the network sees it, and what the network should have said.
struct Sample {
  Planes own;  // here a "square" is the number of an input
  Planes others;
  float moves_to_go;
  std::int32_t moves_next;
};

inline Sample make_sample(const search::InputMap& inputs, const search::Outlook& outlook, float moves_to_go = 0) {
  Sample sample{{}, {}, moves_to_go, outlook.moves_next ? 1 : 0};
  for (const Square square : outlook.own) sample.own.add(inputs[outlook.seat][square]);
  for (const Square square : outlook.occupied - outlook.own) sample.others.add(inputs[outlook.seat][square]);
  return sample;
}

}  // namespace halma::train
