#pragma once

#include <array>
#include <optional>
#include <vector>

#include "halma/engine.hpp"
#include "search/hash_table.hpp"
#include "search/race_search.hpp"
#include "search/setting.hpp"

namespace halma::search {

// What an engine keeps from one search to the next.
struct Memory {
  explicit Memory(int hash_mb) : table(hash_mb) {}

  HashTable table;
  std::array<Plan, kMaxSeats> plans;
};

// One search: it chooses between the solved table, the lure, the race and the tree, and runs the threads.
class Thinker {
 public:
  Thinker(const Game& game, const SearchRequest& request, const EngineOptions& options, const Setting& setting,
          Memory& memory, Budget& budget);

  SearchResult think();

 private:
  SearchResult follow_table(const Table& table);
  std::optional<SearchResult> race(const std::vector<RootMove>& moves);
  SearchResult search_tree(const std::vector<RootMove>& moves, bool reports);
  std::vector<RootMove> root_moves(const std::vector<Move>& allowed);
  Line to_line(const RootMove& move) const;
  SearchResult result(std::vector<Line> lines, int depth) const;
  SearchResult reported(SearchResult found) const;

  const Game& game_;
  const Position& position_;
  const SearchRequest& request_;
  const EngineOptions& options_;
  const Setting& setting_;
  Memory& memory_;
  Budget& budget_;
  Evaluator evaluator_;
  int depth_;
};

}  // namespace halma::search
