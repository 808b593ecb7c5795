#include "halma/book.hpp"

#include <cmath>
#include <tuple>

#include "bindings.hpp"
#include "book/builder.hpp"
#include "book/shipped.hpp"
#include "halma/notation.hpp"

namespace halma::bindings {
namespace {

// The move, the lead in moves, the plies to the end and the expectation.
using PlainScoredMove = std::tuple<int, double, std::optional<int>, double>;
// Each is a FEN and its moves.
using PlainTasks = std::vector<std::pair<std::string, std::vector<int>>>;

void add_search(book::Builder& builder, const Game& game, const std::vector<PlainScoredMove>& lines,
                std::uint64_t nodes) {
  std::vector<book::ScoredMove> scored;
  scored.reserve(lines.size());
  for (const auto& [move, lead, plies, expectation] : lines)
    scored.push_back(
        {decode(game.rules().geometry(), move), {static_cast<int>(std::lround(100 * lead)), plies, expectation}});
  builder.add_search(game, scored, nodes);
}

// The game is a copy, so that other threads may use theirs meanwhile.
PlainTasks next_tasks(book::Builder& builder,
                      Game line,  // NOLINT(performance-unnecessary-value-param)
                      std::size_t count) {
  const WithoutGil released;
  PlainTasks tasks;
  for (const auto& [game, moves] : builder.next_tasks(line, count))
    tasks.emplace_back(fen(game.position()), encode_all(game.rules().geometry(), moves));
  return tasks;
}

void bind_builder(const py::module_& module) {
  using book::Builder;
  py::class_<Builder>(module, "BookBuilder")
      .def(py::init([](const Rules& rules) { return Builder(book::Graph(std::make_shared<const Rules>(rules))); }))
      .def(py::init([](const Book& from) { return Builder(book::read_graph(from.bytes(), "the book")); }))
      .def_property_readonly("searches", [](Builder& builder) { return builder.graph().searches; })
      .def("grow_with",
           [](Builder& builder, std::optional<std::uint64_t> nodes, std::optional<int> weight) {
             book::Growth& growth = builder.graph().growth;
             growth = {nodes.value_or(growth.nodes), weight.value_or(growth.weight)};
             return growth.nodes;
           })
      .def("next_tasks", next_tasks)
      .def("fits", [](Builder& builder, const Rules& rules) { return book::fits(*builder.graph().rules, rules); })
      .def("add_search", add_search)
      .def("add_game", &Builder::add_game)
      .def("bytes", [](Builder& builder) { return py::bytes(write_graph(builder.graph())); });
}

}  // namespace

void bind_book(py::module_& module) {
  module.attr("BOOK_MAGIC") = py::bytes(book::kBookMagic);
  module.attr("MAX_BOOK_WEIGHT") = book::kMaxWeight;
  module.attr("MAX_VARIETY") = kMaxVariety;
  module.def("shipped_books", [] {
    std::vector<std::string_view> names;
    for (const eval::BuiltIn& file : book::shipped_books()) names.push_back(book::preset_of(file));
    return names;
  });
  py::class_<Book, std::shared_ptr<Book>>(module, "Book")
      .def_static("open",
                  [](const py::bytes& name_or_path) {
                    const std::string_view source(name_or_path);
                    const WithoutGil released;
                    return Book::open(source);
                  })
      .def_static("shipped_name", &Book::shipped_name)
      .def("describe", describe_book)
      .def("describe_moves", describe_book_moves)
      .def("bytes", [](const Book& book) { return py::bytes(book.bytes()); })
      .def("fits", &Book::fits)
      .def("main_line", [](const Book& book, const Game& game) {
        return encode_all(game.rules().geometry(), book.main_line(game));
      });
  bind_builder(module);
}

}  // namespace halma::bindings
