#include <pybind11/numpy.h>

#include <memory>
#include <mutex>
#include <span>
#include <tuple>

#include "bindings.hpp"
#include "halma/batch.hpp"
#include "halma/encoding.hpp"
#include "halma/error.hpp"
#include "support/fork.hpp"

namespace halma::bindings {
namespace {

template <typename T>
using Array = py::array_t<T, py::array::c_style>;

template <typename T>
std::span<T> writable(Array<T>& array) {
  return {array.mutable_data(), static_cast<std::size_t>(array.size())};
}

template <typename T>
std::span<const T> readable(const Array<T>& array) {
  return {array.data(), static_cast<std::size_t>(array.size())};
}

const Position& position_of(const Game& game, const Encoding& encoding) {
  if (game.rules() == encoding.rules()) return game.position();
  throw ArgumentError("this encoding is for " + encoding.rules().text() + ", and the game is " + game.rules().text());
}

void bind_encoding(const py::module_& module) {
  py::class_<Encoding>(module, "Encoding")
      .def(py::init([](std::shared_ptr<Rules> rules) { return Encoding(std::move(rules)); }))
      .def_property_readonly("actions", &Encoding::actions)
      .def_property_readonly("side", &Encoding::side)
      .def_property_readonly("planes", &Encoding::planes)
      .def("observe",
           [](const Encoding& encoding, const Game& game, Seat seat) {
             if (seat < 0 || seat >= encoding.rules().players()) throw ArgumentError("there is no such seat");
             Array<std::int8_t> observation({encoding.side(), encoding.side(), encoding.planes()});
             encoding.observe(position_of(game, encoding), seat, writable(observation));
             return observation;
           })
      .def("mask",
           [](const Encoding& encoding, const Game& game) {
             position_of(game, encoding);
             Array<bool> mask(encoding.actions());
             encoding.write_mask(game, writable(mask));
             return mask;
           })
      .def("action",
           [](const Encoding& encoding, const Game& game, int code) {
             const Position& position = position_of(game, encoding);
             const Move move = decode(game.rules().geometry(), code);
             game.require_legal(move);
             return encoding.action(position, move);
           })
      .def("move",
           [](const Encoding& encoding, const Game& game, std::int64_t action) {
             const Geometry& geometry = position_of(game, encoding).rules().geometry();
             return encode(geometry, encoding.checked_move(game, action));
           })
      .def("is_cut_off",
           [](const Encoding& encoding, const Game& game) {
             const auto outcome = game.outcome();
             return outcome && encoding.is_cut_off(*outcome);
           })
      .def("rewards", [](const Encoding& encoding, const Game& game) {
        const int players = position_of(game, encoding).rules().players();
        const auto outcome = game.outcome();
        const auto rewards = outcome ? encoding.rewards(*outcome) : std::array<float, kMaxSeats>{};
        return std::vector<float>(rewards.begin(), rewards.begin() + players);
      });
}

// Threads that share a batch take turns, and wait for theirs without the GIL.
class SharedBatch {
 public:
  SharedBatch(const Game& start, int games, int threads) : batch_(start, games, threads) {}
  explicit SharedBatch(const Batch& batch) : batch_(batch) {}

  // These two never change, so they need no turn.
  int size() const { return batch_.size(); }
  const Encoding& encoding() const { return batch_.encoding(); }

  template <typename Work>
  auto use(const Work& work) {
    const Visit visit(visitors_);
    const WithoutGil released;
    const std::scoped_lock turn(mutex_);
    return work(batch_);
  }

 private:
  // The threads that have or await a turn. The GIL guards this, so it is exact at a fork.
  struct Visitors {
    int count = 0;
    ForkDetector since_first;
  };

  class Visit {
   public:
    explicit Visit(Visitors& visitors) : visitors_(visitors) {
      if (visitors.count == 0) {
        visitors.since_first = {};
      } else if (visitors.since_first.has_forked()) {
        throw StateError("this batch is lost, because another thread was using it when the process forked");
      }
      ++visitors.count;
    }
    ~Visit() { --visitors_.count; }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

   private:
    Visitors& visitors_;
  };

  Batch batch_;
  std::mutex mutex_;
  Visitors visitors_;
};

// New arrays every time, because learners keep the ones that they were given.
template <typename Fill>
auto filled_arrays(SharedBatch& shared, const Fill& fill) {
  const Encoding& encoding = shared.encoding();
  const int games = shared.size();
  std::tuple arrays(Array<std::int8_t>({games, encoding.side(), encoding.side(), encoding.planes()}),
                    Array<bool>({games, encoding.actions()}), Array<std::int8_t>(games),
                    Array<float>({games, encoding.rules().players()}), Array<bool>(games), Array<bool>(games));
  const BatchOutput output = std::apply([](auto&... array) { return BatchOutput{writable(array)...}; }, arrays);
  shared.use([&](Batch& batch) { fill(batch, output); });
  return arrays;
}

void bind_batch(const py::module_& module) {
  py::class_<SharedBatch>(module, "Batch")
      .def(py::init<const Game&, int, int>())
      .def("copy",
           [](SharedBatch& shared) {
             return shared.use([](const Batch& batch) { return std::make_unique<SharedBatch>(batch); });
           })
      .def("observe",
           [](SharedBatch& shared) {
             return filled_arrays(shared, [](Batch& batch, const BatchOutput& output) { batch.observe(output); });
           })
      .def("step",
           [](SharedBatch& shared, const Array<std::int64_t>& actions) {
             return filled_arrays(shared, [chosen = readable(actions)](Batch& batch, const BatchOutput& output) {
               batch.step(chosen, output);
             });
           })
      .def("reset",
           [](SharedBatch& shared, const Array<bool>& where) {
             return filled_arrays(shared, [chosen = readable(where)](Batch& batch, const BatchOutput& output) {
               batch.reset(chosen);
               batch.observe(output);
             });
           })
      .def("sample",
           [](SharedBatch& shared, std::uint64_t seed) {
             Array<std::int64_t> actions(shared.size());
             shared.use([seed, chosen = writable(actions)](const Batch& batch) { batch.sample(seed, chosen); });
             return actions;
           })
      .def("game", [](SharedBatch& shared,
                      int index) { return shared.use([&](const Batch& batch) { return batch.game(index); }); })
      .def("history", [](SharedBatch& shared,
                         int index) { return shared.use([&](const Batch& batch) { return batch.history(index); }); })
      .def("replay", [](SharedBatch& shared, int index, const std::vector<std::int64_t>& actions) {
        shared.use([&](Batch& batch) { batch.replay(index, actions); });
      });
}

}  // namespace

void bind_envs(const py::module_& module) {
  module.attr("MAX_BATCH_GAMES") = kMaxBatchGames;
  bind_encoding(module);
  bind_batch(module);
}

}  // namespace halma::bindings
