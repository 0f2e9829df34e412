# What building and testing Orbital needs. `./run` installs it into the user's cache folder.
name: orbital
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=13,<16
  - cmake >=3.25,<5
  - ninja >=1.11
  - ccache >=4.7
  - libtorch >=2.10,<3 cpu_mkl*
  - eigen >=3.4,<6
  - yaml-cpp >=0.7,<1
  - tbb-devel >=2021.8
  - cli11 >=2.1,<3
  - nlohmann_json >=3.11,<4
  - fmt >=9,<13
  - zstd >=1.5,<2
  - xxhash >=0.8,<1
  - icu >=70
  - libprotobuf >=3.21
  - onnxruntime-cpp >=1.22,<2 *cpu*
  - openmpi >=4.1,<6
  - cpp-httplib >=0.11,<1
  - gtest >=1.12,<2
  - gmock >=1.12,<2
  - python >=3.11,<3.15
  - pybind11 >=2.10,<4
  - numpy >=1.24
  - pytorch >=2.10,<3 cpu_mkl*  # built on that same LibTorch, so the two share a process
  - onnx >=1.12,<2  # for PyTorch's exporter
  - pip
  - scikit-build-core >=0.10
