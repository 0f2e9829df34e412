# Linters, and the real runtimes that exported models are checked in.
name: orbital-ci
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools >=22,<23
  - clang >=22,<23  # for the headers that clang-tidy needs
  - shellcheck >=0.9
  - ruff >=0.6
  - mypy >=1.10
  - python >=3.11,<3.15
  - numpy >=1.26
  - pytorch-cpu >=2.6,<3
  - onnxruntime >=1.17,<2 *cpu*
  - safetensors >=0.4
  - tensorboard >=2.15,<3
  - nodejs >=20
