#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "board/distances.hpp"
#include "eval/blockade.hpp"
#include "eval/deadline.hpp"
#include "eval/memo.hpp"
#include "eval/model.hpp"
#include "eval/quantised.hpp"
#include "eval/race_plan.hpp"
#include "halma/game.hpp"

namespace halma::eval {

// What is worked out once for a variant, and shared by all threads.
struct Tables {
  // Without a network, the handcrafted evaluation serves.
  Tables(std::shared_ptr<const Rules> variant, const Network* weights)
      : rules(std::move(variant)), distances(*rules), blockades(*rules, distances) {
    if (weights != nullptr) network.emplace(*rules, *weights);
  }

  std::shared_ptr<const Rules> rules;
  Distances distances;
  Blockades blockades;
  std::optional<Quantised> network;
};

struct Style {
  bool uses_network = true;
  // If so, a blockade between two players counts as the draw that it is. If not, it only holds up its builder.
  bool plays_for_draws = true;
  // If not, `leads_after` leaves the rivals out where there are more than two players.
  bool minds_rivals = true;
};

// What a side has to beat: halfway between the rivals' mean and the nearest of them, who may yet be overtaken.
template <typename Moves>
constexpr Moves to_beat(Moves total, Moves least, int rivals) {
  return rivals == 0 ? 0 : (total / rivals + least) / 2;
}

std::unique_ptr<Model> make_model(const Tables& tables, bool uses_network = true);

// Turns the seats' moves to go into a lead: by how many hundredths of a move a side should arrive before its rivals.
// One object serves one thread, for the positions that follow from the game's last.
class Evaluator {
 public:
  // A model that has been in use with these tables and this style is nearly up to date, and cheaper than a new one.
  Evaluator(const Tables& tables, const Game& game, Style style = {}, std::shared_ptr<Model> model = {});

  const Distances& distances() const { return tables_.distances; }
  Model& model() { return *model_; }
  const std::shared_ptr<Model>& shared_model() const { return model_; }
  // False for the networks of the smallest boards, which foretell the result instead.
  bool counts_moves() const { return counts_moves_; }

  int lead(const Position& position, Seat seat);
  // The mover's lead after each move. It does not notice that a move ends the game.
  void leads_after(const Position& position, std::span<const Move> moves, int* out);
  // A lead as users see it.
  int reported(int lead) const;
  // Whether a value means a loss, or a blockade that has been given up.
  bool is_hopeless(int value) const;
  // Whether the position may turn on a blockade, so that a retreat is as likely to be best as any move.
  bool is_blockade(const Position& position);
  // Whether a rival has shown that it will not leave a seat's goal.
  bool has_stalled() const { return shut_out_[0] || shut_out_[1]; }
  // Whether the seat is waiting for a rival to leave its goal for good.
  bool is_shut_out(const Position& position, Seat seat) const;

  void set_plan(Seat seat, RacePlan plan);
  const std::optional<RacePlan>& plan(Seat seat) const { return plans_[seat]; }
  // The model's moves to go, with the risk of missing the deadline. A plan's values take its place.
  int estimate(const Outlook& outlook, int moves_made);

  // Differs between evaluators that give a position different values.
  std::uint64_t key() const { return key_; }
  bool depends_on_move_number() const { return depends_on_move_number_; }

 private:
  // Without initial values, so that an array of them costs nothing to make.
  struct Prospect {
    int to_go;
    int stranded;
    int walls;  // round the pieces that it has sealed into its goal
  };

  bool is_plain(const Position& position) const;
  void estimate_after(const Position& position, Seat seat, std::span<const Move> moves, int* out);
  int to_go(Seat seat, const Planes& army, int moves_made, int estimate, int wait) const;
  int to_go(const Position& position, Seat seat, Seat next);
  Prospect hindrances(const Armies& armies, Seat seat);
  void prospects_after(const Position& position, Seat seat, std::span<const Move> moves, const int* estimates,
                       Prospect* out);
  Prospect prospect(const Position& position, Seat seat, Seat next);
  int walls(const Armies& armies, Seat owner);
  int handicapped(const Prospect& prospect) const;
  bool heads_rival_side(const Position& position, Seat rival, Seat seat) const;
  int rivals_to_go(const Position& position, Seat seat, Seat next);
  void side_to_go_after(const Position& position, Seat seat, std::span<const Move> moves, bool is_handicapped,
                        int* out);
  int duel_lead(const Armies& armies, Seat seat, const Prospect& own, const Prospect& rival) const;
  std::optional<int> steps_to_deny(const Armies& armies, Seat seat, int to_go) const;
  void duel_leads_after(const Position& position, std::span<const Move> moves, int* out);
  void group_leads_after(const Position& position, std::span<const Move> moves, int* out);

  const Tables& tables_;
  const Rules& rules_;
  std::shared_ptr<Model> model_;
  bool minds_rivals_;
  bool counts_moves_;
  bool minds_walls_;
  bool plays_for_draws_;
  bool deadline_frees_goals_;
  DeadlineRisk deadline_risk_;
  int first_move_;
  // The seats of a duel whose rival has shown that it will not leave their goal.
  std::array<bool, 2> shut_out_{};
  std::array<std::optional<RacePlan>, kMaxSeats> plans_;
  std::uint64_t key_ = 0;
  bool depends_on_move_number_;
  Memo walls_;
};

}  // namespace halma::eval
