#pragma once

#include <cstdint>

#include "eval/model.hpp"
#include "eval/network.hpp"

namespace halma::train {

// A board as the network sees it, and what the network should have said.
struct Sample {
  Planes own;  // here a "square" is the number of an input
  Planes others;
  float moves_to_go;
  std::int32_t moves_next;
};

inline Sample make_sample(const eval::Features& features, const eval::Outlook& outlook, float moves_to_go = 0) {
  Sample sample{{}, {}, moves_to_go, outlook.moves_next ? 1 : 0};
  for (const Square square : outlook.own) sample.own.add(features[outlook.seat][square]);
  for (const Square square : outlook.occupied - outlook.own) sample.others.add(features[outlook.seat][square]);
  return sample;
}

}  // namespace halma::train
