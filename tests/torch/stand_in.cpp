#include "tests/torch/stand_in.hpp"

#include <cstring>
#include <mutex>
#include <span>
#include <utility>

#include <ATen/ATen.h>
#include <ATen/EmptyTensor.h>
#include <ATen/NativeFunctions.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <c10/core/CPUAllocator.h>
#include <c10/core/impl/alloc_cpu.h>
#include <torch/library.h>

namespace orbital::stand_in {

std::atomic<bool> misplaces_next_tensor = false;
std::atomic<bool> miscomputes_outputs = false;
std::atomic<bool> miscomputes_gradients = false;

namespace {

constexpr c10::DeviceType kType = c10::DeviceType::PrivateUse1;

std::mutex traffic_mutex;
Traffic traffic;
thread_local c10::DeviceIndex current_index = 0;

template <class Change>
void count(Change change) {
  const std::scoped_lock lock(traffic_mutex);
  change(traffic);
}

/// Turns an address of the host into the device's, and back. The host cannot read the device's.
void* other_address(const void* address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) ^ (1ULL << 62));
}

void free_pinned(void* memory) { c10::free_cpu(memory); }

/// Gives the device's memory, or else pinned memory of the host.
class Memory final : public c10::Allocator {
 public:
  explicit Memory(bool is_pinned) : is_pinned_(is_pinned) {}

  c10::DataPtr allocate(std::size_t bytes) override {
    void* memory = c10::alloc_cpu(std::max<std::size_t>(bytes, 1));
    if (is_pinned_) return {memory, memory, free_pinned, at::kCPU};
    return {other_address(memory), memory, c10::free_cpu, {kType, current_index}};
  }
  void copy_data(void* to, const void* from, std::size_t bytes) const override {
    std::memcpy(is_pinned_ ? to : other_address(to), is_pinned_ ? from : other_address(from),
                bytes);
  }

 private:
  bool is_pinned_;
};

Memory device_memory(false);
Memory pinned_memory(true);

struct Guard final : c10::impl::DeviceGuardImplInterface {
  c10::DeviceType type() const override { return kType; }
  c10::DeviceIndex deviceCount() const noexcept override { return 2; }
  c10::Device getDevice() const override { return {kType, current_index}; }
  c10::Device exchangeDevice(c10::Device device) const override {
    return {kType, std::exchange(current_index, device.index())};
  }
  void setDevice(c10::Device device) const override { current_index = device.index(); }
  void uncheckedSetDevice(c10::Device device) const noexcept override { setDevice(device); }

  // Work is done when it is sent, so streams and events have nothing to keep in order.
  c10::Stream getStream(c10::Device device) const override {
    return c10::Stream(c10::Stream::DEFAULT, device);
  }
  c10::Stream getDefaultStream(c10::Device device) const override { return getStream(device); }
  c10::Stream exchangeStream(c10::Stream stream) const override { return stream; }
  void record(void** /*event*/, const c10::Stream& /*stream*/, c10::DeviceIndex /*index*/,
              c10::EventFlag /*flag*/) const override {}
  void block(void* /*event*/, const c10::Stream& /*stream*/) const override {}
  void synchronizeStream(const c10::Stream& /*stream*/) const override {
    count([](Traffic& all) { ++all.waits; });
  }
};

struct Hooks final : at::PrivateUse1HooksInterface {
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasPrimaryContext(c10::DeviceIndex /*index*/) const override { return true; }
  c10::Allocator* getPinnedMemoryAllocator() const override { return &pinned_memory; }
};

/// Shows a kernel of the CPU the device's memory. An empty tensor may be resized as an output.
at::Tensor seen_by_cpu(const at::Tensor& tensor) {
  if (tensor.is_cpu()) return tensor;
  const at::TensorOptions options(tensor.scalar_type());
  if (tensor.numel() == 0) return at::empty(tensor.sizes(), options);
  return at::from_blob(other_address(tensor.const_data_ptr()), tensor.sizes(), tensor.strides(),
                       options);
}

at::Tensor empty_strided(c10::IntArrayRef sizes, c10::IntArrayRef strides,
                         std::optional<at::ScalarType> type, std::optional<at::Layout> /*layout*/,
                         std::optional<at::Device> device, std::optional<bool> /*is_pinned*/) {
  const at::ScalarType scalar = type.value_or(at::kFloat);
  if (misplaces_next_tensor.exchange(false)) return at::empty_strided(sizes, strides, scalar);
  const c10::OptionalDeviceGuard guard(device);
  return at::detail::empty_strided_generic(
      sizes, strides, &device_memory, c10::DispatchKeySet(c10::DispatchKey::PrivateUse1), scalar);
}

at::Tensor empty(c10::IntArrayRef sizes, std::optional<at::ScalarType> type,
                 std::optional<at::Layout> /*layout*/, std::optional<at::Device> device,
                 std::optional<bool> /*is_pinned*/, std::optional<at::MemoryFormat> format) {
  const c10::OptionalDeviceGuard guard(device);
  return at::detail::empty_generic(sizes, &device_memory,
                                   c10::DispatchKeySet(c10::DispatchKey::PrivateUse1),
                                   type.value_or(at::kFloat), format);
}

/// Takes a kernel's result into the device's memory, which is no traffic.
at::Tensor kept_on(const at::Device& device, const at::Tensor& result) {
  at::Tensor kept = at::empty_like(result, result.options().device(device));
  seen_by_cpu(kept).copy_(result);
  return kept;
}

