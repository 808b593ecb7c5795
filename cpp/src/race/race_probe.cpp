#include "race/race_probe.hpp"

#include "race/beam.hpp"
#include "race/finish.hpp"
#include "transfer/proof.hpp"

namespace halma::detail {

RaceProbe probe_race(const Position& position, int width, int max_moves, int patience) {
  const Seat seat = position.turn();
  const Planes& army = position.army(seat);
  const race::Race race(position.rules(), seat, position.occupied() - army, position.enemies(seat));
  const race::Stop stop = [&] { return patience-- <= 0; };
  race::DistanceHeuristic distances(race);
  const race::Result result = width == 0 ? race::fastest_finish(race, army, max_moves, stop)
                                         : race::Beam().search(race, army, distances, {width, max_moves, stop});
  return {result.moves, result.finished, result.proved, race.lower_bound(army)};
}

RaceProbe probe_proof(const Position& solitaire, int max_moves) {
  constexpr std::size_t kMaxBytes = std::size_t{1} << 28;
  const race::Race race = race::solitaire_race(solitaire);
  const std::vector<Move> to_beat(max_moves + 1);
  race::BestLine best;
  best.offer(to_beat);
  const auto proof = race::Proof::make(race, solitaire.army(0), best, kMaxBytes);
  while (proof->advance(1000, [] { return false; })) continue;
  const Transfer found = best.transfer().value_or(Transfer{});
  return {found.moves, found.moves != to_beat, best.is_proved(), found.lower_bound};
}

}  // namespace halma::detail
