#include "nn/export/export.hpp"

#include <map>

#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "core/support/output_file.hpp"
#include "nn/checkpoint.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "training/arena/best_model.hpp"

namespace orbital {
namespace {

std::string format_by_extension(const Path& file) {
  static const std::map<std::string, std::string> formats{
      {".onnx", "onnx"},       {".safetensors", "safetensors"}, {".pt", "torchscript"},
      {".pth", "torchscript"}, {".ts", "torchscript"},          {".torchscript", "torchscript"}};
  const auto found = formats.find(lower_case(file.extension().string()));
  if (found != formats.end()) return found->second;
  throw InputError("cannot tell the format of " + quote(file.string()) +
                   "; end it in .onnx, .pt or .safetensors, or give --format");
}

std::string exported_bytes(const Model& model, const std::string& format) {
  if (format == "onnx") return onnx_bytes(model);
  return format == "torchscript" ? torchscript_bytes(model) : checkpoint_bytes(model);
}

class Export final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Write a model for other programs",
                       "export runs/neutron --out neutron.onnx");
    arguments.positional("PLAYER", Arguments::Count::One, "A run, a checkpoint or best",
                         Arguments::store_in(player_));
    arguments.text("--out", "FILE", file_, "The file to write (required)");
    arguments.option("--format", "onnx|torchscript|safetensors", "By default from the extension",
                     [this](const std::string& value) {
                       const std::vector<std::string> formats{"onnx", "torchscript", "safetensors"};
                       format_ = formats[read_choice("--format", value, formats)];
                     });
    arguments.flag("--half", half_, "Round a checkpoint's weights to float16, for half the size");
    position_.declare_game(arguments);
    compute_.declare(arguments);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    if (!file_) throw InputError("export needs --out FILE, such as --out model.onnx");
    const std::string format = format_ ? *format_ : format_by_extension(*file_);
    if (half_ && format != "safetensors")
      throw InputError("--half is only for safetensors, not " + format);
    const PlayerSpec spec = named_model(player_, position_.game_or(nullptr), compute_);
    OutputFile(*file_, {spec.model_file})
        .replace(half_ ? half_checkpoint_bytes(*spec.model) : exported_bytes(*spec.model, format));
    const std::string& game = spec.model->game->name();
    print_line(json_ ? json_line({{"file", *file_}, {"format", format}, {"game", game}})
                     : "wrote " + printable(*file_) + ": " + game + ", " + format);
    return Done;
  }

 private:
  std::string player_;
  std::optional<std::string> file_;
  std::optional<std::string> format_;
  PositionOptions position_;
  ComputeOptions compute_;
  bool half_ = false;
  bool json_ = false;
};

}  // namespace

CommandPointer export_command() { return std::make_unique<Export>(); }

}  // namespace orbital
