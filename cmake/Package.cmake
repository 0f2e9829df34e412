# `./run package` makes the .deb. Its dependencies are read from the libraries that it links.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME orbital)
set(CPACK_PACKAGE_CONTACT "The Orbital authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "self-play AI toolkit for two-player board games")
set(CPACK_PACKAGE_DESCRIPTION
    "Trains, rates and analyses game-playing agents by self-play, in minutes on a CPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# LibTorch is content with any BLAS, and the reference one is many times slower.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libopenblas0-openmp)
# For the Python module, and to compile a plugin.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-numpy, g++, libfmt-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
include(CPack)
