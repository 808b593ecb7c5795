#include "train/self_play.hpp"

#include <algorithm>
#include <memory>

#include "halma/error.hpp"
#include "train/teacher.hpp"

namespace halma::train {
namespace {

// Under win=all each side gains by staying in the other's goal, so the moves to go of both grow without bound, and
// training diverges. The evaluation has terms of its own for that.
Options as_race(Options options) {
  options.win = Win::kFilled;
  options.teams = options.play_on = options.equal_moves = false;
  return options;
}

}  // namespace

Experience self_play(const Rules& rules, const eval::Network& network, std::size_t samples, int depth,
                     std::uint64_t seed, float share_done, const Poll& poll) {
  if (!network.fits(rules.options())) throw ArgumentError("the weights are for another board than " + rules.text());
  const Options options = network.counts_moves() ? as_race(rules.options()) : rules.options();
  const eval::Tables tables(std::make_shared<const Rules>(Variant{rules.variant().preset, options}), &network);
  search::TranspositionTable tt(1);
  Random random(seed);
  Experience experience;
  int games = 0;
  for (; experience.samples.size() < samples; ++games) {
    const auto teacher = std::make_unique<Teacher>(tables, tt, depth, poll);
    if (network.counts_moves()) {
      race_play(*teacher, random, experience.samples);
    } else {
      close_play(*teacher, random, share_done, experience.samples);
    }
    experience.mean_length += teacher->game().position().move_number();
    if (poll) poll();
  }
  experience.mean_length /= std::max(games, 1);
  return experience;
}

}  // namespace halma::train
