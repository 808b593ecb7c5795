#pragma once

#include <span>

#include "board/distances.hpp"
#include "eval/memo.hpp"

namespace halma::eval {

// What an army's pieces at home cost under `vacate`, in hundredths of a move. One object serves one thread.
class DeadlineRisk {
 public:
  // Only `own_seat` is charged for its detours. Rewarded for an opponent's, the engine would tie its army down to
  // blocking and miss the deadline itself.
  DeadlineRisk(const Rules& rules, const Distances& distances, Seat own_seat);

  int of(Seat seat, const Planes& army, const Planes& occupied, int moves_made);
  // Adds the seat's risk after each of the mover's moves.
  void add_after(const Position& position, Seat seat, std::span<const Move> moves, int* out);

 private:
  int work(Seat seat, const Planes& at_home) const;
  int detours(const Planes& at_home, const Planes& in_the_way) const;

  const Rules& rules_;
  const Distances& distances_;
  Seat own_seat_;
  int margin_;
  Planes area_;  // the own seat's home and its surroundings, where pieces can bar the way out
  Memo detours_;
};

}  // namespace halma::eval
