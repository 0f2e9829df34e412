#include "nn/learning/cpu/backpropagation.hpp"

#include <algorithm>
#include <numeric>

namespace orbital::cpu {
namespace {

/// So many rows repay loading a layer's weights, and their activations fit the second-level cache.
constexpr int kRowsAtOnce = 96;
constexpr int kFloatsInLine = 16;

int round_up(int count, int multiple) { return (count + multiple - 1) / multiple * multiple; }

RowList row_list(std::span<const int> rows) { return {rows.data(), static_cast<int>(rows.size())}; }

}  // namespace

Backpropagation::Backpropagation(const Architecture& architecture, const LearnerOptions& options,
                                 double unit, const FloatKernel& kernel)
    : architecture_(architecture),
      batch_size_(options.batch_size),
      kernel_(kernel),
      loss_(options, unit),
      most_positions_(std::max(1, kRowsAtOnce / architecture.shape(1).cells)),
      examples_(most_positions_),
      table_gradient_(architecture.pattern_index().rows(), architecture.patterns().channels),
      lookups_(most_positions_, PatternLookup(architecture.pattern_index())),
      unmoved_(table_gradient_.columns) {
  for (int tensor = 0; tensor <= architecture.layer_count(); ++tensor) prepare_tensor(tensor);
  for (int layer = 0; layer < architecture.layer_count(); ++layer) prepare_weights(layer);
  const int cells = architecture.layout().cells();
  counting_.resize(std::size_t(most_positions_) * cells);
  std::iota(counting_.begin(), counting_.end(), 0);
  for (const int row : counting_) {
    for (int tap = 0; tap < Filtering::kTaps; ++tap) {
      const std::optional<int> source = architecture.tap_source(row % cells, tap, 3);
      tap_sources_.push_back(source ? row - row % cells + *source : most_positions_ * cells);
    }
  }
}

Backpropagation::Matrix Backpropagation::make_matrix(int rows, int columns) const {
  columns = round_up(columns, kernel_.lanes);
  // Rows that lay a large power of two apart would evict each other from the cache.
  const int stride = columns + (columns % (4 * kFloatsInLine) == 0 ? kFloatsInLine : 0);
  return {Aligned<float>(std::size_t(rows + 1) * stride), stride, columns};
}

void Backpropagation::prepare_tensor(int tensor) {
  const TensorShape shape = architecture_.shape(tensor);
  const Matrix zeros = make_matrix(most_positions_ * shape.cells, shape.channels);
  Tensor& made = tensors_.emplace_back(Tensor{shape.cells, zeros});
  if (tensor > 0) made.gradient = made.slopes = zeros;
  for (int i = 0; i < shape.size(); ++i)
    made.places.push_back(i % shape.cells * zeros.stride + i / shape.cells);
}

bool Backpropagation::is_sparse(int layer) const {
  const Layer& described = architecture_.layers()[layer];
  return described.input == 0 && described.kind == Layer::Kind::Dense;
}

void Backpropagation::prepare_weights(int layer) {
  const Layer& described = architecture_.layers()[layer];
  Weights& weights = weights_.emplace_back();
  if (described.kind == Layer::Kind::Pool) return;
  const Tensor& in = tensors_[described.input];
  const int channels = architecture_.shape(described.input).channels;
  const int taps = described.taps();
  for (int i = 0; i < static_cast<int>(architecture_.slot(layer).fan_in()); ++i) {
    const bool is_dense = described.kind == Layer::Kind::Dense;
    weights.row_of.push_back(is_sparse(layer) || described.kind == Layer::Kind::Depthwise ? i
                             : is_dense ? in.places[i]
                                        : i % taps * channels + i / taps);
  }
  weights.inputs = std::ranges::max(weights.row_of) + 1;
  const int columns = tensors_[layer + 1].values.columns;
  weights.forward = weights.gradient = make_matrix(weights.inputs + 1, columns);
  weights.backward =
      described.kind == Layer::Kind::Depthwise
          ? weights.forward
          : make_matrix(described.input == 0 ? 0 : described.channels, weights.inputs);
  if (described.kind != Layer::Kind::Conv || taps == 1) return;
  weights.patches = make_matrix(most_positions_ * in.cells, weights.inputs);
  if (weights.patches.stride > patch_gradient_.stride) patch_gradient_ = weights.patches;
}

/// Calls `visit(parameter, row, output)`.
template <class Visit>
void Backpropagation::for_each_parameter(int layer, Visit visit) const {
  const ParameterSlot& slot = architecture_.slot(layer);
  std::size_t parameter = slot.weights;
  for (int out = 0; out < static_cast<int>(slot.end - slot.bias); ++out) {
    for (const int row : weights_[layer].row_of) visit(parameter++, row, out);
    visit(slot.bias + out, weights_[layer].inputs, out);
  }
}

void Backpropagation::set_parameters(std::span<float> parameters) {
  for (int layer = 0; layer < architecture_.layer_count(); ++layer) {
    Weights& weights = weights_[layer];
    const Layer& described = architecture_.layers()[layer];
    const bool is_depthwise = described.kind == Layer::Kind::Depthwise;
    float* const forward = weights.forward.numbers.data();
    float* const backward = weights.backward.numbers.data();
    for_each_parameter(layer, [&](std::size_t parameter, int row, int out) {
      forward[row * weights.forward.stride + out] = parameters[parameter];
      if (row == weights.inputs || described.input == 0) return;
      const int stride = weights.backward.stride;
      backward[is_depthwise ? (weights.inputs - 1 - row) * stride + out : out * stride + row] =
          parameters[parameter];
    });
  }
  table_ = {parameters.data() + architecture_.table_start(), table_gradient_.columns,
            table_gradient_.columns};
}

LearnerStep Backpropagation::find_gradient(int first_row, int rows, const FillRow& fill,
                                           std::span<float> gradient) {
  for (Weights& weights : weights_) std::ranges::fill(weights.gradient.numbers, 0);
  LearnerStep losses;
  for (int done = 0; done < rows; done += positions_) {
    positions_ = std::min(most_positions_, rows - done);
    for (int i = 0; i < positions_; ++i) fill(first_row + done + i, examples_[i]);
    read_inputs();
    for (int layer = 0; layer < architecture_.layer_count(); ++layer) forward(layer);
    for (Tensor& tensor : tensors_) std::ranges::fill(tensor.gradient.numbers, 0);
    for (int i = 0; i < positions_; ++i) add_losses(i, losses);
    for (int layer = architecture_.layer_count() - 1; layer >= 0; --layer) backward(layer);
  }
  for (int layer = 0; layer < architecture_.layer_count(); ++layer) {
    const Matrix& found = weights_[layer].gradient;
    for_each_parameter(layer, [&](std::size_t parameter, int row, int out) {
      gradient[parameter] = found.numbers[row * found.stride + out];
    });
  }
  return losses;
}

void Backpropagation::add_losses(int position, LearnerStep& losses) {
  const auto head = [&](std::optional<int> tensor) -> Head {
    if (!tensor) return {};
    Tensor& out = tensors_[*tensor];
    const int row = position * out.cells;
    return {out.values.from(row).data, out.gradient.from(row).data, out.places};
  };
  heads_.policy.clear();
  for (const int tensor : architecture_.policy()) heads_.policy.push_back(head(tensor));
  heads_.value = head(architecture_.value());
  heads_.margin = head(architecture_.heads().margin);
  heads_.cells = head(architecture_.heads().cells);
  loss_.add(examples_[position], heads_, losses);
}

void Backpropagation::read_inputs() {
  Tensor& input = tensors_[0];
  if (architecture_.reads_input_by_cell()) {
    std::ranges::fill(input.values.numbers, 0);
    for (int i = 0; i < positions_; ++i) {
      float* const values = input.values.from(i * input.cells).data;
      for (const int mark : examples_[i].marks) values[input.places[mark]] = 1;
    }
  }
  for (int i = 0; i < positions_; ++i) lookups_[i].find_rows(examples_[i].marks);
}

void Backpropagation::add_patterns(int position) {
  const SymmetryGroup& group = architecture_.patterns().group;
  Tensor& out = tensors_[1];
  for (int run = 0; run < architecture_.pattern_index().runs(); ++run) {
    const RowList rows = row_list(lookups_[position].rows_of(run));
    if (group.size() == 1) {
      kernel_.gather(table_, rows, out.values.from(position * out.cells + run).data);
      continue;
    }
    std::ranges::fill(unmoved_, 0);
    kernel_.gather(table_, rows, unmoved_.data());
    group.add_image<float>(run, unmoved_, out.values.from(position).data);
  }
}

void Backpropagation::forward(int layer) {
  const Layer& described = architecture_.layers()[layer];
  Tensor& out = tensors_[layer + 1];
  const int rows = positions_ * out.cells;
  operate(layer);
  for (int i = 0; i < positions_ && layer == 0; ++i) add_patterns(i);
  if (described.add) {
    Matrix& added = tensors_[*described.add].values;
    if (architecture_.spreads(layer)) {
      for (int i = 0; i < positions_; ++i)
        kernel_.scatter(out.values.from(i * out.cells), first_rows(out.cells), added.from(i).data);
    } else {
      kernel_.add(out.values.numbers.data(), added.numbers.data(), rows * added.stride);
    }
  }
  if (described.relu) {
    kernel_.activate(out.values.numbers.data(), out.slopes.numbers.data(), rows * out.values.stride,
                     described.squared ? kSquaredClip : 0);
  }
}

Rows Backpropagation::left_factor(int layer, Matrix& source) {
  const Layer& described = architecture_.layers()[layer];
  const int cells = described.kind == Layer::Kind::Dense ? tensors_[described.input].cells : 1;
  return {source.numbers.data(), cells * source.stride, weights_[layer].backward.columns};
}

void Backpropagation::operate(int layer) {
  const Layer& described = architecture_.layers()[layer];
  Weights& weights = weights_[layer];
  Tensor& in = tensors_[described.input];
  Matrix& out = tensors_[layer + 1].values;
  const int rows = positions_ * tensors_[layer + 1].cells;
  if (described.kind == Layer::Kind::Pool) {
    std::ranges::fill(out.numbers, 0);
    for (int i = 0; i < positions_; ++i)
      kernel_.gather(in.values.from(i * in.cells), first_rows(in.cells), out.from(i).data);
    for (float& sum : out.numbers) sum /= static_cast<float>(in.cells);
    return;
  }
  const Rows bias{weights.forward.from(weights.inputs).data, 0, out.columns};
  if (is_sparse(layer) || described.kind == Layer::Kind::Depthwise) {
    for (int row = 0; row < rows; ++row) std::copy_n(bias.data, out.columns, out.from(row).data);
  }
  if (is_sparse(layer)) {
    for (int i = 0; i < positions_; ++i)
      kernel_.gather(weights.forward.from(), row_list(examples_[i].marks), out.from(i).data);
  } else if (described.kind == Layer::Kind::Depthwise) {
    kernel_.filter(
        {in.values.from(), tap_sources_.data(), rows, weights.forward.from(), out.from()});
  } else {
    if (described.taps() > 1) copy_patches(layer, false);
    const Rows left = left_factor(layer, described.taps() > 1 ? weights.patches : in.values);
    kernel_.multiply({left.data, left.stride, 1, rows, weights.inputs, weights.forward.from(),
                      out.from(), bias});
  }
}

void Backpropagation::copy_patches(int layer, bool is_backward) {
  const int input = architecture_.layers()[layer].input;
  const int channels = architecture_.shape(input).channels;
  Tensor& in = tensors_[input];
  const int rows = positions_ * in.cells;
  for (int i = 0; i < rows * Filtering::kTaps; ++i) {
    const int row = i / Filtering::kTaps;
    const int column = i % Filtering::kTaps * channels;
    if (!is_backward) {
      std::copy_n(in.values.from(tap_sources_[i]).data, channels,
                  weights_[layer].patches.from(row).data + column);
    } else if (tap_sources_[i] < rows) {
      float* const sum = in.gradient.from(tap_sources_[i]).data;
      const float* const part = patch_gradient_.from(row).data + column;
      for (int channel = 0; channel < channels; ++channel) sum[channel] += part[channel];
    }
  }
}

void Backpropagation::backward(int layer) {
  const Layer& described = architecture_.layers()[layer];
  Tensor& out = tensors_[layer + 1];
  const int count = positions_ * out.cells * out.gradient.stride;
  if (described.relu) kernel_.scale(out.gradient.numbers.data(), out.slopes.numbers.data(), count);
  if (described.add) {
    Matrix& added = tensors_[*described.add].gradient;
    if (architecture_.spreads(layer)) {
      for (int i = 0; i < positions_; ++i)
        kernel_.gather(out.gradient.from(i * out.cells), first_rows(out.cells), added.from(i).data);
    } else {
      kernel_.add(added.numbers.data(), out.gradient.numbers.data(), count);
    }
  }
  for (int i = 0; i < positions_ && layer == 0; ++i) learn_patterns(i);
  operate_backward(layer);
}

void Backpropagation::learn_patterns(int position) {
  const SymmetryGroup& group = architecture_.patterns().group;
  const int runs = architecture_.pattern_index().runs();
  Tensor& out = tensors_[1];
  // No sum can overflow, even if every run of every position looks up the same row.
  const float largest = 2.14e9F / static_cast<float>(batch_size_ * std::max(1, runs));
  for (int run = 0; run < runs; ++run) {
    const float* slopes = out.gradient.from(position * out.cells + run / group.size()).data;
    if (group.size() > 1) {
      group.for_each_block(run, table_gradient_.columns, [&](int channel, int image) {
        std::memcpy(&unmoved_[channel], slopes + image, SymmetryGroup::kBlock * sizeof(float));
      });
      slopes = unmoved_.data();
    }
    kernel_.scatter_whole(table_gradient_.sums.data(), table_gradient_.columns,
                          row_list(lookups_[position].rows_of(run)), slopes, largest);
  }
  std::uint8_t* const is_touched = table_gradient_.is_touched.data();
  for (const int row : lookups_[position].rows()) is_touched[row] = 1;
}

void Backpropagation::operate_backward(int layer) {
  const Layer& described = architecture_.layers()[layer];
  Weights& weights = weights_[layer];
  Tensor& in = tensors_[described.input];
  Matrix& slope = tensors_[layer + 1].gradient;
  const int rows = positions_ * tensors_[layer + 1].cells;
  if (described.kind == Layer::Kind::Pool) {
    for (float& share : slope.numbers) share /= static_cast<float>(in.cells);
    for (int i = 0; i < positions_ && described.input > 0; ++i)
      kernel_.scatter(in.gradient.from(i * in.cells), first_rows(in.cells), slope.from(i).data);
    return;
  }
  const Rows found = weights.gradient.from();
  kernel_.gather(slope.from(), first_rows(rows), weights.gradient.from(weights.inputs).data);
  if (is_sparse(layer)) {
    for (int i = 0; i < positions_; ++i)
      kernel_.scatter(found, row_list(examples_[i].marks), slope.from(i).data);
    return;
  }
  if (described.kind == Layer::Kind::Depthwise) {
    kernel_.find_filter_gradient(
        {in.values.from(), tap_sources_.data(), rows, found, slope.from()});
    if (described.input == 0) return;
    return kernel_.filter(
        {slope.from(), tap_sources_.data(), rows, weights.backward.from(), in.gradient.from()});
  }
  const bool has_patches = described.taps() > 1;
  const Rows left = left_factor(layer, has_patches ? weights.patches : in.values);
  kernel_.multiply({left.data, 1, left.stride, weights.inputs, rows, slope.from(), found, found});
  if (described.input == 0) return;
  if (has_patches) std::ranges::fill(patch_gradient_.numbers, 0);
  const Rows back = left_factor(layer, has_patches ? patch_gradient_ : in.gradient);
  kernel_.multiply({slope.numbers.data(), slope.stride, 1, rows, described.channels,
                    weights.backward.from(), back, back});
  if (has_patches) copy_patches(layer, true);
}

}  // namespace orbital::cpu
