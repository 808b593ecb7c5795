#pragma once

#include <array>

#include "halma/engine.hpp"
#include "search/busy_moves.hpp"
#include "search/planner.hpp"
#include "search/skill.hpp"
#include "search/timeman.hpp"
#include "search/tt.hpp"

namespace halma::search {

// What an engine keeps from one search to the next.
struct Memory {
  explicit Memory(int hash_mb) : tt(hash_mb) {}
  void clear() { tt.clear(), plans = {}; }

  TranspositionTable tt;
  BusyMoves busy;
  std::array<PlanMemory, kMaxSeats> plans;
  // The main thread's. It gives the same values as a new one, but is nearly up to date.
  std::shared_ptr<eval::Model> model;
};

// One search, as all its threads see it.
struct Job {
  const Game& game;
  const SearchRequest& request;
  const EngineOptions& options;
  Skill skill;
  const eval::Tables& tables;
  Memory& memory;
  TimeManager& time;
};

}  // namespace halma::search
