# shellcheck shell=bash
# Finds or installs the compiler and the libraries, and builds. Sourced by ./run and .ci/run.
# Every message goes to standard error, so that `./run ... --json` prints JSON alone.

source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache_root=${XDG_CACHE_HOME:-$HOME/.cache}/orbital

debian_packages=(
  g++ cmake ninja-build ccache libtorch-dev libopenblas0-openmp libeigen3-dev libyaml-cpp-dev
  libtbb-dev libcli11-dev nlohmann-json3-dev libfmt-dev libzstd-dev libxxhash-dev
  libprotobuf-dev protobuf-compiler libopenmpi-dev openmpi-bin libcpp-httplib-dev libgtest-dev
  libgmock-dev libicu-dev pkgconf python3-dev python3-numpy pybind11-dev
)

say() { printf 'run: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

conda_tool() { command -v micromamba || command -v mamba || command -v conda; }

# Prints the folder of the conda environment that FILE describes, making it first if need be. The
# folder is named by the file's content, so a changed file never disturbs an older build.
conda_environment() {
  local file=$1 tool prefix
  prefix=$cache_root/env-$(sha256sum <"$file" | cut -c1-12)
  mkdir -p "$cache_root"
  (
    flock 9
    [[ ! -e $prefix/.complete ]] || exit 0
    tool=$(conda_tool) || fail "micromamba, mamba or conda must be on the PATH"
    say "installing ${file#"$source_root"/} from conda-forge into $prefix"
    rm -rf "$prefix"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --quiet --prefix "$prefix" \
      --file "$file" >&2 || fail "the installation failed; ORBITAL_DEPS=apt uses Debian's packages"
    touch "$prefix/.complete"
  ) 9<"$cache_root" || exit
  printf '%s\n' "$prefix"
}

# Prints the name of a file that is environment.yml with conda-forge's CUDA build of LibTorch.
cuda_environment_file() {
  local file=$cache_root/environment-cuda.yml
  mkdir -p "$cache_root"
  sed 's/cpu_mkl\*/cuda*_mkl*/' "$source_root/environment.yml" >"$file.$$"
  mv "$file.$$" "$file"
  printf '%s\n' "$file"
}

install_debian_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "ask for these packages to be installed: ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing Debian's packages: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

default_dependencies() {
  if conda_tool >/dev/null; then
    echo conda
  elif command -v apt-get >/dev/null; then
    echo apt
  else
    say "found neither micromamba, mamba, conda nor apt-get. Install one of them; or install"
    say "a C++20 compiler, CMake 3.25, LibTorch, Eigen, yaml-cpp, oneTBB, CLI11, nlohmann-json, fmt,"
    fail "zstd, xxHash, ICU, cpp-httplib, protobuf and GoogleTest yourself; set ORBITAL_DEPS=system"
  fi
}

use_toolchain() {
  local dependencies file=$source_root/environment.yml
  dependencies=${ORBITAL_DEPS:-$(default_dependencies)} || exit
  case $dependencies in
    conda | cuda)
      if [[ $dependencies == cuda ]]; then
        file=$(cuda_environment_file) || exit
        # A cluster's login node has no driver that conda could ask for its version of CUDA.
        command -v nvidia-smi >/dev/null || export CONDA_OVERRIDE_CUDA=${CONDA_OVERRIDE_CUDA:-12.9}
      fi
      conda_prefix=$(conda_environment "$file") || exit
      export PATH=$conda_prefix/bin:$PATH CXX=$conda_prefix/bin/g++ Python_ROOT_DIR=$conda_prefix
      # The user's own entries come first, so that their LibTorch is the one found.
      export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$conda_prefix
      ;;
    apt)
      install_debian_packages "${debian_packages[@]}"
      export Python_ROOT_DIR=/usr
      ;;
    system) ;;
    *)
      say "ORBITAL_DEPS must be conda, cuda, apt or system, not '$dependencies'"
      exit 2
      ;;
  esac
  if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  toolchain="$dependencies ${CXX:-} ${CMAKE_PREFIX_PATH:-} $source_root"
}

# build PRESET FOLDER TARGET. It is silent when there is nothing to do.
build() {
  local preset=$1 folder=$source_root/$2 target=$3 log
  mkdir -p "$folder"
  (
    flock 9
    if [[ $(cat "$folder/.toolchain" 2>/dev/null) != "$toolchain" ]]; then
      say "configuring $2/"
      log=$(cmake -S "$source_root" --preset "$preset" --fresh 2>&1) || fail "$log"
      printf '%s\n' "$toolchain" >"$folder/.toolchain"
    fi
    cmake --build "$folder" --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" |
      show_build_progress >&2
  ) 9>"$folder/.lock"
}

# On a terminal, the build's steps overwrite each other.
show_build_progress() {
  local line on_terminal=false
  [[ ! -t 2 ]] || on_terminal=true
  while IFS= read -r line; do
    case $line in
      *"Re-checking globbed"* | *"no work to do"* | *"Built target"* | *"Reading the commit"*) ;;
      \[*) if $on_terminal; then printf '\r\033[K%s' "${line:0:78}"; else printf '%s\n' "$line"; fi ;;
      *) printf '%s\n' "$line" ;;
    esac
  done
  if $on_terminal; then printf '\r\033[K'; fi
}
