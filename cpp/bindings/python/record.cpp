#include "halma/record.hpp"

#include <array>
#include <tuple>

#include "bindings.hpp"
#include "record/lines.hpp"
#include "record/variant_choice.hpp"

namespace halma::bindings {
namespace {

using Node = GameTree::Node;
using OptionalRules = std::optional<std::shared_ptr<Rules>>;
using TagFields = py::typing::Dict<py::str, py::str>;
using Comments = py::typing::Dict<py::int_, py::str>;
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

Comments main_comments(const GameTree& tree) {
  Comments comments;
  for (const Node node : tree.main_nodes())
    if (const auto& comment = tree.notes(node).comment) comments[py::int_(tree.ply(node))] = to_python(*comment);
  return comments;
}

void set_main_comments(GameTree& tree, const Comments& comments) {
  for (const Node node : tree.main_nodes()) tree.set_comment(node, {});
  for (const auto [ply, text] : comments) tree.set_comment(tree.main_nodes().at(ply.cast<int>()), from_python(text));
}

const Geometry& board_of(const GameTree& tree) { return tree.main_line().rules().geometry(); }

void bind_tree(const py::module_& module) {
  py::class_<GameTree>(module, "GameTree")
      .def(py::init<Game>())
      .def("copy", [](const GameTree& tree) { return tree; })
      .def("is_plain", [](const GameTree& tree) { return !tree.has_variations() && !tree.has_marks(); })
      .def("follow", &GameTree::follow)
      .def("lead", [](const GameTree& tree, Game& game) { catch_up(game, tree.main_line()); })
      .def("main_comments", main_comments)
      .def("set_main_comments", set_main_comments)
      .def("move",
           [](const GameTree& tree, Node node) {
             const auto move = tree.move(node);
             return move ? std::optional(encode(board_of(tree), *move)) : std::nullopt;
           })
      .def("parent", &GameTree::parent)
      .def("children", &GameTree::children)
      .def("child",
           [](const GameTree& tree, Node node, int code) { return tree.child(node, decode(board_of(tree), code)); })
      .def("ply", &GameTree::ply)
      .def("is_on_main_line", &GameTree::is_on_main_line)
      .def("game", &GameTree::game)
      .def("comment",
           [](const GameTree& tree, Node node) {
             const auto& comment = tree.notes(node).comment;
             return comment ? std::optional(to_python(*comment)) : std::nullopt;
           })
      .def("set_comment",
           [](GameTree& tree, Node node, const std::optional<py::str>& text) {
             tree.set_comment(node, text ? std::optional(from_python(*text)) : std::nullopt);
           })
      .def("marks", [](const GameTree& tree, Node node) { return marks_text(tree.notes(node).marks); })
      .def("set_marks",
           [](GameTree& tree, Node node, std::string_view text) { tree.set_marks(node, parse_marks(text)); })
      .def("add", [](GameTree& tree, Node node, int code) { return tree.add(node, decode(board_of(tree), code)); })
      .def("promote", &GameTree::promote)
      .def("remove", &GameTree::remove);
}

// The tree, the tags, the result, the form, whether the variant is assumed, and the other assumptions.
using LoadedFields =
    std::tuple<GameTree, TagFields, std::optional<ResultFields>, std::string_view, bool, std::vector<std::string>>;

std::optional<LoadedFields> read_next(RecordReader& reader) {
  constexpr std::array<std::string_view, 3> kForms{"record", "moves", "fen"};
  std::optional<LoadedRecord> loaded = [&] {
    const WithoutGil released;
    return reader.next();
  }();
  if (!loaded) return {};
  const TagFields tags;
  for (const auto& [name, value] : loaded->record.tags) tags[to_python(name)] = to_python(value);
  return LoadedFields(std::move(loaded->record.tree), tags, to_python(loaded->record.result),
                      kForms[static_cast<int>(loaded->form)], loaded->variant_assumed, loaded->assumptions);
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
  module.def("plain_variant", [](int rows, int players, int pieces, const std::string& option) {
    return record::VariantChoice({.variant_option = option}).plain(rows, players, pieces)->text();
  });
}

py::str write_record(const GameTree& tree, const TagFields& tags, const std::optional<ResultFields>& result) {
  Record record{tree};
  for (const auto [name, value] : tags) record.tags.emplace_back(from_python(name), from_python(value));
  if (result) record.result = to_result(*result);
  return to_python(record_text(record, [](char32_t character) { return Py_UNICODE_ISPRINTABLE(character) != 0; }));
}

}  // namespace

void bind_record(py::module_& module) {
  module.attr("MAX_RECORD_CHARACTERS") = kMaxRecordCharacters;
  module.attr("MAX_SEATS") = kMaxSeats;
  bind_tree(module);
  bind_reading(module);
  module.def("main_line",
             [](const GameTree& tree) { return std::pair(tree.main_line().rules().text(), Game(tree.main_line())); });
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
