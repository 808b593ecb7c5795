#include "halma/describe.hpp"

#include "bindings.hpp"
#include "shown_tree.hpp"

namespace halma::bindings {

void bind_describe(py::module_& module) {
  module.def("describe_library", describe_library);
  module.def("describe_rules", describe_rules);
  module.def("describe_game", describe_game);
  module.def("describe_picture", describe_picture);
  module.def("describe_node", [](const ShownTree& shown, int node) { return describe_node(shown.tree(), node); });
  // A comment may hold a lone surrogate, which json.loads takes from bytes.
  module.def("describe_tree", [](const ShownTree& shown) { return py::bytes(describe_tree(shown.tree())); });
}

}  // namespace halma::bindings
