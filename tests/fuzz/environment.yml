# The compiler for tests/fuzz/run.sh. The libraries are those of ../../environment.yml.
name: orbital-fuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx >=22,<23
  - compiler-rt >=22,<23
  - llvm-tools >=22,<23  # to name the lines of a find
