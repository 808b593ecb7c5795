#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "eval/evaluator.hpp"
#include "eval/value.hpp"
#include "search/busy_moves.hpp"
#include "search/ending.hpp"
#include "search/movepick.hpp"
#include "search/multiplayer.hpp"
#include "search/timeman.hpp"
#include "search/tt.hpp"

namespace halma::search {

struct Window {
  int alpha;
  int beta;
};

// One thread's principal variation search below the root.
//
// Two players search each other's moves. With more, every move of the root's side is searched, a partner's too, while
// each rival just plays its likeliest move. So depth counts the side's own moves, and they reach far.
class Search {
 public:
  // `busy` is for a search that shares its work with other threads.
  Search(const Game& game, const eval::Tables& tables, eval::Evaluator& evaluator, TranspositionTable& tt,
         NodeCounter& counter, BusyMoves* busy = nullptr);

  // Call this when the game has moved on since the last search.
  void follow_game();
  void begin_iteration();
  // The value for the mover of a move at the root, searched as the `index`th best to `depth` plies with itself.
  // Nothing if it was pruned. `best` is the best value so far.
  std::optional<int> search_root_move(MovePicker::Pick pick, int index, int depth, Window window, int best);
  // To hold while a move is searched. Nothing if another thread has the move, so that it had better wait.
  std::optional<BusyMoves::Mark> take_on(const Position& position, MovePicker::Pick pick, int index, int depth,
                                         Window window);
  // What follows the root move last searched, if its value lay inside the window.
  std::span<const Move> continuation() const { return {stack_[1].pv.data(), stack_[1].pv_length}; }
  // A whole search by iterative deepening, without the plans, proofs and aspiration windows of a Root. Returns the
  // mover's value and the line.
  std::pair<int, std::span<const Move>> search_plainly(int depth);

 private:
  struct Frame {
    std::uint64_t key = 0;
    Move killer{};
    std::size_t pv_length = 0;
    std::array<Move, eval::kMaxPly> pv;
    std::vector<std::pair<MovePicker::Pick, int>> put_off;  // with their places in the order
    // Not on the thread's stack, because a deep line of them would outgrow its 512 KB on macOS.
    std::unique_ptr<std::optional<MovePicker>> picker;
  };

  int search(const Position& position, int lead, int depth, Window window, int ply);
  std::pair<Move, int> search_moves(const Position& position, MovePicker& picker, std::optional<MovePicker::Pick> pick,
                                    bool with_retreats, int depth, Window window, int ply);
  int search_last_ply(MovePicker& picker, Move hint, bool with_retreats, int beta, int ply);
  std::optional<int> try_move(const Position& position, MovePicker::Pick pick, int index, int depth, Window window,
                              int best, int ply);
  int after_move(const Position& position, MovePicker::Pick pick, int depth, Window window, int ply);
  int after_rivals(const Position& position, int depth, Window window, int ply);
  bool is_quiet_node(const Position& position, Window window) const;
  int reduction(MovePicker::Pick pick, int index, Window window) const;
  bool may_defend(const Position& position, Move move, int depth) const;
  bool is_repetition(const Position& position, int ply);
  std::uint64_t tt_key(const Position& position) const;
  void update_pv(int ply, Move move);

  const Game& game_;
  eval::Evaluator& evaluator_;
  OpponentModel opponents_;
  TranspositionTable& tt_;
  NodeCounter& counter_;
  BusyMoves* busy_;
  bool duel_;
  bool calibrated_;
  Seat root_seat_ = 0;
  Repetitions repetitions_;
  std::uint64_t salt_ = 0;
  std::uint64_t iteration_limit_ = 0;
  History history_;
  Gains gains_;
  std::vector<Frame> stack_;
};

}  // namespace halma::search
