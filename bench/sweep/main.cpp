// Solves one of Winther's games with six pieces, up to 6×6, at one bit for each position.
//
//   sweep FOLDER SIZE THREADS                               the result of each first move, and a check of the bits
//   sweep FOLDER SIZE THREADS MEMORY_MB PROOF [MOVE...]     steers the prover to a proof of the position after the
//   moves
//
// The sweep has move generation of its own. So its bits are held against the core's, and a proof is for the checker.
#include <atomic>
#include <chrono>
#include <deque>
#include <iostream>

#include "halma/notation.hpp"
#include "halma/prove.hpp"
#include "solver.hpp"
#include "support/random.hpp"
#include "support/workers.hpp"

namespace halma::sweep {
namespace {

const auto kStart = std::chrono::steady_clock::now();

long seconds() {
  return std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - kStart).count();
}

// The groups that have come equally far do not depend on each other.
void solve_all(const ArmyList& armies, Store& store, int threads) {
  const std::vector<Group>& groups = armies.groups;
  if (store.groups_done() == groups.size()) return;
  std::vector<ArmyList::Successors> successors;
  successors.reserve(armies.all.size());
  for (const Army army : armies.all) successors.push_back(armies.successors(army));
  std::deque<Solver> solvers;
  for (int thread = 0; thread < threads; ++thread) solvers.emplace_back(armies, successors, store);
  while (store.groups_done() < groups.size()) {
    std::atomic<std::size_t> next = store.groups_done();
    std::size_t end = next;
    while (end < groups.size() && groups[end].progress == groups[next].progress) ++end;
    std::atomic<bool> stop = false;
    Workers(threads, stop, [&](int thread) {
      for (std::size_t group = 0; !stop && (group = next++) < end;) solvers[thread].solve(group);
    }).wait({});
    store.commit(end);
    std::cerr << seconds() << " s: " << end << " of " << groups.size() << " groups, " << store.bytes() << " bytes\n";
  }
}

bool can_win(const Store& store, const Position& position, Seat seat) {
  if (position.is_over()) return position.has_won(seat);
  if (position.turn() == seat) {
    return std::ranges::any_of(position.legal_moves(), [&](Move move) {
      Position next = position;
      next.play(move);
      return can_win(store, next, seat);
    });
  }
  const Geometry& geometry = position.rules().geometry();
  const int last = geometry.board().count() - 1;
  std::array<Army, 2> armies{};
  for (const Square square : position.army(0)) armies[0] |= bit(geometry.index(square));
  for (const Square square : position.army(1)) armies[1] |= bit(last - geometry.index(square));
  return store.is_lost(armies[1 - seat], armies[seat]);
}

void print_moves(const Store& store, const Position& position) {
  for (const Move move : position.legal_moves()) {
    Position next = position;
    next.play(move);
    const char* result = can_win(store, next, position.turn()) ? "win"
                         : can_win(store, next, next.turn())   ? "loss"
                                                               : "draw";
    std::cout << move_text(position.rules().geometry(), move) << ' ' << result << std::endl;
  }
}

// Random positions against their successors, by the core's moves.
void verify(const Store& store, const Rules& rules, int samples) {
  Random random(0);
  std::vector<Square> squares = rules.geometry().squares();
  int lost = 0;
  for (int sample = 0; sample < samples; ++sample) {
    Armies armies{};
    for (int placed = 0; placed < 2 * kPieces; ++placed) {
      std::swap(squares[placed], squares[placed + random.below(static_cast<int>(squares.size()) - placed)]);
      armies[placed % 2].add(squares[placed]);
    }
    const Position position(rules, armies, 1, 1);
    const bool all_lose = std::ranges::all_of(position.legal_moves(), [&](Move move) {
      Position next = position;
      next.play(move);
      return can_win(store, next, 0);
    });
    if (!position.is_over() && all_lose != can_win(store, position, 0))
      throw std::runtime_error("the bit of " + fen(position) + " does not follow from the moves there");
    lost += all_lose ? 1 : 0;
  }
  std::cout << samples << " random positions, " << lost << " of them lost, follow from their successors\n";
}

void prove(const Store& store, const Game& game, ProveOptions options) {
  options.oracle = [&](const Position& position, Seat seat) { return can_win(store, position, seat); };
  long next_report = 0;
  ProveStage stage = ProveStage::kSearching;
  options.on_progress = [&](const ProveProgress& now) {
    if (std::exchange(stage, now.stage) == now.stage && seconds() < next_report) return;
    next_report = seconds() + 10;
    std::cerr << seconds() << " s: " << stage_name(now.stage) << ", " << now.nodes << " nodes\n";
  };
  const std::optional<Proved> proved = prove_game(game, options);
  std::cout << fen(game.position()) << ": " << (proved ? result_name(proved->verdict.result) : "undecided") << '\n';
}

void run(const std::vector<std::string>& arguments) {
  constexpr int kSamples = 5000;
  if (arguments.size() < 3 || arguments.size() == 4 || arguments[1].size() != 1 || arguments[1] < "4" ||
      arguments[1] > "6")
    throw std::invalid_argument("usage: sweep FOLDER 4|5|6 THREADS [MEMORY_MB PROOF [MOVE...]]");
  Game game("winther-" + arguments[1] + "x" + arguments[1] + "-6");
  for (std::size_t index = 5; index < arguments.size(); ++index) game.push(arguments[index]);
  const int threads = std::clamp(std::stoi(arguments[2]), 1, kMaxThreads);
  const std::filesystem::path folder = std::filesystem::path(arguments[0]) / game.rules().text();
  std::filesystem::create_directories(folder);
  const ArmyList armies(game.rules().geometry().size());
  Store store(armies, folder);
  solve_all(armies, store, threads);

  store.expect_probes();
  print_moves(store, game.position());
  if (arguments.size() == 3) return verify(store, game.rules(), kSamples);
  prove(store, game, {.memory_mb = std::stoi(arguments[3]), .threads = threads, .path = arguments[4]});
}

}  // namespace
}  // namespace halma::sweep

int main(int count, char** arguments) {
  try {
    halma::sweep::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::cerr << "sweep: " << error.what() << '\n';
    return 2;
  }
}
