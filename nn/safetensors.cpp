#include "nn/safetensors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <Eigen/Core>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/support/files.hpp"
#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors is little-endian");

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);
constexpr std::size_t kLongestHeader = 4 * kMegabyte;

template <class Number>
std::string_view bytes_of(const std::vector<Number>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)};
}

template <class Number>
std::vector<float> floats_in(std::string_view bytes) {
  std::vector<Number> stored(bytes.size() / sizeof(Number));
  std::ranges::copy(bytes, reinterpret_cast<char*>(stored.data()));
  return {stored.begin(), stored.end()};
}

/// Rounds the tensor's values too, so that its checksum is of what a reader will find.
std::string stored_bytes(const std::string& name, TensorFile::Tensor& tensor) {
  if (!tensor.is_half) return std::string(bytes_of(tensor.values));
  const std::vector<Eigen::half> halves(tensor.values.begin(), tensor.values.end());
  tensor.values.assign(halves.begin(), halves.end());
  if (!std::ranges::all_of(tensor.values, [](float x) { return std::isfinite(x); })) {
    throw InputError("tensor " + quote(name) + " holds a number that is too large for float16");
  }
  return std::string(bytes_of(halves));
}

/// Hashes the content and not the bytes, so that another program may save the file again.
std::string content_checksum(const TensorFile& file) {
  std::uint64_t sum = 0;
  for (const auto& [key, value] : file.metadata) {
    if (key != "checksum") sum = checksum(value, checksum(key, sum));
  }
  for (const auto& [name, tensor] : file.tensors) {
    sum = checksum(fmt::format("{} {}", name, fmt::join(tensor.shape, "x")), sum);
    sum = checksum(bytes_of(tensor.values), sum);
  }
  for (const auto& [name, bytes] : file.blobs) sum = checksum(bytes, checksum(name, sum));
  return fmt::format("xxh3:{:016x}", sum);
}

[[noreturn]] void refuse_header() { throw InputError("it is damaged: its header cannot be read"); }

[[noreturn]] void refuse_spare_bytes() {
  throw InputError("it is damaged: it has bytes that no tensor owns");
}

/// Splits off the header, and leaves the tensors' data in `bytes`.
Json take_header(std::string_view& bytes) {
  if (bytes.size() <= kLengthBytes) {
    throw InputError(fmt::format("it is cut short: it has only {} bytes", bytes.size()));
  }
  std::uint64_t length = 0;
  std::memcpy(&length, bytes.data(), kLengthBytes);
  bytes.remove_prefix(kLengthBytes);
  if (length > kLongestHeader || bytes.front() != '{') {
    throw InputError("it is not a safetensors file, or its first bytes are damaged");
  }
  if (length > bytes.size()) throw InputError("it is cut short, inside its header");
  const std::string_view text = bytes.substr(0, length);
  bytes.remove_prefix(length);
  if (text.find('\0') != std::string_view::npos) refuse_header();
  try {
    return parse_json(text);
  } catch (const InputError&) {
    refuse_header();
  }
}

void check_format(const TensorFile& file, const std::string& format, int version) {
  const auto found = file.metadata.find("format");
  if (found == file.metadata.end() || found->second != format) {
    throw InputError("its metadata does not give the format " + format);
  }
  const std::string& written = file.text("format_version");
  const auto number = parse_integer(written);
  if (!number || *number < 1 || *number > version) {
    throw InputError(fmt::format("it has format version {}, but this Orbital reads up to {}",
                                 quote(written), version));
  }
}

void read_tensors(const Json& header, std::string_view data, TensorFile& file) {
  std::size_t claimed = 0;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const auto [first, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
    const bool is_half = entry.at("dtype") == "F16";
    const bool is_blob = entry.at("dtype") == "U8";
    if (!is_half && !is_blob && entry.at("dtype") != "F32")
      throw InputError("tensor " + quote(name) + " is not float32 or float16");
    if (first > end ||
        (!is_blob && (end - first) % (is_half ? sizeof(Eigen::half) : sizeof(float)) != 0)) {
      refuse_header();
    }
    claimed += end - first;
    if (end > data.size() || claimed > data.size()) {
      throw InputError(fmt::format(
          "it is cut short: its tensors need more than its {} bytes of data", data.size()));
    }
    if (is_blob) {
      file.blobs[name] = data.substr(first, end - first);
      continue;
    }
    TensorFile::Tensor& tensor = file.tensors[name];
    entry.at("shape").get_to(tensor.shape);
    tensor.values =
        (is_half ? floats_in<Eigen::half> : floats_in<float>)(data.substr(first, end - first));
    tensor.is_half = is_half;
  }
  if (claimed != data.size()) refuse_spare_bytes();
}

}  // namespace

