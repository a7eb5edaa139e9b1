# cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(savelore 1.0 REQUIRED)
savelore_generate(game_saves CONFIG savelore.yaml)

add_executable(game game.c)
target_link_libraries(game PRIVATE game_saves)
