#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "halma/symmetry.hpp"
#include "race/beam.hpp"
#include "support/random.hpp"
#include "transfer/value_net.hpp"

namespace halma::transfer {

// Teaches itself one transfer. It runs narrow beams that a ValueNet steers, and after each it teaches the net that a
// position needs one move more than its best child. The net starts too hopeful, so the beams keep trying new ladders
// until one lives up to its estimate.
class Learner final : private race::Heuristic {
 public:
  // For seat A alone, who can finish in `plain_length` moves by distances alone. The race has to outlive the learner.
  Learner(const race::Race& race, const Planes& army, int plain_length, int width, std::uint64_t seed);

  // One beam and its lessons.
  race::Result practise(const race::Stop& stop);
  // Whether it has stopped finding shorter lines.
  bool has_settled() const;
  // A much wider beam, steered by what has been learnt.
  race::Result perform(int max_moves, const race::Stop& stop);

  static std::size_t bytes_per_width(int plain_length);

 private:
  struct Lesson {
    Planes army;
    std::int32_t value;
  };

  void rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) override;
  race::Result explore(const Planes& army, int max_moves, const race::Stop& stop);
  void learn_ending();
  void remember(const Lesson& lesson);
  std::uint64_t random() { return scramble(random_state_++); }

  const race::Race& race_;
  Planes army_;
  int width_;
  std::uint64_t random_state_;
  Symmetry turn_;
  ValueNet net_;
  race::Beam beam_;
  bool exploring_ = false;
  int shortest_;
  int tries_since_shorter_ = 0;
  std::vector<Lesson> expanded_;  // by the last beam, in order
  std::vector<Lesson> lessons_;   // the latest, as a ring
  std::size_t max_lessons_;
  std::size_t lessons_seen_ = 0;
};

}  // namespace halma::transfer
