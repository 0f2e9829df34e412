#include "nn/export/export.hpp"

#include <numeric>

#include <schema.pb.h>

#include "core/support/input_error.hpp"
#include "nn/checkpoint.hpp"
#include "nn/onnx_model.hpp"

namespace orbital {
namespace {

// These versions are old enough for nearly every runtime.
constexpr int kIrVersion = 8;
constexpr int kOpset = 17;

using Integers = std::vector<std::int64_t>;

/// Appends operators to a graph. Each gives back the name of its result.
class GraphWriter {
 public:
  GraphWriter(const Model& model, onnx::GraphProto& graph) : model_(model), graph_(graph) {}

  void write() {
    const Architecture& architecture = model_.architecture;
    const Layout& layout = architecture.layout();
    graph_.set_name("orbital");
    declare(*graph_.add_input(), "input", {layout.plane_count(), layout.rows, layout.columns});
    declare(*graph_.add_output(), "policy", {layout.actions()});
    declare(*graph_.add_output(), "wdl", {3});

    std::vector<std::string> tensors{"input"};
    for (int i = 0; i < architecture.layer_count(); ++i) {
      const Layer& layer = architecture.layers()[i];
      std::string out = operation(i, tensors[layer.input]);
      if (i == 0 && !model_.table().empty()) out = node("Add", {out, look_up()});
      if (layer.add) {
        std::string added = tensors[*layer.add];
        if (architecture.spreads(i))
          added = node("Reshape", {added, integers({-1, layer.channels, 1, 1})});
        out = node("Add", {out, added});
      }
      if (layer.relu) out = node("Relu", {out});
      if (layer.squared) {
        out = node("Min", {out, floats(layer.name + ".clip", {&kSquaredClip, 1}, {1})});
        out = node("Mul", {out, out});
      }
      tensors.push_back(out);
    }
    std::vector<std::string> policy;
    for (const int tensor : architecture.policy())
      policy.push_back(node("Flatten", {tensors[tensor]}));
    node("Concat", policy, "policy");
    set("axis", 1);
    node("Softmax", {node("Flatten", {tensors[architecture.value()]})}, "wdl");
    if (const auto margin = architecture.heads().margin) {
      const auto range = static_cast<float>(layout.margin_range);
      declare(*graph_.add_output(), "margin", {1});
      node("Mul", {node("Flatten", {tensors[*margin]}), floats("margin_range", {&range, 1}, {1})},
           "margin");
    }
    if (const auto cells = architecture.heads().cells) {
      declare(*graph_.add_output(), "cells", {architecture.shape(*cells).size()});
      node("Sigmoid", {node("Flatten", {tensors[*cells]})}, "cells");
    }
  }

 private:
  std::string operation(int index, std::string in) {
    const Layer& layer = model_.architecture.layers()[index];
    if (layer.kind == Layer::Kind::Pool) return node("Flatten", {node("GlobalAveragePool", {in})});
    const std::string weights = floats(layer.name + ".weight", model_.weights(index),
                                       model_.architecture.slot(index).weight_shape);
    const std::string bias = floats(layer.name + ".bias", model_.bias(index), {layer.channels});
    if (layer.kind == Layer::Kind::Dense) {
      std::string out = node("Gemm", {node("Flatten", {in}), weights, bias});
      set("transB", 1);
      return out;
    }
    const Layout& layout = model_.architecture.layout();
    const int reach = layer.kernel / 2;
    if (layout.wraps && reach > 0) {
      in = node("Concat", {column(in, layout.columns - 1), in, column(in, 0)});
      set("axis", 3);
    }
    std::string out = node("Conv", {in, weights, bias});
    const int sideways = layout.wraps ? 0 : reach;
    set("pads", {reach, sideways, reach, sideways});
    set("kernel_shape", {layer.kernel, layer.kernel});
    if (layer.kind == Layer::Kind::Depthwise) set("group", layer.channels);
    return out;
  }

  /// Gives the rows that the patterns look up, as [batch, lookup].
  std::string pattern_rows() {
    const PatternIndex& index = model_.architecture.pattern_index();
    const std::int64_t planes = index.base() - 1;
    std::vector<float> numbers(planes);
    std::iota(numbers.begin(), numbers.end(), 1);
    std::string codes = node("Slice", {"input", integers({0}), integers({planes}), integers({1})});
    codes = node("ReduceMax", {node("Mul", {codes, floats("codes", numbers, {planes, 1, 1})})});
    set("axes", Integers{1});
    codes = node("Cast", {node("Pad", {node("Flatten", {codes}), integers({0, 0, 0, 1})})});
    set("to", onnx::TensorProto::INT64);

    const std::string cells = integers({index.cells().begin(), index.cells().end()});
    std::string digits = node("Gather", {codes, cells});
    set("axis", 1);
    digits = node("Reshape", {digits, integers({-1, index.lookups(), index.digits()})});
    const int symmetries = model_.architecture.patterns().group.size();
    Integers values{symmetries};
    while (std::ssize(values) < index.digits()) values.push_back(values.back() * index.base());
    const std::string number = sum(node("Mul", {digits, integers(values)}), 2);
    const std::vector<std::int32_t> first_rows = index.spread_first_rows(symmetries);
    return node("Add", {number, integers({first_rows.begin(), first_rows.end()})});
  }

