cmake_minimum_required(VERSION 3.26...4.0)
project(fcasite_core LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
find_package(Cython MODULE REQUIRED)
include(UseCython)

option(FCASITE_BOUNDS_CHECKS "Check every memoryview index, for debugging" OFF)
if(FCASITE_BOUNDS_CHECKS)
  set(boundscheck True)
else()
  set(boundscheck False)
endif()

cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
set(cython_arguments -3 -I "${root}" --shared=fcasite._core._cyutility
    -X boundscheck=${boundscheck},wraparound=False,cdivision=True,initializedcheck=False
    -X auto_pickle=False)

# Floating-point contraction is disabled so that layouts are identical on every CPU.
if(NOT MSVC)
  add_compile_options(-ffp-contract=off -fno-strict-aliasing -falign-loops=32)
endif()

# Each kernel is compiled once per instruction set; __init__.py chooses at import.
set(variants portable)
if(NOT MSVC AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64"
   AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  list(APPEND variants avx2)
  set(avx2_options -mpopcnt -mbmi -mbmi2 -mlzcnt -mavx2)
endif()

function(add_extension target name source directory)
  python_add_library(${target} MODULE WITH_SOABI USE_SABI 3.11 "${source}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${directory}")
  install(TARGETS ${target} DESTINATION "fcasite/_core/${directory}")
endfunction()

# Cython's memoryview support, compiled once instead of into every kernel.
add_custom_command(OUTPUT _cyutility.c
                   COMMAND Python::Interpreter -m cython --generate-shared=_cyutility.c)
add_extension(cyutility _cyutility "${CMAKE_CURRENT_BINARY_DIR}/_cyutility.c" .)

file(GLOB kernels CONFIGURE_DEPENDS *.pyx)
foreach(kernel ${kernels})
  cmake_path(GET kernel STEM name)
  cython_transpile("${kernel}" LANGUAGE C CYTHON_ARGS ${cython_arguments} OUTPUT_VARIABLE source)
  if(name STREQUAL "cpu_features")
    add_extension(cpu_features cpu_features "${source}" .)
    continue()
  endif()
  add_custom_target(${name}_source DEPENDS "${source}")
  foreach(variant ${variants})
    add_extension(${name}_${variant} ${name} "${source}" ${variant})
    add_dependencies(${name}_${variant} ${name}_source)
    target_compile_options(${name}_${variant} PRIVATE ${${variant}_options})
  endforeach()
endforeach()

# The built-in templates as Python, which site/templating.py explains.
add_custom_target(translations ALL COMMAND Python::Interpreter -P
                  "${root}/fcasite/site/templating.py" "${root}/templates" translations VERBATIM)
install(DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/translations" DESTINATION fcasite/_core)
