#pragma once

#include <algorithm>
#include <cmath>

#include "nn/learning/batch.hpp"
#include "nn/torch/device.hpp"

namespace orbital {

/// Holds rows of a batch in float32, as `BatchRow` describes them.
struct BatchTensors {
  at::Tensor input;
  at::Tensor legal;
  at::Tensor policy;
  at::Tensor wdl;
  at::Tensor margin;
  at::Tensor cells;
};

inline BatchTensors filled_rows(const Layout& layout, int first_row, int rows,
                                const FillRow& fill) {
  const auto table = [&](int columns) { return at::zeros({rows, columns}, at::kFloat); };
  BatchTensors batch{table(layout.inputs()),
                     table(layout.actions()),
                     table(layout.actions()),
                     table(3),
                     table(1),
                     table(layout.cell_target_count() * layout.cells())};
  Example example;
  for (int row = 0; row < rows; ++row) {
    const auto row_of = [&](const at::Tensor& tensor) {
      return std::span(tensor.data_ptr<float>() + row * tensor.size(1), tensor.size(1));
    };
    fill(first_row + row, example);
    example.write({row_of(batch.input), row_of(batch.legal), row_of(batch.policy),
                   row_of(batch.wdl), row_of(batch.margin), row_of(batch.cells)});
  }
  return batch;
}

/// Keeps a window of examples on a device, as tightly packed as on the host.
class DeviceWindow {
 public:
  DeviceWindow(const ExampleWindow& window, Layout layout, const at::Device& device)
      : layout_(std::move(layout)), device_(device) {
    const auto joined = [&](auto member, at::ScalarType type) {
      std::vector<at::Tensor> parts;
      parts.reserve(window.parts.size());
      for (const PackedExamples& part : window.parts)
        parts.push_back(uploaded(std::as_bytes(part.*member), type));
      return at::cat(parts);
    };
    wdl_ = joined(&PackedExamples::values, at::kFloat).view({-1, 3});
    const std::int64_t examples = wdl_.size(0);
    inputs_ = joined(&PackedExamples::inputs, at::kByte).view({examples, -1});
    choices_ = joined(&PackedExamples::choices, at::kInt);
    margins_ = joined(&PackedExamples::margins, at::kFloat);
    cells_ = joined(&PackedExamples::cell_targets, at::kByte);
    has_cells_ = joined(&PackedExamples::has_cell_targets, at::kBool);
    upload_choice_starts(window);
    upload_symmetries(window.symmetries);
  }

  /// Sends the picks in one copy, and does not wait for the device.
  BatchTensors gather(int first_row, int rows, const LearnerBatch& batch) const {
    const at::Tensor buffer = host_buffer({2, rows}, at::kLong, device_);
    auto* numbers = buffer.data_ptr<std::int64_t>();
    for (int row = 0; row < rows; ++row) {
      const ExamplePick pick = batch.pick(first_row + row);
      numbers[row] = pick.example;
      numbers[rows + row] = pick.symmetry;
    }
    const at::Tensor picks = sent_to(device_, buffer);
    const auto of_rows = [&](const at::Tensor& all) { return all.index_select(0, picks[0]); };
    const auto turned = [&](const at::Tensor& bytes, int planes, const at::Tensor& images) {
      const at::Tensor marks = unpack_planes(of_rows(bytes), planes, layout_.cells());
      return marks.scatter(1, images.index_select(0, picks[1]), marks).to(at::kFloat);
    };

    // A row with fewer choices than the most repeats its last one.
    const at::Tensor places = at::minimum(
        of_rows(choice_starts_).unsqueeze(1) + at::arange(most_choices_, picks.options()),
        of_rows(choice_starts_.slice(0, 1)).unsqueeze(1) - 1);
    const at::Tensor choices = choices_.index_select(0, places.flatten()).view({rows, -1});
    const at::Tensor actions = action_images_.index_select(0, picks[1])
                                   .gather(1, choices.bitwise_and(UINT16_MAX).to(at::kLong));
    const at::Tensor shares = choices.bitwise_right_shift(16).bitwise_and(UINT16_MAX);
    const at::Tensor nothing = at::zeros({rows, layout_.actions()}, wdl_.options());

    BatchTensors tensors{turned(inputs_, layout_.plane_count(), input_images_),
                         nothing.scatter(1, actions, 1),
                         nothing.scatter(1, actions, shares.to(at::kFloat) / UINT16_MAX),
                         of_rows(wdl_),
                         {},
                         {}};
    if (layout_.has_margin()) tensors.margin = of_rows(margins_).unsqueeze(1);
    if (const int planes = layout_.cell_target_count(); planes > 0) {
      tensors.cells = turned(cells_.view({wdl_.size(0), -1}), planes, cell_images_)
                          .masked_fill_(of_rows(has_cells_).logical_not().unsqueeze(1), NAN);
    }
    return tensors;
  }

 private:
  at::Tensor uploaded(std::span<const std::byte> bytes, at::ScalarType type) const {
    const auto count = static_cast<std::int64_t>(bytes.size() / c10::elementSize(type));
    const at::Tensor there = at::empty({count}, at::TensorOptions(type).device(device_));
    if (count > 0) there.copy_(at::from_blob(const_cast<std::byte*>(bytes.data()), {count}, type));
    return there;
  }
  at::Tensor uploaded(const std::vector<std::int64_t>& numbers) const {
    return uploaded(std::as_bytes(std::span(numbers)), at::kLong);
  }

  void upload_choice_starts(const ExampleWindow& window) {
    std::vector<std::int64_t> starts{0};
    for (const PackedExamples& part : window.parts) {
      const std::int64_t first = starts.back();
      for (const std::uint64_t end_in_part : part.choice_ends) {
        const std::int64_t end = first + static_cast<std::int64_t>(end_in_part);
        most_choices_ = std::max(most_choices_, end - starts.back());
        starts.push_back(end);
      }
    }
    choice_starts_ = uploaded(starts);
  }

  void upload_symmetries(std::span<const Symmetry> symmetries) {
    std::vector<std::int64_t> inputs;
    std::vector<std::int64_t> actions;
    std::vector<std::int64_t> targets;
    for (const Symmetry& symmetry : symmetries) {
      const auto add_plane = [&](std::vector<std::int64_t>& images, int plane) {
        for (const int cell : symmetry.cells) images.push_back(plane * layout_.cells() + cell);
      };
      for (const int plane : symmetry.planes) add_plane(inputs, plane);
      for (int plane = 0; plane < layout_.cell_target_count(); ++plane) add_plane(targets, plane);
      actions.insert(actions.end(), symmetry.actions.begin(), symmetry.actions.end());
    }
    const std::int64_t count = std::ssize(symmetries);
    input_images_ = uploaded(inputs).view({count, -1});
    action_images_ = uploaded(actions).view({count, -1});
    cell_images_ = uploaded(targets).view({count, std::ssize(targets) / count});
  }

  Layout layout_;
  at::Device device_;
  at::Tensor inputs_;
  at::Tensor wdl_;
  /// Each is a `PackedChoice`, seen as one number.
  at::Tensor choices_;
  at::Tensor choice_starts_;
  std::int64_t most_choices_ = 0;
  at::Tensor margins_;
  at::Tensor cells_;
  at::Tensor has_cells_;
  /// These are [symmetry, index], and give the image of each index.
  at::Tensor input_images_;
  at::Tensor action_images_;
  at::Tensor cell_images_;
};

}  // namespace orbital
