#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <onnxruntime_cxx_api.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "nn/onnx_model.hpp"

namespace orbital {
namespace {

/// On a CPU, a larger batch is hardly faster for each position.
constexpr int kGamesInBatch = 16;

using Shape = std::vector<std::int64_t>;

Ort::Session open_session(const std::string& graph) {
  // The environment is never destroyed, since a session may outlive any static object.
  static const auto* const environment = [] {
    auto* made = new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "orbital");
    made->DisableTelemetryEvents();
    return made;
  }();
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  // No file lies under this path, so a graph cannot read one by naming it as its weights.
  options.AddConfigEntry("session.model_external_initializers_file_folder_path", "/dev/null");
  return {*environment, graph.data(), graph.size(), options};
}

/// All threads run the same session.
struct LoadedGraph {
  LoadedGraph(const std::string& graph, Layout game_layout)
      : session(open_session(graph)),
        layout(std::move(game_layout)),
        inputs(session.GetInputNames()),
        outputs(session.GetOutputNames()) {
    if (inputs.size() != 1 || outputs.size() < 2)
      throw InputError("it needs one input, and the two outputs policy and wdl");
    const bool has_margin = layout.has_margin() && std::ranges::count(outputs, "margin") > 0;
    // JAX sorts the outputs of a dictionary, so names count before places.
    if (std::ranges::count(outputs, "policy") + std::ranges::count(outputs, "wdl") == 2)
      outputs = {"policy", "wdl"};
    outputs.resize(2);
    if (has_margin) outputs.emplace_back("margin");
    const Shape shape = session.GetInputTypeInfo(0).GetTensorTypeAndShapeInfo().GetShape();
    const Shape board{layout.plane_count(), layout.rows, layout.columns};
    const auto fits = [](std::int64_t own, std::int64_t wanted) {
      return own < 0 || own == wanted;
    };
    if (shape.empty() || !fits(shape[0], 1) ||
        !std::ranges::equal(std::span(shape).subspan(1), board, fits)) {
      throw InputError(fmt::format("its input has the shape {}, but the game's is [n, {}]", shape,
                                   fmt::join(board, ", ")));
    }
    takes_batches = shape[0] < 0;
  }

  Ort::Session session;
  Layout layout;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  bool takes_batches = false;
};

template <class Work>
auto explaining_errors(Work work) {
  try {
    return work();
  } catch (const Ort::Exception& error) {
    throw InputError("ONNX Runtime cannot run the network: " + printable(error.what()));
  }
}

class OnnxBackend final : public Backend {
 public:
  explicit OnnxBackend(std::shared_ptr<LoadedGraph> graph) : graph_(std::move(graph)) {
    for (const std::string& name : graph_->outputs) output_names_.push_back(name.c_str());
  }

  void forward(std::span<const Encoding* const> inputs, Logits& logits) override {
    logits.resize(inputs.size(), graph_->layout.actions());
    const std::size_t size = graph_->takes_batches ? inputs.size() : 1;
    for (std::size_t first = 0; first < inputs.size(); first += size)
      explaining_errors([&] { run(inputs.subspan(first, size), first, logits); });
    for (float& value : logits.value) value = std::log(value);
  }

  Batching batching() const override { return {graph_->takes_batches ? kGamesInBatch : 1, 1}; }

 private:
  void run(std::span<const Encoding* const> inputs, std::size_t first, Logits& logits) {
    const Layout& layout = graph_->layout;
    const std::int64_t count = std::ssize(inputs);
    planes_.assign(count * layout.inputs(), 0);
    for (float* row = planes_.data(); const Encoding* input : inputs) {
      input->for_each_mark([&](int plane, int cell) { row[plane * layout.cells() + cell] = 1; });
      row += layout.inputs();
    }
    const Shape shape{count, layout.plane_count(), layout.rows, layout.columns};
    const Ort::Value batch = Ort::Value::CreateTensor(memory_, planes_.data(), planes_.size(),
                                                      shape.data(), shape.size());
    const char* input_name = graph_->inputs[0].c_str();
    const std::vector<Ort::Value> outputs = graph_->session.Run(
        Ort::RunOptions(), &input_name, &batch, 1, output_names_.data(), output_names_.size());
    const auto take = [&](int output, std::int64_t columns, std::vector<float>& all) {
      const Ort::TensorTypeAndShapeInfo found = outputs[output].GetTensorTypeAndShapeInfo();
      if (found.GetShape() != Shape{count, columns} ||
          found.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
        throw InputError(fmt::format("its output {} must be float32 of the shape {}, but has {}",
                                     quote(graph_->outputs[output]), Shape{count, columns},
                                     found.GetShape()));
      }
      const std::span place = std::span(all).subspan(first * columns, count * columns);
      std::copy_n(outputs[output].GetTensorData<float>(), place.size(), place.begin());
      return place;
    };
    take(0, layout.actions(), logits.policy);
    take(1, 3, logits.value);
    if (outputs.size() == 2) return;
    for (float& margin : take(2, 1, logits.margin))
      margin /= static_cast<float>(layout.margin_range);
  }

  std::shared_ptr<LoadedGraph> graph_;
  std::vector<const char*> output_names_;
  Ort::MemoryInfo memory_ = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
  std::vector<float> planes_;
};

BackendFactory load_graph(const std::string& graph, const Layout& layout) {
  const auto loaded =
      explaining_errors([&] { return std::make_shared<LoadedGraph>(graph, layout); });
  return [loaded] { return std::make_unique<OnnxBackend>(loaded); };
}

}  // namespace
}  // namespace orbital

extern "C" const orbital::LoadOnnx orbital_load_onnx = orbital::load_graph;
