#include "tools/cli/common_options.hpp"
#include "training/model_files.hpp"

namespace orbital {
namespace {

class ExportCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Write a model for other programs",
                       "export runs/neutron --out neutron.onnx");
    arguments.positional("PLAYER", Arguments::Count::One, "A run, a checkpoint or best",
                         Arguments::store_in(request_.player));
    arguments.text("--out", "FILE", request_.out, "The file to write (required)");
    arguments.text("--format", "onnx|torchscript|safetensors", request_.format,
                   "By default from the extension");
    arguments.flag("--half", request_.is_half,
                   "Round a checkpoint's weights to float16, for half the size");
    declare_game(arguments, request_.game_name);
    declare_compute(arguments, request_.compute);
    declare_json(arguments, json_);
  }

  ExitStatus run() override {
    return print_result(export_model(request_), json_, [](const ExportResult& result) {
      return "wrote " + printable(result.file) + ": " + result.game + ", " + result.format + '\n';
    });
  }

 private:
  ExportRequest request_;
  bool json_ = false;
};

}  // namespace

CommandPointer export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace orbital
