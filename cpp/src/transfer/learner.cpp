#include "transfer/learner.hpp"

#include <algorithm>
#include <utility>

#include "transfer/distance_heuristic.hpp"

namespace halma::transfer {
namespace {

constexpr float kLearningRate = 0.8F;
constexpr int kPerMove = ValueNet::kPerMove;
constexpr std::uint32_t kNoise = kPerMove * 3 / 10;
constexpr int kBeamsRemembered = 5;
constexpr int kPerformanceWidth = 64;  // times that of practice

int longest_try(int shortest) { return shortest + std::max(shortest / 2, 10); }

// Distances, scaled so that the goal is worth 0 and the army `estimate`.
std::array<float, kSquareSlots> hopeful_values(const race::Race& race, const Planes& army, float estimate) {
  const DistanceHeuristic distances(race);
  const auto total = [&](const Planes& squares) {
    std::int32_t sum = 0;
    for (const Square square : squares) sum += distances.cost(square);
    return static_cast<float>(sum);
  };
  const float at_goal = total(race.target()) / static_cast<float>(army.count());
  // A nearly finished army needs many moves for its distance, so it is not taken as the measure of the whole board.
  const float scale = estimate / std::max(total(army) - total(race.target()), 128 * estimate);
  std::array<float, kSquareSlots> values{};
  for (const Square square : race.rules().geometry().squares())
    values[square] = scale * (static_cast<float>(distances.cost(square)) - at_goal);
  return values;
}

// From 0.4 to 0.8 of the plain length. More hope explores longer.
float first_estimate(int plain_length, std::uint64_t seed) {
  return static_cast<float>(plain_length) * (0.4F + 0.1F * static_cast<float>(seed % 5));
}

}  // namespace

Learner::Learner(const race::Race& race, const Planes& army, int plain_length, int width, std::uint64_t seed)
    : race_(race),
      army_(army),
      width_(width),
      random_state_(scramble(seed)),
      turn_(Symmetry::half_turn(race.rules().geometry())),
      net_(hopeful_values(race, army, first_estimate(plain_length, seed)), army.count(), seed),
      shortest_(plain_length),
      max_lessons_(static_cast<std::size_t>(kBeamsRemembered) * width * plain_length) {
  lessons_.reserve(max_lessons_);
}

std::size_t Learner::bytes_per_width(int plain_length) {
  return kPerformanceWidth * race::Beam::bytes_per_width(plain_length) +
         sizeof(Lesson) * (kBeamsRemembered * plain_length + 2 * longest_try(plain_length));
}

race::Result Learner::practise(const race::Stop& stop) {
  const std::size_t lessons_before = lessons_seen_;
  const Planes& home = race_.rules().home(0);
  if (army_ != home) {
    explore(home, shortest_ / 2, stop);
    learn_ending();
  }
  const race::Result result = explore(army_, longest_try(shortest_), stop);
  if (army_ == home) learn_ending();
  const std::size_t count = lessons_seen_ - lessons_before;
  for (std::size_t i = 0; i < count && (i % 1024 != 0 || !stop()); ++i) {
    const Lesson& lesson = lessons_[random() % lessons_.size()];
    net_.learn(lesson.army, lesson.value, kLearningRate);
  }
  net_.publish();

  ++tries_since_shorter_;
  if (result.finished && std::cmp_less(result.moves.size(), shortest_)) {
    shortest_ = static_cast<int>(result.moves.size());
    tries_since_shorter_ = 0;
  }
  return result;
}

bool Learner::has_settled() const { return tries_since_shorter_ > 40 + 6400 / width_; }

race::Result Learner::perform(int max_moves, const race::Stop& stop) {
  exploring_ = false;
  return beam_.search(race_, army_, *this, {kPerformanceWidth * width_, max_moves, stop});
}

race::Result Learner::explore(const Planes& army, int max_moves, const race::Stop& stop) {
  exploring_ = true;
  expanded_.clear();
  race::Result result = beam_.search(race_, army, *this, {width_, max_moves, stop});
  for (const Lesson& lesson : expanded_) remember(lesson);
  return result;
}

// A position that a beam from home reaches in n moves is, turned half round, at most n moves from the goal. These
// lessons are the only ones that do not come from the net itself; without them its values drift upward for ever.
void Learner::learn_ending() {
  constexpr int kExactDepth = 4;  // so near home, a beam hardly ever takes a detour
  for (int i = 0; i < width_; ++i) remember({race_.target(), 0});
  std::vector<int> depths(expanded_.size());
  for (std::size_t node = 1; node < expanded_.size(); ++node) {
    depths[node] = depths[beam_.links()[node].parent] + 1;
    if (depths[node] > shortest_ / 2) break;
    const Lesson lesson{turn_(expanded_[node].army), kPerMove * depths[node]};
    if (depths[node] <= kExactDepth || net_.value(lesson.army) > lesson.value) remember(lesson);
  }
}

void Learner::remember(const Lesson& lesson) {
  if (lessons_.size() < max_lessons_) {
    lessons_.push_back(lesson);
  } else {
    lessons_[lessons_seen_ % max_lessons_] = lesson;
  }
  ++lessons_seen_;
}

void Learner::rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) {
  net_.values_after(army, moves, costs);
  if (!exploring_) return;
  const int ceiling = kPerMove * 2 * longest_try(shortest_);  // for dead ends
  std::int32_t best = ceiling;
  for (const std::int32_t cost : costs) best = std::min(best, cost);
  const int floor = kPerMove * race_.lower_bound(army);
  expanded_.push_back({army, std::min(std::max(best + kPerMove, floor), ceiling)});

  // Noise lets the beam try children that the net has so far rated a little worse.
  auto noise = static_cast<std::uint32_t>(random());
  const auto stride = static_cast<std::uint32_t>(random());
  for (std::int32_t& cost : costs) cost += static_cast<std::int32_t>((((noise += stride) >> 16) * kNoise) >> 16);
}

}  // namespace halma::transfer
