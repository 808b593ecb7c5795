#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "halma/engine.hpp"
#include "search/mate.hpp"
#include "search/planner.hpp"
#include "search/root_move.hpp"
#include "search/search.hpp"

namespace halma::search {

// What an engine keeps from one search to the next.
struct Memory {
  explicit Memory(int hash_mb) : tt(hash_mb) {}

  TranspositionTable tt;
  BusyMoves busy;
  std::array<PlanMemory, kMaxSeats> plans;
};

// One search, as all its threads see it.
struct Job {
  const Game& game;
  const SearchRequest& request;
  const EngineOptions& options;
  const eval::Tables& tables;
  Memory& memory;
  TimeManager& time;
};

// Iterative deepening on one thread. Only the main thread plans races, proves ends and reports.
class Root {
 public:
  Root(const Job& job, bool is_main);

  void iterate();
  bool wants_helpers() const;
  // Best first.
  std::span<const RootMove> lines() const { return std::span(moves_).first(lines_); }
  SearchResult result();

 private:
  void rate_moves();
  void deepen();
  void plan();
  bool search_lines();
  void search_line(std::size_t line);
  std::optional<int> search_moves(std::span<RootMove> moves, Window window);
  bool is_refuted(RootMove& move);
  void allow_mate_search();
  bool prove();
  std::span<RootMove> same_rank(std::size_t from);
  void sort_by_rank(std::size_t from);
  bool is_resolved() const;

  const Job& job_;
  const Position& position_;
  bool is_main_;
  int max_depth_;
  NodeCounter counter_;
  eval::Evaluator evaluator_;
  Search search_;
  std::unique_ptr<MateSearch> mate_;
  std::optional<Planner> own_planner_;
  std::optional<Planner> rivals_planner_;
  std::vector<RootMove> moves_;
  std::size_t lines_ = 0;
  int depth_ = 0;
  int horizon_ = 0;  // within so many plies, no unsettled move wins and none of the lines loses
};

}  // namespace halma::search