  /// Gives the sums of the patterns' rows, in the shape of the first layer.
  std::string look_up() {
    const Architecture& architecture = model_.architecture;
    const Layout& layout = architecture.layout();
    const TensorShape out = architecture.shape(1);
    const NamedTensor& table = architecture.tensors().back();
    const int each = architecture.pattern_index().lookups() / out.cells;
    const std::string rows = node("Reshape", {pattern_rows(), integers({-1, each})});
    const std::vector<int> sources =
        architecture.patterns().group.sources(architecture.patterns().channels);
    std::string spread = node("Gather", {floats(table.name, model_.table(), table.shape),
                                         integers({sources.begin(), sources.end()})});
    set("axis", 1);
    spread = node("Reshape", {spread, integers({-1, table.shape[1]})});
    std::string sums = sum(node("Gather", {spread, rows}), 1);
    sums = node("Pad", {sums, integers({0, 0, 0, out.channels - table.shape[1]})});
    if (!out.on_board) return sums;
    sums =
        node("Transpose",
             {node("Reshape", {sums, integers({-1, layout.rows, layout.columns, out.channels})})});
    set("perm", {0, 3, 1, 2});
    return sums;
  }

  std::string sum(const std::string& in, int axis) {
    std::string out = node("ReduceSum", {in, integers({axis})});
    set("keepdims", 0);
    return out;
  }

  std::string column(const std::string& in, int index) {
    return node("Slice", {in, integers({index}), integers({index + 1}), integers({3})});
  }

  std::string node(const char* type, const std::vector<std::string>& inputs,
                   std::string name = "") {
    if (name.empty()) name = type + std::to_string(graph_.node_size());
    onnx::NodeProto& added = *graph_.add_node();
    added.set_op_type(type);
    for (const std::string& input : inputs) added.add_input(input);
    added.add_output(name);
    return name;
  }

  onnx::AttributeProto& attribute(const char* name, onnx::AttributeProto::AttributeType type) {
    onnx::AttributeProto& added = *graph_.mutable_node(graph_.node_size() - 1)->add_attribute();
    added.set_name(name);
    added.set_type(type);
    return added;
  }
  void set(const char* name, int value) { attribute(name, onnx::AttributeProto::INT).set_i(value); }
  void set(const char* name, const Integers& values) {
    attribute(name, onnx::AttributeProto::INTS).mutable_ints()->Add(values.begin(), values.end());
  }

  onnx::TensorProto& constant(const std::string& name, int type, const Integers& shape) {
    onnx::TensorProto& added = *graph_.add_initializer();
    added.set_name(name);
    added.set_data_type(type);
    added.mutable_dims()->Add(shape.begin(), shape.end());
    return added;
  }
  std::string floats(std::string name, std::span<const float> values, const Integers& shape) {
    constant(name, onnx::TensorProto::FLOAT, shape)
        .set_raw_data(values.data(), values.size_bytes());
    return name;
  }
  std::string integers(const Integers& values) {
    std::string name = "constant" + std::to_string(graph_.initializer_size());
    constant(name, onnx::TensorProto::INT64, {std::ssize(values)})
        .mutable_int64_data()
        ->Add(values.begin(), values.end());
    return name;
  }

  static void declare(onnx::ValueInfoProto& value, const char* name, const Integers& shape) {
    value.set_name(name);
    onnx::TypeProto::Tensor& type = *value.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnx::TensorProto::FLOAT);
    type.mutable_shape()->add_dim()->set_dim_param("batch");
    for (const std::int64_t extent : shape) type.mutable_shape()->add_dim()->set_dim_value(extent);
  }

  const Model& model_;
  onnx::GraphProto& graph_;
};

std::string onnx_export(const Model& model) {
  onnx::ModelProto file;
  if (model.graph) {
    if (!file.ParseFromString(model.graph->bytes)) throw InputError("the graph is not ONNX");
    file.clear_metadata_props();
  } else {
    file.set_ir_version(kIrVersion);
    file.add_opset_import()->set_version(kOpset);
    file.set_producer_name("Orbital");
    GraphWriter(model, *file.mutable_graph()).write();
  }
  for (const auto& [key, value] : model_metadata(model)) {
    onnx::StringStringEntryProto& entry = *file.add_metadata_props();
    entry.set_key(key);
    entry.set_value(value);
  }
  return file.SerializeAsString();
}

}  // namespace
}  // namespace orbital

extern "C" const orbital::Exporter orbital_onnx = orbital::onnx_export;
