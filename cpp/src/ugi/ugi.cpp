#include "halma/ugi.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "board/movegen.hpp"
#include "halma/notation.hpp"
#include "halma/perft.hpp"
#include "support/text.hpp"
#include "ugi/jobs.hpp"

namespace halma {
namespace {

using ugi::stretch;
using ugi::Words;

// The words before a keyword, and those after it.
std::pair<Words, Words> split_at(Words words, std::string_view keyword) {
  const auto before = static_cast<std::size_t>(std::ranges::find(words, keyword) - words.begin());
  return {words.first(before), words.subspan(std::min(before + 1, words.size()))};
}

std::string result_text(const Game& game) {
  const auto outcome = game.outcome();
  if (!outcome) return "none";
  if (outcome->winners.empty()) return "draw";
  return std::string("p") + static_cast<char>('1' + std::ranges::min(outcome->winners)) + "win";
}

std::string legal_moves_text(const Game& game) {
  const Geometry& geometry = game.rules().geometry();
  std::vector<std::string> moves;
  for (const Move move : sorted_by_labels(geometry, game.legal_moves())) moves.push_back(move_text(geometry, move));
  return moves.empty() ? "none" : text::join(moves, " ");
}

}  // namespace

class Ugi::Session {
 public:
  Session(Output output, const UgiOptions& options)
      : output_(std::move(output)),
        name_(options.name),
        game_(options.variant),
        default_variant_(game_.rules().text()),
        defaults_{options.engine},
        settings_(defaults_),
        engine_(std::make_shared<Engine>(settings_)),
        queue_([this](const std::string& line) { say(line); }) {}

  bool handle(std::string_view line) {
    queue_.rethrow_failure();
    const std::string plain = text::plain(line);
    const auto words = text::words(plain);
    if (words.empty()) return true;
    bool goes_on = true;
    ugi::report_errors([this](const std::string& error) { say(error); },
                       [&] { goes_on = obey(words.front(), Words(words).subspan(1), line); });
    return goes_on;
  }

  void finish(const Poll& poll) {
    queue_.finish(poll);
    queue_.rethrow_failure();
  }

 private:
  bool obey(std::string_view command, Words rest, std::string_view as_typed) {
    const auto is_bare = [&](std::string_view name) {
      if (command == name && !rest.empty())
        throw ArgumentError(std::string(name) + " takes nothing after it, not " + text::quote(stretch(rest)));
      return command == name;
    };
    if (is_bare("ugi")) {
      introduce();
    } else if (is_bare("isready")) {
      say("readyok");
    } else if (command == "setoption") {
      set_option(rest, as_typed);
    } else if (is_bare("uginewgame")) {
      new_game(Game(game_.shared_rules()));
    } else if (command == "position") {
      game_ = read_position(rest);
    } else if (command == "go") {
      go(rest);
    } else if (command == "query") {
      say("response " + answer(rest));
    } else if (is_bare("d")) {
      draw();
    } else if (command == "perft") {
      perft(rest);
    } else if (command == "bench") {
      queue_.start(
          ugi::bench_job(rest.empty() ? 0 : static_cast<int>(ugi::number("bench", stretch(rest), 1, kMaxDepth))));
    } else if (is_bare("ponderhit")) {
      queue_.end_pondering();
    } else if (is_bare("stop") || is_bare("quit")) {
      queue_.stop();
    } else {
      throw ArgumentError(
          "unknown command " + text::quote(command) +
          "; there are ugi, isready, setoption, uginewgame, position, go, ponderhit, stop, query, d, perft, "
          "bench and quit");
    }
    return command != "quit";
  }

  void say(const std::string& line) {
    const std::scoped_lock lock(output_mutex_);
    output_(line);
  }

  void introduce() {
    say("id name " + name_);
    say("id author the halma project");
    say("option name Variant type string default " + default_variant_);
    for (const std::string& line : defaults_.option_lines()) say(line);
    say("ugiok");
  }

