#include "halma/engine.hpp"

#include <cmath>
#include <mutex>
#include <string>
#include <utility>

#include "eval/built_in.hpp"
#include "eval/expectation.hpp"
#include "halma/book.hpp"
#include "halma/error.hpp"
#include "search/deepening.hpp"
#include "search/ending.hpp"
#include "support/random.hpp"
#include "support/range.hpp"

namespace halma {
namespace {

using namespace eval;
using namespace search;

// Marks an engine as in use for as long as it lives.
class Claim {
 public:
  explicit Claim(std::atomic<bool>& busy) : busy_(busy) {
    if (busy_.exchange(true)) throw StateError("this engine is already searching");
  }
  ~Claim() { busy_ = false; }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

 private:
  std::atomic<bool>& busy_;
};

EngineOptions checked(const EngineOptions& options) {
  require_range("threads", options.threads, 1, kMaxThreads);
  require_range("hash_mb", options.hash_mb, 1, kMaxHashMb);
  require_range("level", options.level, 1, kMaxLevel);
  require_range("variety", options.variety, 0, kMaxVariety);
  return options;
}

void check(const Clock& clock) {
  // A lenient controller lets a clock run below zero.
  if (!(std::abs(clock.left) <= kMaxSeconds)) throw ArgumentError("a clock holds at most 10,000,000 seconds");
  for (const double seconds : {clock.increment, clock.overhead})
    if (std::isnan(seconds) || seconds < 0 || seconds > kMaxSeconds)
      throw ArgumentError("a clock's increment and overhead have to be from 0 to 10,000,000 seconds");
  if (clock.moves_to_go) require_range("moves_to_go", *clock.moves_to_go, 1, kMaxMoveNumber);
}

void check(const Game& game, const SearchRequest& request) {
  if (request.clock) check(*request.clock);
  for (const auto& seconds : {request.seconds, request.soft_seconds})
    if (seconds && (std::isnan(*seconds) || *seconds <= 0 || *seconds > kMaxSeconds))
      throw ArgumentError("time has to be above 0 and at most 10,000,000 seconds");
  if (request.depth) require_range("depth", *request.depth, 1, kMaxDepth);
  if (request.nodes == 0U) throw ArgumentError("nodes has to be at least 1");
  require_range("lines", request.lines, 1, kMaxMoves);
  game.require_live();
  for (const Move move : request.moves) game.require_legal(move);
}

}  // namespace

class Engine::State {
 public:
  explicit State(const EngineOptions& options) : options_(checked(options)), memory_(options.hash_mb) {
    if (!options.weights.empty()) own_network_ = Network::read(options.weights);
  }

  SearchResult search(const Game& game, const SearchRequest& request) {
    const Claim claim(busy_);
    stop_ = false;
    TimeManager time(request, stop_);
    check(game, request);
    if (auto line = from_book(game, request)) return {{std::move(*line)}, 0, 0, time.seconds()};
    const std::shared_ptr<const Tables> tables = tables_for(game);
    if (searched_ && *searched_->rules != game.rules()) memory_.clear();
    if (searched_ != tables) memory_.model = make_model(*tables);
    searched_ = tables;
    const Skill skill = skill_of(options_.level, game, tables->distances);
    return run_search({game, request, options_, skill, *tables, memory_, time});
  }

  // Another thread may ask for this during a search.
  template <typename Use>
  auto with_evaluator(const Game& game, Use use) {
    game.require_live();
    const std::scoped_lock lock(tables_mutex_);
    follow_rules(game);
    if (!static_model_) static_model_ = make_model(*tables_);
    Evaluator evaluator(*tables_, game.position(), {}, static_model_);
    return use(evaluator);
  }

  void stop() { stop_ = true; }

  void reset() {
    const Claim claim(busy_);
    memory_.clear();
  }

 private:
  // Each choice is drawn anew, also after a reset, so that one engine varies from game to game.
  std::optional<Line> from_book(const Game& game, const SearchRequest& request) {
    const bool has_limit = request.seconds || request.soft_seconds || request.clock || request.depth || request.nodes;
    if (!options_.book || !has_limit || request.lines > 1 || !request.moves.empty() || options_.table) return {};
    if (options_.proof && !options_.proof(game.position()).empty()) return {};
    const std::uint64_t seed = request.seed ? *request.seed : scramble(options_.seed) + book_choices_++;
    return options_.book->choose(game, options_.variety, seed ^ game.position().key());
  }

  std::shared_ptr<const Tables> tables_for(const Game& game) {
    const std::scoped_lock lock(tables_mutex_);
    follow_rules(game);
    return tables_;
  }

  void follow_rules(const Game& game) {
    if (tables_ && (tables_->rules == game.shared_rules() || *tables_->rules == game.rules())) return;
    static_model_.reset();
    tables_ = make_tables(game);
  }

  std::shared_ptr<const Tables> make_tables(const Game& game) const {
    if (!own_network_ && !options_.learned) return std::make_shared<const Tables>(game.shared_rules(), nullptr);
    const Network network = network_for(game.rules(), own_network_);
    return std::make_shared<const Tables>(game.shared_rules(), &network);
  }

  EngineOptions options_;
  Memory memory_;
  std::optional<Network> own_network_;
  std::mutex tables_mutex_;
  std::shared_ptr<const Tables> tables_;
  std::shared_ptr<Model> static_model_;     // for evaluate, whose positions mostly follow one another
  std::shared_ptr<const Tables> searched_;  // which memory_.model refers to
  std::uint64_t book_choices_ = 0;
  std::atomic<bool> busy_ = false;
  std::atomic<bool> stop_ = false;
};

Engine::Engine(const EngineOptions& options) : state_(std::make_unique<State>(options)) {}

Engine::~Engine() = default;

SearchResult Engine::search(const Game& game, const SearchRequest& request) { return state_->search(game, request); }

Score Engine::evaluate(const Game& game) const {
  return state_->with_evaluator(game, [&](Evaluator& evaluator) {
    const int lead = evaluator.lead(game.position(), game.position().turn());
    return Score{lead, {}, expectation(evaluator, game.position(), lead)};
  });
}

std::vector<int> Engine::evaluate_moves(const Game& game, std::span<const Move> moves) const {
  return state_->with_evaluator(game, [&](Evaluator& evaluator) {
    std::vector<int> leads(moves.size());
    rate_moves(evaluator, game.position(), moves, leads.data());
    return leads;
  });
}

void Engine::stop() { state_->stop(); }

void Engine::reset() { state_->reset(); }

}  // namespace halma
