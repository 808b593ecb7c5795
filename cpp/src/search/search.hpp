#pragma once

#include <array>
#include <cstdint>
#include <functional>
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
#include "search/node_counter.hpp"
#include "search/root_move.hpp"
#include "search/tt.hpp"
#include "search/volatility.hpp"

namespace halma::search {

// One thread's principal variation search. Its values are all leads: a line that ends is worth the winner's margin.
//
// Two players search each other's moves. With more, every move of the root's side is searched, a partner's too, while
// each opponent just plays the move that it rates highest. So depth counts the side's own moves, and they reach far.
class Search {
 public:
  // Asked before a root move becomes the best.
  using Approval = std::function<bool(RootMove&)>;

  // `busy` is for a search that shares its work with other threads.
  Search(const Game& game, eval::Evaluator& evaluator, TranspositionTable& tt, NodeCounter& counter,
         BusyMoves* busy = nullptr);

  // Call this when the game has moved on since the last search.
  void follow_game();
  // Brings the best of the moves to the front, with its value and line. It begins with the one that stands there.
  void search_root(std::span<RootMove> moves, int depth, const Approval& approves = {});
  // One search of all moves, with no ranks or plans. Returns the mover's value and the line.
  std::pair<int, std::span<const Move>> search_plainly(int depth);

 private:
  struct Window {
    int alpha;
    int beta;

    bool is_open() const { return beta - alpha > 1; }
  };

  struct Frame {
    Frame() {}  // NOLINT(modernize-use-equals-default): that would let a vector of them zero each line

    std::uint64_t key = 0;
    Move killer{};
    std::size_t pv_length = 0;
    std::array<Move, eval::kMaxPly> pv;
    // Not on the thread's stack, because a deep line of them would outgrow its 512 KB on macOS.
    std::unique_ptr<std::optional<MovePicker>> picker;
  };

  int search(const Position& position, int static_eval, int depth, Window window, int ply);
  int after_move(const Position& position, MovePicker::Pick pick, int depth, Window window, int ply);
  int after_opponents(const Position& position, int depth, Window window, int ply);
  void add_reply(std::vector<Move>& line) const;
  void follow_plans(Position position, int ply);
  MovePicker& new_picker(const Position& position, int static_eval, int ply);
  void prune(MovePicker& picker, const Position& position, int depth, int alpha, int ply);
  int reduction(MovePicker::Pick pick, Window window) const;
  bool is_repetition(const Position& position, int ply);
  std::uint64_t tt_key(const Position& position) const;
  void update_pv(int ply, Move move);

  const Game& game_;
  eval::Evaluator& evaluator_;
  TranspositionTable& tt_;
  NodeCounter& counter_;
  BusyMoves* busy_;
  bool duel_;
  bool calibrated_;
  int lmr_gap_;
  int lmr_per_doubling_;
  Seat root_seat_ = 0;
  std::span<RootMove> root_moves_;
  const Approval* approves_ = nullptr;
  Repetitions repetitions_;
  std::uint64_t salt_ = 0;
  Volatility volatility_;
  std::vector<Gains> gains_;  // by seat
  std::vector<Frame> stack_;
};

}  // namespace halma::search
