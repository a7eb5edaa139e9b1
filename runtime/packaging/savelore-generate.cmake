# savelore_generate(<target> [CPP] [SOURCES <path>...] [CONFIG <file>] [NAME <name>]
#                   [PREFIX <prefix>])
#
# Makes <target>, a static library of the C that `savelore generate` writes. Paths are relative to
# the current source folder. The default CONFIG is the savelore.yaml there, or in a folder above.
# CPP adds NAME.hpp, and has what links <target> compiled as C++17 or later.

function(_savelore_find_config variable folder)
  cmake_path(GET folder PARENT_PATH parent)
  if(EXISTS "${folder}/savelore.yaml")
    set(${variable} "${folder}/savelore.yaml" PARENT_SCOPE)
  elseif(NOT parent STREQUAL folder)
    _savelore_find_config(${variable} "${parent}")
    set(${variable} ${${variable}} PARENT_SCOPE)
  endif()
endfunction()

# CMake must know the outputs' names before the tool runs, so it reads that one key itself.
function(_savelore_configured_name variable config)
  set(${variable} save PARENT_SCOPE)
  if(config)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${config}")
    file(READ "${config}" text)
    if(text MATCHES "(^|\n)[^A-Za-z# \t]*name[\"']?[ \t]*:[ \t]*[\"']?([^\"' \t\r\n]+)")
      set(${variable} "${CMAKE_MATCH_2}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# In these folders, CMake writes Makefiles that skip a target or its depfile and still succeed.
function(_savelore_check_makefile_folder)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_BINARY_DIR BASE_DIRECTORY "${CMAKE_BINARY_DIR}"
    OUTPUT_VARIABLE subfolder)
  string(REGEX MATCH "\"" character "${CMAKE_CURRENT_BINARY_DIR}")
  if(character STREQUAL "")
    string(REGEX MATCH "[=%|]" character "${subfolder}")
  endif()
  if(NOT character STREQUAL "")
    message(FATAL_ERROR "CMake's Makefiles would miss changes to the schema, because of the "
      "${character} in ${CMAKE_CURRENT_BINARY_DIR}. Rename that folder.")
  endif()
endfunction()

function(savelore_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CPP" "CONFIG;NAME;PREFIX" "SOURCES")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "savelore_generate takes a target, then CPP, or SOURCES, CONFIG, NAME or "
      "PREFIX with a value. Look at: ${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  if(NOT SAVELORE_EXECUTABLE)
    message(FATAL_ERROR "The savelore command was not found. Set SAVELORE_EXECUTABLE to its path.")
  endif()
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    _savelore_check_makefile_folder()
  endif()

  set(arguments)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND arguments "${source}")
  endforeach()
  if(NOT DEFINED arg_CONFIG)
    _savelore_find_config(arg_CONFIG "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  if(DEFINED arg_CONFIG)
    cmake_path(ABSOLUTE_PATH arg_CONFIG NORMALIZE)
    list(APPEND arguments --config "${arg_CONFIG}")
  endif()
  if(DEFINED arg_PREFIX)
    list(APPEND arguments --prefix "${arg_PREFIX}")
  endif()
  if(NOT DEFINED arg_NAME)
    _savelore_configured_name(arg_NAME "${arg_CONFIG}")
  endif()

  # With Makefiles, CMake adds each new depfile to this summary and drops nothing from it, so a
  # deleted schema would make every later build generate. Without the file, it starts afresh.
  set(summary "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal")

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/savelore-generated/${target}")
  set(working_folder "${CMAKE_CURRENT_SOURCE_DIR}")
  set(out "${folder}")

  # A depfile cannot hold these characters. A relative path leaves out the folders above the build,
  # and CMake reads it from the current binary folder, so the tool must run there. The output moves
  # to the top of the build, which leaves out the names of the project's own folders too.
  cmake_path(GET folder RELATIVE_PART without_drive)
  if(without_drive MATCHES "[][\t\"#$%&'*:<=>?^`|]")
    set(folder "${CMAKE_BINARY_DIR}/savelore-generated/${target}")
    set(working_folder "${CMAKE_CURRENT_BINARY_DIR}")
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${working_folder}" OUTPUT_VARIABLE out)
  endif()

  # The tool leaves an unchanged file's time alone, and Make would then run it on every build. So
  # the source file doubles as a stamp, while what includes the header is not compiled again.
  set(stem "${folder}/${arg_NAME}")
  set(headers "${stem}.h")
  if(arg_CPP)
    list(APPEND arguments --cpp)
    list(APPEND headers "${stem}.hpp")
  endif()
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(
    OUTPUT "${stem}.c"
    BYPRODUCTS ${headers}
    COMMAND "${SAVELORE_EXECUTABLE}" generate ${arguments} --name "${arg_NAME}" --out "${out}"
      --depfile "${out}/${arg_NAME}.d"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stem}.c"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${summary}"
    DEPENDS "${SAVELORE_EXECUTABLE}"
    DEPFILE "${stem}.d"
    WORKING_DIRECTORY "${working_folder}"
    COMMENT "Generating ${arg_NAME}.h and ${arg_NAME}.c with savelore"
    VERBATIM)

  add_library(${target} STATIC "${stem}.c" ${headers})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PRIVATE c_std_99)
  if(arg_CPP)
    target_compile_features(${target} INTERFACE cxx_std_17)
  endif()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(${target} PUBLIC savelore::savelore)
endfunction()
