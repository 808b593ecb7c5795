// The input is a proof's file.
#include "block_files.hpp"
#include "halma/notation.hpp"
#include "halma/prove.hpp"
#include "oracles.hpp"
#include "prove/format.hpp"

namespace halma::fuzz {
namespace {

void check_proof(const std::filesystem::path& path) {
  const auto opened = unless_refused<FileError>([&] { return std::make_shared<const Proof>(path); });
  if (!opened) return;
  const Proof& proof = **opened;
  const Game game(proof.root().rules().text(), fen(proof.root()));
  if (game.is_over()) return;
  unless_refused<FileError>([&] {
    require(std::ssize(proof.judge_moves(game.position())) == game.position().count_legal_moves(),
            "every move has bounds");
    const Verdict checked = proof.check();
    const std::optional<Proved> proved = prove_game(game, {.seconds = 1, .memory_mb = 16});
    require(!proved || proved->verdict.result == checked.result, "what the checker accepts is true");
    check_search(game, {.proof = judge_of(*opened)});
    return true;
  });
}

}  // namespace

void test(std::string_view input) { check_both_ways(input, prove::kProofFile, check_proof); }

}  // namespace halma::fuzz
