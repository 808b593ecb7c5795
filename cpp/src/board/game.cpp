#include "halma/game.hpp"

#include <array>
#include <stdexcept>
#include <string>
#include <utility>

#include "board/explain.hpp"
#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "halma/rules_cache.hpp"
#include "support/text.hpp"

namespace halma {

Game::Game(std::string_view variant, std::optional<std::string_view> fen) : Game(cached_rules(variant), fen) {}

Game::Game(std::shared_ptr<const Rules> rules, std::optional<std::string_view> fen) : rules_(std::move(rules)) {
  if (!rules_) throw ArgumentError("a game needs rules");
  remember(fen ? parse_fen(*rules_, *fen) : Position(*rules_));
}

const Position& Game::position_at(int ply) const {
  if (ply < 0 || ply >= std::ssize(history_)) throw std::out_of_range("the game has no such ply");
  return positions_[ply];
}

std::optional<Reason> Game::draw_reason() const {
  if (history_.back().occurrence >= 3) return Reason::kRepetition;
  if (position().move_number() > rules_->options().max_moves) return Reason::kMoveLimit;
  return {};
}

std::optional<Outcome> Game::outcome() const {
  if (position().is_over()) return position().outcome();
  if (const auto reason = draw_reason()) return position().standings(*reason);
  return {};
}

int Game::occurrences(const Position& position) const {
  for (int ply = latest_in_chain_[chain_of(position.key())]; ply != kEndOfChain; ply = history_[ply].earlier_in_chain) {
    if (history_[ply].key != position.key()) continue;
    const Position& earlier = positions_[ply];
    if (earlier.turn() == position.turn() && earlier.armies() == position.armies()) return history_[ply].occurrence;
  }
  return 0;
}

void Game::require_live() const {
  const auto end = outcome();
  if (!end) return;
  std::vector<std::string> winners;
  for (const Seat seat : end->winners) winners.emplace_back(1, seat_letter(seat));
  throw StateError("the game is over: " + (winners.empty() ? "nobody" : text::join(winners, " and ")) + " won (" +
                   std::string(reason_name(end->reason)) + ")");
}

MoveList Game::legal_moves() const {
  if (is_over()) return {};
  return position().legal_moves();
}

void Game::require_legal(Move move) const {
  require_live();
  if (position().is_legal(move)) return;
  const Planes& board = rules_->geometry().board();
  if (move != Move{} && !(board.has(move.from) && board.has(move.to)))
    throw MoveError("illegal move: its squares are not on this board");
  const std::array ends{move.from, move.to};
  checked_move(position(), std::span(ends).first(move == Move{} ? 0 : 2));
}

Move Game::parse_move(std::string_view text) const {
  require_live();
  return halma::parse_move(position(), text);
}

void Game::push(Move move) {
  require_legal(move);
  play(move);
}

void Game::push_chain(std::span<const Square> chain) {
  require_live();
  play(checked_move(position(), chain));
}

void Game::reserve(int plies) {
  history_.reserve(plies + 1);
  moves_.reserve(plies);
}

void Game::play(Move move) {
  Position next = position();
  next.play(move);
  remember(next);
  moves_.push_back(move);
  for (Observer* observer : observers_.list) observer->on_push(move);
}

void Game::remember(const Position& position) {
  if (history_.size() == latest_in_chain_.size()) {
    latest_in_chain_.assign(2 * history_.size(), kEndOfChain);
    for (int ply = 0; Entry& entry : history_)
      entry.earlier_in_chain = std::exchange(latest_in_chain_[chain_of(entry.key)], ply++);
  }
  int& latest = latest_in_chain_[chain_of(position.key())];
  positions_.push(position);
  history_.push_back({position.key(), latest, occurrences(position) + 1});
  latest = static_cast<int>(history_.size()) - 1;
}

Move Game::pop() {
  if (moves_.empty()) throw StateError("there is no move to take back");
  latest_in_chain_[chain_of(history_.back().key)] = history_.back().earlier_in_chain;
  positions_.pop();
  history_.pop_back();
  const Move move = moves_.back();
  moves_.pop_back();
  for (Observer* observer : observers_.list) observer->on_pop();
  return move;
}

}  // namespace halma
