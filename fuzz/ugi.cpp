// The input is a controller's side of a session.
#include "halma/ugi.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "oracles.hpp"
#include "support/text.hpp"

namespace halma::fuzz {
namespace {

using Lines = std::vector<std::string>;
using Words = std::vector<std::string_view>;

class Controller {
 public:
  // All that is said until the engine is idle again.
  Lines ask(const std::string& line) {
    has_quit_ = !ugi_.handle(line);
    ugi_.finish();
    const std::scoped_lock lock(mutex_);
    return std::exchange(heard_, {});
  }

  bool has_quit() const { return has_quit_; }

 private:
  void hear(const std::string& line) {
    const auto opens = [&](const char* word) { return line.starts_with(word); };
    require(
        std::ranges::any_of(std::array{"id ", "option ", "ugiok", "readyok", "response ", "info ", "bestmove "}, opens),
        "every answer is of the protocol");
    require(std::ranges::none_of(line, [](unsigned char c) { return c < ' '; }), "an answer has no control character");
    const std::scoped_lock lock(mutex_);
    heard_.push_back(line);
  }

  bool has_quit_ = false;
  std::mutex mutex_;
  Lines heard_;
  Ugi ugi_{[this](const std::string& line) { hear(line); }, {.variant = "halma-8x8", .engine = {.hash_mb = 1}}};
};

// Sound, but more than a fuzzer can spare.
bool is_costly(const Words& words) {
  const auto has = [&](std::string_view word) { return std::ranges::find(words, word) != words.end(); };
  if (has("bench") || has("perft")) return true;
  if (has("weights") || has("table") || has("proof") || has("book")) return true;  // they would open files
  if (words.size() != 5 || (words[2] != "hash" && words[2] != "threads")) return false;
  const std::int64_t amount = text::whole_number(words[4]).value_or(0);
  return amount > 3 && amount <= kMaxHashMb;
}

bool complains(const Lines& answers) { return answers[0].starts_with("info string error: "); }

void check_go(Controller& controller, const std::string& line) {
  const Lines answers = controller.ask(line + " nodes 300");
  require(!answers.empty() && answers.back().starts_with("bestmove "), "a search ends with its move");
  const std::string move(text::words(answers.back())[1]);
  if (move == "none") {
    require(controller.ask("query gameover") == Lines{"response true"}, "only a finished game has no move");
  } else {
    require(!complains(controller.ask("go nodes 1 searchmoves " + move)), "the best move is legal");
  }
}

}  // namespace

void test(std::string_view input) {
  Controller controller;
  while (!input.empty() && !controller.has_quit()) {
    const std::string line(take_line(input));
    const std::string plain = text::plain(line);
    const Words words = text::words(plain);
    if (is_costly(words)) continue;
    if (!words.empty() && words[0] == "go") {
      check_go(controller, line);
    } else {
      controller.ask(line);
    }
  }
  if (!controller.has_quit()) require(controller.ask("isready") == Lines{"readyok"}, "the session is still there");
}

}  // namespace halma::fuzz
