#include "halma/record.hpp"

#include <array>
#include <tuple>

#include "bindings.hpp"
#include "record/lines.hpp"
#include "record/variant_choice.hpp"
#include "shown_tree.hpp"

namespace halma::bindings {
namespace {

using Node = GameTree::Node;
using OptionalRules = std::optional<std::shared_ptr<Rules>>;
using TagFields = py::typing::Dict<py::str, py::str>;
// The winners, the reason, the seat and the detail.
using ResultFields = std::tuple<std::vector<Seat>, py::str, std::optional<Seat>, py::str>;

// Unlike pybind11's own conversions, these two keep lone surrogates.
py::str to_python(std::string_view text) {
  PyObject* made = PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "surrogatepass");
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(made);
}

std::string from_python(py::handle text) {
  PyObject* made = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass");
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::bytes>(made);
}

std::optional<ResultFields> to_python(const std::optional<GameResult>& result) {
  if (!result) return {};
  return ResultFields(result->winners, to_python(result->reason), result->seat, to_python(result->detail));
}

GameResult to_result(const ResultFields& fields) {
  return {get<0>(fields), from_python(get<1>(fields)), get<2>(fields), from_python(get<3>(fields))};
}

const Geometry& board_of(const ShownTree& shown) { return shown.tree().rules().geometry(); }

Node play(ShownTree& shown, Node parent, Move move) {
  Node child = parent;
  shown.reshape(parent, [&](GameTree& tree) { child = tree.play(parent, move); });
  return shown.named(child);
}

auto reshaping(void (GameTree::*edit)(Node)) {
  return [edit](ShownTree& shown, Node node) {
    shown.reshape(shown.tree().parent(node).value_or(node), [&](GameTree& tree) { (tree.*edit)(node); });
  };
}

void bind_shape(py::class_<ShownTree>& tree_class) {
  tree_class.def(py::init([](const Game& game) { return std::make_unique<ShownTree>(GameTree(game)); }))
      .def("copy", [](const ShownTree& shown) { return std::make_unique<ShownTree>(shown.tree()); })
      .def("show_in", &ShownTree::show_in)
      .def("variant", [](const ShownTree& shown) { return shown.tree().rules().text(); })
      .def("is_plain", [](const ShownTree& shown) { return shown.tree().is_plain(); })
      .def("plies", [](const ShownTree& shown) { return shown.tree().main_nodes().size() - 1; })
      .def("main_node",
           [](ShownTree& shown, std::size_t ply) { return shown.named(shown.tree().main_nodes().at(ply)); })
      .def("move",
           [](const ShownTree& shown, Node node) {
             const auto move = shown.tree().move(node);
             return move ? std::optional(encode(board_of(shown), *move)) : std::nullopt;
           })
      .def("parent", [](const ShownTree& shown, Node node) { return shown.tree().parent(node); })
      .def("children",
           [](ShownTree& shown, Node node) {
             std::vector<Node> children = shown.tree().children(node);
             for (const Node child : children) shown.named(child);
             return children;
           })
      .def("is_on_main_line", [](const ShownTree& shown, Node node) { return shown.tree().is_on_main_line(node); })
      .def("game", [](const ShownTree& shown, Node node) { return Game(shown.tree().game(node)); })
      .def("add",
           [](ShownTree& shown, Node parent, int code) {
             Node child = parent;
             shown.reshape(parent, [&](GameTree& tree) { child = tree.add(parent, decode(board_of(shown), code)); });
             return shown.named(child);
           })
      .def("play",
           [](ShownTree& shown, Node node, int code) { return play(shown, node, decode(board_of(shown), code)); })
      .def("play_text",
           [](ShownTree& shown, Node node, std::string_view text) {
             return play(shown, node, shown.tree().game(node).parse_move(text));
           })
      .def("promote", reshaping(&GameTree::promote))
      .def("remove", reshaping(&GameTree::remove));
}

void bind_notes(py::class_<ShownTree>& tree_class) {
  tree_class
      .def("clock",
           [](const ShownTree& shown, Node node) {
             const auto& left = shown.tree().notes(node).clock;
             return left ? std::optional(std::chrono::duration<double>(*left).count()) : std::nullopt;
           })
      .def("set_clock",
           [](ShownTree& shown, Node node, std::optional<double> seconds) { shown.notes().set_clock(node, seconds); })
      .def("is_annotated",
           [](const ShownTree& shown, Node node) { return shown.tree().notes(node).annotation != nullptr; })
      .def("remove_review", [](ShownTree& shown) { shown.notes().remove_review(); })
      .def("commands", [](const ShownTree& shown, Node node) { return commands_text(shown.tree(), node); })
      .def("restore_commands",
           [](ShownTree& shown, Node node, std::string_view text) { restore_commands(shown.notes(), node, text); })
      .def("commented_plies",
           [](const ShownTree& shown) {
             std::vector<int> plies;
             for (const Node node : shown.tree().main_nodes())
               if (shown.tree().notes(node).comment) plies.push_back(shown.tree().ply(node));
             return plies;
           })
      .def("comment",
           [](const ShownTree& shown, Node node) {
             const auto& comment = shown.tree().notes(node).comment;
             return comment ? std::optional(to_python(*comment)) : std::nullopt;
           })
      .def("set_comment",
           [](ShownTree& shown, Node node, const std::optional<py::str>& text) {
             shown.notes().set_comment(node, text ? std::optional(from_python(*text)) : std::nullopt);
           })
      .def("marks", [](const ShownTree& shown, Node node) { return marks_text(shown.tree().notes(node).marks); })
      .def("set_marks", [](ShownTree& shown, Node node, std::string_view text) {
        shown.notes().set_marks(node, parse_marks(text));
      });
}

// The tree, the tags, the result, the form, whether the variant is assumed, and the other assumptions.
using LoadedFields = std::tuple<std::unique_ptr<ShownTree>, TagFields, std::optional<ResultFields>, std::string_view,
                                bool, std::vector<std::string>>;

std::optional<LoadedFields> read_next(RecordReader& reader) {
  constexpr std::array<std::string_view, 3> kForms{"record", "moves", "fen"};
  std::optional<LoadedRecord> loaded = [&] {
    const WithoutGil released;
    return reader.next();
  }();
  if (!loaded) return {};
  const TagFields tags;
  for (const auto& [name, value] : loaded->record.tags) tags[to_python(name)] = to_python(value);
  return LoadedFields(std::make_unique<ShownTree>(std::move(loaded->record.tree)), tags,
                      to_python(loaded->record.result), kForms[static_cast<int>(loaded->form)], loaded->variant_assumed,
                      loaded->assumptions);
}

void bind_reading(py::module_& module) {
  py::class_<RecordReader>(module, "RecordReader")
      .def(py::init([](const py::bytes& text, const OptionalRules& variant, const OptionalRules& fallback,
                       const std::string& option) {
             return std::make_unique<RecordReader>(
                 std::string_view(text),
                 ReadOptions{variant.value_or(nullptr), fallback.value_or(nullptr), option, check_signals});
           }),
           py::keep_alive<1, 2>())
      .def("next", read_next)
      .def("line",
           [](const RecordReader& reader) { return std::pair(reader.line_number(), to_python(reader.line())); });
  py::class_<record::Lines>(module, "Lines")
      .def(py::init([](const py::bytes& text) { return record::Lines(std::string_view(text)); }),
           py::keep_alive<1, 2>())
      .def("next", [](record::Lines& lines) {
        return lines.advance() ? std::optional(std::pair(lines.number(), to_python(lines.text()))) : std::nullopt;
      });
  module.def("variant_in_line", record::variant_in_line);
  module.def("plain_variant", [](std::string_view fen, const std::string& option) {
    return record::VariantChoice({.variant_option = option}).plain(fen)->text();
  });
}

py::str write_record(const ShownTree& shown, const TagFields& tags, const std::optional<ResultFields>& result) {
  Record record{shown.tree()};
  for (const auto [name, value] : tags) record.tags.emplace_back(from_python(name), from_python(value));
  if (result) record.result = to_result(*result);
  return to_python(record_text(record, [](char32_t character) { return Py_UNICODE_ISPRINTABLE(character) != 0; }));
}

}  // namespace

void bind_record(py::module_& module) {
  module.attr("MAX_SEATS") = kMaxSeats;
  py::class_<ShownTree> tree_class(module, "GameTree");
  bind_shape(tree_class);
  bind_notes(tree_class);
  bind_reading(module);
  module.def("record_text", write_record);
  module.def("is_reserved_tag", is_reserved_tag);
  module.def("concession", [](const Game& game, std::string_view reason, Seat seat) {
    return concession(game, reason, seat).winners;
  });
  module.def("settled", [](const Game& game, const std::optional<ResultFields>& result) {
    return to_python(settled(game, result ? std::optional(to_result(*result)) : std::nullopt));
  });
  module.def("result_text", [](const ResultFields& result) { return to_python(result_text(to_result(result))); });
}

}  // namespace halma::bindings