at::Tensor copy_from(const at::Tensor& from, const at::Tensor& to, bool is_non_blocking) {
  if (from.is_cpu() != to.is_cpu()) {
    const at::Tensor& host = from.is_cpu() ? from : to;
    const bool is_pinned = host.storage().data_ptr().get_deleter() == free_pinned;
    count([&](Traffic& all) {
      ++(from.is_cpu() ? all.copies_in : all.copies_out);
      all.bytes_in += from.is_cpu() ? static_cast<long>(from.nbytes()) : 0;
      all.waits += is_non_blocking && is_pinned ? 0 : 1;
    });
  }
  seen_by_cpu(to).copy_(seen_by_cpu(from));
  return to;
}

/// Calls one operation on the CPU's kernel.
class Operation {
 public:
  explicit Operation(const c10::OperatorHandle& handle)
      : handle_(handle), name_(handle.schema().name()) {}

  void run(torch::jit::Stack& stack) {
    const std::vector<c10::Argument>& arguments = handle_.schema().arguments();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const c10::AliasInfo* alias = arguments[i].alias_info();
      to_cpu(stack[stack.size() - arguments.size() + i], alias != nullptr && alias->isWrite());
    }
    count([&](Traffic& all) {
      ++all.operations;
      const bool needs_values = handle_.hasTag(at::Tag::data_dependent_output) ||
                                handle_.hasTag(at::Tag::dynamic_output_shape);
      all.waits += needs_values ? 1 : 0;
    });
    handle_.callBoxed(stack);
    for (const auto& [own, seen] : written_) {
      if (own.sizes() == seen.sizes()) continue;
      const at::Tensor grown = kept_on(*device_, seen);
      own.unsafeGetTensorImpl()->set_storage_keep_dtype(grown.storage());
      own.unsafeGetTensorImpl()->set_sizes_and_strides(grown.sizes(), grown.strides(), 0);
    }
    for (c10::IValue& result : std::span(stack).last(handle_.schema().returns().size())) {
      if (result.isTensor() && result.toTensor().defined()) result = to_device(result.toTensor());
    }
  }

 private:
  /// A GPU sums in float32 too, and a CPU's convolutions in 16 bits are very slow.
  bool widens() const { return name_.starts_with("aten::convolution"); }

  void to_cpu(c10::IValue& value, bool is_written) {
    if (value.isTensor()) {
      value = to_cpu(value.toTensor(), is_written);
    } else if (value.isTensorList()) {
      std::vector<at::Tensor> tensors = value.toTensorVector();
      for (at::Tensor& tensor : tensors) tensor = to_cpu(tensor, is_written);
      value = tensors;
    }
  }

  at::Tensor to_cpu(const at::Tensor& tensor, bool is_written) {
    // A GPU's kernel takes a single number of the host as an argument.
    if (!tensor.defined() || (tensor.is_cpu() && tensor.dim() == 0 && !is_written)) return tensor;
    TORCH_CHECK(!tensor.is_cpu() && tensor.device() == device_.value_or(tensor.device()), name_,
                " has a tensor on the wrong device: ", tensor.device());
    device_ = tensor.device();
    at::Tensor seen = seen_by_cpu(tensor);
    if (is_written) written_.emplace_back(tensor, seen);
    if (!widens()) return seen;
    TORCH_CHECK(tensor.scalar_type() == type_.value_or(tensor.scalar_type()), name_,
                " has tensors of two types");
    type_ = tensor.scalar_type();
    return seen.to(at::kFloat);
  }

  at::Tensor to_device(at::Tensor result) const {
    for (const auto& [own, seen] : written_) {
      if (seen.is_same(result)) return own;
    }
    if (widens()) result = result.to(*type_);
    if ((miscomputes_outputs && name_ == "aten::convolution") ||
        (miscomputes_gradients && name_ == "aten::convolution_backward"))
      result = -result;
    return kept_on(*device_, result);
  }

  const c10::OperatorHandle& handle_;
  std::string name_;
  std::optional<at::Device> device_;
  std::optional<at::ScalarType> type_;
  std::vector<std::pair<at::Tensor, at::Tensor>> written_;
};

void run_on_cpu(const c10::OperatorHandle& handle, torch::jit::Stack* stack) {
  Operation(handle).run(*stack);
}

torch::CppFunction on_cpu() { return torch::CppFunction::makeFromBoxedFunction<run_on_cpu>(); }

TORCH_LIBRARY_IMPL(_, PrivateUse1, all) { all.fallback(on_cpu()); }

TORCH_LIBRARY_IMPL(aten, PrivateUse1, aten) {
  static const Guard guard;
  static Hooks hooks;
  c10::register_privateuse1_backend("stand_in");
  c10::impl::registerDeviceGuard(kType, &guard);
  c10::SetAllocator(kType, &device_memory);
  at::RegisterPrivateUse1HooksInterface(&hooks);

  aten.impl("empty.memory_format", empty);
  aten.impl("empty_strided", empty_strided);
  aten.impl("_copy_from", copy_from);
  aten.impl("as_strided", at::native::as_strided_tensorimpl);
  aten.impl("view", at::native::view);
  aten.impl("_reshape_alias", at::native::_reshape_alias);
  // LibTorch's own versions of these would not reach the fallback whole.
  for (const char* name : {"convolution", "convolution_backward", "mse_loss"})
    aten.impl(name, on_cpu());
}

}  // namespace

Traffic take_traffic() {
  const std::scoped_lock lock(traffic_mutex);
  return std::exchange(traffic, {});
}

}  // namespace orbital::stand_in
