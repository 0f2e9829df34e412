// The learner of orbital/_learner.py takes part in a run through these bindings.

#include "training/loop/user_learner.hpp"

#include "core/registry.hpp"
#include "nn/onnx_model.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {
namespace {

/// Two runs of one graph agree more closely than this. A GPU's sums may differ by the second.
constexpr float kGraphTolerance = 1e-4F;
constexpr float kDeviceTolerance = 0.03F;

class PythonLearner final : public UserLearner {
 public:
  explicit PythonLearner(const py::object& learner)
      : learner_(shared_object(learner)), parts_(learner.attr("parts").cast<decltype(parts_)>()) {}

  std::map<std::string, std::string> parts() const override { return parts_; }

  std::optional<Model> begin(const Config& config, const Compute& compute) override {
    game_ = &find_game(config.game);
    const LearnerSettings& learner = config.learner;
    const Json settings{{"seed", config.seed},
                        {"threads", compute.threads},
                        {"device", compute.device},
                        {"learning_rate", learner.learning_rate},
                        {"weight_decay", learner.weight_decay},
                        {"weights",
                         {{"policy", 1},
                          {"value", learner.value_weight},
                          {"margin", learner.margin_weight},
                          {"cells", learner.cell_weight}}},
                        {"margin_range", game_->layout().margin_range},
                        {"bfloat16", learner.precision == Precision::BFloat16}};
    on_callers_thread([&] {
      device_ = learner_
                    ->attr("begin")(py::cast(game_, py::return_value_policy::reference),
                                    from_json(settings))
                    .cast<std::string>();
    });
    return has_network() ? std::optional(model()) : std::nullopt;
  }

  void restore(const Model& model, const std::string& state, bool allows_new_loss) override {
    if (!has_network() && !model.graph) layers_ = std::make_shared<Model>(model);
    std::string difference;
    on_callers_thread([&] {
      const py::object start = layers_ ? py::cast(model_player({layers_})) : py::none();
      difference =
          learner_->attr("restore")(start, py::bytes(state), allows_new_loss).cast<std::string>();
    });
    if (difference.empty() && has_network() && !state.empty() &&
        !agree(graph_evaluators(model), graph_evaluators(this->model()), kGraphTolerance)) {
      on_callers_thread([&] { learner_->attr("undo_restore")(); });
      difference = "another network: with the same weights, this one gives other answers";
    }
    if (!difference.empty()) throw InputError(difference);
  }

  UserStep step(std::span<const DrawnSample> batch, double schedule, std::uint64_t seed) override {
    UserStep found;
    on_callers_thread([&] {
      const py::dict report =
          learner_->attr("step")(sample_arrays(*game_, batch, "generation"), schedule, seed);
      const auto number = [&](const char* key) { return report[key].cast<double>(); };
      found = {{number("policy"), number("value"), 0, number("margin"), number("cells")},
               report["named"].cast<std::map<std::string, double>>(),
               number("rate")};
    });
    return found;
  }

  Model model() override {
    if (!has_network()) {
      Model changed = *layers_;
      on_callers_thread(
          [&] { set_parameters(changed, learner_->attr("weights")().cast<NamedArrays>()); });
      return changed;
    }
    Model graph = onnx_model(bytes_from("graph"), *game_);
    if (agree(graph_evaluators(graph), evaluators(), kDeviceTolerance)) return graph;
    throw InputError(
        "the network's ONNX graph gives other answers than the network\nin eval mode, its "
        "answers must depend only on its input, its parameters and its buffers");
  }

  std::string state() override { return bytes_from("state"); }
  std::string device() const override { return device_; }

  EvaluatorFactory evaluators() override {
    constexpr int kBatch = 256;
    EvaluatorFactory made;
    on_callers_thread(
        [&] { made = function_evaluators(*game_, learner_->attr("evaluate"), kBatch); });
    return made;
  }

 private:
  static EvaluatorFactory graph_evaluators(const Model& model) {
    return network_evaluators(model.graph->backends);
  }

  bool agree(const EvaluatorFactory& first, const EvaluatorFactory& second, float tolerance) const {
    return std::ranges::equal(fixed_answers(*game_, first), fixed_answers(*game_, second),
                              [=](float a, float b) { return std::abs(a - b) <= tolerance; });
  }

  std::string bytes_from(const char* method) {
    std::string bytes;
    on_callers_thread([&] { bytes = learner_->attr(method)().cast<std::string>(); });
    return bytes;
  }

  std::shared_ptr<py::object> learner_;
  std::map<std::string, std::string> parts_;
  const Game* game_ = nullptr;
  std::string device_;
  /// Without a network of the user's, the learner trains the weights of this one.
  std::shared_ptr<const Model> layers_;
};

}  // namespace

std::shared_ptr<UserLearner> user_learner(const py::object& learner) {
  return learner.is_none() ? nullptr : std::make_shared<PythonLearner>(learner);
}

}  // namespace orbital::python
