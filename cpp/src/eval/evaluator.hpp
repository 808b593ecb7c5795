#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "eval/estimator.hpp"
#include "eval/hindrances.hpp"

namespace halma::eval {

struct Style {
  bool uses_network = true;
  // If so, a blockade between two players counts as the draw that it is. If not, it only holds up its builder.
  bool plays_for_draws = true;
};

// What a side has to beat: halfway between the opponents' mean and the nearest of them, who may yet be overtaken.
template <typename Moves>
constexpr Moves to_beat(Moves total, Moves least, int opponents) {
  return opponents == 0 ? 0 : (total / opponents + least) / 2;
}

// Turns the seats' moves to go and their hindrances into a lead: by how many hundredths of a move a side should arrive
// before its opponents. It knows nothing of a game's history. One object serves one thread.
class Evaluator {
 public:
  // A model that has been in use with these tables and this style is nearly up to date, and cheaper than a new one.
  Evaluator(const Tables& tables, const Position& root, Style style = {}, std::shared_ptr<Model> model = {});

  const Distances& distances() const { return tables_.distances; }
  Estimator& estimator() { return estimator_; }
  const Estimator& estimator() const { return estimator_; }
  // False for the networks of the smallest boards, which foretell the result instead.
  bool counts_moves() const { return counts_moves_; }
  // Below 6×6 such a network has also learned the blockades that draw.
  bool foretells_draws() const { return !counts_moves_ && rules_.geometry().size() < 6; }

  // Differs between evaluators that give a position different values.
  std::uint64_t key() const { return estimator_.key() + (std::uint64_t{1} << 24) * hindrances_.key(); }

  int lead(const Position& position, Seat seat);
  // The mover's lead after each move. It does not notice that a move ends the game.
  void leads_after(const Position& position, std::span<const Move> moves, int* out);
  // Whether the position may turn on a blockade, so that a retreat is as likely to be best as any move.
  bool is_blockade(const Position& position);
  // Where a retreat of the mover may keep its opponent from arriving.
  Planes blocking_squares(const Position& position) const;

 private:
  int stranded(Seat seat, const Hindrance& hindrance) const;
  int cost(Seat seat, const Hindrance& hindrance) const;
  int hindered_lead(Seat seat, int lead, const Hindrance& own, const Hindrance& opponent) const;
  bool heads_opposing_side(const Position& position, Seat opponent, Seat seat) const;
  int bounded(int lead) const;
  int side_to_go(const Position& position, Seat seat, bool is_hindered);
  void side_to_go_after(const Position& position, Seat seat, std::span<const Move> moves, bool is_hindered, int* out);
  void duel_leads_after(const Position& position, std::span<const Move> moves, int* out);
  void group_leads_after(const Position& position, std::span<const Move> moves, int* out);

  const Tables& tables_;
  const Rules& rules_;
  bool counts_moves_;
  bool plays_for_draws_;
  Hindrances hindrances_;
  Estimator estimator_;
};

}  // namespace halma::eval
