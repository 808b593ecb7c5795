#include <pybind11/numpy.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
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

// The win rule changes no observation or action, and a match may have set it.
const Position& position_of(const Game& game, const Encoding& encoding) {
  Options options = game.rules().options();
  options.win = encoding.rules().options().win;
  if (options == encoding.rules().options()) return game.position();
  throw ArgumentError("this encoding is for " + encoding.rules().text() + ", and the game is " + game.rules().text());
}

ActionKind kind(bool by_squares) { return by_squares ? ActionKind::kSquares : ActionKind::kPieces; }

// Each seat's reward and place, and whether the game was cut off.
using Ending = std::tuple<std::vector<float>, std::vector<int>, bool>;

std::optional<Ending> ending(const Encoding& encoding, const Game& game) {
  const Position& position = position_of(game, encoding);
  const auto ended = game.outcome();
  if (!ended) return {};
  const Outcome outcome = encoding.judged(position, *ended);
  const auto rewards = encoding.rewards(outcome);
  return Ending{
      {rewards.begin(), rewards.begin() + game.rules().players()}, outcome.places, encoding.is_cut_off(outcome)};
}

void bind_encoding(const py::module_& module) {
  py::class_<Encoding>(module, "Encoding")
      .def(py::init([](std::shared_ptr<Rules> rules, bool by_squares, bool forward_only, bool by_distance) {
        return Encoding(std::move(rules), kind(by_squares), {forward_only, by_distance});
      }))
      .def_property_readonly("actions", &Encoding::actions)
      .def_property_readonly("planes", &Encoding::planes)
      .def_property_readonly("most_legal", &Encoding::most_legal)
      .def("mirror", &Encoding::mirror)
      .def("progress",
           [](const Encoding& encoding, const Game& game, int code) {
             return encoding.progress(position_of(game, encoding).turn(), decode(game.rules().geometry(), code));
           })
      .def("legal_actions",
           [](const Encoding& encoding, const Game& game) {
             position_of(game, encoding);
             Array<Action> actions(encoding.most_legal());
             encoding.list_actions(game, writable(actions));
             return actions;
           })
      .def("observe",
           [](const Encoding& encoding, const Game& game, Seat seat) {
             if (seat < 0 || seat >= encoding.rules().players()) throw ArgumentError("there is no such seat");
             Array<std::int8_t> observation({encoding.height(), encoding.width(), encoding.planes()});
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
      .def("ending", ending);
}

// Threads that share a batch take turns, and wait for theirs without the GIL.
class SharedBatch {
 public:
  SharedBatch(const Game& start, int games, int threads, float progress, int opening_moves, bool by_squares,
              bool forward_only, bool by_distance)
      : batch_(start, games, {threads, kind(by_squares), progress, {forward_only, by_distance}, opening_moves}) {}
  explicit SharedBatch(const Batch& batch) : batch_(batch) {}

  template <typename Work>
  auto use(const Work& work) {
    // A signal's handler can run during a search, and would wait for its own thread.
    if (user_ == std::this_thread::get_id()) throw StateError("this batch is searching, so it cannot be used yet");
    const Visit visit(visitors_);
    const WithoutGil released;
    const std::scoped_lock turn(mutex_);
    user_ = std::this_thread::get_id();
    const std::unique_ptr<SharedBatch, void (*)(SharedBatch*)> leave(
        this, [](SharedBatch* self) { self->user_ = std::thread::id(); });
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
  std::atomic<std::thread::id> user_;
  Visitors visitors_;
};

using Arrays = std::tuple<Array<std::int8_t>, Array<bool>, Array<std::int8_t>, Array<float>, Array<bool>, Array<bool>>;
using Numbers = Array<std::int64_t>;

BatchOutput output_to(Arrays& arrays) {
  return std::apply([](auto&... array) { return BatchOutput{writable(array)...}; }, arrays);
}

void step(SharedBatch& shared, const Numbers& actions, const std::optional<Array<bool>>& where, std::uint64_t seed,
          Arrays arrays) {
  const std::span<const bool> chosen = where ? readable(*where) : std::span<const bool>();
  shared.use([chosen, seed, given = readable(actions), output = output_to(arrays)](Batch& batch) {
    batch.step(given, output, chosen, seed);
  });
}

void reset(SharedBatch& shared, const Array<bool>& where, const std::vector<std::int64_t>& games,
           const std::vector<std::string>& fens, std::uint64_t seed, Arrays arrays) {
  shared.use([&, chosen = readable(where), output = output_to(arrays)](Batch& batch) {
    batch.start_from(games, fens);
    batch.reset(chosen, seed);
    batch.observe(output);
  });
}

void search(SharedBatch& shared, int level, std::optional<int> depth, std::optional<std::uint64_t> nodes,
            std::optional<double> temperature, std::uint64_t seed, const Array<bool>& where, Numbers actions,
            Array<float> leads, Array<float> expectations) {
  SearchRequest request;
  request.depth = depth, request.nodes = nodes, request.seed = seed, request.poll = check_signals;
  const BatchAdvice advice{writable(actions), writable(leads), writable(expectations)};
  shared.use(
      [&, chosen = readable(where)](Batch& batch) { batch.search(level, request, chosen, advice, temperature); });
}

void bind_batch(const py::module_& module) {
  py::class_<SharedBatch>(module, "Batch")
      .def(py::init<const Game&, int, int, float, int, bool, bool, bool>())
      .def("copy",
           [](SharedBatch& shared) {
             return shared.use([](const Batch& batch) { return std::make_unique<SharedBatch>(batch); });
           })
      .def("observe",
           [](SharedBatch& shared, Arrays arrays) {
             shared.use([output = output_to(arrays)](Batch& batch) { batch.observe(output); });
           })
      .def("step", step)
      .def("reset", reset)
      .def("search", search)
      .def("copy_games",
           [](SharedBatch& shared, const Numbers& sources, const Numbers& targets) {
             shared.use(
                 [from = readable(sources), to = readable(targets)](Batch& batch) { batch.copy_games(from, to); });
           })
      .def("list_actions",
           [](SharedBatch& shared, Array<Action> actions) {
             shared.use([listed = writable(actions)](const Batch& batch) { batch.list_actions(listed); });
           })
      .def("sample",
           [](SharedBatch& shared, std::uint64_t seed, Numbers actions) {
             shared.use([seed, chosen = writable(actions)](const Batch& batch) { batch.sample(seed, chosen); });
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
  module.attr("MAX_OPENING_MOVES") = kMaxOpeningMoves;
  bind_encoding(module);
  bind_batch(module);
}

}  // namespace halma::bindings
