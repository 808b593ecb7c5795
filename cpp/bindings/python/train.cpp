#include <cstring>

#include "bindings.hpp"
#include "train/first_network.hpp"
#include "train/learner.hpp"
#include "train/self_play.hpp"

namespace halma::bindings {
namespace {

using eval::Network;
using train::Learner;
using train::Sample;

std::pair<py::bytes, double> self_play(const Rules& rules, const py::bytes& weights, std::size_t samples, int depth,
                                       std::uint64_t seed, float share_done) {
  const Network network = Network::read(std::string_view(weights));
  train::Experience experience;
  {
    const WithoutGil released;
    experience = train::self_play(rules, network, samples, depth, seed, share_done, check_signals);
  }
  return {
      py::bytes(reinterpret_cast<const char*>(experience.samples.data()), experience.samples.size() * sizeof(Sample)),
      experience.mean_length};
}

double learn(Learner& learner, const Rules& rules, const py::bytes& batch, float rate) {
  const std::string_view bytes = batch;
  std::vector<Sample> samples(bytes.size() / sizeof(Sample));
  if (!samples.empty()) std::memcpy(static_cast<void*>(samples.data()), bytes.data(), samples.size() * sizeof(Sample));
  const WithoutGil released;
  return learner.learn(rules, samples, rate);
}

}  // namespace

void bind_train(py::module_& module) {
  module.def("self_play", self_play);
  module.def("first_weights", [](const Rules& rules, const py::bytes& start, std::optional<int> width,
                                 std::optional<int> channels, bool general, std::uint64_t seed) {
    return py::bytes(train::first_network(rules, std::string_view(start), width, channels, general, seed).write());
  });
  py::class_<Learner>(module, "Learner")
      .def(py::init([](const py::bytes& weights, std::uint64_t seed) {
        return Learner(Network::read(std::string_view(weights)), seed);
      }))
      .def("learn", learn)
      .def("weights", [](const Learner& learner) { return py::bytes(learner.network().write()); });
}

}  // namespace halma::bindings