const std::string& TensorFile::text(const std::string& key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) throw InputError("it is damaged: its metadata has no " + key);
  return found->second;
}

const std::vector<float>& TensorFile::values(const std::string& name,
                                             const std::vector<std::int64_t>& shape) const {
  std::int64_t count = 1;
  for (const std::int64_t extent : shape) count *= extent;
  const auto found = tensors.find(name);
  if (found == tensors.end() || found->second.shape != shape ||
      std::ssize(found->second.values) != count) {
    throw InputError(
        fmt::format("it has no tensor {} of shape {}", quote(name), fmt::join(shape, "x")));
  }
  if (!std::ranges::all_of(found->second.values, [](float x) { return std::isfinite(x); })) {
    throw InputError("tensor " + quote(name) + " holds a number that is not finite");
  }
  return found->second.values;
}

std::string to_safetensors(TensorFile file, const std::string& format, int version) {
  file.metadata["format"] = format;
  file.metadata["format_version"] = std::to_string(version);
  Json header{{"__metadata__", nullptr}};
  std::string data;
  // The float16 tensors come last, so that every number lies at a multiple of its size.
  for (const bool halves : {false, true}) {
    for (auto& [name, tensor] : file.tensors) {
      if (tensor.is_half != halves) continue;
      const std::size_t offset = data.size();
      data += stored_bytes(name, tensor);
      header[name] = {{"dtype", halves ? "F16" : "F32"},
                      {"shape", tensor.shape},
                      {"data_offsets", {offset, data.size()}}};
    }
  }
  for (const auto& [name, bytes] : file.blobs) {
    header[name] = {{"dtype", "U8"},
                    {"shape", {bytes.size()}},
                    {"data_offsets", {data.size(), data.size() + bytes.size()}}};
    data += bytes;
  }
  file.metadata["checksum"] = content_checksum(file);
  header["__metadata__"] = file.metadata;
  std::string text = json_line(header);
  text.append(-text.size() % kLengthBytes, ' ');  // Aligns the data.
  const std::uint64_t length = text.size();
  return std::string(reinterpret_cast<const char*>(&length), kLengthBytes) + text + data;
}

Metadata peek_safetensors(std::string_view start, std::size_t size, const std::string& format,
                          int version) {
  const std::size_t whole_start = start.size();
  const Json header = take_header(start);
  TensorFile file;
  std::size_t end = 0;
  try {
    if (header.contains("__metadata__")) header.at("__metadata__").get_to(file.metadata);
    check_format(file, format, version);
    for (const auto& [name, entry] : header.items()) {
      if (name != "__metadata__")
        end = std::max(end, entry.at("data_offsets").at(1).get<std::size_t>());
    }
  } catch (const Json::exception&) {
    refuse_header();
  }
  if (size - (whole_start - start.size()) > end) refuse_spare_bytes();
  return file.metadata;
}

std::string read_safetensors_start(const Path& path) {
  std::uint64_t length = 0;
  std::ranges::copy(read_file_start(path, kLengthBytes), reinterpret_cast<char*>(&length));
  return read_file_start(path, kLengthBytes + 1 + (length > kLongestHeader ? 0 : length));
}

TensorFile from_safetensors(std::string_view bytes, const std::string& format, int version) {
  TensorFile file{peek_safetensors(bytes, bytes.size(), format, version), {}};
  const Json header = take_header(bytes);
  try {
    read_tensors(header, bytes, file);
  } catch (const Json::exception&) {
    refuse_header();
  }
  if (file.text("checksum") != kEdited && file.text("checksum") != content_checksum(file)) {
    throw InputError(
        fmt::format("it is damaged: its content does not match its checksum\n"
                    "if you changed it on purpose, set \"checksum\" in its metadata to \"{}\"",
                    kEdited));
  }
  return file;
}

}  // namespace orbital
