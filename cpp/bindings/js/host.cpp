// What the JavaScript module needs beside the C API.
#include "boundary.hpp"
#include "eval/built_in.hpp"
#include "halma/table.hpp"

// Without files there is never a table. These keep the code that reads one out of the module.
namespace halma {
// NOLINTBEGIN(readability-convert-member-functions-to-static)
void Table::require_fit(const Rules& /*rules*/) const { __builtin_trap(); }
Verdict Table::probe(const Position& /*position*/) const { __builtin_trap(); }
std::vector<JudgedMove> Table::judge_moves(const Position& /*position*/) const { __builtin_trap(); }
// NOLINTEND(readability-convert-member-functions-to-static)
}  // namespace halma

extern "C" {

__attribute__((import_module("halma"), import_name("on_progress"))) std::int32_t on_progress(void*, const void*);
__attribute__((import_module("halma"), import_name("should_stop"))) std::int32_t should_stop(void*);

// JavaScript cannot make a function pointer by itself.
HALMA_API decltype(&on_progress) halma_js_on_progress() { return on_progress; }
HALMA_API halma_should_stop halma_js_should_stop() { return should_stop; }

HALMA_API halma_status halma_js_weights_name(const halma_game* game, char* text, size_t size, size_t* needed) {
  return halma::c::guarded(
      [&] { halma::c::give_text(text, size, needed, halma::eval::built_in_network(game->rules().options()).name); });
}
}
