// Solves one of Winther's games with six pieces, up to 6×6, at one bit for each position.
//
//   sweep FOLDER SIZE THREADS                     the result of each first move, and a check of the bits
//   sweep FOLDER SIZE THREADS PROOF [MOVE...]     a proof that the position after the moves is a draw
//
// The sweep has move generation of its own. So its bits are held against the core's, and a proof is for the checker.
#include <deque>
#include <iostream>

#include "clock.hpp"
#include "draw.hpp"
#include "halma/game.hpp"
#include "halma/notation.hpp"
#include "halma/prove.hpp"
#include "parallel.hpp"
#include "solver.hpp"
#include "support/random.hpp"

namespace halma::sweep {
namespace {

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
    const std::size_t first = store.groups_done();
    std::size_t end = first;
    while (end < groups.size() && groups[end].progress == groups[first].progress) ++end;
    parallel_for(threads, first, end, [&](int thread, std::size_t group) { solvers[thread].solve(group); });
    store.commit(end);
    std::cerr << seconds() << " s: " << end << " of " << groups.size() << " groups, " << store.bytes() << " bytes\n";
  }
}

void print_moves(const Referee& referee, const Position& position) {
  for (const Move move : position.legal_moves()) {
    Position next = position;
    next.play(move);
    const char* result = referee.can_win(next, next.turn()) ? "loss" : "draw";
    if (referee.can_win(next, position.turn())) result = "win";
    std::cout << move_text(position.rules().geometry(), move) << ' ' << result << '\n' << std::flush;
  }
}

// Random positions against their successors, by the core's moves.
void verify(const Referee& referee, const Rules& rules, int samples) {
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
      return referee.can_win(next, 0);
    });
    if (!position.is_over() && all_lose != referee.can_win(position, 0))
      throw std::runtime_error("the bit of " + fen(position) + " does not follow from the moves there");
    lost += all_lose ? 1 : 0;
  }
  std::cout << samples << " random positions, " << lost << " of them lost, follow from their successors\n";
}

void run(const std::vector<std::string>& arguments) {
  constexpr int kSamples = 5000;
  if (arguments.size() < 3 || arguments[1].size() != 1 || arguments[1] < "4" || arguments[1] > "6")
    throw std::invalid_argument("usage: sweep FOLDER 4|5|6 THREADS [PROOF [MOVE...]]");
  Game game("winther-" + arguments[1] + "x" + arguments[1] + "-6");
  for (std::size_t index = 4; index < arguments.size(); ++index) game.push(arguments[index]);
  const int threads = std::clamp(std::stoi(arguments[2]), 1, kMaxThreads);
  const std::filesystem::path folder = std::filesystem::path(arguments[0]) / game.rules().text();
  std::filesystem::create_directories(folder);
  const ArmyList armies(game.rules().geometry().size());
  Store store(armies, folder);
  solve_all(armies, store, threads);

  const Referee referee(game.rules(), armies, store);
  if (arguments.size() > 3) {
    DrawProof(referee, game.position(), arguments[3]).write(threads);
    std::cout << fen(game.position()) << ": a proof of " << Proof(arguments[3]).positions() << " positions, after "
              << seconds() << " s\n";
    return;
  }
  store.expect_probes();
  print_moves(referee, game.position());
  verify(referee, game.rules(), kSamples);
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
