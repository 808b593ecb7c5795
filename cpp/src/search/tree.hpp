#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "halma/game.hpp"
#include "search/budget.hpp"
#include "search/eval/evaluator.hpp"
#include "search/forecast.hpp"
#include "search/hash_table.hpp"
#include "search/move_picker.hpp"
#include "search/value.hpp"

namespace halma::search {

struct Window {
  int alpha;
  int beta;
};

// One thread's principal variation search below the root.
//
// Two players search each other's moves. With more, every move of the root's side is searched, a partner's too, while
// each rival just plays the move that is forecast for it. So depth counts the side's own moves, and they reach far.
class Tree {
 public:
  Tree(const Game& game, const Setting& setting, Evaluator& evaluator, HashTable& table, Budget& budget,
       bool on_callers_thread);

  // The value for the mover of a move at the root, searched as the `index`th best to `depth` plies with itself.
  // Nothing if it was pruned.
  std::optional<int> search_root_move(MovePicker::Pick pick, int index, int depth, Window window, int best);
  // What follows the root move last searched, if its value lay inside the window.
  std::span<const Move> continuation() const { return {plies_[1].pv.data(), plies_[1].pv_length}; }

  // Books nodes, and now and then looks at the budget.
  void count(int nodes);
  void settle_account();
  // Values found after this has become true mean nothing.
  bool stopped() const { return stopped_; }

 private:
  struct Ply {
    std::uint64_t key = 0;
    Move killer{};
    std::size_t pv_length = 0;
    std::array<Move, kMaxPly> pv;
    // Not on the stack, because a deep line of them would outgrow a thread's, which is 512 KB on macOS.
    std::unique_ptr<std::optional<MovePicker>> picker;
  };

  int search(const Position& position, int lead, int depth, Window window, int ply);
  int search_last_ply(MovePicker& picker, Move hint, int beta, int ply);
  std::optional<int> try_move(const Position& position, MovePicker::Pick pick, int index, int depth, Window window,
                              int best, int ply);
  int after_move(const Position& position, MovePicker::Pick pick, int depth, Window window, int ply);
  int after_rivals(const Position& position, int depth, Window window, int ply);
  int reduction(MovePicker::Pick pick, int index, Window window) const;
  bool is_drawn(const Position& position, int ply);
  std::uint64_t table_key(const Position& position) const;
  void extend_pv(int ply, Move move);

  const Game& game_;
  Evaluator& evaluator_;
  Forecast forecast_;
  HashTable& table_;
  Budget& budget_;
  bool on_callers_thread_;
  bool duel_;
  bool calibrated_;
  int retreat_depth_;  // nearer the leaves, retreats are tried only if all else loses
  Seat root_seat_;
  std::uint64_t salt_;
  int unbooked_nodes_ = 0;
  bool stopped_ = false;
  History history_;
  std::vector<Ply> plies_;
};

}  // namespace halma::search
