#include "halma/ugi.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <utility>

#include "support/text.hpp"
#include "ugi/go.hpp"
#include "ugi/searcher.hpp"
#include "ugi/words.hpp"

namespace halma {
namespace {

using ugi::stretch;
using ugi::Words;

struct Settings : EngineOptions {
  int lines = 1;
  int overhead_ms = 10;
  // Off at first, like Stockfish's UCI_ShowWDL, since some readers take the words of `info` by their place.
  bool shows_expectation = false;
};

struct Spin {
  std::string_view name;
  int Settings::* value;
  int low;
  int high;
  bool needs_new_engine;
};

constexpr std::array<Spin, 5> kSpins{{
    {"Threads", &Settings::threads, 1, kMaxThreads, true},
    {"Hash", &Settings::hash_mb, 1, kMaxHashMb, true},
    {"MultiPV", &Settings::lines, 1, kMaxMoves, false},
    {"Level", &Settings::level, 1, kMaxLevel, true},
    {"MoveOverhead", &Settings::overhead_ms, 0, 10'000, false},
}};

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
        searcher_([this](const std::string& line) { say(line); }) {}

  bool handle(std::string_view line) {
    searcher_.rethrow_failure();
    const std::string plain = text::plain(line);
    const auto words = text::words(plain);
    if (words.empty()) return true;
    try {
      return obey(words.front(), Words(words).subspan(1));
    } catch (const Error& error) {
      say(std::string("info string error: ") + error.what());
    } catch (const std::bad_alloc&) {
      say("info string error: there is not enough memory for that");
    }
    return true;
  }

  void finish(const Poll& poll) {
    searcher_.finish(poll);
    searcher_.rethrow_failure();
  }

 private:
  bool obey(std::string_view command, Words rest) {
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
      set_option(rest);
    } else if (is_bare("uginewgame")) {
      new_game(Game(game_.shared_rules()));
    } else if (command == "position") {
      game_ = read_position(rest);
    } else if (command == "go") {
      go(rest);
    } else if (command == "query") {
      say("response " + answer(stretch(rest)));
    } else if (is_bare("stop") || is_bare("quit")) {
      searcher_.stop();
    } else {
      throw ArgumentError("unknown command " + text::quote(command) +
                          "; there are ugi, isready, setoption, uginewgame, position, go, stop, query and quit");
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
    for (const Spin& spin : kSpins) {
      say("option name " + std::string(spin.name) + " type spin default " + std::to_string(defaults_.*spin.value) +
          " min " + std::to_string(spin.low) + " max " + std::to_string(spin.high));
    }
    say("option name ShowExpectation type check default false");
    say("ugiok");
  }

  void set_option(Words words) {
    const auto [head, value] = split_at(words, "value");
    if (head.size() < 2 || head.front() != "name" || value.empty())
      throw ArgumentError("write setoption name NAME value VALUE");
    const std::string_view name = stretch(head.subspan(1));
    if (name == "variant") {
      new_game(Game(stretch(value)));
      return;
    }
    if (name == "showexpectation") {
      if (stretch(value) != "true" && stretch(value) != "false")
        throw ArgumentError("ShowExpectation takes true or false, not " + text::quote(stretch(value)));
      settings_.shows_expectation = stretch(value) == "true";
      return;
    }
    const auto spin = std::ranges::find(kSpins, name, [](const Spin& known) { return text::plain(known.name); });
    if (spin == kSpins.end()) throw ArgumentError("unknown option " + text::quote(name) + "; ugi lists the options");
    Settings changed = settings_;
    changed.*spin->value = static_cast<int>(ugi::number(spin->name, stretch(value), spin->low, spin->high));
    if (spin->needs_new_engine && changed.*spin->value != settings_.*spin->value)
      engine_ = std::make_shared<Engine>(changed);
    settings_ = std::move(changed);
  }

  void new_game(Game game) {
    game_ = std::move(game);
    // Clearing the table now keeps that time off the clock.
    must_forget_ = !searcher_.is_idle();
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

  void go(Words words) {
    ugi::Go wanted = ugi::parse_go(game_, words, settings_.overhead_ms / 1000.0);
    wanted.request.lines = settings_.lines;
    wanted.shows_expectation = settings_.shows_expectation;
    // A finished game is not searched, so the engine would not get to forget.
    const bool forget_first = !game_.is_over() && std::exchange(must_forget_, false);
    searcher_.start({game_, engine_, forget_first, std::move(wanted)});
  }

  std::string answer(std::string_view question) const {
    if (question == "p1turn") return game_.position().turn() == 0 ? "true" : "false";
    if (question == "gameover") return game_.is_over() ? "true" : "false";
    if (question == "result") return result_text(game_);
    throw ArgumentError("query takes p1turn, gameover or result");
  }

  Output output_;
  std::mutex output_mutex_;
  std::string name_;
  Game game_;
  std::string default_variant_;
  Settings defaults_;
  Settings settings_;
  std::shared_ptr<Engine> engine_;
  bool must_forget_ = false;
  ugi::Searcher searcher_;  // last, so that its thread ends before the rest goes
};

Ugi::Ugi(Output output, const UgiOptions& options) : session_(std::make_unique<Session>(std::move(output), options)) {}

Ugi::~Ugi() = default;

bool Ugi::handle(std::string_view line) { return session_->handle(line); }

void Ugi::finish(const Poll& poll) { session_->finish(poll); }

}  // namespace halma
