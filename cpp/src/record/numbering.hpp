#pragma once

#include <cstdint>
#include <optional>

namespace halma::record {

// Tells where the numbers of a move list start again. They are not checked otherwise, since they may count moves or
// plies, name the player, or all be 1 as in Markdown.
class Numbering {
 public:
  // Takes the number that stands before a move of the main line.
  bool starts_again(std::int64_t number, int plies, int players, bool after_blank_line) {
    if (plies == 0 && number <= 1) first_ = number;
    ++seen_;
    if (number != first_ || plies < players) return false;
    if (plies > players || (seen_ == 2 && after_blank_line)) return true;
    first_.reset();  // it has come round with the turn, so it counts nothing
    return false;
  }

 private:
  std::optional<std::int64_t> first_;
  int seen_ = 0;
};

}  // namespace halma::record
