#pragma once

#include <span>
#include <vector>

#include "halma/engine.hpp"
#include "search/tree.hpp"

namespace halma::search {

struct RootMove {
  MovePicker::Pick pick;
  // What a weaker level adds to the move's value when it chooses.
  int blur = 0;
  int value = 0;
  std::vector<Move> pv;

  int blurred(int plain) const { return is_decided(plain) ? plain : plain + blur; }
};

// The moves that `allowed` leaves (all, if it is empty), with their leads.
std::vector<RootMove> rate_root_moves(const Position& position, Evaluator& evaluator, const std::vector<Move>& allowed);

// Iterative deepening over the first moves, for one thread.
class Root {
 public:
  Root(Tree& tree, std::vector<RootMove> moves, int lines);

  // Searches one ply deeper. If it is stopped on the way, the lines keep what was settled before.
  void deepen();
  int depth() const { return depth_; }
  // Best first.
  std::span<const RootMove> lines() const { return std::span(moves_).first(lines_); }
  // Whether every line has reached an end that a deeper search would not change.
  bool is_resolved() const;

 private:
  void search_line(std::size_t line);
  int search_moves(std::size_t line, Window window);

  Tree& tree_;
  std::vector<RootMove> moves_;
  std::size_t lines_;
  int depth_ = 0;
};

}  // namespace halma::search