  void draw() {
    const std::string board = diagram(game_.position());
    for (const std::string_view row : text::split(board, '\n')) say("info string " + std::string(row));
    say("info string fen " + fen(game_.position()));
  }

  void set_option(Words words, std::string_view as_typed) {
    const auto [head, value] = split_at(words, "value");
    if (head.size() < 2 || head.front() != "name" || head.size() == words.size())
      throw ArgumentError("write setoption name NAME value VALUE");
    const std::string_view name = stretch(head.subspan(1));
    if (name == "variant") {
      new_game(Game(stretch(value)));
      return;
    }
    ugi::Settings changed = settings_;
    changed.set(name, stretch(value), as_typed);
    if (!changed.has_same_engine(settings_)) engine_ = std::make_shared<Engine>(changed);
    settings_ = std::move(changed);
  }

  void new_game(Game game) {
    game_ = std::move(game);
    // Clearing the table now keeps that time off the clock.
    must_forget_ = !queue_.is_idle();
    if (!must_forget_) (*engine_).reset();
  }

  Game read_position(Words words) const {
    const auto [start, moves] = split_at(words, "moves");
    const bool has_fen = start.size() > 1 && start.front() == "fen";
    if (!has_fen && stretch(start) != "startpos")
      throw ArgumentError("write position startpos or position fen FEN, then any moves after the word moves");
    Game game(game_.shared_rules(), has_fen ? std::optional(stretch(start.subspan(1))) : std::nullopt);
    for (const std::string_view move : moves) {
      try {
        game.push(move);
      } catch (const Error& error) {
        throw MoveError("move " + std::to_string(game.moves().size() + 1) + " of the list: " + error.what());
      }
    }
    return game;
  }

  void perft(Words depth) {
    const auto plies = static_cast<int>(ugi::number("perft", stretch(depth), 1, kMaxPerftDepth));
    queue_.start(ugi::perft_job(game_, plies, settings_.threads));
  }

  void go(Words words) {
    if (!words.empty() && words.front() == "perft") {  // as Stockfish spells it
      ugi::report_errors([this](const std::string& error) { say(error); }, [&] { perft(words.subspan(1)); });
      queue_.start({.last_line = "bestmove none"});
      return;
    }
    // A finished game is not searched, so the engine would not get to forget.
    const bool forget_first = !game_.is_over() && std::exchange(must_forget_, false);
    queue_.start(ugi::search_job(
        {game_, engine_, forget_first, ugi::parse_go(game_, words, settings_), settings_.shows_expectation}));
  }

  std::string answer(Words words) const {
    const std::string_view question = stretch(words);
    if (question == "p1turn") return game_.position().turn() == 0 ? "true" : "false";
    if (question == "gameover") return game_.is_over() ? "true" : "false";
    if (question == "result") return result_text(game_);
    if (question == "fen") return fen(game_.position());
    if (question == "moves") return legal_moves_text(game_);
    if (words.size() > 1 && words.front() == "path")
      return chain_text(game_.rules().geometry(), path(game_.position(), game_.parse_move(stretch(words.subspan(1)))));
    throw ArgumentError("query takes p1turn, gameover, result, fen, moves, or path and a move");
  }

  Output output_;
  std::mutex output_mutex_;
  std::string name_;
  Game game_;
  std::string default_variant_;
  ugi::Settings defaults_;
  ugi::Settings settings_;
  std::shared_ptr<Engine> engine_;
  bool must_forget_ = false;
  ugi::Queue queue_;  // last, so that its thread ends before the rest goes
};

Ugi::Ugi(Output output, const UgiOptions& options) : session_(std::make_unique<Session>(std::move(output), options)) {}

Ugi::~Ugi() = default;

bool Ugi::handle(std::string_view line) { return session_->handle(line); }

void Ugi::finish(const Poll& poll) { session_->finish(poll); }

}  // namespace halma
