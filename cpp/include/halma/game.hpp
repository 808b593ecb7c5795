#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "halma/position_stack.hpp"

namespace halma {

// A position with its history. Every move is checked, and a refused call changes nothing.
class Game {
 public:
  // Is told of each move that has been played or taken back.
  class Observer {
   public:
    virtual ~Observer() = default;
    virtual void on_push(Move move) = 0;
    virtual void on_pop() = 0;
  };

  explicit Game(std::string_view variant = "halma", std::optional<std::string_view> fen = {});
  explicit Game(std::shared_ptr<const Rules> rules, std::optional<std::string_view> fen = {});

  const Rules& rules() const { return *rules_; }
  const std::shared_ptr<const Rules>& shared_rules() const { return rules_; }
  const Position& position() const { return positions_.top(); }
  // The moves played since the first position.
  const std::vector<Move>& moves() const { return moves_; }
  // The position before move `ply` of moves(); 0 is the first.
  const Position& position_at(int ply) const;

  bool is_over() const { return position().is_over() || draw_reason().has_value(); }
  std::optional<Outcome> outcome() const;
  // How often this position has stood in the game so far.
  int occurrences(const Position& position) const;
  // Throws StateError, naming the outcome, once the game is over.
  void require_live() const;

  MoveList legal_moves() const;
  bool is_legal(Move move) const { return !is_over() && position().is_legal(move); }
  // These throw StateError after the end, and MoveError with the reason for an illegal move.
  void require_legal(Move move) const;
  Move parse_move(std::string_view text) const;
  void push(Move move);
  void push(std::string_view text) { play(parse_move(text)); }
  // The start and every landing square, all on the board; none for a pass.
  void push_chain(std::span<const Square> chain);
  // Makes room for a game of this length.
  void reserve(int plies);
  // Throws StateError if no move has been played.
  Move pop();

  // An observer has to be removed before it goes away. A copy of the game has none.
  void add_observer(Observer& observer) { observers_.list.push_back(&observer); }
  void remove_observer(Observer& observer) { std::erase(observers_.list, &observer); }

 private:
  // Positions are chained by key, so that counting repetitions stays quick in a long game.
  static constexpr int kFirstChains = 128;  // their number doubles as the game outgrows it
  static constexpr int kEndOfChain = -1;

  struct Entry {
    std::uint64_t key;
    int earlier_in_chain;
    int occurrence;
  };

  struct Observers {
    Observers() = default;
    Observers(const Observers& /*other*/) noexcept {}
    Observers& operator=(const Observers& /*other*/) noexcept { return *this; }

    std::vector<Observer*> list;
  };

  std::optional<Reason> draw_reason() const;
  void play(Move move);
  void remember(const Position& position);
  std::size_t chain_of(std::uint64_t key) const { return key & (latest_in_chain_.size() - 1); }

  std::shared_ptr<const Rules> rules_;
  PositionStack positions_;
  std::vector<Entry> history_;  // one for each position
  std::vector<Move> moves_;
  std::vector<int> latest_in_chain_ = std::vector<int>(kFirstChains, kEndOfChain);
  Observers observers_;
};

}  // namespace halma
