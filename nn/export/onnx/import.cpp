#include <schema.pb.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "nn/checkpoint.hpp"
#include "nn/onnx_model.hpp"

namespace orbital {
namespace {

using Entries = std::map<std::string, std::string>;

Entries entries_of(const google::protobuf::RepeatedPtrField<onnx::StringStringEntryProto>& list) {
  Entries entries;
  for (const onnx::StringStringEntryProto& entry : list) entries[entry.key()] = entry.value();
  return entries;
}

/// PyTorch's exporter puts the weights in a second file by default.
void take_in_weights(onnx::GraphProto& graph, const Path& folder) {
  Entries files;
  for (onnx::TensorProto& tensor : *graph.mutable_initializer()) {
    if (!tensor.is_external()) continue;
    Entries place = entries_of(tensor.external_data());
    const Path name = place["location"];
    if (name.has_parent_path())
      throw InputError("its weights must lie in a file beside it, not in " + quote(name.string()));
    if (!files.contains(name)) files[name] = read_file(folder / name, kLargestCheckpoint);
    const std::string& bytes = files[name];
    const auto number = [&](const std::string& key, std::int64_t fallback) {
      return place.contains(key)
                 ? read_integer("the " + key + " of a tensor in " + quote(name.string()),
                                place[key], 0, std::ssize(bytes))
                 : fallback;
    };
    tensor.set_raw_data(bytes.substr(number("offset", 0), number("length", std::ssize(bytes))));
    tensor.clear_external_data();
    tensor.clear_is_external();
  }
}

OnnxFile read_onnx(const Path& path) {
  onnx::ModelProto file;
  if (!file.ParseFromString(read_file(path, kLargestCheckpoint)) || !file.has_graph())
    throw InputError("it is not an ONNX file, or it is damaged");
  take_in_weights(*file.mutable_graph(), path.parent_path());
  return {file.SerializeAsString(), entries_of(file.metadata_props())};
}

}  // namespace
}  // namespace orbital

extern "C" const orbital::ReadOnnx orbital_read_onnx = orbital::read_onnx;
