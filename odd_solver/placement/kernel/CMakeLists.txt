cmake_minimum_required(VERSION 3.18)
project(odd_solver_kernel LANGUAGES CXX)

option(ODD_SOLVER_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp)
nanobind_add_module(_kernel NOMINSIZE ${sources})
target_include_directories(_kernel PRIVATE src)

# Each folder compiles as one unit, which takes half the time.
set_target_properties(_kernel PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# A switch that misses a kind of effect must not compile.
if(MSVC)
  target_compile_options(_kernel PRIVATE /we4062)
else()
  target_compile_options(_kernel PRIVATE -Werror=switch)
endif()

target_precompile_headers(_kernel PRIVATE
  <algorithm> <chrono> <cmath> <deque> <functional> <map> <memory> <optional> <span> <unordered_map> <unordered_set> <vector>)

if(ODD_SOLVER_SANITIZE)
  target_compile_options(_kernel PRIVATE -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(_kernel PRIVATE -fsanitize=address,undefined)
endif()

install(TARGETS _kernel LIBRARY DESTINATION odd_solver/placement/kernel)
