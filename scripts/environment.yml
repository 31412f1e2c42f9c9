# Everything that building and testing quadc needs, for systems where Debian's packages cannot be installed:
#
#   micromamba create -f scripts/environment.yml
#   micromamba activate quadc
#
# mamba reads this file too. conda does not, because it has no `sel(...)`, which limits a package to one system.
# conda-forge has no SPIM, Chromium, or RISC-V compiler and qemu. The tests that need those are skipped.
name: quadc
channels:
  - conda-forge
dependencies:
  # Building quadc. `--grammar` and the labs use the same tools when quadc runs.
  - sel(linux): gxx
  - sel(osx): cxx-compiler
  - sel(osx): bash # the scripts and the manual need the GNU versions of these three
  - sel(osx): coreutils
  - sel(osx): sed
  - cmake >=3.23
  - ninja
  - make
  - bison >=3.8
  - flex >=2.6
  - cpp-httplib
  - fmt >=9
  - libarchive
  - libboost-devel
  - libedit
  - libiconv
  - libzip
  - mimalloc
  - nlohmann_json
  - pugixml
  - nodejs # its npm installs CodeMirror
  # Drawing graphs, running LLVM IR and NullCat, and the sandbox for submissions.
  - graphviz
  - llvm-tools
  - openjdk
  - sel(linux): bubblewrap
  # The tests.
  - catch2
  - clang
  - git
  - lld
  - patch
  - python >=3.10
