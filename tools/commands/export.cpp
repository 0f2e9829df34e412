#include "tools/cli/common_options.hpp"
#include "training/model_files.hpp"

namespace orbital {

ExitStatus export_command(Arguments& arguments) {
  ExportRequest request;
  arguments.describe("export runs/neutron --out neutron.onnx");
  arguments.required("PLAYER", request.player, "A run, a checkpoint or best");
  arguments.text("--out", "FILE", request.out, "The file to write (required)");
  arguments.text("--format", "onnx|torchscript|safetensors", request.format,
                 "By default from the extension");
  arguments.flag("--half", request.is_half,
                 "Round a checkpoint's weights to float16, for half the size");
  declare_game(arguments, request.game_name);
  declare_compute(arguments, request.compute);
  const bool json = parse_with_json(arguments);

  return print_result(export_model(request), json, [](const ExportResult& result) {
    return "wrote " + printable(result.file) + ": " + result.game + ", " + result.format + '\n';
  });
}

}  // namespace orbital
