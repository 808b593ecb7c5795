#include "halma/engine.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "halma/error.hpp"
#include "search/eval/classic.hpp"
#include "search/eval/learned.hpp"
#include "search/level.hpp"
#include "search/root.hpp"
#include "support/random.hpp"
#include "support/range.hpp"
#include "support/workers.hpp"

namespace halma {
namespace {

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

const EngineOptions& checked(const EngineOptions& options) {
  require_range("threads", options.threads, 1, kMaxThreads);
  require_range("hash_mb", options.hash_mb, 1, kMaxHashMb);
  require_range("level", options.level, 1, kMaxLevel);
  return options;
}

void check(const Game& game, const SearchRequest& request) {
  for (const auto& seconds : {request.seconds, request.soft_seconds})
    if (seconds && !(*seconds > 0 && *seconds <= kMaxSeconds))
      throw ArgumentError("time has to be above 0 and at most 10,000,000 seconds");
  if (request.depth) require_range("depth", *request.depth, 1, kMaxDepth);
  if (request.nodes == 0U) throw ArgumentError("nodes has to be at least 1");
  require_range("lines", request.lines, 1, kMaxMoves);
  game.require_live();
  for (const Move move : request.moves) game.require_legal(move);
}

// What the engine works out once for a variant.
struct Setting {
  Setting(std::shared_ptr<const Rules> shared, const Network* chosen)
      : rules(std::move(shared)), terrain(*rules), inputs(map_inputs(*rules)), network(chosen) {}

  Evaluator make_evaluator() const {
    if (network == nullptr) return {terrain, std::make_unique<ClassicModel>(*rules, terrain)};
    return {terrain, std::make_unique<LearnedModel>(*network, inputs, rules->kernel_name() == "avx2")};
  }

  std::shared_ptr<const Rules> rules;
  Terrain terrain;
  InputMap inputs;
  const Network* network;
};

// With three or more players the rivals' moves are guesses, so only an end on this very move is certain.
Line to_line(const Position& position, const RootMove& move) {
  if (!is_decided(move.value)) return {{move.value, {}}, move.pv};
  const int plies = kWin - std::abs(move.value);
  Position child = position;
  child.play(move.pick.move);
  const bool proved =
      position.rules().players() <= 2 || (plies == 1 && (is_loss(move.value) || child.has_won(position.turn())));
  const int lead = is_decided(move.pick.lead) ? 0 : move.pick.lead;
  const int sign = is_win(move.value) ? 1 : -1;
  return {{sign * std::max(sign * lead, kMove / 2), proved ? std::optional(sign * plies) : std::nullopt}, move.pv};
}

// A line stops where repetition or the move limit would end the game.
void trim_to_legal(const Game& game, std::vector<Move>& pv) {
  Position position = game.position();
  for (std::size_t ply = 0; ply < pv.size(); ++ply) {
    position.play(pv[ply]);
    if (game.occurrences(position) >= 2 || position.move_number() > game.rules().options().max_moves)
      pv.resize(ply + 1);
  }
}

}  // namespace

class Engine::State {
 public:
  explicit State(const EngineOptions& options) : options_(checked(options)), table_(options.hash_mb) {
    if (!options.weights.empty()) own_network_ = Network::read(options.weights);
    if (options.learned) built_in_network({});  // unpacks them now, and not on a search's time
  }

  std::unique_ptr<Setting> make_setting(const Game& game) const {
    const Options& variant = game.rules().options();
    if (!own_network_)
      return std::make_unique<Setting>(game.shared_rules(), options_.learned ? built_in_network(variant) : nullptr);
    if (!own_network_->fits(variant)) {
      throw ArgumentError("the weights are for " + Variant{{}, own_network_->options}.canonical_text() +
                          ", whose board or camps differ from those of " + game.rules().text());
    }
    return std::make_unique<Setting>(game.shared_rules(), &*own_network_);
  }

  SearchResult search(const Game& game, const SearchRequest& request) {
    const Claim claim(busy_);
    stop_ = false;
    Budget budget(request, stop_);
    check(game, request);
    prepare_for(game);
    table_.begin_search();

    const Level level = kLevels[options_.level - 1];
    const int depth = std::min(request.depth.value_or(kMaxDepth), level.depth);
    Evaluator evaluator = setting_->make_evaluator();
    std::vector<RootMove> moves = rate_root_moves(game.position(), evaluator, request.moves);
    for (RootMove& move : moves) move.blur = blur(game, move.pick.move, level.blur);

    // The helpers only fill the hash table. Half of them run a ply ahead.
    const Workers helpers(level.blur == 0 ? options_.threads - 1 : 0, stop_, [&](int /*index*/) {
      Evaluator own = setting_->make_evaluator();
      Tree tree(game, own, table_, budget, false);
      for (Root root(tree, moves, request.lines); root.depth() < depth && !tree.stopped();) root.deepen();
    });

    Tree tree(game, evaluator, table_, budget, true);
    Root root(tree, moves, request.lines);
    const auto result = [&] {
      SearchResult found{{}, root.depth(), budget.nodes(), budget.seconds()};
      for (const RootMove& move : root.lines()) {
        found.lines.push_back(to_line(game.position(), move));
        trim_to_legal(game, found.lines.back().pv);
      }
      return found;
    };
    do {
      const int before = root.depth();
      root.deepen();
      tree.settle_account();
      if (request.on_progress && root.depth() > before) request.on_progress(result());
    } while (root.depth() < depth && !root.is_resolved() && budget.allows_deeper_search());
    return result();
  }

  void stop() { stop_ = true; }

  void reset() {
    const Claim claim(busy_);
    table_ = HashTable(options_.hash_mb);
  }

 private:
  void prepare_for(const Game& game) {
    if (setting_ && *setting_->rules == game.rules()) return;
    std::unique_ptr<Setting> setting = make_setting(game);
    if (setting_) table_ = HashTable(options_.hash_mb);
    setting_ = std::move(setting);
  }

  int blur(const Game& game, Move move, int most) const {
    const std::uint64_t occasion = scramble(options_.seed) ^ game.position().key() ^ scramble(game.moves().size());
    return static_cast<int>(scramble(occasion + static_cast<std::uint64_t>(256 * move.from + move.to)) % (most + 1));
  }

  EngineOptions options_;
  HashTable table_;
  std::optional<Network> own_network_;
  std::unique_ptr<Setting> setting_;
  std::atomic<bool> busy_ = false;
  std::atomic<bool> stop_ = false;
};

Engine::Engine(const EngineOptions& options) : state_(std::make_unique<State>(options)) {}

Engine::~Engine() = default;

SearchResult Engine::search(const Game& game, const SearchRequest& request) { return state_->search(game, request); }

Score Engine::evaluate(const Game& game) const {
  game.require_live();
  return {state_->make_setting(game)->make_evaluator().lead(game.position(), game.position().turn()), {}};
}

void Engine::stop() { state_->stop(); }

void Engine::reset() { state_->reset(); }

}  // namespace halma
